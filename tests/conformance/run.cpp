// Usage: conformance-cpp FOLDER [trace]
// Runs the conformance script on the C++ API. README.md says what each line does.
#include <waysmith/bake/bake.hpp>
#include <waysmith/base/files.hpp>
#include <waysmith/level/floors.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/play/loot.hpp>
#include <waysmith/play/simulation.hpp>
#include <waysmith/search/questions.hpp>
#include <waysmith/search/smoothing.hpp>
#include <waysmith/sight/detection.hpp>
#include <waysmith/sight/field_of_view.hpp>
#include <waysmith/sight/sight_world.hpp>
#include <waysmith/volume/flight.hpp>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <sstream>

namespace waysmith::test {
namespace {

[[noreturn]] void quit(const std::string& cause) {
    std::fprintf(stderr, "%s\n", cause.c_str());
    std::exit(2);
}

template <class T>
T orQuit(Result<T> result) {
    if (!result) quit(result.error().text());
    return *std::move(result);
}

void orQuit(const std::optional<Error>& fault) {
    if (fault) quit(fault->text());
}

struct Digest {
    std::int64_t value = 0;

    template <class T>
    void mixOne(const T& item) {
        if constexpr (std::is_floating_point_v<T>) {
            const double rounded = static_cast<float>(item);
            mixOne(std::isinf(item) ? -1 : std::llround(std::floor(rounded * 4096 + 0.5)));
        } else if constexpr (requires { item.x; }) {
            (*this)(item.x, item.y);
        } else if constexpr (std::is_same_v<T, Point3>) {
            (*this)(item[0], item[1], item[2]);
        } else {
            constexpr std::int64_t prime = 1'000'000'007;
            value = ((value * 65599 + static_cast<std::int64_t>(item)) % prime + prime) % prime;
        }
    }
    template <class... Items>
    void operator()(const Items&... items) {
        (mixOne(items), ...);
    }
    template <class Items>
    void list(const Items& items) {
        mixOne(items.size());
        for (const auto& item : items)
            mixOne(item);
    }
};

class Runner {
public:
    explicit Runner(std::string folder) : folder_(std::move(folder)) {}

    void runLine(const std::string& line) {
        static const std::map<std::string, void (Runner::*)()> verbs{
            {"new", &Runner::create},      {"open", &Runner::open},
            {"bake", &Runner::bakeWorld},  {"reload", &Runner::reload},
            {"repair", &Runner::repair},   {"block", &Runner::block},
            {"edit", &Runner::edit},       {"obstacle", &Runner::obstacle},
            {"place", &Runner::place},     {"profile", &Runner::profile},
            {"blocked", &Runner::blocked}, {"try", &Runner::tryWalls},
            {"ask", &Runner::ask},         {"field", &Runner::field},
            {"look", &Runner::look},       {"view", &Runner::view},
            {"detect", &Runner::watch},    {"sight", &Runner::sight},
            {"move", &Runner::move},       {"fog", &Runner::fog},
            {"body", &Runner::body},       {"overlap", &Runner::overlap},
            {"ray", &Runner::ray},         {"pairs", &Runner::pairs},
            {"fly", &Runner::fly},         {"loot", &Runner::loot},
            {"play", &Runner::play},       {"agent", &Runner::agent},
            {"order", &Runner::order},     {"cast", &Runner::cast},
            {"tick", &Runner::tick}};
        std::istringstream words(line);
        std::string verb;
        if (!(words >> verb) || verb[0] == '#') return;
        numbers_.clear();
        for (std::string word; words >> word;) {
            if (word[0] >= 'a') {
                name_ = word;
            } else {
                numbers_.push_back(std::strtod(word.c_str(), nullptr));
            }
        }
        if (!verbs.contains(verb)) quit("a verb is unknown");
        (this->*verbs.at(verb))();
    }

    Digest mix;

private:
    [[nodiscard]] double n(std::size_t at) const { return at < numbers_.size() ? numbers_[at] : 0; }
    template <class Whole = int>
    [[nodiscard]] Whole whole(std::size_t at) const {
        return static_cast<Whole>(static_cast<int>(n(at)));
    }
    [[nodiscard]] Cell cell(std::size_t at) const { return {whole(at), whole(at + 1)}; }
    [[nodiscard]] Point position(std::size_t at) const { return {n(at), n(at + 1)}; }
    [[nodiscard]] std::vector<Cell> cellsFrom(std::size_t at) const {
        std::vector<Cell> cells;
        for (; at + 1 < numbers_.size(); at += 2)
            cells.push_back(cell(at));
        return cells;
    }

