// The level's own events.
#pragma once

#include "modes/sight/sight_page.hpp"

namespace waysmith::editor {

class PropertyForm;
class RowTable;

class EventPage final : public SightPage {
    Q_OBJECT

public:
    explicit EventPage(SightSession& session);

    [[nodiscard]] QList<QAction*> commands() const override { return {add_, remove_}; }

private:
    void useChanged() override;
    void add(SightEvent::Kind kind);
    void choose(std::optional<std::size_t> index);
    void refresh();

    RowTable* table_;
    PropertyForm* form_;
    QAction* add_;
    QAction* remove_;
    std::vector<std::size_t> byTime_;
};

} // namespace waysmith::editor
