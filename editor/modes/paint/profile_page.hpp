// The profile table: what each terrain costs each kind of unit.
#pragma once

#include "modes/paint/level_table.hpp"

namespace waysmith::editor {

class PropertyForm;

class ProfilePage final : public TablePage {
    Q_OBJECT

public:
    explicit ProfilePage(Workspace& workspace);

private:
    /// An index into `Level::profiles`: the only one, the current cell's or the live path's.
    [[nodiscard]] std::optional<int> chosenProfile() const;
    [[nodiscard]] std::optional<std::string> askName(const QString& title, const std::string& name);
    void showState() override;
    void addProfile();
    void renameChosen();
    void removeChosen();

    QLabel* invitation_ = nullptr; ///< In the table while it is empty.
    PropertyForm* body_ = nullptr;
    QAction* rename_ = nullptr;
    QAction* remove_ = nullptr;
};

} // namespace waysmith::editor