    LiveNavigation& world() { return simulation_ ? simulation_->world() : *world_; }
    const Level& level() { return world().level(); }
    void adopt(Result<LiveNavigation> made) {
        world_ = orQuit(std::move(made));
        profile_ = defaultProfile;
    }
    void make(std::span<const WorldEdit> edits, std::vector<ObjectId>* added = nullptr) {
        orQuit(simulation_ ? simulation_->edit(edits, added) : world().edit(edits, added));
    }

    void create() { adopt(LiveNavigation::create(orQuit(Level::create({whole(0), whole(1)})))); }
    void open() { adopt(LiveNavigation::create(orQuit(loadLevel(folder_ + "/" + name_)))); }
    void bakeWorld() {
        adopt(LiveNavigation::create(orQuit(Navigation::fromBytes(orQuit(bake(level()))))));
    }
    void reload() {
        if (simulation_) {
            simulation_ = orQuit(Simulation::load(orQuit(simulation_->save())));
        } else {
            adopt(LiveNavigation::load(orQuit(world().save())));
        }
    }
    void repair() { mix(world().repairSpeedUps(whole(0))); }

    void block() {
        std::vector<WorldEdit> edits;
        forEachCell(CellRect{0, 0, whole(2), whole(3)}.shiftedBy(cell(0)), [&](Cell at) {
            const std::int64_t i = std::ssize(edits);
            const std::int64_t k = (i * i + whole(4) * i) % 101 % 23;
            edits.emplace_back(SetTerrain{at, static_cast<TerrainId>(k < 7 && n(4) > 0 ? k : 0)});
        });
        make(edits);
    }
    void edit() {
        const Cell at = cell(1);
        const Cell to = cell(3);
        const auto object = whole<ObjectId>(6);
        const std::vector<WorldEdit> kinds{SetTerrain{at, whole<TerrainId>(5)},
                                           SetHeight{at, whole<HeightSteps>(5)},
                                           SetPenalty{at, whole<ExtraPenalty>(5)},
                                           AddLink{{at, to, n(7), n(8) != 0}},
                                           RemoveLinks{at, to},
                                           AddBarrier{{at, to, whole<Barrier::Kind>(8)}},
                                           RemoveBarrier{at, to},
                                           SetDoor{object, n(5) != 0},
                                           AddObstacle{},
                                           RemoveObstacle{object},
                                           AddJoin{{at, to}},
                                           RemoveJoin{at, to}};
        make({&kinds.at(whole(0)), 1});
    }
    void obstacle() {
        const WorldEdit edit =
            AddObstacle{{whole<Prop::Form>(0), n(4), n(5), n(6)}, position(1), n(3)};
        std::vector<ObjectId> added;
        make({&edit, 1}, &added);
        mix(added.at(0));
    }
    void place() {
        const Point3 point = worldPlaceOf(level(), cell(0));
        mix(point, cellAtWorld(level(), point).value_or(Cell{-1, -1}));
    }

    void profile() { profile_ = name_; }
    void blocked() { blocked_ = cellsFrom(0); }
    void tryWalls() {
        tried_.clear();
        for (const Cell at : cellsFrom(0))
            tried_.emplace_back(SetTerrain{at, TerrainId{1}});
    }

    static Path found(std::optional<double> cost, std::vector<Cell> cells = {}) {
        return cost ? Path{.outcome = Outcome::Found, .cells = std::move(cells), .cost = *cost}
                    : Path();
    }
    static Path foundCell(std::optional<Cell> at) { return at ? found(0, {*at}) : Path(); }

