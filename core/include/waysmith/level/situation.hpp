// What holds for one question alone, on top of a map: other units, zones of control, danger.
#pragma once

#include <waysmith/grid/cell.hpp>

#include <functional>
#include <optional>
#include <vector>

namespace waysmith {

struct ExtraCost {
    Cell at{};
    int penalty = 0; ///< From 0 up. It is added to the cell's own.
};

/// The cells under the start are never blocked, and the start can always be left.
struct Situation {
    std::vector<Cell> blocked{}; ///< They count as walls.
    std::vector<Cell> stops{};   ///< They can be entered, but not left.
    std::vector<ExtraCost> extra{};
    /// If it is set, it gives a further penalty for a cell, from 0 up, or nothing to block it. It
    /// must answer alike throughout a search, on whichever thread that runs.
    std::function<std::optional<int>(Cell)> price{};
};

} // namespace waysmith
