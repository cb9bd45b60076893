#include "canvas/wall_shade.hpp"

#include <waysmith/costs/clearance.hpp>
#include <waysmith/grid/tiles.hpp>

namespace waysmith::editor {

void WallShade::forgetWhatChanged(const Level& level, const Profile& profile) {
    const auto parts = [](const Level& own) {
        return std::tie(own.grid, own.terrains, own.barriers, own.objects, own.wallCost);
    };
    if (parts(level) != parts(seen_) || profile != profile_) {
        seen_ = {.grid = level.grid,
                 .terrains = level.terrains,
                 .barriers = level.barriers,
                 .objects = level.objects,
                 .wallCost = level.wallCost};
        profile_ = profile;
        sums_ = level.penalties;
        chunkIsFresh_.assign(sums_.chunkCount(), false);
    } else {
        std::vector<CellRect> edited;
        for (const auto& chunks : {level.cells.chunksUnlike(seen_.cells),
                                   level.penalties.chunksUnlike(seen_.penalties)}) {
            for (const std::size_t chunk : chunks)
                edited.push_back(sums_.chunkBounds(chunk));
        }
        for (const std::size_t chunk :
             Tiling<chunkSide>(sums_.bounds()).touching(edited, chunkSide / 2))
            chunkIsFresh_[chunk] = false;
    }
    seen_.cells = level.cells;
    seen_.penalties = level.penalties;
}

const Layer<ExtraPenalty>& WallShade::update(const Level& level, const Profile& profile,
                                             CellRect inView) {
    constexpr std::size_t mostChunks = 100;
    if (level.wallCost.penalty == 0) return level.penalties;
    const std::vector<std::size_t> chunks =
        Tiling<chunkSide>(level.grid.bounds()).touching(std::array{inView});
    if (chunks.size() > mostChunks) return level.penalties;
    forgetWhatChanged(level, profile);
    std::optional<Clearance> clearance;
    for (const std::size_t chunk : chunks) {
        if (chunkIsFresh_[chunk]) continue;
        chunkIsFresh_[chunk] = true;
        if (!clearance) clearance.emplace(level, profile, level.wallCost.reach + 0.5);
        const CellRect area = sums_.chunkBounds(chunk);
        const std::vector<float> room = clearance->in(area);
        for (int index = 0; index < std::ssize(room); ++index) {
            const Cell cell{area.left + index % area.width(), area.top + index / area.width()};
            const int nearWall = room[index] > 0 ? penaltyNearWall(level.wallCost, room[index]) : 0;
            sums_.set(cell, static_cast<ExtraPenalty>(
                                std::min(level.penalties.at(cell) + nearWall, 255)));
        }
    }
    return sums_;
}

} // namespace waysmith::editor
