// A set of up to 32 layers, by which things choose what they see or meet.
#pragma once

#include <cstdint>

namespace waysmith {

/// Bit n stands for layer n, from 0 to 31. No mask holds any other.
enum class LayerMask : std::uint32_t { All = 0xffff'ffff };

constexpr LayerMask onlyLayer(int layer) {
    return LayerMask{layer >= 0 && layer < 32 ? 1U << layer : 0};
}
constexpr bool shareLayer(LayerMask a, LayerMask b) {
    return (static_cast<std::uint32_t>(a) & static_cast<std::uint32_t>(b)) != 0;
}
constexpr bool holdsLayer(LayerMask mask, int layer) {
    return shareLayer(mask, onlyLayer(layer));
}

} // namespace waysmith
