#include "editor/fresh_window.hpp"
#include "inspect/action_keys.hpp"
#include "window/command_list.hpp"

#include <QMenuBar>

namespace waysmith::test {
namespace {

QString keysText(const QAction& action) {
    QStringList keys;
    for (const QKeySequence& key : editor::usualKeysOf(action))
        keys << '`' + key.toString() + '`';
    return keys.join(" or ");
}

} // namespace

TEST_CASE_METHOD(FreshWindow, "the map's tools work from the keyboard alone", "[keys]") {
    showRows(Rows(5, "......."));
    QWidget* view = &window().view();
    press("Return");
    CHECK(window().view().hoveredCell() == Cell{3, 2});
    CHECK_FALSE(window().workspace().document().isModified());
    press("Up");
    QTest::keyPress(view, Qt::Key_Return);
    press("Left");
    press("Left");
    QTest::keyRelease(view, Qt::Key_Return);
    CHECK(rowsOf(level()) == Rows{".......", ".###...", ".......", ".......", "......."});
    CHECK(window().workspace().document().history().count() == 1);

    press("Down");
    press("1");
    CHECK(route().query().start == Cell{1, 2});
    press("Down");
    press("D");
    press("Alt+Right");
    press("Return");
    REQUIRE(level().barriers.size() == 1);
    CHECK(level().barriers[0].from + level().barriers[0].to == Cell{1, 3} + Cell{2, 3});
    press("Backspace");
    CHECK(level().barriers.empty());

    press("Escape");
    const QPoint before = pointOf({0, 0});
    press("Left");
    CHECK(pointOf({0, 0}).x() > before.x());
}

TEST_CASE_METHOD(FreshWindow, "a command has the same first key in every mode", "[keys]") {
    std::map<QString, QKeySequence> keys;
    for (const editor::MenuCommand& command : editor::commandsIn(*window().menuBar())) {
        const QString name = editor::nameOf(*command.action);
        const QKeySequence key = editor::usualKeysOf(*command.action).value(0);
        CAPTURE(name.toStdString());
        CHECK(keys.try_emplace(name, key).first->second == key);
    }
}

TEST_CASE_METHOD(FreshWindow, "the manual lists every shortcut as the menus have it", "[keys]") {
    std::map<QString, int> menusWith;
    const auto commands = editor::commandsIn(*window().menuBar());
    const auto rowOf = [](const editor::MenuCommand& command) {
        return "| " + editor::nameOf(*command.action) + " | " + keysText(*command.action) + " |\n";
    };
    for (const editor::MenuCommand& command : commands)
        ++menusWith[rowOf(command)];
    const auto heading = [](const QString& name) {
        return "\n## " + name + "\n\n| command | keys |\n|---|---|\n";
    };
    QString shared = heading("In most modes");
    QString own;
    for (const editor::MenuCommand& command : commands) {
        if (keysText(*command.action).isEmpty() || shared.contains(rowOf(command))) continue;
        const bool isShared = menusWith[rowOf(command)] >= 3;
        if (!isShared && !own.contains(heading(command.menu))) own += heading(command.menu);
        (isShared ? shared : own) += rowOf(command);
    }
    QFile page(WAYSMITH_SOURCE_DIR "/docs/shortcuts.md");
    REQUIRE(page.open(QIODevice::ReadOnly | QIODevice::Text));
    INFO("The page should end with:\n" << (shared + own).toStdString());
    CHECK(QString::fromUtf8(page.readAll()).endsWith(shared + own));
}

} // namespace waysmith::test
