#include "costs/cost_field.hpp"

#include <waysmith/tools/inspection/unpacked_bake.hpp>

#include <map>

namespace waysmith {
namespace {

Passage passageOfFactor(Factor factor) {
    return factor > 0 ? Passage{factor - plainFactor} : Passage{0, true};
}

/// `factors` has one for each profile, the default's first.
void addTerrainCosting(Level& level, std::span<const Factor> factors) {
    const auto id = static_cast<TerrainId>(level.terrains.size());
    const Passage usual = passageOfFactor(factors[0]);
    const std::string number = std::to_string(level.terrains.size() + 1);
    // The first wall and the first plain ground get the usual glyphs, and so the usual colours.
    char32_t glyph = usual.blocked ? U'#' : U'.';
    if (usual.penalty != 0 || std::ranges::count(level.terrains, glyph, &Terrain::glyph) > 0)
        glyph = U'Ā' + static_cast<char32_t>(id);
    level.terrains.push_back({.glyph = glyph,
                              .name = (usual.blocked ? "wall " : "ground ") + number,
                              .penalty = usual.penalty,
                              .blocksMovement = usual.blocked,
                              .blocksSight = usual.blocked});
    for (std::size_t profile = 1; profile < factors.size(); ++profile) {
        if (const Passage own = passageOfFactor(factors[profile]); own != usual)
            level.profiles[profile - 1].overrides[id] = own;
    }
}

/// False if it would take too many terrains.
bool paintCosts(Level& level, std::span<const CostView> maps) {
    level.terrains.clear();
    std::map<std::vector<Factor>, TerrainId> known;
    std::vector<Factor> factors(maps.size());
    for (CellIndex index = 0; index < level.grid.cellCount(); ++index) {
        std::ranges::transform(maps, factors.begin(),
                               [&](const CostView& map) { return map.factors[index]; });
        TerrainId terrain = TerrainId::Outside;
        if (factors[0] != outsideFactor) {
            const auto [entry, isNew] =
                known.try_emplace(factors, static_cast<TerrainId>(known.size()));
            if (known.size() > maxTerrains) return false;
            if (isNew) addTerrainCosting(level, factors);
            terrain = entry->second;
        }
        level.cells.set(maps[0].cellOf(index), terrain);
    }
    return true;
}

std::vector<Barrier> barriersOfCosts(const CostView& map) {
    const Compass compass(map.grid.layout);
    std::vector<Barrier> barriers;
    for (const ShutEdges& shut : map.shutEdges) {
        const Cell cell = map.cellOf(shut.cell);
        for (Direction edge = 0; edge < compass.edges(); ++edge) {
            const Cell beyond = compass.beyond(cell, edge);
            if (!map.isShut(cell, edge) || !map.grid.contains(beyond)) continue;
            if (!map.isShut(beyond, compass.opposite(edge))) {
                barriers.push_back({beyond, cell, Barrier::Kind::Ledge});
            } else if (shut.cell < map.indexOf(beyond)) {
                barriers.push_back({cell, beyond});
            }
        }
    }
    return barriers;
}

Result<Level> levelOfCosts(const Navigation& bake) {
    auto level = Level::create(bake.grid());
    if (!level) return level;
    const std::vector<std::string>& names = bake.profileNames();
    std::vector<CostView> maps; // The bake keeps what they look at.
    std::map<LinkEdge, std::vector<std::string>> usersOfLinks;
    for (const std::string& name : names) {
        const CostMap map = *bake.costMap(name);
        if (!maps.empty()) level->profiles.push_back({name});
        maps.push_back(fieldOf(map).view());
        for (const LinkEdge& link : fieldOf(map).links().all())
            usersOfLinks[link].push_back(name);
    }
    if (!paintCosts(*level, maps))
        return Error{"it holds no terrains, and its costs are too many to make up 255 for them"};
    for (const auto& [link, users] : usersOfLinks) {
        const auto back = usersOfLinks.find({link.to, link.from, link.cost});
        const bool oneWay = back == usersOfLinks.end() || back->second != users;
        if (!oneWay && link.from > link.to) continue;
        level->links.push_back({maps[0].cellOf(link.from), maps[0].cellOf(link.to), link.cost,
                                oneWay, users == names ? std::vector<std::string>() : users});
    }
    level->barriers = barriersOfCosts(maps[0]);
    level->markers = bake.markers();
    level->world = bake.placement();
    if (auto fault = level->fault()) return *fault;
    return level;
}

} // namespace

Result<UnpackedBake> unpack(const Navigation& bake) {
    if (const auto map = bake.costMap(); !map) return map.error();
    auto level = bake.level();
    // The error about a level that is there but damaged names it.
    const bool hasNone = !level && !level.error().cause.starts_with("the baked level");
    if (hasNone) level = levelOfCosts(bake);
    if (!level) return level.error();
    if (level->profileNames() != bake.profileNames())
        return Error{"its maps are not those of its level's profiles"};
    return UnpackedBake{*std::move(level), hasNone};
}

} // namespace waysmith
