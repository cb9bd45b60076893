// A cost field seen through a situation. It shares the field's arrays, and says where they are
// wrong.
#pragma once

#include "costs/cost_field.hpp"

#include <unordered_map>

namespace waysmith {

class SituationField final : public CostField {
public:
    SituationField(std::shared_ptr<const CostField> base,
                   std::shared_ptr<const Situation> situation, std::optional<Cell> start);

    [[nodiscard]] CostView view() const override { return map_; }
    [[nodiscard]] const Grid& grid() const override { return map_.grid; }
    /// The situation may cut a region apart.
    [[nodiscard]] RegionId regionAt(Cell cell) const override { return base_->regionAt(cell); }
    [[nodiscard]] const std::shared_ptr<const CostField>& base() const { return base_; }
    [[nodiscard]] const std::shared_ptr<const Situation>& situation() const { return situation_; }

    [[nodiscard]] Factor factorAt(Cell place) const;
    [[nodiscard]] bool mayLeave(Cell place) const;
    /// For one of the map's moves: the factor of the place that it enters, or 0 if it is refused.
    [[nodiscard]] Factor factorOfStep(Cell from, Cell to) const;

private:
    struct Note {
        int extra = 0;
        bool isBlocked = false;
        bool stops = false;
    };
    static constexpr std::size_t filterBits = 4096;

    Note& noteFor(Cell cell);
    [[nodiscard]] Note noteAt(Cell cell) const;
    [[nodiscard]] bool isExempt(Cell cell) const {
        return start_ && footprintOf(*start_, map_.size).contains(cell);
    }
    /// With those that are too near it for the radius.
    void block(Cell cell);
    [[nodiscard]] Factor factorOfCell(Cell cell) const;

    std::shared_ptr<const CostField> base_;
    std::shared_ptr<const Situation> situation_;
    std::optional<Cell> start_;
    CostView map_;
    std::unordered_map<CellIndex, Note> notes_;
    std::bitset<filterBits> mayHaveNote_;
};

/// The map itself, unless it has a situation, from which the start is then exempt.
CostMap startingAt(const CostMap& map, Cell start);

/// With any situation.
inline Factor presentFactor(const CostView& map, Cell place) {
    return map.situation != nullptr ? map.situation->factorAt(place) : map.factorAt(place);
}

} // namespace waysmith
