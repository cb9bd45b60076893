// Opens the editor's real window, and works it with mouse and key events as a user would.
// Whatever cannot be found, or never happens, throws.
#pragma once

#include "window/main_window.hpp"

#include <QTimer>

#include <deque>

class QAbstractItemView;
class QDialog;

namespace waysmith::test {

/// Call before making the application: no display is needed, and no user's settings are touched.
/// From then on, any warning from Qt aborts the program.
void isolateApplication(const QString& settingsFolder);

void waitUntil(const std::function<bool()>& condition);

class WindowDriver {
public:
    explicit WindowDriver(const Plugins& plugins = loadPlugins(pluginFolders()));

    [[nodiscard]] editor::MainWindow& window() { return window_; }
    [[nodiscard]] const Level& level() { return window_.workspace().level(); }
    [[nodiscard]] editor::Route& route() { return window_.workspace().route(); }
    void show(Level level);
    /// In place of Auto, which takes jump points or a speed-up where it can.
    void chooseAStar();
    /// Waits for the live path to catch up.
    const Path& livePath();

    /// "B", "Ctrl+Z".
    void press(const QString& keys);
    /// Into whatever has the focus, in place of its text, followed by Enter.
    static void type(const QString& text);
    /// A menu entry, by its text without the mnemonic. A sample goes by its file's name.
    void choose(const QString& entry);

    [[nodiscard]] QPoint pointOf(Cell cell) const;
    void moveTo(Cell cell);
    void mouseDown(Cell cell, Qt::MouseButton button = Qt::LeftButton,
                   Qt::KeyboardModifiers keys = {});
    void mouseUp(Cell cell, Qt::MouseButton button = Qt::LeftButton);
    void click(Cell cell, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers keys = {});
    /// In one jump, as a very fast hand would.
    void drag(Cell from, Cell to);
    /// What the map shows at a cell's centre.
    [[nodiscard]] QColor colourAt(Cell cell) const;

    /// By accessible name.
    template <class Widget>
    Widget& find(const QString& name) {
        for (Widget* widget : window_.findChildren<Widget*>()) {
            if (widget->accessibleName() == name) return *widget;
        }
        throw std::runtime_error("no widget named " + name.toStdString());
    }
    /// The one that is showing, of those with that name.
    template <class Widget = QWidget>
    Widget& showing(const QString& name) {
        for (Widget* widget : window_.findChildren<Widget*>()) {
            if (widget->accessibleName() == name && widget->isVisible()) return *widget;
        }
        throw std::runtime_error("no widget named " + name.toStdString() + " is showing");
    }
    std::string textOf(const QString& label);
    void pick(const QString& box, const QString& item);
    /// Brings the tab that holds the widget to the front.
    void reveal(QWidget& widget);
    void tick(const QString& checkBox);
    /// Each row's cells, joined by " | ".
    std::vector<std::string> rowsIn(const QString& table);
    void clickRow(const QString& table, int row, int column = 0);
    void editRow(const QString& table, int row, int column, const QString& text);

    /// Each of these queues the answer to the next dialog, progress dialogs aside.
    void onDialog(std::function<void(QDialog&)> reply);
    void onDialogType(const QString& text);
    void onDialogClick(const QString& button);
    /// Clicks the dialog's accepting button, once it can be clicked.
    static void acceptWhenReady(QDialog& dialog);
    /// Waits for a bar above the map to offer a button, and clicks it.
    void answer(const QString& bar, const QString& button);
    /// The text of each message box so far.
    [[nodiscard]] const std::vector<std::string>& messages() const { return messages_; }

private:
    void answerDialog();

    editor::MainWindow window_;
    Qt::MouseButtons held_;
    QTimer dialogWatch_;
    std::deque<std::function<void(QDialog&)>> answers_;
    std::vector<std::string> messages_;
};

} // namespace waysmith::test
