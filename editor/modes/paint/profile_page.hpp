// The profile table: what each terrain costs each kind of unit.
#pragma once

#include "modes/paint/level_table.hpp"

namespace waysmith::editor {

/// A row for each terrain. The first column names it, and each other is one of the level's
/// profiles.
class ProfileModel final : public LevelTableModel {
    Q_OBJECT

public:
    using LevelTableModel::LevelTableModel;

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    /// Takes a penalty, "blocked" or its first letters, or nothing for the terrain's own.
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    void refused(const QString& cause);

private:
    [[nodiscard]] QSize tableSize() const override;
    [[nodiscard]] QVariant cell(int row, int column, int role) const override;
    /// The last row.
    [[nodiscard]] QVariant radiusCell(int column, int role) const;
    bool setRadius(int profile, QString text);
};

class ProfilePage final : public TablePage {
    Q_OBJECT

public:
    explicit ProfilePage(Workspace& workspace);

private:
    /// An index into `Level::profiles`: that of the current cell, or the only one.
    [[nodiscard]] std::optional<int> chosenProfile() const;
    [[nodiscard]] std::optional<std::string> askName(const QString& title, const std::string& name);
    void showState();
    void addProfile();
    void renameChosen();
    void removeChosen();

    Workspace& workspace_;
    ProfileModel* model_;
    QAction* rename_ = nullptr;
    QAction* remove_ = nullptr;
};

} // namespace waysmith::editor
