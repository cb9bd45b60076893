// Exact shadow casting in whole numbers, one loop for squares and hexes.
//
// The view is cut into sectors, each from a line of neighbouring centres (slope 0) to the next line
// through corners (slope 1): 8 on squares and 12 on hexes. A cell is `depth` steps along the first
// and `side` steps towards the second. Counted in halves of a step on squares and thirds on hexes,
// every corner is a whole number, and both kinds of cell cast the same formula of shadow.
#pragma once

#include "sight/sight_data.hpp"

namespace waysmith {

struct Slope {
    int rise = 0;
    int run = 1;

    friend bool operator<(Slope a, Slope b) { return a.lead(b) < 0; }
    friend bool operator<=(Slope a, Slope b) { return a.lead(b) <= 0; }
    [[nodiscard]] std::int64_t lead(Slope other) const {
        return std::int64_t{rise} * other.run - std::int64_t{other.rise} * run;
    }
};

/// Light between two slopes. It always has some width, so nothing slips between touching corners.
struct Beam {
    Slope low{0, 1};
    Slope high{1, 1};
};

struct Sector {
    Axial forward{};
    Axial sideways{};
};

/// Clockwise on the screen.
inline constexpr std::array<Sector, 8> squareSectors{{{{1, 0}, {0, 1}},
                                                      {{0, 1}, {1, 0}},
                                                      {{0, 1}, {-1, 0}},
                                                      {{-1, 0}, {0, 1}},
                                                      {{-1, 0}, {0, -1}},
                                                      {{0, -1}, {-1, 0}},
                                                      {{0, -1}, {1, 0}},
                                                      {{1, 0}, {0, -1}}}};
inline constexpr std::array<Sector, 12> hexSectors = [] {
    std::array<Sector, 12> sectors{};
    for (std::size_t index = 0; index < 6; ++index) {
        sectors[2 * index] = {axialDirections[index], axialDirections[(index + 1) % 6]};
        sectors[2 * index + 1] = {axialDirections[(index + 1) % 6], axialDirections[index]};
    }
    return sectors;
}();

inline constexpr std::uint8_t fullClarity = 255;

/// An array seen from the eye's cell, in one sector's steps.
template <class Value>
struct SectorView {
    Value* eye = nullptr;
    std::ptrdiff_t forward = 0;
    std::ptrdiff_t sideways = 0;

    SectorView(Value* origin, const Lattice& lattice, Sector sector)
        : eye(origin),
          forward(lattice.strideOf(sector.forward)),
          sideways(lattice.strideOf(sector.sideways)) {}

    [[nodiscard]] Value& at(int depth, int side) const {
        return eye[depth * forward + side * sideways];
    }
};

/// With this observer the caster compiles to the bare loop.
struct UnwatchedCast {
    void onBeam(int /*depth*/, Beam /*beam*/) {}
    void onCell(int /*depth*/, int /*side*/, bool /*isListed*/) {}
    /// A wall's corner starts the edge of a shadow. The slope's run and rise are the corner.
    void onCorner(Slope /*corner*/) {}
};

/// `parts` is 2 for squares and 3 for hexes.
template <int parts, class Observer>
class SectorCast {
public:
    /// `lastSides[depth]` is the last side in range at each depth that has any.
    SectorCast(SectorView<const Opacity> opacity, SectorView<std::uint8_t> seen,
               std::span<const int> lastSides, Observer& observer)
        : opacity_(opacity), seen_(seen), lastSides_(lastSides), observer_(observer) {}

    /// Each half of `scratch` has room for `lastSides.size() + 2` beams.
    void run(std::span<Beam> scratch) const {
        Beam* beams = scratch.data();
        Beam* spare = beams + scratch.size() / 2;
        Beam* end = beams;
        *end++ = {};
        for (int depth = crossOpenRows(); depth < std::ssize(lastSides_) && end != beams; ++depth) {
            Beam* survivors = spare;
            for (const Beam* beam = beams; beam != end; ++beam)
                survivors = crossRow(depth, *beam, survivors);
            std::swap(beams, spare);
            end = survivors;
        }
    }

private:
    static constexpr int overhang = parts - 1;

