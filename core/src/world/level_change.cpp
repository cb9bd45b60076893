#include "world/level_change.hpp"

#include "world/archive.hpp"

#include <waysmith/level/limits.hpp>
#include <waysmith/level/members.hpp>

namespace waysmith {
namespace {

template <class Value>
void describeChunks(Archive& archive, const Layer<Value>& base, Layer<Value>& layer) {
    std::vector<std::size_t> chunks;
    if (archive.isLoading()) {
        layer = base;
    } else {
        chunks = layer.chunksUnlike(base);
    }
    archive(chunks);
    for (const std::size_t chunk : chunks) {
        if (archive.expect(chunk < base.chunkCount()))
            archive.keepCells(layer, base.chunkBounds(chunk), Value{});
    }
}

void describeChange(Archive& archive, const Level& base, Level& level) {
    bool hasOutline = !archive.isLoading() && !LevelChange::between(base, level).onlyCells();
    archive(hasOutline);
    if (hasOutline) archive.keepOutline(level);
    if (!archive.expect(haveSameCells(base.grid, level.grid))) return;
    describeChunks(archive, base.cells, level.cells);
    describeChunks(archive, base.heights, level.heights);
    describeChunks(archive, base.penalties, level.penalties);
}

} // namespace

std::string levelChangeBytes(const Level& base, const Level& level) {
    Archive archive;
    Level copy = level;
    describeChange(archive, base, copy);
    return std::string(archive.values());
}

Result<Level> withLevelChange(const Level& base, std::string_view change) {
    Archive archive(change);
    Level level = base;
    describeChange(archive, base, level);
    if (auto fault = archive.fault() ? archive.fault() : faultAfterEdit(base, level)) return *fault;
    return level;
}

} // namespace waysmith
