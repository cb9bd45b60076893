// What the baked structures are made of: flat lists that a build owns or a file lends.
#pragma once

#include "search/cost.hpp"

namespace waysmith {

template <class T>
using OwnList = std::vector<T>;
template <class T>
using SharedList = std::span<const T>;

/// A length in the high bits and a node in the low, so that one comparison of whole numbers picks
/// the shorter.
struct Leg {
    static constexpr unsigned nodeBits = 22;
    static constexpr NodeId nowhere = (NodeId{1} << nodeBits) - 1;
    /// Twice this still fits.
    static constexpr Cost longest = (Cost{1} << 41U) - 1;

    static Leg of(Cost length, NodeId node) {
        return {static_cast<std::uint64_t>(length) << nodeBits | node};
    }
    [[nodiscard]] Cost length() const { return static_cast<Cost>(bits >> nodeBits); }
    [[nodiscard]] NodeId node() const { return static_cast<NodeId>(bits) & nowhere; }

    std::uint64_t bits = ~std::uint64_t{0};
};

} // namespace waysmith
