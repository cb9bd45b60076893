#include "cli/console.hpp"
#include "cli/search_options.hpp"
#include "host/atomic_write.hpp"

#include <waysmith/level/object_kinds.hpp>
#include <waysmith/play/simulation.hpp>
#include <waysmith/tools/inspection/cost_maps.hpp>

#include <QIODevice>

#include <charconv>

namespace waysmith::cli {
namespace {

Result<std::uint64_t> countFrom(const std::string& flag, const std::string& text,
                                std::uint64_t lowest, std::uint64_t highest) {
    std::uint64_t value = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (fault == std::errc() && end == text.data() + text.size() && value >= lowest &&
        value <= highest)
        return value;
    return Error{flag + " must be a whole number from " + std::to_string(lowest) + " to " +
                 std::to_string(highest) + ", not " + inQuotes(text)};
}

/// An agent's last row is that of the tick in which it arrives.
class CrowdLog {
public:
    explicit CrowdLog(QIODevice& file) : file_(file), rows_("tick,agent,x,y\n") {}

    bool add(const Simulation& simulation) {
        const auto agents = simulation.agents();
        hasLeft_.resize(agents.size());
        for (std::size_t index = 0; index < agents.size(); ++index) {
            const Agent& agent = agents[index];
            if (hasLeft_[index]) continue;
            hasLeft_[index] = agent.state == Agent::State::Left;
            rows_ += QByteArray::number(simulation.ticks()) + ',' +
                     QByteArray::number(static_cast<qint64>(index)) + ',' +
                     QByteArray::number(agent.at.x, 'f', 4) + ',' +
                     QByteArray::number(agent.at.y, 'f', 4) + '\n';
        }
        const QByteArray rows = std::exchange(rows_, {});
        return file_.write(rows) == rows.size();
    }

private:
    QIODevice& file_;
    QByteArray rows_;
    std::vector<bool> hasLeft_;
};

std::ptrdiff_t arrivalsIn(const Simulation& simulation) {
    return std::ranges::count(simulation.agents(), Agent::State::Left, &Agent::state);
}

class CrowdCommand final : public Command {
public:
    CrowdCommand()
        : Command("crowd", "Send a crowd to a goal, and log where each agent is at each tick") {}

    std::vector<Argument> arguments() override {
        return {
            {"LEVEL", "FILE", "A level in any known format", &map_.file, Need::Required,
             Role::Input},
            map_.profileArgument(),
            {"--agents", "N", "How many start on random cells", &agents_, Need::Required},
            {"--to", "X,Y", "The goal, where they leave", &goal_, Need::Required},
            {"--seed", "S", "Chooses the cells that they start on", &seed_},
            {"--seconds", "T", "The most time to simulate", &seconds_},
            {"--log", "OUT.csv", "Writes tick,agent,x,y, at 30 ticks a second", &log_,
             Need::Optional, Role::Output},
            {"--threads", "N", "0 for one a core. It changes nothing in the result", &threads_}};
    }

    [[nodiscard]] Result<Report> run(const Toolkit& toolkit) const override {
        const auto seconds = numberFrom("--seconds", seconds_, 0, 86'400);
        if (!seconds) return seconds.error();
        const auto threads = countFrom("--threads", threads_, 0, 256);
        if (!threads) return threads.error();
        auto simulation = setUp(toolkit);
        if (!simulation) return simulation.error();

        ThreadExecutor executor(static_cast<unsigned>(*threads));
        const auto count = std::ssize(simulation->agents());
        const auto last = static_cast<int>(std::lround(*seconds * ticksPerSecond));
        const auto play = [&](CrowdLog* log) {
            ProgressLine progress("Simulating");
            while (log == nullptr || log->add(*simulation)) {
                if (simulation->ticks() == last || arrivalsIn(*simulation) == count) return true;
                simulation->tick(&executor);
                progress.update(simulation->ticks(), last);
            }
            return false;
        };
        if (log_.empty()) {
            play(nullptr);
        } else if (auto error = writeAtomically(QString::fromStdString(log_), [&](QIODevice& file) {
                       CrowdLog log(file);
                       return play(&log);
                   })) {
            return *error;
        }
        return reportOn(*simulation);
    }

private:
    [[nodiscard]] Result<Simulation> setUp(const Toolkit& toolkit) const {
        const auto count = countFrom("--agents", agents_, 1, maxAgents);
        if (!count) return count.error();
        const auto seed = countFrom("--seed", seed_, 0, UINT64_MAX);
        if (!seed) return seed.error();
        auto level = readLevel(toolkit.formats, map_.file);
        if (!level) return level.error();
        // The crowd has the level to itself, but for its doors, props and moving obstacles.
        std::erase_if(level->objects, [](const LevelObject& object) {
            return object.as<Unit>() != nullptr || object.as<Spawn>() != nullptr;
        });
        std::erase_if(level->events,
                      [](const SightEvent& event) { return event.kind != SightEvent::Kind::Door; });
        const auto map = map_.prepare(*level);
        if (!map) return map.error();
        const auto goal = cellFrom("--to", goal_, *map);
        if (!goal) return goal.error();
        Random random(*seed);
        const auto starts = randomStarts(map->costs, *goal, *count, random, *level);
        if (!starts) return Error{starts.error().cause, map_.file};

        auto simulation = Simulation::create(*level);
        if (!simulation) return Error{simulation.error().cause, map_.file};
        std::vector<AgentId> ids;
        for (const Cell start : *starts)
            ids.push_back(*simulation->add(
                {.at = level->grid.centre(start), .profile = map->profile, .leaves = true}));
        simulation->order(ids, *goal);
        return simulation;
    }

    static Report reportOn(const Simulation& simulation) {
        const qint64 agents = std::ssize(simulation.agents());
        const qint64 arrived = arrivalsIn(simulation);
        const qint64 stuck = std::ssize(simulation.stuckMarks());
        const double seconds = 1.0 * simulation.ticks() / ticksPerSecond;
        return {QString("%1 of %2 agents arrived in %3 s. Cells where one got stuck: %4\n")
                    .arg(arrived)
                    .arg(agents)
                    .arg(seconds, 0, 'f', 1)
                    .arg(stuck)
                    .toStdString(),
                {{"agents", agents},
                 {"arrived", arrived},
                 {"ticks", simulation.ticks()},
                 {"stuck", stuck}}};
    }

    MapOptions map_;
    std::string agents_;
    std::string goal_;
    std::string seed_ = "1";
    std::string seconds_ = "120";
    std::string log_;
    std::string threads_ = "1";
};

} // namespace

std::unique_ptr<Command> crowdCommand() {
    return std::make_unique<CrowdCommand>();
}

} // namespace waysmith::cli
