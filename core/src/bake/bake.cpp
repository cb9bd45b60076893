#include "bake/baked_octree.hpp"
#include "bake/envelope.hpp"
#include "level/built_cost_field.hpp"

#include <waysmith/bake/bake.hpp>

#include <wsnav_generated.h>

#include <cstring>
#include <unordered_map>

namespace waysmith {
namespace {

using flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;

/// Regions are numbered as they are first met. Blocked cells extend any run, so runs are few.
std::vector<wsnav::RegionRun> regionRuns(const CostField& field) {
    const CostView map = field.view();
    std::unordered_map<RegionId, std::uint32_t> numbers;
    std::vector<wsnav::RegionRun> runs{{0, 0}};
    std::optional<RegionId> current;
    for (int y = 0; y < map.grid.height; ++y) {
        for (int x = 0; x < map.grid.width; ++x) {
            const CellIndex index = map.indexOf({x, y});
            if (map.factors[index] <= 0) continue;
            const RegionId region = field.regionAt({x, y});
            if (region == current) continue;
            const auto next = static_cast<std::uint32_t>(numbers.size());
            const std::uint32_t number = numbers.try_emplace(region, next).first->second;
            if (current) runs.emplace_back(index, number);
            current = region;
        }
    }
    return runs;
}

Error tooLarge() {
    return {"the baked file would pass the limit of 2000 MB; use fewer profiles or a smaller map"};
}

// Each piece is added in a statement of its own: compilers differ in the order of arguments.
Result<Offset<wsnav::Profile>> addProfile(FlatBufferBuilder& builder, const std::string& name,
                                          const CostField& field) {
    const CostView map = field.view();
    const std::vector<wsnav::RegionRun> runs = regionRuns(field);
    std::vector<wsnav::Jump> jumps;
    for (const Jump& jump : field.jumps().all())
        jumps.emplace_back(jump.from, jump.to, jump.cost);
    std::vector<wsnav::ShutEdges> shut;
    for (const ShutEdges edges : map.shutEdges)
        shut.emplace_back(edges.cell, edges.directions);
    const std::size_t size = map.shutEdges.size_bytes() + map.factors.size_bytes() +
                             map.moves.size_bytes() + std::span(runs).size_bytes() +
                             std::span(jumps).size_bytes();
    if (builder.GetSize() + size > maxBakeBytes) return tooLarge();

    const auto nameAt = builder.CreateString(name);
    const auto factorsAt = builder.CreateVector(map.factors.data(), map.factors.size());
    const auto movesAt = builder.CreateVector(map.moves.data(), map.moves.size());
    const auto runsAt = builder.CreateVectorOfStructs(runs);
    const auto jumpsAt = jumps.empty() ? 0 : builder.CreateVectorOfStructs(jumps);
    const auto shutAt = shut.empty() ? 0 : builder.CreateVectorOfStructs(shut);
    return wsnav::CreateProfile(builder, nameAt, factorsAt, movesAt, runsAt, jumpsAt, shutAt);
}

Result<std::vector<std::byte>> sealed(FlatBufferBuilder& builder, Offset<wsnav::Navigation> root) {
    wsnav::FinishNavigationBuffer(builder, root);
    std::vector<std::byte> file(builder.GetSize() + checksumBytes);
    if (file.size() > maxBakeBytes) return tooLarge();
    std::memcpy(file.data(), builder.GetBufferPointer(), builder.GetSize());
    writeChecksum(file);
    return file;
}

} // namespace

Result<std::vector<std::byte>> bake(const Level& level, const Octree* octree) {
    if (auto fault = level.fault()) return *fault;
    const Grid& grid = level.grid;
    const std::vector<std::string> names = level.profileNames();
    const std::size_t cellBytes =
        names.size() * grid.cellCount() * (sizeof(Factor) + sizeof(MoveMask));
    std::size_t markerBytes = 0;
    for (const Marker& marker : level.markers)
        markerBytes += marker.name.size();
    if (cellBytes + markerBytes > maxBakeBytes) return tooLarge();

    FlatBufferBuilder builder(cellBytes + cellBytes / 64 + 1024);
    std::vector<Offset<wsnav::Marker>> markers;
    for (const Marker& marker : level.markers) {
        const auto name = builder.CreateString(marker.name);
        markers.push_back(wsnav::CreateMarker(builder, name, marker.at.x, marker.at.y));
    }
    const auto markersAt = builder.CreateVector(markers);

    std::vector<Offset<wsnav::Profile>> profiles;
    {
        CostMapUpdater maps;
        for (const std::string& name : names) {
            const CostMap map = maps.update(level, *level.findProfile(name));
            const auto profile = addProfile(builder, name, map.field());
            if (!profile) return profile.error();
            profiles.push_back(*profile);
        }
    }
    const auto profilesAt = builder.CreateVector(profiles);
    const auto gridAt =
        wsnav::CreateGrid(builder, grid.width, grid.height, static_cast<wsnav::Layout>(grid.layout),
                          static_cast<wsnav::Diagonals>(grid.diagonals), grid.cellSize);
    if (octree != nullptr && builder.GetSize() + octree->bytes() > maxBakeBytes) return tooLarge();
    const auto octreeAt = octree != nullptr ? addOctree(builder, *octree) : 0;
    return sealed(builder, wsnav::CreateNavigation(builder, bakeFormatVersion, gridAt, profilesAt,
                                                   markersAt, octreeAt));
}

Result<std::vector<std::byte>> bake(const Octree& octree) {
    FlatBufferBuilder builder(octree.bytes() + 1024);
    const auto octreeAt = addOctree(builder, octree);
    return sealed(builder, wsnav::CreateNavigation(builder, bakeFormatVersion, 0, 0, 0, octreeAt));
}

} // namespace waysmith
