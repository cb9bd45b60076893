#include "authoring/placed_things.hpp"
#include "level/level_rules.hpp"

#include <waysmith/level/guard_types.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/tools/authoring/painting.hpp>
#include <waysmith/tools/authoring/reshape.hpp>
#include <waysmith/tools/authoring/shared_names.hpp>
#include <waysmith/tools/authoring/stamps.hpp>

namespace waysmith {
namespace {

/// Calls `visit(source, target, length)` for runs of cells that stay runs and land in an area.
template <class Visit>
void forEachLanding(const Shape& shape, const Motion& motion, CellRect within, const Visit& visit) {
    const bool keepsRows = motion.keepsRows();
    for (const Span span : shape) {
        const int length = keepsRows ? span.right - span.left : 1;
        for (Cell source{span.left, span.y}; source.x < span.right; source.x += length) {
            const Cell at = motion(source);
            const CellRect run = CellRect{at.x, at.y, at.x + length, at.y + 1}.clippedTo(within);
            if (!run.empty())
                visit(source + Cell{run.left - at.x, 0}, Cell{run.left, run.top}, run.width());
        }
    }
}

/// `from` and `to` are different objects. Returns the cells that were landed on.
Shape copyCells(const Level& from, const Shape& shape, const Motion& motion, Level& to, int floor,
                LayerSet layers) {
    const auto copy = [&]<class T>(MapLayer layer, Layer<T> Level::*part) {
        if (!layers.has(layer)) return;
        std::vector<T> values;
        forEachLanding(shape, motion, to.grid.floorBounds(floor),
                       [&](Cell source, Cell target, int length) {
                           values.resize(length);
                           (from.*part).readRow(source, values);
                           (to.*part).writeRow(target, values);
                       });
    };
    copy(MapLayer::Terrain, &Level::cells);
    copy(MapLayer::Heights, &Level::heights);
    copy(MapLayer::Penalties, &Level::penalties);
    Layer landed(to.grid.width, to.grid.height, false);
    forEachLanding(
        shape, motion, to.grid.floorBounds(floor),
        [&](Cell /*source*/, Cell target, int length) { landed.fillRow(target, length, true); });
    return cellsWhere(landed, motion.reachOf(shape), std::identity());
}

Shape inkOf(const Level& stamp) {
    return cellsWhere(stamp.cells, stamp.grid.bounds(),
                      [](TerrainId terrain) { return terrain != TerrainId::Outside; });
}

/// A stamp of the shape as it is after a turn. The level's things must all stand in the shape.
Result<Level> lifted(const Level& level, const Shape& shape, Turn turn) {
    const CellRect reach = Motion(level.grid, {}, level.grid, {}, turn).reachOf(shape);
    auto stamp = Level::create(gridOver(level.grid, reach));
    if (!stamp) return stamp;
    stamp->cells = Layer(reach.width(), reach.height(), TerrainId::Outside);
    stamp->terrains = level.terrains;
    stamp->markers = level.markers;
    stamp->links = level.links;
    stamp->barriers = level.barriers;
    stamp->objects = level.objects;
    stamp->guardTypes = level.guardTypes;
    for (const Profile& profile : level.profiles)
        stamp->profiles.push_back({profile.name});
    const Motion motion(level.grid, {}, stamp->grid, {-reach.left, -reach.top}, turn);
    copyCells(level, shape, motion, *stamp, 0, LayerSet::all());
    moveThings(
        *stamp, level.grid, motion, [](Cell) { return true; }, LayerSet::all());
    keepThings(
        *stamp, [&](Cell cell) { return stamp->grid.contains(cell); }, LayerSet::all());
    return stamp;
}

/// For each terrain that the stamp uses, the level's own of that name, which it may have to add.
std::optional<TerrainMap> adoptStampTerrains(Level& level, const Level& stamp) {
    const auto used = terrainsInUse(stamp);
    TerrainMap own;
    own.fill(TerrainId::Outside);
    Level table{.terrains = level.terrains};
    for (std::size_t index = 0; index < stamp.terrains.size(); ++index) {
        if (!used.test(index)) continue;
        Terrain terrain = stamp.terrains[index];
        if (!table.findTerrain(terrain.name)) {
            if (table.terrains.size() == maxTerrains) return std::nullopt;
            if (std::ranges::count(table.terrains, terrain.glyph, &Terrain::glyph) > 0)
                terrain.glyph = unusedGlyph(table);
            table.terrains.push_back(terrain);
        }
        own.at(index) = *table.findTerrain(terrain.name);
    }
    level.terrains = std::move(table.terrains);
    return own;
}

void addMarkers(Level& level, std::vector<Marker> markers) {
    std::set<std::string> names;
    for (const Marker& marker : level.markers)
        names.insert(marker.name);
    for (Marker& marker : markers) {
        const std::string stem = marker.name;
        for (int copy = 2; !names.insert(marker.name).second; ++copy)
            marker.name = stem + " " + std::to_string(copy);
        level.markers.push_back(std::move(marker));
    }
}

/// A copied area is another area, and a lock that is copied with its key is another lock.
void numberSharedNames(const Level& level, Level& things) {
    const auto number = [&](const std::set<std::string>& names, const auto& namesIn,
                            const auto& rename) {
        const std::set<std::string> taken = namesIn(level);
        std::set<std::string> all = namesIn(things);
        all.insert(taken.begin(), taken.end());
        for (const std::string& old : names) {
            std::string name = old;
            for (int copy = 2; taken.contains(old) && !all.insert(name).second; ++copy)
                name = old + " " + std::to_string(copy);
            rename(things, old, name);
        }
    };
    Level doors{.objects = things.objects};
    Level keys = doors;
    std::erase_if(doors.objects, [](const LevelObject& own) { return own.as<Door>() == nullptr; });
    std::erase_if(keys.objects,
                  [](const LevelObject& own) { return own.as<DoorKey>() == nullptr; });
    std::set<std::string> paired;
    std::ranges::set_intersection(keyNamesIn(doors), keyNamesIn(keys),
                                  std::inserter(paired, paired.end()));
    number(areaNamesIn(things), areaNamesIn, renameArea);
    number(paired, keyNamesIn, renameKey);
}

/// Guards that have come in follow the level's own type of that name, or else bring theirs along.
void adoptGuardTypes(Level& level, const std::vector<GuardType>& types) {
    for (GuardType type : types) {
        const auto isOfIt = [&](const LevelObject& object) {
            return object.as<Unit>() != nullptr && object.as<Unit>()->guardType == type.name;
        };
        if (findGuardType(level, type.name) != nullptr ||
            level.guardTypes.size() == maxGuardTypes || std::ranges::none_of(level.objects, isOfIt))
            continue;
        if (profileFault(level, type.unit.patrol.profile, {})) type.unit.patrol.profile.clear();
        level.guardTypes.push_back(std::move(type));
    }
    applyGuardTypes(level);
}

void addThings(Level& level, Level things, LayerSet layers) {
    keepThings(
        things, [](Cell) { return false; }, ~layers);
    const auto lacks = [&](const std::string& profile) {
        return profileFault(level, profile, {}).has_value();
    };
    addMarkers(level, std::move(things.markers));
    for (Link& link : things.links) {
        std::erase_if(link.profiles, lacks);
        if (std::ranges::count(level.links, link) == 0) level.links.push_back(std::move(link));
    }
    std::set<std::array<int, 4>> edges;
    const auto edgeOf = [](const Barrier& barrier) {
        const auto& [from, to, kind, unknown] = barrier;
        return std::min(std::array{from.x, from.y, to.x, to.y},
                        std::array{to.x, to.y, from.x, from.y});
    };
    std::ranges::transform(things.barriers, std::inserter(edges, edges.end()), edgeOf);
    std::erase_if(level.barriers,
                  [&](const Barrier& barrier) { return edges.contains(edgeOf(barrier)); });
    std::ranges::move(things.barriers, std::back_inserter(level.barriers));
    if (!things.objects.empty()) numberSharedNames(level, things);
    auto id = static_cast<std::uint32_t>(unusedObjectId(level));
    for (LevelObject& object : things.objects) {
        object.id = ObjectId{id++};
        object.properties.erase(sourceIdProperty);
        if (std::string* profile = profileOf(object); profile != nullptr && lacks(*profile))
            profile->clear();
        level.objects.push_back(std::move(object));
    }
    if (!things.guardTypes.empty()) adoptGuardTypes(level, things.guardTypes);
}

} // namespace

Level stampOf(const Level& level, const Shape& shape, LayerSet layers) {
    Level part = level;
    const auto isCovered = [&](Cell cell) { return covers(shape, cell); };
    std::erase_if(part.objects, [&](const LevelObject& object) {
        return !isWhollyOn(object, level.grid, isCovered);
    });
    keepThings(part, isCovered, layers);
    keepThings(
        part, [](Cell) { return false; }, ~layers);
    if (!layers.has(MapLayer::Heights)) paint(part.heights, shape, HeightSteps{0});
    if (!layers.has(MapLayer::Penalties)) paint(part.penalties, shape, ExtraPenalty{0});
    return *lifted(part, shape, Turn::None);
}

Result<Level> turnedStamp(const Level& stamp, Turn turn) {
    const Shape ink = inkOf(stamp);
    return ink.empty() ? stamp : lifted(stamp, ink, turn);
}

Cell handleOf(const Level& stamp) {
    const Shape ink = inkOf(stamp);
    return ink.empty() ? Cell{} : middleCellOf(stamp.grid, ink);
}

Result<Shape> placeStamp(Level& level, const Level& stamp, Cell at, LayerSet layers) {
    const Shape ink = inkOf(stamp);
    if (ink.empty()) return ink;
    const Cell handle = middleCellOf(stamp.grid, ink);
    const int floor = level.grid.floorOf(at);
    Level own = stamp;
    if (layers.has(MapLayer::Terrain)) {
        const auto terrains = adoptStampTerrains(level, stamp);
        if (!terrains) return Error{"the level would have over 255 terrains"};
        renumberTerrains(own, *terrains);
    }
    if (!hasLikeCells(stamp.grid, level.grid)) {
        const Cell corner = at - handle;
        return copyCells(own, ink, {Grid(), {}, Grid(), corner}, level, floor, layers);
    }
    const Motion motion(stamp.grid, handle, level.grid, at);
    Shape covered = copyCells(own, ink, motion, level, floor, layers);
    moveThings(
        own, stamp.grid, motion, [](Cell) { return true; }, layers);
    own.grid = level.grid;
    keepThings(
        own, [&](Cell cell) { return level.grid.floorBounds(floor).contains(cell); }, layers);
    addThings(level, std::move(own), layers);
    return covered;
}

void clearCells(Level& level, const Shape& shape, LayerSet layers) {
    if (shape.empty()) return;
    const int floor = level.grid.floorOf({shape.front().left, shape.front().y});
    if (layers.has(MapLayer::Terrain)) paint(level.cells, shape, erasedTerrain(level, floor));
    if (layers.has(MapLayer::Heights)) paint(level.heights, shape, HeightSteps{0});
    if (layers.has(MapLayer::Penalties)) paint(level.penalties, shape, ExtraPenalty{0});
    keepThings(
        level, [&](Cell cell) { return !covers(shape, cell); }, layers);
}

Shape moveCells(Level& level, const Shape& shape, const Motion& motion, LayerSet layers) {
    const Level before{
        .cells = level.cells, .heights = level.heights, .penalties = level.penalties};
    clearCells(level, shape,
               layers & LayerSet{MapLayer::Terrain, MapLayer::Heights, MapLayer::Penalties});
    const Grid& grid = level.grid;
    // What would leave its floor is dropped first, as it might land on another.
    const int floor = shape.empty() ? 0 : grid.floorOf({shape.front().left, shape.front().y});
    const auto isMoved = [&](Cell cell) { return covers(shape, cell); };
    if (grid.hasFloors())
        keepThings(
            level,
            [&](Cell cell) {
                return !isMoved(cell) || grid.floorBounds(floor).contains(motion(cell));
            },
            layers);
    moveThings(level, grid, motion, isMoved, layers);
    keepThings(
        level, [&](Cell cell) { return grid.isOnAFloor(cell); }, layers);
    return copyCells(before, shape, motion, level, floor, layers);
}

} // namespace waysmith
