// The list of markers: rename, move, find and remove them.
#pragma once

#include "canvas/camera.hpp"
#include "modes/paint/level_table.hpp"

namespace waysmith::editor {

class MarkerModel final : public LevelTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Name, X, Y, ColumnCount };

    using LevelTableModel::LevelTableModel;

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    [[nodiscard]] QSize tableSize() const override;
    [[nodiscard]] QVariant cell(int row, int column, int role) const override;
};

class MarkerPage final : public TablePage {
    Q_OBJECT

public:
    MarkerPage(Workspace& workspace, Camera& camera);

private:
    void showState();

    Workspace& workspace_;
    MarkerModel* model_;
};

} // namespace waysmith::editor
