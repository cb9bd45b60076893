#include <waysmith/geometry/vectors.hpp>
#include <waysmith/grid/hex.hpp>
#include <waysmith/level/areas.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/tools/authoring/painting.hpp>

#include <deque>

namespace waysmith {
namespace {

/// The cells of the row `down` below a span (above, if negative) that share an edge with it.
Span touching(Layout layout, Span span, int down) {
    Span next{span.y + down, span.left, span.right};
    if (layout == Layout::Square) return next;
    const auto isShifted = [&](int line) { return ((line & 1) == 0) == shiftsEvenLines(layout); };
    if (isFlatTop(layout)) {
        if (isShifted(span.left) == (down > 0)) --next.left;
        if (isShifted(span.right - 1) == (down > 0)) ++next.right;
    } else if (isShifted(span.y)) {
        ++next.right;
    } else {
        --next.left;
    }
    return next;
}

void replaceObjectsProfile(Level& level, const std::string& old, const std::string& name) {
    for (LevelObject& object : level.objects) {
        if (std::string* profile = profileOf(object); profile != nullptr && *profile == old)
            *profile = name;
    }
    for (GuardType& type : level.guardTypes) {
        if (type.unit.patrol.profile == old) type.unit.patrol.profile = name;
    }
}

} // namespace

TerrainId erasedTerrain(const Level& level, int floor) {
    const auto ground = std::ranges::min_element(
        level.floors, {}, [](const Floor& own) { return std::abs(own.elevation); });
    return floor == ground - level.floors.begin() ? TerrainId{0} : TerrainId::Outside;
}

Shape cellsOfTerrain(const Level& level, TerrainId terrain) {
    return cellsWhere(level.cells, level.grid.bounds(),
                      [terrain](TerrainId own) { return own == terrain; });
}

Shape joinedCells(const Level& level, Cell seed) {
    const Grid& grid = level.grid;
    if (!grid.isOnAFloor(seed)) return {};
    const CellRect floor = grid.floorBounds(grid.floorOf(seed));
    Layer<TerrainId> cells = level.cells;
    const TerrainId old = cells.at(seed);
    const TerrainId seen = old == TerrainId::Outside ? TerrainId{0} : TerrainId::Outside;
    std::vector<Span> runs;
    std::deque<Span> pending{{seed.y, seed.x, seed.x + 1}};
    for (; !pending.empty(); pending.pop_front()) {
        const Span span = pending.front();
        if (span.y < floor.top || span.y >= floor.bottom) continue;
        for (int x = std::max(span.left, floor.left); x < std::min(span.right, floor.right); ++x) {
            if (cells.at({x, span.y}) != old) continue;
            Span run{span.y, x, x + 1};
            while (run.left > floor.left && cells.at({run.left - 1, run.y}) == old)
                --run.left;
            while (run.right < floor.right && cells.at({run.right, run.y}) == old)
                ++run.right;
            cells.fillRow({run.left, run.y}, run.right - run.left, seen);
            runs.push_back(run);
            pending.push_back(touching(grid.layout, run, -1));
            pending.push_back(touching(grid.layout, run, 1));
            x = run.right;
        }
    }
    return tidied(grid, std::move(runs));
}

std::bitset<maxTerrains + 1> terrainsInUse(const Level& level) {
    std::bitset<maxTerrains + 1> used;
    std::vector<TerrainId> row(level.grid.width);
    for (int y = 0; y < level.grid.height; ++y) {
        level.cells.readRow({0, y}, row);
        for (const TerrainId terrain : row)
            used[static_cast<std::size_t>(terrain)] = true;
    }
    return used;
}

void paintPenalty(Layer<ExtraPenalty>& penalties, const Layer<ExtraPenalty>& before,
                  const Grid& grid, const Shape& stroke, std::pair<Cell, Cell> ends, int size,
                  int amount) {
    const double radius = grid.isHex() ? size : size / 2.0 + 0.5;
    // A square brush of an even size has its middle on a corner.
    const Point offset = Point{0.5, 0.5} * (grid.isHex() ? 0 : 1 - size % 2);
    for (const Span span : stroke) {
        for (Cell cell{span.left, span.y}; cell.x < span.right; ++cell.x) {
            const double gap = distanceToSegment(grid.centre(cell) - offset,
                                                 grid.centre(ends.first), grid.centre(ends.second));
            const double share = size <= 2 ? 1 : std::max(1 - gap * gap / (radius * radius), 0.0);
            const auto wanted = static_cast<ExtraPenalty>(
                std::clamp(before.at(cell) + std::lround(amount * share * share), 0L, 255L));
            penalties.set(cell, amount > 0 ? std::max(wanted, penalties.at(cell))
                                           : std::min(wanted, penalties.at(cell)));
        }
    }
}

void renumberTerrains(Level& level, const TerrainMap& moved) {
    const auto renumbered = [&](TerrainId id) { return moved[static_cast<std::size_t>(id)]; };
    for (Profile& profile : level.profiles) {
        for (const auto& [id, passage] : std::exchange(profile.overrides, {}))
            profile.overrides[renumbered(id)] = passage;
    }
    for (Layer<TerrainId>* layer : {&level.cells, &level.import.cells}) {
        std::vector<TerrainId> row(layer->bounds().width());
        for (int y = 0; y < layer->bounds().height(); ++y) {
            layer->readRow({0, y}, row);
            std::ranges::transform(row, row.begin(), renumbered);
            layer->writeRow({0, y}, row);
        }
    }
}

void renameTerrain(Level& level, TerrainId terrain, const std::string& name) {
    const std::string old =
        std::exchange(level.terrains.at(static_cast<std::size_t>(terrain)).name, name);
    for (ImportRule& rule : level.import.rules) {
        if (rule.match < ImportRule::Match::Grey && rule.becomes == old) rule.becomes = name;
    }
}

void removeTerrain(Level& level, TerrainId terrain) {
    const auto gone = static_cast<std::size_t>(terrain);
    TerrainMap moved{};
    for (std::size_t id = 0; id < maxTerrains; ++id)
        moved.at(id) = static_cast<TerrainId>(id > gone ? id - 1 : id);
    moved.at(gone) = TerrainId{0};
    moved.back() = TerrainId::Outside;
    for (Profile& profile : level.profiles)
        profile.overrides.erase(terrain);
    if (level.terrains.size() > 1)
        renameTerrain(level, terrain, level.terrains[gone == 0 ? 1 : 0].name);
    level.terrains.erase(level.terrains.begin() + static_cast<int>(terrain));
    renumberTerrains(level, moved);
}

void renameProfile(Level& level, std::size_t index, const std::string& name) {
    const std::string old = std::exchange(level.profiles.at(index).name, name);
    for (Link& link : level.links)
        std::ranges::replace(link.profiles, old, name);
    for (SavedSearch& search : level.searches) {
        if (search.profile == old) search.profile = name;
    }
    for (Check& check : level.checks) {
        if (check.profile == old) check.profile = name;
    }
    replaceObjectsProfile(level, old, name);
}

void renameMarker(Level& level, std::size_t index, const std::string& name) {
    const std::string old = std::exchange(level.markers.at(index).name, name);
    for (Check& check : level.checks) {
        for (std::string* marker : {&check.from, &check.to}) {
            if (*marker == old) *marker = name;
        }
    }
}

void removeProfile(Level& level, std::size_t index) {
    const std::string name = level.profiles.at(index).name;
    level.profiles.erase(level.profiles.begin() + static_cast<std::ptrdiff_t>(index));
    if (name == defaultProfile) return;
    std::erase_if(level.links, [&](const Link& link) {
        return !link.profiles.empty() &&
               std::ranges::count(link.profiles, name) == std::ssize(link.profiles);
    });
    for (Link& link : level.links)
        std::erase(link.profiles, name);
    for (SavedSearch& search : level.searches) {
        if (search.profile == name) search.profile = defaultProfile;
    }
    replaceObjectsProfile(level, name, {});
}

void moveObject(const Grid& grid, LevelObject& object, Point to) {
    const Cell home = grid.cellAt(std::exchange(object.at, to));
    if (Cell* goal = goalOf(object); goal != nullptr && *goal == home) *goal = grid.cellAt(to);
    auto* unit = std::get_if<Unit>(&object.body);
    for (PatrolStop& stop :
         unit != nullptr ? std::span(unit->patrol.stops) : std::span<PatrolStop>()) {
        if (stop.at == home) stop.at = grid.cellAt(to);
    }
}

void removeObject(Level& level, ObjectId id) {
    removeObjects(level, {id});
}

void removeObjects(Level& level, const std::set<ObjectId>& ids) {
    std::erase_if(level.objects,
                  [&](const LevelObject& object) { return ids.contains(object.id); });
    std::erase_if(level.events,
                  [&](const SightEvent& event) { return ids.contains(event.object); });
}

void followAreaRename(Level& level, const std::string& old, const std::string& name) {
    if (!areasNamed(level, old).empty()) return;
    for (Check& check : level.checks) {
        if (equalsIgnoringCase(check.area, old)) check.area = name;
    }
}

char32_t unusedGlyph(const Level& level) {
    const auto isFree = [&](char32_t glyph) {
        return std::ranges::find(level.terrains, glyph, &Terrain::glyph) == level.terrains.end();
    };
    constexpr std::u32string_view easy =
        U"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    for (const char32_t glyph : easy) {
        if (isFree(glyph)) return glyph;
    }
    char32_t glyph = U'\u0100'; // Over 255 Latin letters of one width follow.
    while (!isFree(glyph))
        ++glyph;
    return glyph;
}

} // namespace waysmith
