#include "cli/script_player.hpp"

#include "cli/places.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/geometry/vectors.hpp>
#include <waysmith/grid/names.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/search/questions.hpp>
#include <waysmith/tools/inspection/cost_maps.hpp>

#include <QScopeGuard>

namespace waysmith::cli {
namespace {

QString stateNameOf(const Agent& agent, const Grid& grid) {
    static const QStringList names{"idle",    "waiting", "walking", "crossing",
                                   "arrived", "blocked", "left",    "dead"};
    const bool isAtGoal = agent.goal && distanceBetween(agent.at, grid.centre(*agent.goal)) <= 1;
    return agent.state == Agent::State::Arrived && !isAtGoal
               ? "queuing"
               : names.value(static_cast<int>(agent.state));
}

} // namespace

ScriptPlayer::ScriptPlayer(LiveNavigation world, const Algorithms& algorithms)
    : world_(std::move(world)), algorithms_(algorithms) {
    // Opening the world is no line's work.
    asked_.insert({std::string(defaultProfile), {}});
    if (const auto map = world_.costMap(); const auto cell = nearestPassable(*map, {}))
        finder_.find(*map, {*cell, *cell});
}

template <class Work>
decltype(auto) ScriptPlayer::timed(const Work& work) {
    const auto began = std::chrono::steady_clock::now();
    const auto addTime = qScopeGuard([&] { time_ += std::chrono::steady_clock::now() - began; });
    return work();
}

QJsonObject ScriptPlayer::play(std::string_view text) {
    static const std::vector<std::string> names{
        "set", "door",  "link",  "unlink", "path", "nearest", "range", "snap",
        "try", "spawn", "order", "remove", "tick", "agents",  "join",  "unjoin"};
    using Own = ScriptPlayer;
    static constexpr std::array operations{&Own::set,   &Own::door,    &Own::link,  &Own::unlink,
                                           &Own::path,  &Own::nearest, &Own::range, &Own::snap,
                                           &Own::trial, &Own::spawn,   &Own::order, &Own::remove,
                                           &Own::tick,  &Own::agents,  &Own::join,  &Own::unjoin};
    time_ = {};
    ScriptLine line(text, world_.level());
    const auto index = parseName(names, line.text("op"));
    if (!index) line.fail("\"op\": " + index.error().cause);
    const Answer answer = index ? (this->*operations.at(*index))(line) : *line.fault();
    QJsonObject json =
        answer ? *answer : QJsonObject{{"error", QString::fromStdString(answer.error().cause)}};
    json["microseconds"] = time_.count();
    return json;
}

std::vector<WorldEdit> ScriptPlayer::paintingIn(ScriptLine& line) {
    const std::string name = line.text("terrain");
    const auto terrain = world_.level().findTerrain(name);
    if (!terrain) line.fail("the level has no terrain named " + inQuotes(name));
    std::vector<WorldEdit> edits;
    for (const Cell cell : line.cells("cells"))
        edits.emplace_back(SetTerrain{cell, terrain.value_or(TerrainId{})});
    return edits;
}

ScriptPlayer::Answer ScriptPlayer::edit(const ScriptLine& line, std::span<const WorldEdit> edits) {
    if (auto fault = line.fault()) return *fault;
    return timed([&]() -> Answer {
        if (auto fault = crowd_ ? crowd_->edit(edits) : world_.edit(edits)) return *fault;
        for (const auto& [profile, keys] : asked_)
            std::ignore = world_.costMap(profile, keys);
        return QJsonObject();
    });
}

ScriptPlayer::Answer ScriptPlayer::set(ScriptLine& line) {
    return edit(line, paintingIn(line));
}

ScriptPlayer::Answer ScriptPlayer::door(ScriptLine& line) {
    const std::string name = line.text("name");
    const bool open = line.flag("open");
    std::vector<WorldEdit> edits;
    for (const bool isExact : {true, false}) {
        for (const LevelObject& object :
             edits.empty() ? world_.level().objects : std::span<const LevelObject>()) {
            if (object.as<Door>() != nullptr &&
                (isExact ? labelOf(object) == name : equalsIgnoringCase(labelOf(object), name)))
                edits.emplace_back(SetDoor{object.id, open});
        }
    }
    if (edits.empty()) line.fail("there is no door named " + inQuotes(name));
    return edit(line, edits);
}

ScriptPlayer::Answer ScriptPlayer::link(ScriptLine& line) {
    const Link own{line.cell("from"), line.cell("to"), line.number("cost", 0, 1e6),
                   line.flag("oneWay", false)};
    return edit(line, std::array<WorldEdit, 1>{AddLink{own}});
}

ScriptPlayer::Answer ScriptPlayer::unlink(ScriptLine& line) {
    const RemoveLinks own{line.cell("from"), line.cell("to")};
    if (std::ranges::none_of(world_.level().links,
                             [&](const Link& other) { return other.leads(own.from, own.to); }))
        line.fail("no link leads from " + nameOf(own.from, world_.level().grid) + " to " +
                  nameOf(own.to, world_.level().grid));
    return edit(line, std::array<WorldEdit, 1>{own});
}

ScriptPlayer::Answer ScriptPlayer::join(ScriptLine& line) {
    return edit(line, std::array<WorldEdit, 1>{AddJoin{{line.cell("from"), line.cell("to")}}});
}

ScriptPlayer::Answer ScriptPlayer::unjoin(ScriptLine& line) {
    const RemoveJoin own{line.cell("from"), line.cell("to")};
    const Level& level = world_.level();
    if (std::ranges::none_of(level.joins,
                             [&](const Join& other) { return other.isBetween(own.from, own.to); }))
        line.fail("there is no join between " + nameOf(own.from, level.grid) + " and " +
                  nameOf(own.to, level.grid));
    return edit(line, std::array<WorldEdit, 1>{own});
}

ScriptPlayer::Question ScriptPlayer::questionIn(ScriptLine& line) {
    return {line.text("profile", std::string(defaultProfile)), line.names("keys"),
            line.situation()};
}

Result<CostMap> ScriptPlayer::mapFor(const ScriptLine& line, const Question& question) {
    if (auto fault = line.fault()) return *fault;
    auto map = timed([&] {
        auto own = world_.costMap(question.profile, question.keys);
        return own && question.situation ? own->with(*question.situation) : own;
    });
    constexpr std::size_t mostWithKeys = 8;
    if (map && (question.keys.empty() || asked_.size() < mostWithKeys))
        asked_.insert({question.profile, question.keys});
    return map;
}

ChosenSearch ScriptPlayer::searchIn(ScriptLine& line) {
    const auto algorithm = algorithms_.find(line.text("algo", "auto"));
    if (!algorithm) line.fail("\"algo\": " + algorithm.error().cause);
    const AlgorithmChoice chosen = algorithm ? *algorithm : AlgorithmChoice::of(Algorithm::Auto);
    return {chosen,
            {.start = line.cell("from"),
             .goal = line.cell("to"),
             .algorithm = chosen.builtIn,
             .orClosest = line.flag("closest", false)}};
}

ScriptPlayer::Answer ScriptPlayer::search(const ChosenSearch& chosen, const CostMap& map,
                                          const Question& question) {
    for (const auto& [role, cell] :
         {std::pair("the start", chosen.query.start), {"the goal", chosen.query.goal}}) {
        if (const auto cause = outsideFault(map, role, cell)) return Error{*cause};
    }
    PathSearch* own = &finder_;
    if (chosen.algorithm.plugin != nullptr) {
        auto& kept = pluginSearches_[chosen.algorithm.info.id];
        if (!kept) kept = chosen.algorithm.makeSearch();
        own = kept.get();
    }
    return answerOf(timed([&]() -> const Path& { return own->find(map, chosen.query); }), chosen,
                    map, question);
}

ScriptPlayer::Answer ScriptPlayer::answerOf(const Path& path, const ChosenSearch& chosen,
                                            const CostMap& map, const Question& question) {
    LoadedMap loaded{withoutRecording(map)};
    const auto report = [&] { return reportOf(path, chosen, loaded); };
    // Saying why goes over the whole map, so it is done only where the profile may be the reason.
    const auto explained = [&] {
        const Level& level = world_.level();
        Profile profile = *profileOrDefault(level, question.profile);
        profile.keys.insert(profile.keys.end(), question.keys.begin(), question.keys.end());
        loaded.profile = profile.name;
        loaded.explains = !question.situation && isChoosy(level, profile);
        if (loaded.explains)
            std::tie(loaded.links, loaded.locks) = std::pair(level.links, locksOf(level, profile));
        return report();
    };
    const auto made = path.found() ? report() : timed(explained);
    return made ? Answer(made->json) : made.error();
}

ScriptPlayer::Answer ScriptPlayer::path(ScriptLine& line) {
    const ChosenSearch chosen = searchIn(line);
    const Question question = questionIn(line);
    if (chosen.query.algorithm == Algorithm::Baked && !line.fault())
        timed([&] { world_.buildSpeedUp(question.profile); });
    const auto map = mapFor(line, question);
    return map ? search(chosen, *map, question) : map.error();
}

ScriptPlayer::Answer ScriptPlayer::trial(ScriptLine& line) {
    const std::vector<WorldEdit> edits = paintingIn(line);
    const ChosenSearch chosen = searchIn(line);
    const Question question{
        line.text("profile", std::string(defaultProfile)), {}, line.situation()};
    if (auto fault = line.fault()) return *fault;
    const auto map = timed([&] { return world_.costMapAfter(edits, question.profile); });
    if (!map) return map.error();
    return search(chosen, question.situation ? map->with(*question.situation) : *map, question);
}

ScriptPlayer::Answer ScriptPlayer::nearest(ScriptLine& line) {
    const Cell start = line.cell("from");
    const std::vector<Cell> goals = line.cells("goals");
    if (goals.empty()) line.fail("\"goals\" must hold at least one cell");
    const Question question = questionIn(line);
    const auto map = mapFor(line, question);
    if (!map) return map.error();
    timed([&] {
        finder_.beginNearest(*map, start, goals);
        finder_.finish();
    });
    const Path& found = finder_.path();
    const auto open =
        std::ranges::find_if(goals, [&](Cell goal) { return map->stepCost(goal).has_value(); });
    Answer answer = answerOf(found,
                             {AlgorithmChoice::of(Algorithm::AStar),
                              {start, open != goals.end() ? *open : goals.front()}},
                             *map, question);
    if (answer)
        (*answer)["goal"] =
            found.found() ? QJsonValue(static_cast<qint64>(found.goal)) : QJsonValue();
    return answer;
}

ScriptPlayer::Answer ScriptPlayer::range(ScriptLine& line) {
    const Cell start = line.cell("from");
    const double budget = line.number("budget", 0, 1e300);
    const auto map = mapFor(line, questionIn(line));
    if (!map) return map.error();
    const std::vector<Cell> reached = timed([&] {
        finder_.beginRange(*map, start, budget);
        finder_.finish();
        return finder_.closedCells();
    });
    QJsonArray cells;
    QJsonArray costs;
    for (const Cell cell : reached) {
        cells << jsonOf(cell, map->grid());
        costs << finder_.visit(cell)->g;
    }
    return QJsonObject{{"cells", cells}, {"costs", costs}};
}

ScriptPlayer::Answer ScriptPlayer::snap(ScriptLine& line) {
    const Point near = line.position("near");
    const bool hasStart = line.has("from");
    const Cell start = hasStart ? line.cell("from") : Cell();
    const auto map = mapFor(line, questionIn(line));
    if (!map) return map.error();
    const auto cell = timed([&] {
        return hasStart ? nearestReachable(finder_, *map, near, start)
                        : nearestPassable(*map, near);
    });
    return QJsonObject{{"found", cell.has_value()},
                       {"cell", cell ? QJsonValue(jsonOf(*cell, map->grid())) : QJsonValue()}};
}

std::optional<Error> ScriptPlayer::beginPlay(const ScriptLine& line) {
    if (auto fault = line.fault(); fault || crowd_) return fault;
    auto made = timed([this] { return Simulation::create(world_); });
    if (!made) return made.error();
    crowd_ = *std::move(made);
    return std::nullopt;
}

AgentId ScriptPlayer::agentIn(ScriptLine& line) {
    return static_cast<AgentId>(line.whole("agent", 9e15));
}

ScriptPlayer::Answer ScriptPlayer::spawn(ScriptLine& line) {
    const Cell at = line.cell("at");
    const bool hasGoal = line.has("goal");
    const Cell goal = hasGoal ? line.cell("goal") : at;
    const AgentSetup setup{.at = world_.level().grid.centre(at),
                           .speed = line.number("speed", 0.01, 1000, AgentSetup().speed),
                           .profile = line.text("profile", std::string(defaultProfile))};
    if (const auto map = mapFor(line, {setup.profile, {}, {}}); !map || !map->stepCost(at))
        return map ? Error{"an agent cannot stand at " + nameOf(at, map->grid())} : map.error();
    if (auto fault = beginPlay(line)) return *fault;
    return timed([&]() -> Answer {
        const auto id = crowd_->add(setup);
        if (!id) return id.error();
        if (hasGoal) crowd_->order(std::array{*id}, goal);
        return QJsonObject{{"agent", static_cast<qint64>(*id)}};
    });
}

std::optional<Error> ScriptPlayer::faultOf(const ScriptLine& line, AgentId agent) {
    if (auto fault = beginPlay(line); fault || crowd_->find(agent) != nullptr) return fault;
    return Error{"no agent has the id " + std::to_string(static_cast<std::uint64_t>(agent))};
}

ScriptPlayer::Answer ScriptPlayer::order(ScriptLine& line) {
    const AgentId agent = agentIn(line);
    const Cell goal = line.cell("goal");
    if (auto fault = faultOf(line, agent)) return *fault;
    timed([&] { crowd_->order(std::array{agent}, goal); });
    return QJsonObject();
}

ScriptPlayer::Answer ScriptPlayer::remove(ScriptLine& line) {
    const AgentId agent = agentIn(line);
    if (auto fault = faultOf(line, agent)) return *fault;
    timed([&] { crowd_->remove(agent); });
    return QJsonObject();
}

ScriptPlayer::Answer ScriptPlayer::tick(ScriptLine& line) {
    const std::int64_t count = line.whole("count", 1e7, 1);
    if (auto fault = beginPlay(line)) return *fault;
    timed([&] {
        for (std::int64_t done = 0; done < count; ++done)
            crowd_->tick();
    });
    return QJsonObject();
}

ScriptPlayer::Answer ScriptPlayer::agents(ScriptLine& line) {
    if (auto fault = beginPlay(line)) return *fault;
    QJsonArray all;
    for (const Agent& agent : crowd_->agents()) {
        if (crowd_->find(agent.id) == nullptr) continue;
        all << QJsonObject{{"agent", static_cast<qint64>(agent.id)},
                           {"at", jsonOf(agent.at, world_.level().grid)},
                           {"state", stateNameOf(agent, world_.level().grid)}};
    }
    return QJsonObject{{"agents", all}};
}

} // namespace waysmith::cli
