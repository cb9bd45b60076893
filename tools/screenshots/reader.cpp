#include "reader.hpp"

#include <QDir>
#include <QScreen>
#include <QTabBar>
#include <QTest>

namespace waysmith::screenshots {
namespace {

void expectNoMachinePath(const QWidget& subject) {
    for (const QWidget* widget : subject.findChildren<QWidget*>()) {
        const QString text = widget->isVisible() ? widget->property("text").toString() : QString();
        for (const QString& folder : {QString(WAYSMITH_SOURCE_DIR), QDir::tempPath()})
            expect(!text.contains(folder), "no path in \"" + text.toStdString() + '"');
    }
}

} // namespace

void expect(bool isSo, const std::string& claim) {
    if (!isSo) throw std::runtime_error("expected " + claim);
}

Reader::Reader() {
    // The real pointer would light up whatever lay under it.
    QCursor::setPos(window().screen()->geometry().bottomRight());
    resize({1440, 840});
}

void Reader::resize(QSize size) {
    window().setGeometry({{0, 0}, size});
    rest();
}

void Reader::openSample(const QString& name) {
    choose(name + ".wslevel");
    livePath();
    rest();
}

void Reader::openTab(const QString& title) {
    for (QTabBar* bar : window().findChildren<QTabBar*>()) {
        for (int tab = 0; bar->isVisible() && tab < bar->count(); ++tab) {
            if (bar->tabText(tab) != title) continue;
            QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(tab).center());
            expect(bar->currentIndex() == tab, "a click to open " + title.toStdString());
            rest();
            return;
        }
    }
    expect(false, "a tab named " + title.toStdString());
}

void Reader::pressTimes(const QString& keys, int times) {
    for (int count = 0; count < times; ++count)
        press(keys);
}

void Reader::clickRowWith(const QString& table, const std::string& text) {
    const std::vector<std::string> rows = rowsIn(table);
    const auto found = std::ranges::find_if(
        rows, [&](const std::string& row) { return row.find(text) != std::string::npos; });
    expect(found != rows.end(), '"' + text + "\" in " + table.toStdString());
    clickRow(table, static_cast<int>(found - rows.begin()));
}

void Reader::lookAt(Cell topLeft, Cell bottomRight) {
    rest();
    const Grid& grid = level().grid;
    window().view().camera().show(grid.centre(topLeft), grid.centre(bottomRight), 1);
    QEvent leave(QEvent::Leave); // Another cell has come under the last click.
    QCoreApplication::sendEvent(&window().view(), &leave);
    rest();
}

void Reader::read(const QString& label, const std::string& part) {
    const auto saysIt = [&] { return textOf(label).find(part) != std::string::npos; };
    constexpr int patience = 20'000;
    const bool isSaid = QTest::qWaitFor(saysIt, patience);
    expect(isSaid, '"' + part + "\" in " + label.toStdString() + ": " + textOf(label));
}

QImage Reader::photograph(QWidget& subject) {
    expect(messages().empty(), "no message box");
    expectNoMachinePath(subject);
    const QRect area(subject.mapToGlobal(QPoint()), subject.size());
    expect(subject.screen()->geometry().contains(area), "a screen that the window fits on");

    // Panels catch up on timers, and the 3D view draws on a thread of its own.
    QImage picture;
    int framesAlike = 0;
    test::waitUntil([&] {
        rest();
        const QImage last = std::exchange(
            picture, subject.screen()
                         ->grabWindow(0, area.x(), area.y(), area.width(), area.height())
                         .toImage());
        framesAlike = picture == last ? framesAlike + 1 : 0;
        return framesAlike == 6;
    });
    expect(!picture.isNull(), "a screen that can be photographed");
    return picture;
}

void Reader::rest() {
    QTest::qWait(150);
}

} // namespace waysmith::screenshots
