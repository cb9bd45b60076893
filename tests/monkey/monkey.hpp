// Works the editor's window at random, without waiting for its searches, bakes or play.
#pragma once

#include "monkey/playground.hpp"
#include "window/main_window.hpp"

class QDialog;

namespace waysmith::test {

class Monkey {
public:
    /// `log` hears of each action before it is done.
    Monkey(editor::MainWindow& window, const Playground& playground, Dice& dice,
           std::function<void(const QString&)> log);

    /// One action. It may start a dialog, during which this must go on being called.
    void act();
    /// One step towards closing the window with all changes discarded.
    void leave();
    /// Whether it keeps to the open level, and never opens, closes or makes one.
    bool keepsLevel = false;

private:
    void actInWindow();
    void actInDialog(QDialog& dialog);
    void attachIn(QDialog& dialog);
    void useCommand(const QList<QAction*>& among);
    void useCommandNamed(const QStringList& names);
    void useMap();
    void workOnObjects();
    void useControl(QWidget& within);
    void useKey(QWidget& within);
    void changeSurroundings();
    void letGo();
    [[nodiscard]] QList<QAction*> commandsOfMode() const;
    QPoint pointIn(const QWidget& widget);

    editor::MainWindow& window_;
    const Playground& playground_;
    Dice& dice_;
    std::function<void(const QString&)> log_;
    QList<QAction*> commands_;
    int objectSteps_ = 0; ///< How many more actions are `workOnObjects`.
    Qt::MouseButton held_ = Qt::NoButton;
};

/// Calls `step` again and again from the event loop, also while an earlier call is inside a dialog,
/// until it returns false and every call has returned.
void repeatInEventLoop(const std::function<bool()>& step, const std::function<int()>& pause);

} // namespace waysmith::test
