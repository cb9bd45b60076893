#include <waysmith/geometry/vectors.hpp>
#include <waysmith/level/floors.hpp>
#include <waysmith/level/joins.hpp>
#include <waysmith/level/members.hpp>
#include <waysmith/tools/authoring/floor_edits.hpp>
#include <waysmith/tools/authoring/reshape.hpp>
#include <waysmith/tools/authoring/stamps.hpp>

#include <set>

namespace waysmith {
namespace {

std::string unusedFloorName(std::span<const FloorSource> floors, const std::string& stem,
                            int number) {
    for (;; ++number) {
        std::string name = stem + (number > 0 ? " " + std::to_string(number) : "");
        if (std::ranges::none_of(floors,
                                 [&](const FloorSource& own) { return own.floor.name == name; }))
            return name;
    }
}

/// Builds on a level that has both floors.
class CrossingBuilder {
public:
    CrossingBuilder(Level& level, TerrainId terrain, int own, int next)
        : level_(level),
          grid_(level.grid),
          terrain_(level.passage(terrain, {}).blocked ? TerrainId{0} : terrain),
          own_(own),
          next_(next) {}

    /// The lane is on floor 0.
    void add(Crossing::Kind kind, std::span<const Cell> lane) {
        if (kind == Crossing::Kind::Bridge) addBridge(lane);
        if (kind == Crossing::Kind::Ramp) addRamp(lane);
        if (kind == Crossing::Kind::Stairs) addStairs(lane.front(), lane.back());
    }

private:
    void addBridge(std::span<const Cell> lane) {
        for (const Cell place : lane.subspan(1, lane.size() - 2))
            level_.cells.set(grid_.onFloor(place, next_), terrain_);
        join(lane.front(), lane[1]);
        join(lane.back(), lane[lane.size() - 2]);
    }

    void addRamp(std::span<const Cell> lane) {
        const Cell foot = grid_.onFloor(lane.front(), own_);
        const Cell head = grid_.onFloor(lane.back(), next_);
        const double lowest = level_.heights.at(foot);
        const double rise =
            (surfaceOf(level_, head) - surfaceOf(level_, foot)) / level_.sight.heightStep;
        for (std::size_t index = 0; index + 1 < lane.size(); ++index) {
            const Cell cell = grid_.onFloor(lane[index], own_);
            const double share = static_cast<double>(index) / static_cast<double>(lane.size() - 1);
            level_.cells.set(cell, terrain_);
            level_.heights.set(cell, static_cast<HeightSteps>(std::clamp(
                                         std::round(lowest + rise * share), 0.0, 255.0)));
        }
        land(head);
        join(lane[lane.size() - 2], lane.back());
    }

    void addStairs(Cell from, Cell to) {
        Link link{grid_.onFloor(from, own_), grid_.onFloor(to, next_)};
        land(link.from);
        land(link.to);
        const double length = distanceBetween(grid_.centre(from), grid_.centre(to)) +
                              std::abs(surfaceOf(level_, link.to) - surfaceOf(level_, link.from));
        link.cost = std::max(std::ceil(length), 1.0);
        level_.links.push_back(link);
    }

    void land(Cell cell) {
        if (level_.terrainAt(cell) == nullptr) level_.cells.set(cell, terrain_);
    }

    void join(Cell onOwn, Cell onNext) {
        const Join fresh{grid_.onFloor(onOwn, own_), grid_.onFloor(onNext, next_)};
        land(fresh.from);
        if (std::ranges::none_of(
                level_.joins, [&](const Join& old) { return old.isBetween(fresh.from, fresh.to); }))
            level_.joins.push_back(fresh);
    }

