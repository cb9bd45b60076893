// Asks for a game's address and token, and stays until the game has sent its world.
#pragma once

#include "modes/capture/game_link.hpp"

#include <QDialog>

class QLabel;
class QLineEdit;

namespace waysmith::editor {

class AttachDialog final : public QDialog {
    Q_OBJECT

public:
    /// The address is remembered in the settings, and the token only by the caller.
    AttachDialog(const QString& token, QWidget* window);

    [[nodiscard]] QString token() const;
    /// Once it has been accepted.
    [[nodiscard]] std::unique_ptr<GameLink> takeLink();

private:
    void attach();
    void showFailure(const QString& cause);

    QLineEdit* address_;
    QLineEdit* token_;
    QLabel* progress_;
    std::unique_ptr<GameLink> link_;
};

} // namespace waysmith::editor
