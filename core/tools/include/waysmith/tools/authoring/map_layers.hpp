// The parts of a level that a designer shows, hides and locks.
#pragma once

#include <bitset>
#include <cstdint>

namespace waysmith {

enum class MapLayer : std::uint8_t {
    Objects,
    Markers,
    Links,
    Barriers,
    Penalties,
    Heights,
    Terrain,
    Art
};
inline constexpr std::size_t mapLayerCount = 8;

class LayerSet {
public:
    LayerSet() = default;
    LayerSet(std::initializer_list<MapLayer> layers) {
        for (const MapLayer layer : layers)
            set(layer, true);
    }
    static LayerSet all() { return ~LayerSet(); }

    [[nodiscard]] bool has(MapLayer layer) const {
        return bits_.test(static_cast<std::size_t>(layer));
    }
    [[nodiscard]] bool empty() const { return bits_.none(); }
    void set(MapLayer layer, bool isIn) { bits_.set(static_cast<std::size_t>(layer), isIn); }

    friend LayerSet operator~(LayerSet set) {
        set.bits_.flip();
        return set;
    }
    friend LayerSet operator&(LayerSet a, LayerSet b) {
        a.bits_ &= b.bits_;
        return a;
    }
    friend bool operator==(LayerSet, LayerSet) = default;

private:
    std::bitset<mapLayerCount> bits_;
};

} // namespace waysmith
