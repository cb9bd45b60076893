// A set of up to 32 layers, by which things choose what they see or meet.
#pragma once

#include <cstdint>

namespace waysmith {

/// Bit n stands for layer n, from 0 to 31.
enum class LayerMask : std::uint32_t { All = 0xffff'ffff };

constexpr bool holdsLayer(LayerMask mask, int layer) {
    return (static_cast<std::uint32_t>(mask) >> layer & 1U) != 0;
}
constexpr LayerMask onlyLayer(int layer) {
    return LayerMask{1U << layer};
}
constexpr bool shareLayer(LayerMask a, LayerMask b) {
    return (static_cast<std::uint32_t>(a) & static_cast<std::uint32_t>(b)) != 0;
}

} // namespace waysmith
