// The cells that a unit with a size or a radius covers.
#pragma once

#include <waysmith/costs/clearance.hpp>
#include <waysmith/tools/authoring/shapes.hpp>

namespace waysmith::editor {

/// Whether its units reach beyond one cell.
inline bool isBig(const Profile& profile) {
    return profile.size > 1 || profile.radius > radiusThatAlwaysFits;
}

class UnitBody {
public:
    UnitBody(const Grid& grid, const Profile& profile);

    /// The furthest that it reaches from the unit's own cell, in rows or columns.
    [[nodiscard]] int reach() const { return reach_; }
    /// Appends the cells of a unit at a place, as loose spans for `tidied`.
    void addTo(std::vector<Span>& spans, Cell place) const;

private:
    Layout layout_;
    int reach_;
    std::array<std::vector<Span>, 2> offsets_; ///< For each parity of hexes.
};

} // namespace waysmith::editor
