// Cells as the engine's nodes, and its costs: whole numbers, which every compiler adds alike.
#pragma once

#include <waysmith/grid/cell.hpp>

#include <cstdint>

namespace waysmith {

using Cost = std::int64_t;
using NodeId = std::uint32_t;

/// The lengths of steps, to be multiplied by a factor. Their ratio is √2 to 1 part in 10¹², and the
/// dearest path through the largest map, with the most links, still costs less than 2⁶¹.
inline constexpr Cost straightLength = 470'832;
inline constexpr Cost diagonalLength = 665'857;
inline constexpr Cost costOfOneCell = straightLength * 10; ///< Plain ground has a factor of 10.
inline constexpr Cost infiniteCost = Cost{1} << 61U;

inline double inCells(Cost cost) {
    return static_cast<double>(cost) / costOfOneCell;
}

class Numbering {
public:
    explicit Numbering(int width = 1)
        : width_(width), reciprocal_((std::uint64_t{1} << bits) / width + 1) {}

    [[nodiscard]] NodeId nodeOf(Cell cell) const {
        return static_cast<NodeId>(cell.y * width_ + cell.x);
    }
    [[nodiscard]] Cell cellOf(NodeId node) const {
        const auto y = static_cast<int>(node * reciprocal_ >> bits);
        return {static_cast<int>(node) - y * width_, y};
    }

private:
    /// Enough for a multiplication to stand in for the division exactly, on the largest map.
    static constexpr unsigned bits = 42;

    int width_;
    std::uint64_t reciprocal_;
};

} // namespace waysmith
