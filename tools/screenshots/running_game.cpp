#include "running_game.hpp"

#include "modes/capture/capture_session.hpp"
#include "modes/search/search_session.hpp"

#include <QDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QProcess>
#include <QTableView>
#include <QTemporaryDir>
#include <QTest>

namespace waysmith::screenshots {
namespace {

constexpr Cell gateway{3, 6};

/// On a screen of its own, so that it takes neither the focus nor the editor's place.
class GodotDemo {
public:
    GodotDemo() {
        const QString build = QCoreApplication::applicationDirPath() + "/..";
        process_.setProcessChannelMode(QProcess::MergedChannels);
        process_.start("xvfb-run",
                       {"--auto-servernum", "--server-args=-screen 0 1280x720x24 -nolisten tcp",
                        QString(WAYSMITH_SOURCE_DIR) + "/bindings/godot/play", "--core", build,
                        "--pictures", "--token=waysmith-demo"});
        awaitLine("Waysmith: listening at");
    }
    GodotDemo(const GodotDemo&) = delete;
    GodotDemo& operator=(const GodotDemo&) = delete;
    ~GodotDemo() {
        process_.closeWriteChannel();
        process_.waitForFinished();
    }

    QImage photograph() {
        process_.write(folder_.filePath("game.png").toUtf8() + '\n');
        awaitLine("Saved");
        return QImage(folder_.filePath("game.png")).copy(0, 0, 700, 480);
    }

private:
    void awaitLine(const QByteArray& part) {
        constexpr int timeToBuild = 600'000;
        QByteArray said;
        while (!said.contains(part) && process_.waitForReadyRead(timeToBuild))
            said += process_.readAll();
        expect(said.contains(part), "the Godot demo to run: " + said.toStdString());
    }

    QTemporaryDir folder_;
    QProcess process_;
};

void attachTo(Reader& reader) {
    reader.onDialog([](QDialog& dialog) {
        QTest::keyClicks(dialog.focusWidget(), "waysmith-demo");
        QTest::keyClick(dialog.focusWidget(), Qt::Key_Return);
        std::ignore = QTest::qWaitFor([&] { return !dialog.isVisible(); });
    });
    reader.press("Ctrl+Alt+P");
    reader.read("Capture", "Attached to 127.0.0.1:7477");
}

/// The latest of the courier's paths from one stop to the other, if there is one.
const CapturedQuestion* couriersErrand(const Capture& capture) {
    const CapturedQuestion* latest = nullptr;
    for (const CapturedQuestion& question : capture.questions()) {
        if (question.start.x == gateway.x && question.goal.x == gateway.x) latest = &question;
    }
    return latest;
}

} // namespace

Series debugRunningGame(Reader& reader) {
    GodotDemo game;
    Series pictures;
    // A running game is never still enough for `photograph`.
    const auto take = [&](const QString& name) {
        QTest::qWait(600);
        pictures[name] = reader.window().grab().toImage();
    };
    reader.resize({1600, 900});
    attachTo(reader);
    const auto& session = *reader.window().findChild<editor::CaptureSession*>();
    const Capture& capture = *session.capture();
    test::waitUntil([&] { return couriersErrand(capture) != nullptr; });
    pictures["before"] = game.photograph();
    test::waitUntil([&] { return capture.frames().back().seconds > 12; });

    auto& table = reader.find<QTableView>("Questions");
    const QHeaderView& header = *table.horizontalHeader();
    QTest::mouseClick(header.viewport(), Qt::LeftButton, {},
                      {header.sectionViewportPosition(4) + 12, 8});
    reader.clickRow("Questions", 0);
    reader.read("Chosen question", "Courier");
    reader.read("Chosen question", "the distance between its ends");
    test::waitUntil([&] { return reader.route().gameSearch() && reader.route().isCurrent(); });
    take("table");

    QTest::mouseDClick(table.viewport(), Qt::LeftButton, {},
                       table.visualRect(table.model()->index(0, 0)).center());
    test::waitUntil([&] { return !table.isVisible(); });
    reader.await<editor::SearchSession>();
    reader.press("F8");
    reader.press("Y");
    reader.click(gateway);
    reader.read("Why not", "weight 60");
    take("why");

    reader.press("F4");
    reader.press("Ctrl+1");
    reader.clickRowWith("Terrains", "weight 0.6");
    reader.click(gateway);
    test::waitUntil([&] { return couriersErrand(capture)->answer.cost < 4; });
    pictures["after"] = game.photograph();
    take("cure");
    return pictures;
}

} // namespace waysmith::screenshots
