#include "bake/baked_arrays.hpp"
#include "bake/baked_parts.hpp"

namespace waysmith {
namespace {

flatbuffers::Offset<wsnav::Tables> addTables(flatbuffers::FlatBufferBuilder& builder,
                                             const PathTables& tables) {
    Length* next = nullptr;
    const auto words = builder.CreateUninitializedVector(tables.bytes() / sizeof(Length), &next);
    tables.forEachRun(
        [&](std::span<const Length> run) { next = std::ranges::copy(run, next).out; });
    return wsnav::CreateTables(builder, static_cast<std::uint8_t>(tables.grain), words);
}

} // namespace

flatbuffers::Offset<wsnav::SpeedUp> addSpeedUp(flatbuffers::FlatBufferBuilder& builder,
                                               const SpeedUp& speedUp) {
    if (speedUp.isEmpty()) return 0;
    const auto lists = speedUp.hierarchy ? speedUp.hierarchy->lists() : Hierarchy::Lists();
    const auto open = addArray<std::uint64_t>(builder, lists.open);
    const auto cells = addArray<std::uint32_t>(builder, lists.cells);
    const auto firstArc = addArray<std::uint32_t>(builder, lists.firstArc);
    const auto arcs = addArray<std::uint64_t>(builder, lists.arcs);
    const auto halves = addArray<std::uint32_t>(builder, lists.halves);
    const auto endOfHubs = addArray<std::uint32_t>(builder, lists.endOfHubs);
    const auto hubs = addArray<std::uint64_t>(builder, lists.hubs);
    const auto hops = addArray<std::uint32_t>(builder, lists.hops);
    const auto tables = speedUp.tables ? addTables(builder, *speedUp.tables) : 0;
    const bool knowsOnlyCells = speedUp.hierarchy && speedUp.hierarchy->knowsOnlyCells();
    return wsnav::CreateSpeedUp(builder, knowsOnlyCells ? open : 0, cells, firstArc, arcs, halves,
                                knowsOnlyCells ? 0 : open, endOfHubs, hubs, hops, tables);
}

Result<CostMap> withBakedSpeedUp(const CostMap& map, const std::shared_ptr<const void>& owner,
                                 const wsnav::SpeedUp* stored) {
    if (stored == nullptr) return map;
    const CostField& field = fieldOf(map);
    if (const wsnav::Tables* own = stored->tables()) {
        auto tables = PathTables::open(field, own->grain(), spanOf<Length>(own->words()), owner);
        if (!tables) return tables.error();
        return SpeedUp{.tables = *std::move(tables)}.addedTo(map);
    }
    const auto* open = stored->open() != nullptr ? stored->open() : stored->plain();
    if (open == nullptr) return map; // A kind that another version makes.
    const auto hierarchy = Hierarchy::open(
        field,
        {spanOf<std::uint64_t>(open), spanOf<CellIndex>(stored->subgoals()),
         spanOf<std::uint32_t>(stored->first_arc()), spanOf<Leg>(stored->arcs()),
         spanOf<Halves>(stored->halves()), spanOf<std::uint32_t>(stored->end_of_hubs()),
         spanOf<Leg>(stored->hubs()), spanOf<Hop>(stored->hops())},
        owner);
    if (!hierarchy) return hierarchy.error();
    return SpeedUp{*hierarchy, *hierarchy && (*hierarchy)->isOf(field)}.addedTo(map);
}

} // namespace waysmith
