// One tab of a mode's panel, with what it draws on the map.
#pragma once

#include "canvas/overlay.hpp"

#include <QWidget>

namespace waysmith::editor {

class ModePage : public QWidget {
    Q_OBJECT

public:
    explicit ModePage(const QString& title) { setWindowTitle(title); }

    /// A page works only while it is in use.
    void setInUse(bool inUse) {
        if (std::exchange(isInUse_, inUse) != inUse) useChanged();
    }

    /// Drawn over all else.
    [[nodiscard]] virtual const Overlay* marks() const { return nullptr; }
    /// For the mode's menu.
    [[nodiscard]] virtual QList<QAction*> commands() const { return {}; }

signals:
    /// It would draw something else now, or its track has moved.
    void redrawn();

protected:
    [[nodiscard]] bool isInUse() const { return isInUse_; }
    virtual void useChanged() {}

private:
    bool isInUse_ = false;
};

} // namespace waysmith::editor
