#include "base/text.hpp"
#include "grid/names.hpp"
#include "level/level_rules.hpp"
#include "level/lookup.hpp"

#include <waysmith/level/level.hpp>

namespace waysmith {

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

std::optional<Error> Level::fault() const {
    if (auto broken = firstBrokenRule(*this)) return Error{broken->cause};
    return std::nullopt;
}

} // namespace waysmith
