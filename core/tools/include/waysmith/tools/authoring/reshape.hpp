// Resizing, cropping and shifting a level.
#pragma once

#include <waysmith/level/level.hpp>

namespace waysmith {

/// `area` may reach past the layer; there the values are 0.
template <class T>
Layer<T> cutFrom(const Layer<T>& layer, CellRect area) {
    if (area == layer.bounds()) return layer;
    Layer cut(area.width(), area.height(), T{});
    const CellRect shared = area.clippedTo(layer.bounds());
    if (shared.empty()) return cut;
    std::vector<T> row(shared.width());
    for (int y = shared.top; y < shared.bottom; ++y) {
        layer.readRow({shared.left, y}, row);
        cut.writeRow({shared.left - area.left, y - area.top}, row);
    }
    return cut;
}

/// The part of each floor in `area`, which may reach past it: new cells get the first terrain, and
/// what is left outside is dropped. Hexes keep their neighbours, so their layout may change.
Result<Level> reshaped(const Level& level, CellRect area);

/// One floor of a rearranged level, and the old floor that it is. With none, it is empty.
struct FloorSource {
    Floor floor{};
    std::optional<int> old{};
};

/// The level's own, or the one that a flat level stands for.
std::vector<FloorSource> floorSourcesOf(const Level& level);
/// The level with these floors, each old one at most once. What stood on any other is dropped.
Result<Level> withFloors(const Level& level, std::span<const FloorSource> floors);

/// The grid whose cells lie as those of `area` do.
Grid gridOver(const Grid& grid, CellRect area);

} // namespace waysmith
