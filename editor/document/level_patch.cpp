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

LevelChange LevelChange::between(const Level& before, const Level& after) {
    LevelChange change{.chunks = after.cells.chunksUnlike(before.cells),
                       .heightChunks = after.heights.chunksUnlike(before.heights)};
    forEachPart([&](auto flag, auto part) { change.*flag = before.*part != after.*part; });
    return change;
}

LevelPatch::LevelPatch(const Level& other, LevelChange change) : change_(std::move(change)) {
    forEachPart([&](auto flag, auto part) {
        if (change_.*flag) parts_.*part = other.*part;
    });
    chunks_.reserve(change_.chunks.size());
    for (const std::size_t chunk : change_.chunks)
        chunks_.push_back(other.cells.share(chunk));
    for (const std::size_t chunk : change_.heightChunks)
        heightChunks_.push_back(other.heights.share(chunk));
}

void LevelPatch::swapWith(Level& level) {
    forEachPart([&](auto flag, auto part) {
        if (change_.*flag) std::swap(parts_.*part, level.*part);
    });
    for (std::size_t index = 0; index < chunks_.size(); ++index)
        level.cells.swapChunk(change_.chunks[index], chunks_[index]);
    for (std::size_t index = 0; index < heightChunks_.size(); ++index)
        level.heights.swapChunk(change_.heightChunks[index], heightChunks_[index]);
}

} // namespace waysmith::editor
