// What recording costs a game of 1,000 agents, and what its capture costs the editor.
#include "bench/timing.hpp"
#include "bench/window_bench.hpp"
#include "modes/capture/capture_session.hpp"
#include "support/levels.hpp"

#include <waysmith/capture/recorder.hpp>
#include <waysmith/play/simulation.hpp>
#include <waysmith/tools/captured/sent_edits.hpp>

#include <QApplication>
#include <QFileInfo>
#include <QTcpSocket>
#include <QTemporaryDir>

#include <cstdio>

namespace waysmith::bench {
namespace {

constexpr int tenMinutes = 600 * ticksPerSecond;

/// 1,000 agents in a hall of pillars. Each frame has a tick and two questions, and every tenth an
/// edit.
class Game {
public:
    /// Four crowds on flow fields make the cheapest tick, and so the worst case for a recorder.
    enum class Orders : std::uint8_t { EachItsOwn, FourCrowds };

    explicit Game(Orders orders) : orders_(orders) {
        for (std::size_t count = 0; count < 1000; ++count)
            crowds_.at(count % 4).push_back(
                orThrow(crowd_.add({.at = world.level().grid.centre(openCell())})));
        for (const Agent& agent : crowd_.agents())
            crowd_.order(std::array{agent.id}, openCell());
    }

    void playFrame() {
        const int frame = crowd_.ticks();
        if (frame % 10 == 0) {
            const Cell pillar{dice_.between(0, 24) * 10 + 4, dice_.between(0, 24) * 10 + 4};
            crowd_.edit(SetTerrain{pillar, dice_.chance(50) ? test::plain : test::wall});
        }
        for (int count = 0; count < 2; ++count) {
            const Cell from = openCell();
            const Cell to{std::min(from.x + 8, side - 1), from.y};
            finder_.find(world.costMap()->askedBy(dice_.between(1, 1000), "hover"), {from, to});
        }
        if (orders_ == Orders::FourCrowds && frame % 300 == 0) {
            for (const std::vector<AgentId>& own : crowds_)
                crowd_.order(own, openCell());
        }
        crowd_.tick();
        for (const AgentEvent& event :
             orders_ == Orders::EachItsOwn ? crowd_.events() : std::span<const AgentEvent>())
            crowd_.order(std::array{event.agent}, openCell());
        world.endFrame();
    }

    LiveNavigation world = orThrow(LiveNavigation::create(hall()));

private:
    static constexpr int side = 256;

    static bool isPillar(Cell cell) { return cell.x % 10 / 2 == 2 && cell.y % 10 / 2 == 2; }
    static Level hall() {
        Level level = *Level::create({side, side});
        for (const Cell cell : test::cellsOf(level.grid))
            level.cells.set(cell, isPillar(cell) ? test::wall : test::plain);
        return level;
    }
    Cell openCell() {
        const Cell cell = dice_.cellIn(world.level().grid);
        return isPillar(cell) ? openCell() : cell;
    }

