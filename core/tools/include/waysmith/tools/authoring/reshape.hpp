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

/// The part of the level in `area`, which may reach past it: new cells get the first terrain, and
/// what is left outside is dropped. Hexes keep their neighbours, so their layout may change.
Result<Level> reshaped(const Level& level, CellRect area);

/// The grid whose cells lie as those of `area` do.
Grid gridOver(const Grid& grid, CellRect area);

} // namespace waysmith
