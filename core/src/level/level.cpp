
#include <waysmith/base/text.hpp>
#include <waysmith/grid/names.hpp>
#include <waysmith/level/floors.hpp>
#include <waysmith/level/guard_types.hpp>
#include <waysmith/level/level.hpp>
#include <waysmith/level/limits.hpp>
#include <waysmith/level/object_kinds.hpp>

namespace waysmith {
namespace {

/// A reader of version 1 refuses a new kind, and takes usual values in place of a guard type's.
bool isMisreadByVersion1(const Level& level, const LevelObject& object) {
    if (kindOf(object) >= ObjectKind::Area) return true;
    const auto* unit = object.as<Unit>();
    const GuardType* type = unit != nullptr ? findGuardType(level, unit->guardType) : nullptr;
    if (type == nullptr) return false;
    Unit typed{.ownValues = unit->ownValues};
    Unit usual = typed;
    followType(typed, *type);
    followType(usual, {type->name});
    return typed != usual;
}

} // namespace

Result<Level> Level::create(const Grid& grid) {
    if (auto cause = gridFault(grid)) return Error{*cause};
    Level level;
    level.grid = grid;
    if (grid.isHex()) level.grid.diagonals = Diagonals::NoCorners;
    level.terrains = {
        {.glyph = U'.', .name = "plain"},
        {.glyph = U'#', .name = "wall", .blocksMovement = true, .blocksSight = true},
        {.glyph = U'=', .name = "road", .penalty = -5},
        {.glyph = U',', .name = "grass", .penalty = 10},
        {.glyph = U'^', .name = "forest", .penalty = 20},
        {.glyph = U'~', .name = "swamp", .penalty = 50},
        {.glyph = U'w', .name = "water", .blocksMovement = true},
    };
    level.cells = Layer(grid.width, grid.height, TerrainId{0});
    level.heights = Layer(grid.width, grid.height, HeightSteps{0});
    level.penalties = Layer(grid.width, grid.height, ExtraPenalty{0});
    for (int floor = 0; floor < grid.floors.count && grid.hasFloors(); ++floor)
        level.floors.push_back({"floor " + std::to_string(floor), floor * usualStorey});
    clearBetweenFloors(level);
    return level;
}

const Terrain* Level::terrainAt(Cell cell) const {
    if (!cells.bounds().contains(cell)) return nullptr;
    const auto index = static_cast<std::size_t>(cells.at(cell));
    return index < terrains.size() ? &terrains[index] : nullptr;
}

std::optional<TerrainId> Level::findTerrain(std::string_view name) const {
    std::vector<std::string> names;
    names.reserve(terrains.size());
    for (const Terrain& terrain : terrains)
        names.push_back(terrain.name);
    const auto index = findName(names, name);
    if (!index) return std::nullopt;
    return static_cast<TerrainId>(*index);
}

const LevelObject* Level::findObject(ObjectId id) const {
    const auto found = std::ranges::find(objects, id, &LevelObject::id);
    return found != objects.end() ? &*found : nullptr;
}

std::vector<std::string> Level::profileNames() const {
    std::vector<std::string> names{std::string(defaultProfile)};
    for (const Profile& profile : profiles) {
        if (profile.name != defaultProfile) names.push_back(profile.name);
    }
    return names;
}

Result<Profile> Level::findProfile(std::string_view name) const {
    const std::vector<std::string> names = profileNames();
    const auto index = findProfileName(names, name);
    if (!index) return index.error();
    const auto listed = std::ranges::find(profiles, names[*index], &Profile::name);
    return listed != profiles.end() ? *listed : Profile{.name = names[*index]};
}

Passage Level::passage(TerrainId terrain, const Profile& profile) const {
    const auto index = static_cast<std::size_t>(terrain);
    if (index >= terrains.size()) return {.blocked = true};
    if (const auto own = profile.overrides.find(terrain); own != profile.overrides.end()) {
        return own->second;
    }
    return {terrains[index].penalty, terrains[index].blocksMovement};
}

Result<Profile> profileOrDefault(const Level& level, std::string_view name) {
    return level.findProfile(name.empty() ? defaultProfile : name);
}

Result<std::size_t> findProfileName(std::span<const std::string> names, std::string_view name) {
    if (const auto index = findName(names, name)) return *index;
    std::vector<std::string> shown;
    for (const std::string& known : names)
        shown.push_back(inQuotes(known));
    return Error{"there is no profile named " + inQuotes(name) + "; the profiles are " +
                 joined(shown, ", ")};
}

std::optional<Cell> markerNamed(std::span<const Marker> markers, std::string_view name) {
    std::vector<std::string> names;
    std::ranges::transform(markers, std::back_inserter(names), &Marker::name);
    const auto index = findName(names, name);
    return index ? std::optional(markers[*index].at) : std::nullopt;
}

bool hasStepRules(const Level& level, const Profile& profile) {
    return profile.size > 1 || profile.mindsHeights() || !level.floors.empty() ||
           std::ranges::any_of(level.objects, [](const LevelObject& object) {
               return object.as<Door>() != nullptr && object.as<Door>()->canBeOpened();
           });
}

int formatVersionOf(const Level& level) {
    const auto hasRules = [&](const Profile& profile) { return hasStepRules(level, profile); };
    const auto isMisread = [&](const LevelObject& object) {
        return isMisreadByVersion1(level, object);
    };
    return hasRules({}) || level.volume.usesFileUnits ||
                   std::ranges::any_of(level.objects, isMisread) ||
                   std::ranges::any_of(level.profiles, hasRules)
               ? 2
               : 1;
}

} // namespace waysmith
