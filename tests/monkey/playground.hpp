// A scratch folder of files to open, and the only way in which a file dialog is answered: random
// clicks in one could reach any file on the disk.
#pragma once

#include "monkey/running_game.hpp"

#include <QTemporaryDir>

class QFileDialog;

namespace waysmith::test {

class Playground {
public:
    /// It is the working folder for as long as it lives.
    Playground();
    Playground(const Playground&) = delete;
    Playground& operator=(const Playground&) = delete;
    ~Playground();

    /// Mostly with a file of the kind that it asks for. Returns the file's name.
    QString answer(QFileDialog& dialog, Dice& dice) const;
    [[nodiscard]] QString anyFile(Dice& dice, const QStringList& patterns = {}) const;
    /// As another program might: writes it again, cuts it short or deletes it.
    void disturb(const QString& path, Dice& dice) const;
    /// Puts back what has been saved over or disturbed.
    void restock() const;
    [[nodiscard]] const RunningGame& game() const { return game_; }

private:
    QTemporaryDir folder_;
    QString formerFolder_;
    RunningGame game_;
};

template <class List>
auto anyOf(const List& list, Dice& dice) {
    return *std::next(list.begin(), dice.between(0, static_cast<int>(list.size()) - 1));
}

} // namespace waysmith::test