    Level& level_;
    Grid grid_;
    TerrainId terrain_;
    int own_;
    int next_;
};

} // namespace

Result<Level> withFloorAdded(const Level& level, int floor) {
    std::vector<FloorSource> floors = floorSourcesOf(level);
    const Floor fresh{unusedFloorName(floors, floor > 0 ? "floor" : "cellar", floor),
                      floor > 0 ? floors.at(floor - 1).floor.elevation + usualStorey
                                : floors.front().floor.elevation - usualStorey};
    if (floor < std::ssize(floors) &&
        floors[floor].floor.elevation < fresh.elevation + usualStorey) {
        for (FloorSource& above : std::span(floors).subspan(floor))
            above.floor.elevation += usualStorey;
    }
    floors.insert(floors.begin() + floor, {fresh});
    return withFloors(level, floors);
}

Result<Level> withFloorCopied(const Level& level, int floor) {
    auto next = withFloorAdded(level, floor + 1);
    if (!next) return next;
    const std::vector<FloorSource> floors = floorSourcesOf(*next);
    next->floors[floor + 1].name = unusedFloorName(floors, floors[floor].floor.name + " copy", 0);
    const Level stamp = stampOf(*next, blockShape(next->grid.floorBounds(floor)), LayerSet::all());
    const auto placed =
        placeStamp(*next, stamp, next->grid.onFloor(handleOf(stamp), floor + 1), LayerSet::all());
    return placed ? next : placed.error();
}

Result<Level> withoutFloor(const Level& level, int floor) {
    std::vector<FloorSource> floors = floorSourcesOf(level);
    floors.erase(floors.begin() + floor);
    return withFloors(level, floors);
}

Result<Level> withFloorsSwapped(const Level& level, int one, int other) {
    std::vector<FloorSource> floors = floorSourcesOf(level);
    std::swap(floors.at(one), floors.at(other));
    std::swap(floors[one].floor.elevation, floors[other].floor.elevation);
    return withFloors(level, floors);
}

std::vector<int> floorsRepainted(const Level& before, const Level& after) {
    if (!after.grid.hasFloors() || !haveSameCells(before.grid, after.grid)) return {};
    std::set<int> floors;
    const auto compare = [&](const auto& old, const auto& fresh) {
        for (const std::size_t chunk : old.chunksUnlike(fresh)) {
            forEachCell(old.chunkBounds(chunk), [&](Cell cell) {
                if (old.at(cell) != fresh.at(cell)) floors.insert(after.grid.floorOf(cell));
            });
        }
    };
    compare(before.cells, after.cells);
    compare(before.heights, after.heights);
    compare(before.penalties, after.penalties);
    return {floors.begin(), floors.end()};
}

Level withFloorsSideBySide(Level level) {
    for (const Join& join : std::exchange(level.joins, {})) {
        std::ranges::copy(thinWallsOf(join, level.grid), std::back_inserter(level.barriers));
        level.links.push_back({join.from, join.to});
    }
    level.floors.clear();
    level.grid.floors = {};
    level.import = {};
    return level;
}

std::vector<std::vector<Cell>> lanesOf(const Crossing& crossing, const Grid& grid) {
    const int floor = grid.floorOf(crossing.from);
    Cell to = grid.onFloor(crossing.to, floor);
    if (crossing.kind == Crossing::Kind::Stairs) return {{crossing.from, to}};
    const bool isAcross = std::abs(to.x - crossing.from.x) >= std::abs(to.y - crossing.from.y);
    if (!grid.isHex()) to = isAcross ? Cell{to.x, crossing.from.y} : Cell{crossing.from.x, to.y};
    const int width = grid.isHex() ? 1 : crossing.width;
    std::vector<std::vector<Cell>> lanes;
    for (int lane = -(width - 1) / 2; lane <= width / 2; ++lane) {
        const Cell aside = isAcross ? Cell{0, lane} : Cell{lane, 0};
        std::vector<Cell> cells = grid.line(crossing.from + aside, to + aside);
        if (std::ranges::all_of(cells,
                                [&](Cell cell) { return grid.floorBounds(floor).contains(cell); }))
            lanes.push_back(std::move(cells));
    }
    return lanes;
}

Result<Level> withCrossing(const Level& level, const Crossing& crossing) {
    using Kind = Crossing::Kind;
    const Grid& grid = level.grid;
    std::vector<std::vector<Cell>> lanes = lanesOf(crossing, grid);
    if (!grid.isOnAFloor(crossing.from) || !grid.isOnAFloor(crossing.to) || lanes.empty())
        return Error{"it would leave the map"};
    if (lanes[0].size() < (crossing.kind == Kind::Bridge ? 3 : 2))
        return Error{crossing.kind == Kind::Bridge
                         ? "drag a bridge from one bank to the other, over at least one cell"
                         : "drag a ramp from its foot to its head"};
    int own = grid.floorOf(crossing.from);
    int next = grid.floorOf(crossing.to) != own ? grid.floorOf(crossing.to)
                                                : own + (crossing.goesDown ? -1 : 1);
    auto built =
        next < 0 || next == grid.floors.count ? withFloorAdded(level, std::max(next, 0)) : level;
    if (!built) return built;
    if (next < 0) std::tie(own, next) = std::pair(1, 0);
    // A ramp always stands on the lower of its floors.
    const bool isTurned =
        crossing.kind == Kind::Ramp && elevationOf(*built, next) < elevationOf(*built, own);
    if (isTurned) std::swap(own, next);
    CrossingBuilder builder(*built, crossing.terrain, own, next);
    for (std::vector<Cell>& lane : lanes) {
        for (Cell& cell : lane)
            cell = grid.onFloor(cell, 0);
        if (isTurned) std::ranges::reverse(lane);
        builder.add(crossing.kind, lane);
    }
    return built;
}

} // namespace waysmith
