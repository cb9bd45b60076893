// The stops of the chosen unit's patrol, and how it walks.
#pragma once

#include "modes/sight/sight_session.hpp"

#include <QWidget>

class QLabel;

namespace waysmith::editor {

class PropertyForm;
class RowTable;

class PatrolPage final : public QWidget {
    Q_OBJECT

public:
    explicit PatrolPage(SightSession& session);

private:
    void refresh();
    [[nodiscard]] QString summary() const;
    void editStops(const QString& name, const std::function<void(std::vector<PatrolStop>&)>& apply);

    SightSession& session_;
    QLabel* summary_;
    RowTable* stops_;
    PropertyForm* stopForm_;
    PropertyForm* walkForm_;
    QAction* earlier_;
    QAction* remove_;
    std::size_t stop_ = 0;
};

} // namespace waysmith::editor
