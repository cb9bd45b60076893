// What a bake adds to a profile's map to make exact searches fast: a hierarchy where the map has
// one cost, and otherwise landmarks and the ways across tiles. It is made with every door open, so
// it holds for any map that only takes cells away from that one.
#pragma once

#include "search/hierarchy.hpp"
#include "search/landmarks.hpp"
#include "search/tile_crossings.hpp"

#include <waysmith/level/cost_map.hpp>

namespace waysmith {

struct SpeedUp {
    /// Of one profile, and of all together.
    static constexpr std::size_t mostCells = std::size_t{2048} * 2048;
    static constexpr std::size_t mostCellsInAll = 8 * mostCells;

    static bool fits(const Level& level) {
        return level.grid.cellCount() <= mostCells &&
               level.grid.cellCount() * level.profileNames().size() <= mostCellsInAll;
    }
    /// Empty if the level wants none, is too large or would not gain, or if the work is given up.
    /// `asSaved` is their map, if the caller has it. It saves a build where no door is shut.
    static SpeedUp build(const Level& level, const Profile& profile, BakeWork& work,
                         const CostMap* asSaved = nullptr);

    [[nodiscard]] bool isEmpty() const { return !hierarchy && landmarks.distances.empty(); }
    [[nodiscard]] std::size_t bytes() const;
    /// Takes time in line with the cells.
    [[nodiscard]] CostMap addedTo(const CostMap& map) const;

    std::shared_ptr<const Hierarchy> hierarchy{};
    /// Whether the hierarchy is of the very map that it comes with. If not, its paths are checked.
    bool isOfThisMap = false;
    Landmarks landmarks{};
    std::shared_ptr<const void> owner{};          ///< Of the landmarks.
    std::shared_ptr<const TileCrossings> tiles{}; ///< Only with landmarks, and not always.
    std::vector<bool> intactTiles{};              ///< On the map that it comes with.
};

} // namespace waysmith
