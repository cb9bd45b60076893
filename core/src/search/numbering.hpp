// Cells as the engine's nodes.
#pragma once

#include "search/cost.hpp"

namespace waysmith {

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
