#include "level/painting.hpp"

#include "grid/hex.hpp"

#include <deque>
#include <utility>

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

void replacePatrolProfile(Level& level, const std::string& old, const std::string& name) {
    for (LevelObject& object : level.objects) {
        auto* unit = std::get_if<Unit>(&object.body);
        if (unit != nullptr && unit->patrol.profile == old) unit->patrol.profile = name;
    }
}

} // namespace

void floodFill(Level& level, Cell seed, TerrainId terrain) {
    const Grid& grid = level.grid;
    Layer<TerrainId>& cells = level.cells;
    if (!grid.contains(seed) || cells.at(seed) == terrain) return;
    const TerrainId old = cells.at(seed);

    std::deque<Span> pending{{seed.y, seed.x, seed.x + 1}};
    for (; !pending.empty(); pending.pop_front()) {
        const Span span = pending.front();
        if (span.y < 0 || span.y >= grid.height) continue;
        for (int x = std::max(span.left, 0); x < std::min(span.right, grid.width); ++x) {
            if (cells.at({x, span.y}) != old) continue;
            Span run{span.y, x, x + 1};
            while (run.left > 0 && cells.at({run.left - 1, run.y}) == old)
                --run.left;
            while (run.right < grid.width && cells.at({run.right, run.y}) == old)
                ++run.right;
            cells.fillRow({run.left, run.y}, run.right - run.left, terrain);
            pending.push_back(touching(grid.layout, run, -1));
            pending.push_back(touching(grid.layout, run, 1));
            x = run.right;
        }
    }
}

void removeTerrain(Level& level, TerrainId terrain) {
    const auto renumbered = [&](TerrainId id) {
        if (id < terrain || id == TerrainId::Outside) return id;
        return static_cast<TerrainId>(id == terrain ? 0 : static_cast<int>(id) - 1);
    };
    level.terrains.erase(level.terrains.begin() + static_cast<int>(terrain));
    for (Profile& profile : level.profiles) {
        std::map<TerrainId, Passage> kept;
        for (const auto& [id, passage] : profile.overrides) {
            if (id != terrain) kept[renumbered(id)] = passage;
        }
        profile.overrides = std::move(kept);
    }
    std::vector<TerrainId> row(static_cast<std::size_t>(level.grid.width));
    for (int y = 0; y < level.grid.height; ++y) {
        level.cells.readRow({0, y}, row);
        std::ranges::transform(row, row.begin(), renumbered);
        level.cells.writeRow({0, y}, row);
    }
}

void renameProfile(Level& level, std::size_t index, const std::string& name) {
    const std::string old = std::exchange(level.profiles.at(index).name, name);
    for (Link& link : level.links)
        std::ranges::replace(link.profiles, old, name);
    for (SavedSearch& search : level.searches) {
        if (search.profile == old) search.profile = name;
    }
    replacePatrolProfile(level, old, name);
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
    replacePatrolProfile(level, name, {});
}

ObjectId unusedObjectId(const Level& level) {
    ObjectId highest = ObjectId::None;
    for (const LevelObject& object : level.objects)
        highest = std::max(highest, object.id);
    return ObjectId{static_cast<std::uint32_t>(highest) + 1};
}

void moveObject(const Grid& grid, LevelObject& object, Point to) {
    const Cell home = grid.cellAt(std::exchange(object.at, to));
    auto* unit = std::get_if<Unit>(&object.body);
    for (PatrolStop& stop :
         unit != nullptr ? std::span(unit->patrol.stops) : std::span<PatrolStop>()) {
        if (stop.at == home) stop.at = grid.cellAt(to);
    }
}

void removeObject(Level& level, ObjectId id) {
    std::erase_if(level.objects, [id](const LevelObject& object) { return object.id == id; });
    std::erase_if(level.events, [id](const SightEvent& event) { return event.object == id; });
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
