// A cost field made from a level, and kept in step with it as it is edited.
#pragma once

#include "level/cost_field.hpp"
#include "level/regions.hpp"

#include <waysmith/level/cost_map.hpp>

#include <array>
#include <memory>

namespace waysmith {

class BuiltCostField final : public CostField {
public:
    /// The level must have no fault.
    BuiltCostField(const Level& level, const Profile& profile);
    BuiltCostField(const CostField& source, Diagonals rule);

    /// Redoes the chunks that differ from the last level or whose terrains cost something else now.
    /// The level must have the same grid as before.
    void update(const Level& level, const Profile& profile);

    [[nodiscard]] CostView view() const override { return {grid_, factors_, moves_}; }
    [[nodiscard]] const Grid& grid() const override { return grid_; }
    [[nodiscard]] const JumpTable& jumps() const override { return jumps_; }
    [[nodiscard]] Factor cheapestFactor() const override { return cheapestFactor_; }
    [[nodiscard]] RegionId regionAt(Cell cell) const override { return regions_.regionAt(cell); }

private:
    using FactorTable = std::array<Factor, maxTerrains + 1>;

    /// Returns whether any cell became passable or stopped being so.
    bool copyFactors(std::size_t chunk);
    void computeMovesIn(CellRect area);
    [[nodiscard]] std::vector<Jump> usableJumps(const Level& level) const;

    Grid grid_;
    std::vector<Factor> factors_;
    std::vector<MoveMask> moves_;
    JumpTable jumps_;
    Regions regions_;
    Factor cheapestFactor_ = maxFactor;

    Layer<TerrainId> terrain_;
    FactorTable factorOf_{};
    std::vector<Factor> cheapestInChunk_;
};

/// Follows a level through its edits at the cost of the cells that changed. A map that it handed
/// out never changes: if one is still held at the next update, the whole field is copied first.
class CostMapUpdater {
public:
    /// The level must have no fault.
    CostMap update(const Level& level, const Profile& profile);

private:
    std::shared_ptr<BuiltCostField> field_;
};

} // namespace waysmith
