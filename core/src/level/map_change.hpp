// Where a level has changed. All that is derived from a level repairs itself from a list of these.
#pragma once

#include <waysmith/level/level.hpp>

namespace waysmith {

struct MapChange {
    enum class Part : std::uint8_t {
        Cells, ///< Their terrain or their penalty.
        Heights,
        Barriers,
        Links, ///< The area is one end.
        Objects,
        Doors,    ///< Those that units open. Other doors are objects.
        Settings, ///< Terrains, profiles and the like, which have no place.
    };

    Part part = Part::Cells;
    CellRect area{};
};

MapChange changeOf(const LevelObject& object, const Grid& grid);
inline MapChange changeOf(const Barrier& barrier) {
    return {MapChange::Part::Barriers,
            CellRect::of(barrier.from).joinedWith(CellRect::of(barrier.to))};
}
inline std::array<MapChange, 2> changesAtEndsOf(const Link& link) {
    return {{{MapChange::Part::Links, CellRect::of(link.from)},
             {MapChange::Part::Links, CellRect::of(link.to)}}};
}

/// Its thin walls, and its ends.
std::array<MapChange, 4> changesOf(const Join& join, const Grid& grid);

/// The two have one size and layout. Layers of cells are compared by chunks.
std::vector<MapChange> changesBetween(const Level& before, const Level& after);

/// The areas of the changes to any of these parts.
std::vector<CellRect> areasOf(std::span<const MapChange> changes,
                              std::initializer_list<MapChange::Part> parts);
/// Empty for none.
CellRect boxRound(std::span<const CellRect> areas);

} // namespace waysmith
