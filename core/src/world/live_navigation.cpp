#include "level/level_rules.hpp"
#include "world/archive.hpp"
#include "world/world.hpp"

#include <waysmith/grid/names.hpp>
#include <waysmith/level/floors.hpp>
#include <waysmith/level/members.hpp>

namespace waysmith {

Result<LiveNavigation> LiveNavigation::create(const Navigation& navigation) {
    const auto level = navigation.level();
    if (!level) return level.error();
    return liveOver(World(*level, std::make_shared<Navigation>(navigation)));
}

Result<LiveNavigation> LiveNavigation::create(const Level& level) {
    if (auto fault = level.fault()) return *fault;
    return liveOver(World(level));
}

Result<LiveNavigation> LiveNavigation::create(const WorldArrays& arrays) {
    auto level = Level::create(arrays.grid);
    if (!level) return level.error();
    level->terrains = arrays.terrains;
    level->profiles = arrays.profiles;
    constexpr char32_t firstGlyph = 0x100;
    for (std::size_t index = 0; index < level->terrains.size(); ++index)
        level->terrains[index].glyph = firstGlyph + static_cast<char32_t>(index);
    const Grid& grid = level->grid;
    for (const auto& [name, size] : {std::pair("cells", arrays.cells.size()),
                                     {"heights", arrays.heights.size()},
                                     {"penalties", arrays.penalties.size()}}) {
        if (size != grid.cellCount() && (size > 0 || arrays.cells.empty()))
            return Error{"there are " + std::to_string(size) + " " + name + " for a " +
                         sizeOf(grid) + " map"};
    }
    std::vector<TerrainId> row(grid.width);
    for (int y = 0; y < grid.height; ++y) {
        const std::size_t first = y * row.size();
        for (int x = 0; x < grid.width; ++x) {
            row[x] = static_cast<TerrainId>(arrays.cells[first + x]);
            if (row[x] != TerrainId::Outside && arrays.cells[first + x] >= level->terrains.size())
                return Error{"the cell " + nameOf(Cell{x, y}) + " has the terrain " +
                             std::to_string(arrays.cells[first + x]) + ", and there are only " +
                             std::to_string(level->terrains.size())};
        }
        level->cells.writeRow({0, y}, row);
        if (!arrays.heights.empty())
            level->heights.writeRow({0, y}, arrays.heights.subspan(first, row.size()));
        if (!arrays.penalties.empty())
            level->penalties.writeRow({0, y}, arrays.penalties.subspan(first, row.size()));
    }
    clearBetweenFloors(*level);
    return create(*level);
}

Result<LiveNavigation> LiveNavigation::load(std::span<const std::byte> saved,
                                            const Navigation* baked) {
    auto archive = Archive::open(saved);
    if (!archive) return archive.error();
    auto world = World::load(*archive, baked);
    if (!world) return *archive->fault();
    return liveOver(*std::move(world));
}

Result<std::vector<std::byte>> LiveNavigation::save() const {
    Archive archive = Archive::ofSave();
    world_->save(archive);
    return archive.bytes();
}

std::optional<Error> LiveNavigation::edit(std::span<const WorldEdit> edits,
                                          std::vector<ObjectId>* added) {
    auto fault = world_->faultIn(edits);
    if (!fault) world_->edit(edits, added);
    return fault;
}

const Level& LiveNavigation::level() const {
    return world_->level();
}

std::optional<Error> LiveNavigation::setDoor(ObjectId door, bool open) {
    return edit(SetDoor{door, open});
}

bool LiveNavigation::isOpen(ObjectId door) const {
    const LevelObject* object = world_->findDoor(door);
    return object != nullptr && object->as<Door>()->open;
}

Result<ObjectId> LiveNavigation::addObstacle(const Prop& prop, Point at, double facing) {
    if (auto fault = edit(AddObstacle{prop, at, facing})) return *fault;
    return level().objects.back().id;
}

std::optional<Error> LiveNavigation::removeObstacle(ObjectId obstacle) {
    return edit(RemoveObstacle{obstacle});
}

std::optional<Error> LiveNavigation::apply(const SightEvent& event) {
    if (!changesWorld(event)) return Error{"the events of units go to a SightWorld"};
    if (Cause cause = eventFault(level(), event, world_->findDoor(event.object)))
        return Error{*cause};
    world_->apply(event);
    return std::nullopt;
}

std::optional<Error> LiveNavigation::update(const Level& level) {
    if (auto fault = faultAfterEdit(this->level(), level)) return fault;
    if (!haveSameCells(level.grid, world_->grid()))
        return Error{"the map cannot change its size or layout during play"};
    world_->update(level);
    return std::nullopt;
}

void LiveNavigation::reset() {
    world_->reset();
}

Result<CostMap> LiveNavigation::costMap(std::string_view profile,
                                        std::span<const std::string> keys) {
    return world_->costMap(profile, keys);
}

Result<CostMap> LiveNavigation::costMapAfter(std::span<const WorldEdit> edits,
                                             std::string_view profile) {
    if (auto fault = world_->faultIn(edits)) return *fault;
    return world_->costMapAfter(edits, profile);
}

std::optional<Error> LiveNavigation::buildSpeedUp(std::string_view profile,
                                                  const WorkOptions& options) {
    return world_->buildSpeedUp(profile, options);
}

bool LiveNavigation::repairSpeedUps(std::size_t expansions) {
    return world_->repairSpeedUps(expansions);
}

std::shared_ptr<const SightMap> LiveNavigation::sight() {
    return world_->sight();
}

bool LiveNavigation::endFrame() {
    WorldLog* log = world_->taps().log;
    return log != nullptr && log->endFrame(*world_);
}

Result<Octree> LiveNavigation::octree() {
    return world_->octree();
}

} // namespace waysmith
