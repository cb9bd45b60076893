// What lies behind a CostMap: flat arrays in row order, owned by a build or by a baked file.
#pragma once

#include <waysmith/grid/grid.hpp>

#include <bitset>
#include <cstdint>
#include <span>
#include <vector>

namespace waysmith {

/// `y * width + x`.
using CellIndex = std::uint32_t;

/// 10 + penalty for a cell that can be entered, so plain ground is 10.
using Factor = std::int16_t;
inline constexpr Factor plainFactor = 10;
inline constexpr Factor maxFactor = 10'010;
inline constexpr Factor blockedFactor = 0;
inline constexpr Factor outsideFactor = -1;

/// One bit for each direction in which a cell can be left, in the order of grid/steps.hpp.
using MoveMask = std::uint8_t;

enum class RegionId : std::uint32_t {};

/// One direction of a link whose ends are both passable.
struct Jump {
    CellIndex from = 0;
    CellIndex to = 0;
    double cost = 0;

    friend auto operator<=>(const Jump&, const Jump&) = default;
};

class JumpTable {
public:
    JumpTable() = default;
    explicit JumpTable(std::vector<Jump> jumps);

    /// Sorted by start, end and cost.
    [[nodiscard]] std::span<const Jump> all() const { return jumps_; }
    [[nodiscard]] std::span<const Jump> from(CellIndex cell) const {
        return mayStartAt_[cell % filterBits] ? search(cell) : std::span<const Jump>();
    }

private:
    static constexpr std::size_t filterBits = 8192;

    [[nodiscard]] std::span<const Jump> search(CellIndex cell) const;

    std::vector<Jump> jumps_;
    std::bitset<filterBits> mayStartAt_;
};

struct CostView {
    Grid grid{};
    std::span<const Factor> factors{};
    std::span<const MoveMask> moves{};

    [[nodiscard]] CellIndex indexOf(Cell cell) const {
        return static_cast<CellIndex>(cell.y * grid.width + cell.x);
    }
    [[nodiscard]] Cell cellOf(CellIndex index) const {
        return {static_cast<int>(index) % grid.width, static_cast<int>(index) / grid.width};
    }
    [[nodiscard]] Factor factorAt(Cell cell) const {
        return grid.contains(cell) ? factors[indexOf(cell)] : outsideFactor;
    }
};

class CostField {
public:
    virtual ~CostField() = default;

    [[nodiscard]] virtual CostView view() const = 0;
    [[nodiscard]] virtual const Grid& grid() const = 0;
    [[nodiscard]] virtual const JumpTable& jumps() const = 0;
    /// The lowest factor of any passable cell. It scales the heuristic.
    [[nodiscard]] virtual Factor cheapestFactor() const = 0;
    /// Only for passable cells.
    [[nodiscard]] virtual RegionId regionAt(Cell cell) const = 0;
};

} // namespace waysmith
