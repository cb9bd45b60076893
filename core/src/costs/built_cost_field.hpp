// A cost field made from a level, and kept in step with it as it is edited.
#pragma once

#include "costs/cost_field.hpp"
#include "costs/regions.hpp"

#include <waysmith/geometry/figure.hpp>
#include <waysmith/level/cost_map.hpp>

#include <array>
#include <memory>

namespace waysmith {

/// Cells whose costs or moves an edit changed, and their neighbours.
struct CostChange {
    CellRect cells{};
    bool mayBeCheaper = true; ///< False proves that no way through them got cheaper.
};

class BuiltCostField final : public CostField {
public:
    /// The level must have no fault.
    BuiltCostField(const Level& level, const Profile& profile);
    /// A variant of another field, which cannot be updated. Cells with the `opened` factors become
    /// plain ground, and the `extra` links are added whichever profiles they serve.
    BuiltCostField(const CostField& source, Diagonals rule, std::span<const Factor> opened = {},
                   std::span<const Link> extra = {});

    /// Redoes the chunks that differ from the last level or whose terrains cost something else now.
    /// The level must have the same grid as before.
    std::vector<CostChange> update(const Level& level, const Profile& profile);

    [[nodiscard]] CostView view() const override {
        return {grid_, factors_, moves_, shutEdges_, radius_};
    }
    [[nodiscard]] const Grid& grid() const override { return grid_; }
    [[nodiscard]] RegionId regionAt(Cell cell) const override { return regions_.regionAt(cell); }

private:
    using FactorTable = std::array<Factor, maxTerrains + 1>;

    struct FactorChange {
        CellRect cells{};
        bool passability = false; ///< Whether any cell became passable or stopped being so.
        bool cheaper = false;

        void overwrite(Cell first, std::span<const Factor> fresh, Factor* old);
    };

    /// These return the areas that differ from before, added to any that were `edited`.
    std::vector<CellRect> adoptBarriers(const Level& level);
    std::vector<CellRect> adoptObjects(const Level& level, std::vector<CellRect> edited);
    std::vector<CellRect> adoptTerrain(const Level& level, const Profile& profile,
                                       std::vector<CellRect> edited);
    /// `clearance` is empty when neither the profile's radius nor the walls' cost needs it.
    FactorChange copyFactors(std::size_t chunk, std::span<const float> clearance);
    /// Those that are painted, and those for being near a wall.
    void addPenalties(Cell first, std::span<Factor> row, std::span<const float> clearance) const;
    void computeMovesIn(CellRect area);
    /// Unless an end is blocked.
    void addEdgesOf(const Link& link, std::vector<LinkEdge>& usable) const;

    Grid grid_;
    std::vector<Factor> factors_;
    std::vector<MoveMask> moves_;
    std::vector<ShutEdges> shutEdges_;
    Regions regions_;

    Layer<TerrainId> terrain_;
    Layer<ExtraPenalty> penalties_;
    WallCost wallCost_;
    std::vector<Figure> solids_;
    Layer<bool> covered_;
    FactorTable factorOf_{};
    double radius_ = 0;
    std::vector<FactorRange> rangeInChunk_;
};

/// Follows a level through its edits at the cost of the cells that changed. A map that it handed
/// out never changes: if one is still held at the next update, the whole field is copied first.
class CostMapUpdater {
public:
    /// The level must have no fault.
    CostMap update(const Level& level, const Profile& profile) {
        follow(level, profile);
        return map();
    }
    /// The same, but it says what changed: everything, the first time or on another grid.
    std::vector<CostChange> follow(const Level& level, const Profile& profile);
    /// As of the last update.
    [[nodiscard]] CostMap map() const { return costMapOver(field_); }

private:
    std::shared_ptr<BuiltCostField> field_;
};

} // namespace waysmith
