// Usage: monkey SECONDS [SEED]
// A crash, a sanitizer's report, a hang or a level that is not sound fails it. Every action is
// written to monkey.log. A seed gives the same draws, but what they land on depends on the workers'
// timing.
#include "app/modes.hpp"
#include "monkey/monkey.hpp"
#include "support/window_driver.hpp"

#include <waysmith/level/guard_types.hpp>
#include <waysmith/level/level_file.hpp>

#include <QApplication>
#include <QSettings>

#include <unistd.h>

#include <fstream>

namespace waysmith::test {
namespace {

void require(bool holds, const std::string& otherwise) {
    if (holds) return;
    std::fprintf(stderr, "monkey: %s\n", otherwise.c_str());
    std::abort();
}

void requireSound(const Level& level) {
    const auto text = levelText(level);
    require(static_cast<bool>(text),
            text ? "" : "the level cannot be saved: " + text.error().text());
    const auto read = parseLevel(*text);
    require(static_cast<bool>(read),
            read ? "" : "the level cannot be read: " + read.error().text());
    require(*levelText(*read) == *text, "the level changes when it is saved and read");
    Level typed = level;
    applyGuardTypes(typed);
    require(typed.objects == level.objects, "a guard is out of step with its type");
}

class Run {
public:
    Run(std::chrono::seconds length, std::uint64_t seed) : end_(length), dice_(seed) {}

    int untilTheEnd() {
        while (!end_.hasExpired())
            useOneWindow();
        std::printf("monkey: %d actions in %d windows, and no fault\n", actions_, windows_);
        return actions_ > 0 ? 0 : 1;
    }

private:
    /// Each window is closed in the middle of whatever it is doing.
    void useOneWindow() {
        ++windows_;
        playground_.restock();
        if (dice_.chance(50)) QSettings().clear();
        editor::MainWindow window(plugins_, editor::allModes());
        window.resize(1280, 720);
        window.show();
        window.files().openSample(anyOf(editor::LevelFiles::samples(), dice_));
        Monkey monkey(window, playground_, dice_, [this](const QString& action) {
            log_ << ++actions_ << ' ' << action.toStdString() << '\n' << std::flush;
        });
        const int last = actions_ + dice_.between(100, 900);
        const auto step = [&] {
            constexpr unsigned secondsOfHanging = 240;
            alarm(secondsOfHanging);
            if (!window.isVisible()) return false;
            if (dice_.chance(5)) requireSound(window.workspace().level());
            if (actions_ < last && !end_.hasExpired()) {
                monkey.act();
            } else {
                monkey.leave();
            }
            return true;
        };
        // Mostly at once, and now and then after the workers have had time to answer.
        repeatInEventLoop(step,
                          [this] { return pauses_.chance(8) ? pauses_.between(20, 250) : 1; });
    }

    QDeadlineTimer end_;
    Dice dice_;
    Dice pauses_{1};
    std::ofstream log_{"monkey.log"};
    Plugins plugins_ = loadPlugins(pluginFolders());
    Playground playground_;
    int actions_ = 0;
    int windows_ = 0;
};

} // namespace
} // namespace waysmith::test

int main(int argc, char** argv) {
    const QTemporaryDir settings;
    waysmith::test::isolateApplication(settings.path());
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    const std::chrono::seconds length(arguments.value(1).toInt());
    if (length.count() <= 0) {
        std::fputs("usage: monkey SECONDS [SEED]\n", stderr);
        return 2;
    }
    try {
        return waysmith::test::Run(length, arguments.value(2, "1").toULongLong()).untilTheEnd();
    } catch (const std::exception& fault) {
        std::fprintf(stderr, "monkey: %s\n", fault.what());
        return 1;
    }
}
