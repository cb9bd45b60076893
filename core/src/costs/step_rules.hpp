// What a step depends on besides the cell that it enters: how far it rises, and doors to open.
#pragma once

#include <waysmith/level/level.hpp>

namespace waysmith {

/// The cells of the units of a size that cover any of an area.
constexpr CellRect placesCovering(CellRect area, int size) {
    return area.empty()
               ? area
               : CellRect{area.left - size + 1, area.top - size + 1, area.right, area.bottom};
}
constexpr CellRect footprintOf(Cell place, int size) {
    return {place.x, place.y, place.x + size, place.y + size};
}

/// A place at which a unit is in the way of a shut door that it can open.
struct Doorway {
    int y = 0;
    int x = 0;
    ObjectId door{};
    double cost = 0;

    friend auto operator<=>(const Doorway&, const Doorway&) = default;
};

class StepRules {
public:
    StepRules() = default;
    /// It knows no heights or doors yet.
    StepRules(const Grid& grid, const Profile& profile);

    /// These read the level anew for the places in an area.
    void readHeights(const Level& level, CellRect area);
    void readDoors(const Level& level, const Profile& profile, CellRect area);

    [[nodiscard]] bool limitsSteps() const { return maxClimb_ < noLimit || maxDrop_ < noLimit; }
    [[nodiscard]] bool pricesClimbs() const { return climbCost_ > 0; }
    [[nodiscard]] bool hasTolls() const { return pricesClimbs() || !doorways_.empty(); }
    [[nodiscard]] std::span<const Doorway> doorways() const { return doorways_; }
    void liftLimits() { maxClimb_ = maxDrop_ = noLimit; }

    /// False proves that no step within the area rises or falls.
    [[nodiscard]] bool mayHaveSlopeIn(CellRect area) const;
    /// `ramp` is how many height steps the end's floor lies above the start's.
    [[nodiscard]] bool allows(Cell from, Cell to, int ramp = 0) const {
        const int rise = riseOf(from, to, ramp);
        return rise <= maxClimb_ && -rise <= maxDrop_;
    }
    /// In cells: what a step between neighbours costs on top of its ground.
    [[nodiscard]] double tollOf(Cell from, Cell to, int ramp = 0) const;
    /// The first that a step between neighbours has to open, or null.
    [[nodiscard]] const Doorway* doorBetween(Cell from, Cell to) const;

private:
    static constexpr int noLimit = 255;

    /// A join makes up as much of the difference between its floors as the cells' heights leave.
    [[nodiscard]] int riseOf(Cell from, Cell to, int ramp) const {
        const int rise = heights_.at(to) - heights_.at(from);
        return std::clamp(0, rise + std::min(ramp, 0), rise + std::max(ramp, 0));
    }
    [[nodiscard]] std::span<const Doorway> doorwaysAt(Cell place) const;
    template <class Visit>
    void forEachDoor(Cell from, Cell to, const Visit& visit) const;

    bool isSquare_ = true;
    int size_ = 1;
    int maxClimb_ = noLimit;
    int maxDrop_ = noLimit;
    double climbCost_ = 0;
    Layer<HeightSteps> heights_;    ///< The highest under each place. Empty if they do not matter.
    Layer<bool> isDoorway_;         ///< Spares most steps a search of the list.
    std::vector<Doorway> doorways_; ///< Sorted.
};

} // namespace waysmith