    Path answer(const CostMap& map) {
        const Cell start = cell(1);
        const Cell goal = cell(3);
        const Point from{n(1) + 0.5, n(2) + 0.5};
        const Point to{n(3) + 0.5, n(4) + 0.5};
        const std::vector<Cell> cells = cellsFrom(8);
        Random random(whole(5));
        switch (whole(0)) {
        case 0: paths_.begin(map, {start, goal, whole<Algorithm>(6)}); break;
        case 1: paths_.beginBackward(map, {start, goal}); break;
        case 2: paths_.beginNearest(map, start, cells); break;
        case 3: paths_.beginNearest(map, start, cellsBeside(map, goal)); break;
        case 4: paths_.beginNearest(map, start, cellsInRange(map, goal, n(5))); break;
        case 5: paths_.beginEscape(map, start, cells, n(5)); break;
        case 6:
            paths_.beginRange(map, start, n(5));
            paths_.finish();
            return found(0, paths_.closedCells());
        case 7:
            paths_.beginFlow(map, cells);
            paths_.finish();
            return found(0);
        case 8: return canReach(paths_, map, start, goal) ? found(0) : Path();
        case 9: return foundCell(nearestPassable(map, to));
        case 10: return foundCell(nearestReachable(paths_, map, to, start));
        case 11: return foundCell(randomReachable(paths_, map, start, random, n(5)));
        case 12: return foundCell(nearestUnexplored(*fog_, map, start));
        case 13: return found(straightLineCost(map, from, to));
        case 14: return found(pathCost(map, cells), cells);
        default: return repairPath(paths_, map, cells);
        }
        return paths_.finish();
    }
    void ask() {
        CostMap map = orQuit(tried_.empty() ? world().costMap(profile_)
                                            : world().costMapAfter(tried_, profile_));
        if (!blocked_.empty()) map = map.with({blocked_});
        Path path = answer(map);
        if (n(7) > 0) path.points = smooth(map, path.cells, Smoothing(whole(7) - 1)).points;
        constexpr int cutOffInC = 13;
        mix(path.outcome == Outcome::CutOff ? cutOffInC : static_cast<int>(path.outcome),
            path.cost);
        mix.list(path.cells);
        mix(path.points.size());
        for (const Waypoint& waypoint : path.points)
            mix(waypoint.at);
    }
    void field() {
        const Visit visit = paths_.visit(cell(0)).value_or(Visit{true, cell(0), HUGE_VAL});
        mix(visit.parent, visit.g);
    }

    void look() {
        const Sightline line = world().sight()->look({position(0)}, {position(2)});
        mix(line.blocker ? static_cast<int>(line.blocker->kind) + 1 : 0,
            line.isClear() ? line.clarity : 0);
    }
    void view() {
        const Cone cone{n(2), n(3), n(4)};
        FieldOfView seen;
        seen.compute(*world().sight(), {level().grid.cellAt(position(0)), cone});
        mix(seen.cells().size());
        for (const Cell at : seen.cells())
            mix(at, seen.clarity(at));
        mix.list(world().sight()->outline({position(0)}, cone));
    }
    void watch() {
        const Detection detection = detect(*world().sight(), {.vision = {n(3), n(4)}},
                                           {position(0), n(2)}, {.team = "others"}, position(5));
        mix(detection.failed ? static_cast<int>(*detection.failed) + 1 : 0, detection.score);
    }
    void sight() {
        sight_ = orQuit(SightWorld::create(world()));
        fog_ = &sight_->trackFog(name_);
    }
    void move() {
        orQuit(sight_->apply({.object = whole<ObjectId>(0), .at = position(1), .facing = n(3)}));
        const std::vector<Sighting>& sightings = sight_->update(n(4)).sightings;
        mix(sightings.size());
        for (const Sighting& sighting : sightings)
            mix(sighting.watcher, sighting.target, sighting.isSeen);
    }
    void fog() {
        const Grid floor = level().grid.oneFloor();
        mix(floor.cellCount());
        forEachCell(floor.bounds(), [&](Cell at) { mix(fog_->stateAt(at)); });
    }

    [[nodiscard]] spatial::Shape<2> ball() const {
        return spatial::Shape<2>::ball({n(0), n(1)}, n(2));
    }
    void body() { orQuit(index_.insert({ball()})); }
    void overlap() {
        std::vector<spatial::BodyId> bodies;
        index_.overlapping(ball(), bodies);
        mix.list(bodies);
    }
    void ray() {
        const auto hit = index_.firstHit({{n(0), n(1)}, {n(2), n(3)}});
        mix(hit ? hit->distance : HUGE_VAL);
    }
    void pairs() {
        spatial::PairSearch search;
        index_.findPairs(search);
        mix(search.pairs.size());
    }

