// The terrain palette: choose what to paint, and edit what each terrain is.
#pragma once

#include "modes/paint/level_table.hpp"
#include "modes/paint/paint_box.hpp"

namespace waysmith::editor {

class PropertyForm;

class TerrainPage final : public TablePage {
    Q_OBJECT

public:
    TerrainPage(Workspace& workspace, PaintBox& box);

    /// Moves the choice up or down the palette, round the ends.
    void chooseNext(int step);

private:
    [[nodiscard]] int chosenRow() const;
    void chooseRow(int row);
    void showChoice();
    void addTerrain();
    void removeChosen();
    void recolourChosen();

    PaintBox& box_;
    PropertyForm* sight_ = nullptr;
    QAction* recolour_ = nullptr;
    QAction* remove_ = nullptr;
};

} // namespace waysmith::editor