    /// Until its first wall a sector is one whole beam, and needs no slopes. Returns the next
    /// depth.
    [[nodiscard]] int crossOpenRows() const {
        int depth = 1;
        for (; depth < std::ssize(lastSides_); ++depth) {
            const int last = std::min(depth, lastSides_[depth]);
            // Marking ahead does no harm: all before the first wall in a row is seen.
            for (int side = 0; side <= last; ++side) {
                if (opacity_.at(depth, side) != Opacity::Clear) return depth;
                seen_.at(depth, side) = fullClarity;
            }
            observer_.onBeam(depth, {});
            for (int side = 0; side <= last; ++side)
                observer_.onCell(depth, side, true);
            listWall(depth, depth + 1); // The beam's edge touches its corner.
        }
        return depth;
    }

    /// Lists what the beam reaches at this depth, and appends what is left of it.
    Beam* crossRow(int depth, Beam beam, Beam* survivors) const {
        observer_.onBeam(depth, beam);
        const int nearEdge = parts * depth - 1;
        const int farEdge = parts * depth + 1;
        const auto quotient = [](std::int64_t top, int bottom) {
            return static_cast<int>(static_cast<std::uint32_t>(top) /
                                    static_cast<std::uint32_t>(bottom));
        };
        const int first = quotient(std::int64_t{beam.low.rise} * nearEdge + beam.low.run - 1,
                                   parts * beam.low.run);
        const int last =
            std::min(quotient(std::int64_t{beam.high.rise} * farEdge + overhang * beam.high.run,
                              parts * beam.high.run),
                     lastSides_[depth]);
        if (first > last) return survivors;

        // Neither is negative while the centre is within the beam.
        std::int64_t pastLow = Slope{first, depth}.lead(beam.low);
        std::int64_t beforeHigh = beam.high.lead({first, depth});
        const int lowRun = beam.low.run;
        for (int side = first; side <= last;
             ++side, pastLow += lowRun, beforeHigh -= beam.high.run) {
            if (opacity_.at(depth, side) == Opacity::Clear) {
                const bool isLit = (pastLow | beforeHigh) >= 0;
                seen_.at(depth, side) |= isLit ? fullClarity : 0;
                observer_.onCell(depth, side, isLit);
                continue;
            }
            listWall(depth, side);
            const Slope lowCorner{parts * side - overhang, farEdge};
            const Slope highCorner{parts * side + overhang, nearEdge};
            const std::int64_t room = lowCorner.lead(beam.low);
            *survivors = {beam.low, lowCorner};
            survivors += room > 0 ? 1 : 0;
            if (room > 0) observer_.onCorner(lowCorner);
            if (room == 0) listWallsAtLowCorner(depth, side);
            if (beam.high <= highCorner) {
                // On hexes, the last slope runs along an edge and stops at its near end.
                const bool touchesNext =
                    highCorner <= beam.high && (parts == 2 || side + 1 < depth);
                if (touchesNext) listWall(depth, side + 1);
                return survivors;
            }
            observer_.onCorner(highCorner);
            beam.low = highCorner;
        }
        *survivors = beam;
        return survivors + 1;
    }

    /// A beam that ends at a wall's corner touches the other walls that meet there.
    void listWallsAtLowCorner(int depth, int side) const {
        if (depth + 1 == std::ssize(lastSides_)) return;
        listWall(depth + 1, side - 1);
        if (parts == 2) listWall(depth + 1, side);
    }

    void listWall(int depth, int side) const {
        if (side > lastSides_[depth] || opacity_.at(depth, side) != Opacity::Wall) return;
        seen_.at(depth, side) = fullClarity;
        observer_.onCell(depth, side, true);
    }

    SectorView<const Opacity> opacity_;
    SectorView<std::uint8_t> seen_;
    std::span<const int> lastSides_;
    Observer& observer_;
};

} // namespace waysmith
