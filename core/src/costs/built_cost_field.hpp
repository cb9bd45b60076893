// A cost field made from a level, and kept in step with it as it is edited.
#pragma once

#include "costs/cell_costs.hpp"
#include "costs/regions.hpp"
#include "level/map_change.hpp"

namespace waysmith {

/// Cells whose costs or moves an edit changed, and their neighbours.
struct CostChange {
    CellRect cells{};
    bool mayBeCheaper = true; ///< False proves that no way through them got cheaper.

    void describe(auto& archive) { archive(cells, mayBeCheaper); }
};

/// What a variant of a field lets through that the field itself does not.
struct Easing {
    std::span<const Factor> opened{}; ///< Cells with these factors become plain ground.
    std::span<const Link> links{};    ///< Added whichever profiles they serve.
    bool climbsAnything = false;
};

class BuiltCostField final : public CostField {
public:
    /// The level must have no fault.
    BuiltCostField(const Level& level, const Profile& profile);
    /// A variant of another field, which cannot be repaired.
    BuiltCostField(const CostField& source, Diagonals rule, const Easing& easing = {});

    /// Costs the areas that are named. The level has the same grid as before, and the same profile
    /// unless its settings are among the changes. Returns how the field now differs from what it
    /// was, or from `published`, if that is given.
    std::vector<CostChange> repair(const Level& level, const Profile& profile,
                                   std::span<const MapChange> changes,
                                   const BuiltCostField* published = nullptr);

    [[nodiscard]] CostView view() const override {
        const bool hasRules = rules_.hasTolls() || rules_.limitsSteps();
        return {grid_,           factors_,
                moves_,          shutEdges_,
                profile_.radius, profile_.size,
                cellFactors_,    hasRules ? &rules_ : nullptr,
                nullptr,         joins().all().empty() ? nullptr : &links()};
    }
    [[nodiscard]] const Grid& grid() const override { return grid_; }
    [[nodiscard]] RegionId regionAt(Cell cell) const override { return regions_.regionAt(cell); }

private:
    /// The areas that one repair has to go over.
    struct Damage {
        std::vector<CellRect> cells{};    ///< Whose factors may differ.
        std::vector<CellRect> repriced{}; ///< In which some step costs something else.
        std::vector<CellRect> rejoined{}; ///< Whose cells may be joined to others than before.
        std::vector<CostChange> changes{};
        bool needsLinks = false;
    };

    /// Starts again from the level's barriers, objects and heights.
    std::vector<MapChange> adoptProfile(const Profile& profile);
    void readBarriers(const Level& level, std::span<const CellRect> areas, Damage& damage);
    void readObjects(const Level& level, std::span<const MapChange> changes, Damage& damage);
    void readHeights(const Level& level, std::span<const CellRect> areas, Damage& damage);
    void repairFactors(const Level& level, const BuiltCostField* published, Damage& damage);
    void writeFactors(CellRect area, std::span<const Factor> fresh, const BuiltCostField* published,
                      Damage& damage);
    void tally(std::span<const Factor> factors, int times);
    void computeMovesIn(CellRect area);
    /// Returns whether any changed.
    bool repairLinks(const Level& level, Damage& damage);
    /// Unless an end is blocked.
    void addEdgesOf(const Link& link, std::vector<LinkEdge>& usable) const;
    void addJoinEdges(const Level& level, std::vector<LinkEdge>& usable) const;

    Grid grid_;
    Profile profile_;
    CellCosts cells_;
    std::vector<Factor> cellFactors_;
    std::vector<Factor> factors_;
    std::vector<MoveMask> moves_;
    std::vector<ShutEdges> shutEdges_;
    StepRules rules_;
    Regions regions_;
    std::vector<int> cellsOfFactor_; ///< So that the range of factors needs no sweep of the map.
};

} // namespace waysmith
