// The level's links as a table: their costs, their directions, and who may use them.
#pragma once

#include "modes/paint/level_table.hpp"

namespace waysmith::editor {

class LinkModel final : public LevelTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Ends, Price, OneWay, Profiles, ColumnCount };

    using LevelTableModel::LevelTableModel;

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    [[nodiscard]] QSize tableSize() const override;
    [[nodiscard]] QVariant cell(int row, int column, int role) const override;
};

class LinkPage final : public TablePage {
    Q_OBJECT

public:
    explicit LinkPage(Workspace& workspace);

private:
    void chooseProfiles();
    void showState();

    Workspace& workspace_;
    LinkModel* model_;
};

} // namespace waysmith::editor