    Orders orders_;
    test::Dice dice_{1};
    Simulation crowd_ = orThrow(Simulation::create(world));
    std::array<std::vector<AgentId>, 4> crowds_;
    PathFinder finder_;
};

/// What is done to a game before it is timed. Whatever it returns is kept until the end.
using Start = std::function<std::shared_ptr<void>(Game&)>;

/// Two games play the same frames by turns. Each frame counts at its fastest of three rounds.
void timeRecording(Targets& targets, Game::Orders orders, const char* name, double mostPercent,
                   const Start& start) {
    constexpr int frames = 1500;
    std::array<std::vector<double>, 2> times{std::vector(frames, HUGE_VAL),
                                             std::vector(frames, HUGE_VAL)};
    for (int round = 0; round < 3; ++round) {
        std::array games{Game(orders), Game(orders)};
        const std::shared_ptr<void> kept = start(games[1]);
        for (int turn = 0; turn < 2 * frames; ++turn) {
            // Ten frames a turn, so that each game has the cache as it would alone.
            const int own = (turn / 10 + round) % 2;
            const auto began = Stopwatch::now();
            games.at(own).playFrame();
            double& best = times.at(own)[turn / 20 * 10 + turn % 10];
            best = std::min(best, microsecondsSince(began));
        }
    }
    const auto meanOf = [](const std::vector<double>& all) {
        return std::accumulate(all.begin(), all.end(), 0.0) / frames;
    };
    double worst = 0;
    for (int frame = 0; frame < frames; ++frame)
        worst = std::max(worst, times[1][frame] - times[0][frame]);
    const double percent = 100 * (meanOf(times[1]) / meanOf(times[0]) - 1);
    std::printf("  %-26s %7.0f us %+6.1f%%   worst frame %+7.0f us%s\n", name, meanOf(times[0]),
                percent, worst, targets.verdict(percent <= mostPercent));
}

/// A listening game, with an editor that has sent these bytes and then does nothing.
Start listeningTo(const std::string& sent) {
    return [sent](Game& game) {
        struct Link {
            Recorder recorder;
            QTcpSocket editor{};
        };
        std::shared_ptr<Link> link(
            new Link{orThrow(Recorder::forEditor(game.world, {"the right one", 0}))});
        if (sent.empty()) return link;
        link->editor.connectToHost(
            "127.0.0.1",
            QString::fromStdString(link->recorder.address()).section(':', 1).toUShort());
        link->editor.write(QByteArray::fromStdString(sent));
        if (!link->editor.waitForBytesWritten())
            throw std::runtime_error("the editor could not call");
        return link;
    };
}

void timeRecorders(Targets& targets, const QString& file) {
    const std::string greeting = orThrow(greetingToGame("the right one"));
    std::string newer = greeting;
    ++newer[4];
    const std::string message = messageOf(std::array<WorldEdit, 1>{SetTerrain{}});
    const auto recording = [](const auto& make) -> Start {
        return [make](Game& game) { return std::make_shared<Recorder>(orThrow(make(game.world))); };
    };
    for (const auto orders : {Game::Orders::EachItsOwn, Game::Orders::FourCrowds}) {
        std::printf("A frame of 1,000 agents %s, and what is added to it\n",
                    orders == Game::Orders::EachItsOwn ? "with a goal each" : "in four crowds");
        timeRecording(targets, orders, "nothing (the noise)", 1,
                      [](Game& /*game*/) { return nullptr; });
        timeRecording(targets, orders, "a file", 5, recording([&](LiveNavigation& world) {
                          return Recorder::toFile(world, toFilePath(file));
                      }));
        timeRecording(targets, orders, "a ring", 5,
                      recording([](LiveNavigation& world) { return Recorder::inRing(world); }));
        timeRecording(targets, orders, "listening, with no editor", 2, listeningTo({}));
        if (orders == Game::Orders::FourCrowds) continue;
        timeRecording(targets, orders, "a wrong token", 2,
                      listeningTo(orThrow(greetingToGame("a wrong one"))));
        timeRecording(targets, orders, "another version", 2, listeningTo(newer));
        timeRecording(targets, orders, "half a message", 5,
                      listeningTo(greeting + message.substr(0, 9)));
        timeRecording(targets, orders, "an editor that never reads", 5, listeningTo(greeting));
    }
}

struct CaptureCosts {
    double megabytes = 0;
    double openSeconds = 0;
    double worstJump = 0;
};

CaptureCosts timeCapture(const QString& file, int frames) {
    Game game(Game::Orders::EachItsOwn);
    Recorder recorder = orThrow(Recorder::toFile(game.world, toFilePath(file)));
    for (int frame = 0; frame < frames; ++frame)
        game.playFrame();
    recorder.finish();
    const auto saving = Stopwatch::now();
    const Recorder ring = orThrow(Recorder::inRing(game.world, 100 * 1'000'000));
    const double keyframe = microsecondsSince(saving) / 1000;

    test::WindowDriver driver;
    driver.window().resize(1600, 1000);
    const auto opening = Stopwatch::now();
    driver.window().files().open(file);
    QApplication::processEvents();
    CaptureCosts costs{static_cast<double>(QFileInfo(file).size()) / 1e6,
                       microsecondsSince(opening) / 1e6};
    auto& session = *driver.window().findChild<editor::CaptureSession*>();
    test::Dice dice(2);
    Timings jumps;
    for (int jump = 0; jump < 100; ++jump) {
        jumps.time([&] {
            session.seek(static_cast<std::size_t>(dice.between(0, frames - 1)));
            QApplication::processEvents();
        });
    }
    costs.worstJump = jumps.percentile(100);
    std::printf("  %3d minutes: %zu questions, %.1f MB, open in %.2f s, a jump %.0f ms (worst "
                "%.0f), a keyframe %.1f ms\n",
                frames / 60 / ticksPerSecond, session.capture()->questions().size(),
                costs.megabytes, costs.openSeconds, jumps.percentile(50), costs.worstJump,
                keyframe);
    return costs;
}

void timeCaptures(Targets& targets) {
    const QTemporaryDir folder;
    timeRecorders(targets, folder.filePath("short.wscapture"));
    std::puts("The game with a goal each, opened in the window");
    const CaptureCosts usual = timeCapture(folder.filePath("ten.wscapture"), tenMinutes);
    std::printf(
        "  at most 20 MB, 2 s and 100 ms%s\n",
        targets.verdict(usual.megabytes <= 20 && usual.openSeconds <= 2 && usual.worstJump <= 100));
    const CaptureCosts longer = timeCapture(folder.filePath("hundred.wscapture"), 10 * tenMinutes);
    const std::array ratios{longer.megabytes / usual.megabytes,
                            longer.openSeconds / usual.openSeconds,
                            longer.worstJump / usual.worstJump};
    std::printf("  that is %.2f, %.1f and %.1f times as much, of at most 10%s\n", ratios[0],
                ratios[1], ratios[2], targets.verdict(std::ranges::max(ratios) <= 10));
}

} // namespace
} // namespace waysmith::bench

int main(int argc, char** argv) {
    return waysmith::bench::runWindowBenchmark(argc, argv, waysmith::bench::timeCaptures);
}
