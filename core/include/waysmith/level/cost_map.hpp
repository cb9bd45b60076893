// A level as one profile meets it: all that a search reads.
#pragma once

#include <waysmith/base/detail.hpp>
#include <waysmith/base/result.hpp>
#include <waysmith/grid/grid.hpp>
#include <waysmith/level/level.hpp>
#include <waysmith/level/situation.hpp>

#include <memory>
#include <optional>
#include <string_view>
#include <utility>

namespace waysmith {

class CostField;
struct MapOrigin;
struct SpeedUp;

/// Only to be compared with others of the same map.
enum class RegionId : std::uint32_t {};

/// Comes from a level or from a baked file, and gives the same costs from both. It never changes
/// and owns what it reads, so copies are cheap and any number of threads may share it.
class CostMap {
public:
    /// Takes time in line with the level's cells, and 3 to 5 bytes for each.
    static Result<CostMap> build(const Level& level, std::string_view profile = defaultProfile);

    /// The same map for one question, in place of any earlier situation. It costs what the
    /// situation lists, whatever the map's size. `JumpPoints` and `Hierarchical` refuse it.
    [[nodiscard]] CostMap with(Situation situation) const;
    /// The same map, for questions that a capture is to list under a unit of the game's, or 0 for
    /// none, and a label of up to 200 bytes. It costs nothing unless its world is being recorded.
    [[nodiscard]] CostMap askedBy(std::uint64_t unit, std::string_view label = {}) const;

    [[nodiscard]] const Grid& grid() const;
    /// How many cells each way its units cover. Their cell is the top left one.
    [[nodiscard]] int unitSize() const;
    /// False past the grid's edge and outside the map's outline.
    [[nodiscard]] bool isOnMap(Cell cell) const;
    /// The cost of a straight step into the cell, in cells; nothing if it cannot be entered.
    [[nodiscard]] std::optional<double> stepCost(Cell cell) const;
    /// Whether only the profile's radius or size keeps it out of the cell.
    [[nodiscard]] bool isTooNarrow(Cell cell) const;
    /// Nothing for a cell that cannot be entered.
    [[nodiscard]] std::optional<RegionId> regionAt(Cell cell) const;
    /// False proves that there is no path. Where there are ledges, one-way links or a situation,
    /// ask `canReach` too.
    [[nodiscard]] bool inSameRegion(Cell a, Cell b) const;

private:
    friend detail::Inside<CostMap>;
    CostMap(std::shared_ptr<const CostField> field, std::shared_ptr<const SpeedUp> speedUp,
            std::shared_ptr<const MapOrigin> origin)
        : field_(std::move(field)), speedUp_(std::move(speedUp)), origin_(std::move(origin)) {}

    std::shared_ptr<const CostField> field_;
    std::shared_ptr<const SpeedUp> speedUp_;
    std::shared_ptr<const MapOrigin> origin_; ///< Null unless it came from a running world.
};

} // namespace waysmith
