#include "bake/baked_arrays.hpp"
#include "bake/baked_parts.hpp"

namespace waysmith {
namespace {

flatbuffers::Offset<wsnav::Tiles> addTiles(flatbuffers::FlatBufferBuilder& builder,
                                           const TileCrossings::Lists& lists) {
    const auto patterns = addArray<std::uint32_t>(builder, lists.patternOfTile);
    const auto digests = addArray<std::uint64_t>(builder, lists.digests);
    const auto firstArc = addArray<std::uint32_t>(builder, lists.firstArc);
    const auto arcs = addArray<std::uint64_t>(builder, lists.arcs);
    const auto trees = addArray<std::uint8_t>(builder, lists.trees);
    return wsnav::CreateTiles(builder, patterns, digests, firstArc, arcs, trees);
}

Result<SpeedUp> bakedLandmarks(const std::shared_ptr<const void>& owner, const Grid& grid,
                               const wsnav::SpeedUp& stored) {
    const auto distances = spanOf<Landmarks::Distances>(stored.landmarks());
    if (distances.size() != grid.cellCount()) return Error{"its landmarks do not fit the map"};
    SpeedUp speedUp{.landmarks = {distances, stored.centred()}, .owner = owner};
    const wsnav::Tiles* ways = stored.tiles();
    if (ways == nullptr) return speedUp;
    auto tiles = TileCrossings::open(
        grid,
        {spanOf<std::uint32_t>(ways->patterns()), spanOf<std::uint64_t>(ways->digests()),
         spanOf<std::uint32_t>(ways->first_arc()), spanOf<Leg>(ways->arcs()),
         spanOf<std::uint8_t>(ways->trees())},
        owner);
    if (!tiles) return tiles.error();
    speedUp.tiles = *std::move(tiles);
    return speedUp;
}

} // namespace

flatbuffers::Offset<wsnav::SpeedUp> addSpeedUp(flatbuffers::FlatBufferBuilder& builder,
                                               const SpeedUp& speedUp) {
    if (speedUp.isEmpty()) return 0;
    const auto lists = speedUp.hierarchy ? speedUp.hierarchy->lists() : Hierarchy::Lists();
    const auto landmarks = addArray<std::uint32_t>(builder, speedUp.landmarks.distances);
    const auto open = addArray<std::uint64_t>(builder, lists.open);
    const auto cells = addArray<std::uint32_t>(builder, lists.cells);
    const auto firstArc = addArray<std::uint32_t>(builder, lists.firstArc);
    const auto arcs = addArray<std::uint64_t>(builder, lists.arcs);
    const auto halves = addArray<std::uint32_t>(builder, lists.halves);
    const auto tiles = speedUp.tiles ? addTiles(builder, speedUp.tiles->lists()) : 0;
    return wsnav::CreateSpeedUp(builder, landmarks, speedUp.landmarks.areCentred, tiles, open,
                                cells, firstArc, arcs, halves);
}

Result<SpeedUp> bakedSpeedUp(const std::shared_ptr<const void>& owner, const Grid& grid,
                             const wsnav::SpeedUp* stored) {
    if (stored == nullptr) return SpeedUp();
    if (stored->landmarks() != nullptr) return bakedLandmarks(owner, grid, *stored);
    if (stored->open() == nullptr) return SpeedUp(); // A kind that a later version adds.
    auto hierarchy = Hierarchy::open(
        grid,
        {spanOf<std::uint64_t>(stored->open()), spanOf<CellIndex>(stored->subgoals()),
         spanOf<std::uint32_t>(stored->first_arc()), spanOf<Leg>(stored->arcs()),
         spanOf<Halves>(stored->halves())},
        owner);
    if (!hierarchy) return hierarchy.error();
    return SpeedUp{*std::move(hierarchy)};
}

} // namespace waysmith
