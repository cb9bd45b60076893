// The movement range's switch and points, and what it comes to in words.
#pragma once

#include "canvas/camera.hpp"
#include "modes/paint/range_session.hpp"

#include <QWidget>

class QCheckBox;
class QDoubleSpinBox;
class QLabel;

namespace waysmith::editor {

class RangePanel final : public QWidget {
    Q_OBJECT

public:
    RangePanel(RangeSession& session, Camera& camera);

    /// For the mode's menu.
    [[nodiscard]] QList<QAction*> commands() const { return commands_; }

private:
    void refresh();
    void zoomToRange();
    [[nodiscard]] QString rangeWords(const MovementRange& range) const;
    [[nodiscard]] QString turnWords(const RangeSession::Answer& answer) const;

    RangeSession& session_;
    Camera& camera_;
    QCheckBox* shown_;
    QDoubleSpinBox* points_;
    QLabel* words_;
    QAction* show_;
    QAction* zoom_;
    QList<QAction*> commands_;
};

} // namespace waysmith::editor