    void fly() {
        const Placement placement = level().world;
        const Grid grid = level().grid.oneFloor();
        const auto inCells = [&](std::size_t at) {
            const Point3 point{n(at), n(at + 1), n(at + 2)};
            const auto [x, y] = placement.fromWorld(grid, point);
            return Point3{x, y, placement.heightOf(grid, point)};
        };
        FlightFinder finder;
        const Flight& flight = finder.find(orQuit(world().octree()), {inCells(0), inCells(3)});
        constexpr std::array outcomes{Outcome::Searching, Outcome::Found, Outcome::StartBlocked,
                                      Outcome::GoalBlocked, Outcome::Exhausted};
        mix(outcomes.at(static_cast<std::size_t>(flight.outcome)), flight.length * grid.cellSize,
            flight.points.size());
        for (const auto& [x, y, height] : flight.points)
            mix(placement.toWorld(grid, {x, y}, height));
    }

    template <class Entry>
    [[nodiscard]] Entry named(const std::vector<Entry>& entries) const {
        const auto entry = std::ranges::find(entries, name_, &Entry::name);
        if (entry == entries.end()) quit("the level has no " + name_);
        return *entry;
    }
    void loot() {
        Loot table = orQuit(Loot::create(named(level().tables)));
        Random random(whole(0));
        for (int draw = 0; draw < whole(1); ++draw) {
            const auto [entry, byPity] = table.draw(random);
            mix(entry, byPity);
        }
    }

    void play() { simulation_ = orQuit(Simulation::create(world())); }
    void agent() { mix(orQuit(simulation_->add({position(0)}))); }
    void order() {
        std::vector<AgentId> agents(whole(1));
        for (std::size_t index = 0; index < agents.size(); ++index)
            agents[index] = AgentId{whole(0) + index};
        simulation_->order(agents, cell(2), whole<Formation>(4));
    }
    void cast() {
        const Targets targets =
            simulation_->cast(named(level().skills), {position(0), position(2)});
        mix(targets.verdicts.size());
        for (const std::size_t target : targets.hits)
            mix(simulation_->agents()[target].id, Verdict::Hit);
        for (const auto& [target, verdict] : targets.verdicts) {
            if (verdict != Verdict::Hit) mix(simulation_->agents()[target].id, verdict);
        }
    }
    void tick() {
        std::vector<AgentEvent> events;
        for (int done = 0; done < whole(0); ++done) {
            simulation_->tick();
            events.insert(events.end(), simulation_->events().begin(), simulation_->events().end());
        }
        mix(events.size());
        for (const AgentEvent& event : events)
            mix(event.kind, event.agent);
        mix(simulation_->agents().size());
        for (const Agent& own : simulation_->agents())
            mix(own.state, own.at, own.vitals.health);
    }

    std::string folder_;
    std::string name_;
    std::vector<double> numbers_;
    std::optional<LiveNavigation> world_;
    std::optional<Simulation> simulation_;
    std::optional<SightWorld> sight_;
    const Fog* fog_ = nullptr;
    std::string profile_;
    std::vector<Cell> blocked_;
    std::vector<WorldEdit> tried_;
    PathFinder paths_;
    spatial::SpatialIndex<2> index_;
};

int runScript(const std::string& folder, bool traces) {
    Runner runner(folder);
    std::istringstream script(orQuit(readTextFile(folder + "/script.txt")));
    int number = 0;
    for (std::string line; std::getline(script, line);) {
        runner.runLine(line);
        if (traces) std::printf("%d %ld\n", ++number, static_cast<long>(runner.mix.value));
    }
    std::printf("%ld\n", static_cast<long>(runner.mix.value));
    const std::string wanted = orQuit(readTextFile(folder + "/digest.txt"));
    return std::strtol(wanted.c_str(), nullptr, 10) == runner.mix.value ? 0 : 1;
}

} // namespace
} // namespace waysmith::test

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): that fails the test too.
    if (argc < 2) waysmith::test::quit("usage: conformance-cpp FOLDER [trace]");
    return waysmith::test::runScript(argv[1], argc > 2);
}
