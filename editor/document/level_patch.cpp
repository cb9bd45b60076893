#include "document/level_patch.hpp"

namespace waysmith::editor {
namespace {

/// Calls `visit(flag, part)` with the members that stand for each part but the cells.
template <class Visit>
void forEachPart(const Visit& visit) {
    visit(&LevelChange::grid, &Level::grid);
    visit(&LevelChange::terrains, &Level::terrains);
    visit(&LevelChange::profiles, &Level::profiles);
    visit(&LevelChange::markers, &Level::markers);
    visit(&LevelChange::links, &Level::links);
    visit(&LevelChange::barriers, &Level::barriers);
    visit(&LevelChange::searches, &Level::searches);
    visit(&LevelChange::objects, &Level::objects);
    visit(&LevelChange::events, &Level::events);
    visit(&LevelChange::sight, &Level::sight);
    visit(&LevelChange::volume, &Level::volume);
    visit(&LevelChange::obstacles, &Level::obstacles);
    visit(&LevelChange::skills, &Level::skills);
    visit(&LevelChange::tables, &Level::tables);
    visit(&LevelChange::play, &Level::play);
    visit(&LevelChange::bake, &Level::bake);
    visit(&LevelChange::world, &Level::world);
    visit(&LevelChange::checks, &Level::checks);
    visit(&LevelChange::builtInChecks, &Level::builtInChecks);
    visit(&LevelChange::wallCost, &Level::wallCost);
    visit(&LevelChange::importLink, &Level::import);
    visit(&LevelChange::art, &Level::art);
    visit(&LevelChange::unknown, &Level::unknown);
}

} // namespace

LevelChange LevelChange::everything() {
    LevelChange change;
    forEachPart([&](auto flag, auto /*part*/) { change.*flag = true; });
    return change;
}

bool LevelChange::onlyCells() const {
    bool hasOther = false;
    forEachPart([&](auto flag, auto /*part*/) { hasOther = hasOther || this->*flag; });
    return !hasOther;
}

LayerSet LevelChange::layers() const {
    LayerSet changed;
    changed.set(MapLayer::Objects, objects);
    changed.set(MapLayer::Markers, markers);
    changed.set(MapLayer::Links, links);
    changed.set(MapLayer::Barriers, barriers);
    changed.set(MapLayer::Penalties, !penaltyChunks.empty());
    changed.set(MapLayer::Heights, !heightChunks.empty());
    changed.set(MapLayer::Terrain, !chunks.empty());
    changed.set(MapLayer::Art, art);
    return changed;
}

LevelChange LevelChange::between(const Level& before, const Level& after) {
    if (before.grid.bounds() != after.grid.bounds() || before.grid.layout != after.grid.layout) {
        LevelChange whole = everything();
        whole.isReshaped = true;
        return whole;
    }
    LevelChange change{.chunks = after.cells.chunksUnlike(before.cells),
                       .heightChunks = after.heights.chunksUnlike(before.heights),
                       .penaltyChunks = after.penalties.chunksUnlike(before.penalties)};
    forEachPart([&](auto flag, auto part) { change.*flag = before.*part != after.*part; });
    change.grid = change.grid || before.unknownInGrid != after.unknownInGrid;
    return change;
}

/// Calls `visit(layer, indices, chunks)` for each layer of cells.
template <class Visit>
void LevelPatch::forEachLayer(const Visit& visit) {
    visit(&Level::cells, change_.chunks, chunks_);
    visit(&Level::heights, change_.heightChunks, heightChunks_);
    visit(&Level::penalties, change_.penaltyChunks, penaltyChunks_);
}

LevelPatch::LevelPatch(const Level& other, LevelChange change) : change_(std::move(change)) {
    if (change_.isReshaped) {
        parts_ = other;
        return;
    }
    forEachPart([&](auto flag, auto part) {
        if (change_.*flag) parts_.*part = other.*part;
    });
    parts_.unknownInGrid = other.unknownInGrid;
    forEachLayer([&](auto layer, const auto& indices, auto& chunks) {
        for (const std::size_t index : indices)
            chunks.push_back((other.*layer).share(index));
    });
}

void LevelPatch::swapWith(Level& level) {
    if (change_.isReshaped) {
        std::swap(parts_, level);
        return;
    }
    forEachPart([&](auto flag, auto part) {
        if (change_.*flag) std::swap(parts_.*part, level.*part);
    });
    std::swap(parts_.unknownInGrid, level.unknownInGrid);
    forEachLayer([&](auto layer, const auto& indices, auto& chunks) {
        for (std::size_t index = 0; index < indices.size(); ++index)
            (level.*layer).swapChunk(indices[index], chunks[index]);
    });
}

} // namespace waysmith::editor
