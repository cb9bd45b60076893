// The terrain palette: choose what to paint, and edit what each terrain is.
#pragma once

#include "modes/paint/level_table.hpp"
#include "modes/paint/paint_box.hpp"

namespace waysmith::editor {

class PropertyForm;

/// A row for each terrain, then one for cells outside the map.
class TerrainModel final : public LevelTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Name, Penalty, BlocksMovement, BlocksSight, ColumnCount };

    using LevelTableModel::LevelTableModel;

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    [[nodiscard]] QSize tableSize() const override;
    [[nodiscard]] QVariant cell(int row, int column, int role) const override;
};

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

    Workspace& workspace_;
    PaintBox& box_;
    TerrainModel* model_;
    PropertyForm* sight_ = nullptr;
    QAction* recolour_ = nullptr;
    QAction* remove_ = nullptr;
};

} // namespace waysmith::editor
