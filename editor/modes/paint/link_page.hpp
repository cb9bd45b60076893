// The level's links as a table: their costs, their directions, and who may use them.
#pragma once

#include "modes/paint/level_table.hpp"

namespace waysmith::editor {

class LinkPage final : public TablePage {
    Q_OBJECT

public:
    explicit LinkPage(Workspace& workspace);

private:
    void chooseProfiles();
    void showState() override;
};

} // namespace waysmith::editor
