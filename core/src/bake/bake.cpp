#include "bake/baked_parts.hpp"
#include "bake/envelope.hpp"
#include "costs/built_cost_field.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/costs/clearance.hpp>
#include <waysmith/level/limits.hpp>

#include <wsnav_generated.h>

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

std::vector<std::uint8_t> clearanceOf(const Level& level, const Profile& profile, BakeWork& work) {
    const Clearance clearance(level, profile, clearanceReach);
    std::vector<std::uint8_t> steps(level.grid.cellCount());
    work.run(level.cells.chunkCount(), [&](std::size_t chunk) {
        if (!work.reach(0)) return;
        const CellRect area = level.cells.chunkBounds(chunk);
        const std::vector<float> distances = clearance.in(area);
        const float* distance = distances.data();
        for (int y = area.top; y < area.bottom; ++y) {
            for (int x = area.left; x < area.right; ++x)
                steps[y * level.grid.width + x] =
                    static_cast<std::uint8_t>(*distance++ * clearanceSteps + 1e-3F);
        }
    });
    return steps;
}

// Each piece is added in a statement of its own: compilers differ in the order of arguments.
Result<Offset<wsnav::Profile>> addProfile(FlatBufferBuilder& builder, const Level& level,
                                          const Profile& profile, const CostMap& costs,
                                          BakeWork& work) {
    const std::vector<std::uint8_t> clearance = clearanceOf(level, profile, work);
    const SpeedUp speedUp = SpeedUp::build(level, profile, costs, work);
    if (!work.reach(1)) return Error{"the bake was cancelled"};
    const CostField& field = fieldOf(costs);
    const CostView map = field.view();
    const std::vector<wsnav::RegionRun> runs = regionRuns(field);
    std::vector<wsnav::Jump> links;
    for (const LinkEdge& link : field.links().all())
        links.emplace_back(link.from, link.to, link.cost);
    std::vector<wsnav::ShutEdges> shut;
    for (const ShutEdges edges : map.shutEdges)
        shut.emplace_back(edges.cell, edges.directions);
    const std::size_t size = map.shutEdges.size_bytes() + map.factors.size_bytes() +
                             map.moves.size_bytes() + std::span(runs).size_bytes() +
                             std::span(links).size_bytes() + clearance.size() + speedUp.bytes();
    if (builder.GetSize() + size > maxBakeBytes) return bakeTooLarge();

    const auto nameAt = builder.CreateString(profile.name);
    const auto factorsAt = builder.CreateVector(map.factors.data(), map.factors.size());
    const auto movesAt = builder.CreateVector(map.moves.data(), map.moves.size());
    const auto runsAt = builder.CreateVectorOfStructs(runs);
    const auto linksAt = links.empty() ? 0 : builder.CreateVectorOfStructs(links);
    const auto shutAt = shut.empty() ? 0 : builder.CreateVectorOfStructs(shut);
    const auto clearanceAt = builder.CreateVector(clearance);
    const auto speedUpAt = addSpeedUp(builder, speedUp);
    return wsnav::CreateProfile(builder, nameAt, factorsAt, movesAt, runsAt, linksAt, shutAt,
                                clearanceAt, speedUpAt, profile.radius,
                                hasStepRules(level, profile));
}

Result<std::vector<std::byte>> sealed(FlatBufferBuilder& builder, Offset<wsnav::Navigation> root) {
    wsnav::FinishNavigationBuffer(builder, root);
    std::vector<std::byte> file(builder.GetSize() + checksumBytes);
    if (file.size() > maxBakeBytes) return bakeTooLarge();
    std::memcpy(file.data(), builder.GetBufferPointer(), builder.GetSize());
    writeChecksum(file);
    return file;
}

} // namespace

Result<std::vector<std::byte>> bake(const Level& level, const Octree* octree,
                                    const WorkOptions& options) {
    if (auto fault = level.fault()) return *fault;
    const Grid& grid = level.grid;
    const std::vector<std::string> names = level.profileNames();
    const std::uint64_t cellBytes =
        std::uint64_t{names.size()} * grid.cellCount() * (sizeof(Factor) + sizeof(MoveMask) + 1);
    std::size_t markerBytes = 0;
    for (const Marker& marker : level.markers)
        markerBytes += marker.name.size();
    if (cellBytes + markerBytes > maxBakeBytes) return bakeTooLarge();

    FlatBufferBuilder builder(static_cast<std::size_t>(cellBytes + cellBytes / 64 + 1024));
    std::vector<Offset<wsnav::Marker>> markers;
    for (const Marker& marker : level.markers) {
        const auto name = builder.CreateString(marker.name);
        markers.push_back(wsnav::CreateMarker(builder, name, marker.at.x, marker.at.y));
    }
    const auto markersAt = builder.CreateVector(markers);

    std::vector<Offset<wsnav::Profile>> profiles;
    {
        BakeWork work(options.executor, options.progress);
        for (const std::string& name : names) {
            work.beginPart(profiles.size(), names.size());
            const Profile own = *level.findProfile(name);
            const auto profile =
                addProfile(builder, level, own,
                           costMapOver(std::make_shared<BuiltCostField>(level, own)), work);
            if (!profile) return profile.error();
            profiles.push_back(*profile);
        }
    }
    const auto profilesAt = builder.CreateVector(profiles);
    const auto gridAt =
        wsnav::CreateGrid(builder, grid.width, grid.height, static_cast<wsnav::Layout>(grid.layout),
                          static_cast<wsnav::Diagonals>(grid.diagonals), grid.cellSize,
                          grid.floors.count, grid.floors.size.x, grid.floors.size.y);
    if (octree != nullptr && builder.GetSize() + octree->bytes() > maxBakeBytes)
        return bakeTooLarge();
    const auto octreeAt =
        octree != nullptr ? addOctree(builder, *octree, level.volume.minOpening) : 0;
    const auto levelAt = addLevel(builder, level, octree != nullptr);
    if (!levelAt) return levelAt.error();
    const auto worldAt = addPlacement(builder, level.world);
    return sealed(builder,
                  wsnav::CreateNavigation(builder, formatVersionOf(level), gridAt, profilesAt,
                                          markersAt, octreeAt, *levelAt, worldAt));
}

Result<std::vector<std::byte>> bake(const Octree& octree) {
    FlatBufferBuilder builder(octree.bytes() + 1024);
    const auto octreeAt = addOctree(builder, octree);
    return sealed(builder, wsnav::CreateNavigation(builder, 1, 0, 0, 0, octreeAt));
}

} // namespace waysmith
