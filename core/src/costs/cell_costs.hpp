// What each cell is to one profile: its terrain, what covers it, its room and its penalties.
#pragma once

#include "costs/cost_field.hpp"

#include <waysmith/costs/clearance.hpp>

namespace waysmith {

class CellCosts {
public:
    /// Returns whether any cell may cost something else now. Barriers and objects are read apart.
    bool readSettings(const Level& level, const Profile& profile);
    [[nodiscard]] bool hasSettingsOf(const CellCosts& other) const;
    void readBarriers(const Level& level);
    void readObjects(const Level& level, const Profile& profile, CellRect area);

    /// How many cells away a change can matter.
    [[nodiscard]] int margin() const { return gauge_ ? gauge_->margin() : 0; }
    /// Whether thin walls can change a factor.
    [[nodiscard]] bool mindsWalls() const { return gauge_ || size_ > 1; }

    /// Adds the cells on other floors that a change to the areas can matter to.
    void spreadAcrossJoins(std::vector<CellRect>& areas) const;

    /// Row by row, for an area within one chunk.
    void factorsIn(CellRect area, const Level& level, std::vector<Factor>& factors) const;
    /// The same for the places of a unit with a size, from the factors of all the map's cells.
    void placesIn(CellRect area, const CostView& cells, std::vector<Factor>& factors) const;

private:
    /// Of a place whose cells may lie on several floors.
    [[nodiscard]] Factor placeAcrossJoins(Cell place, const CostView& cells) const;
    /// Those that are painted, and those for being near a wall.
    void addPenalties(const Level& level, Cell first, std::span<Factor> row,
                      std::span<const float> clearance) const;

    std::array<Factor, maxTerrains + 1> factorOf_{};
    double radius_ = 0;
    int size_ = 1;
    WallCost wallCost_;
    std::shared_ptr<const ClearanceGauge>
        gauge_;       ///< Null unless the radius or walls' cost needs it.
    ThinWalls walls_; ///< Empty unless it minds them.
    Layer<bool> covered_;
};

} // namespace waysmith
