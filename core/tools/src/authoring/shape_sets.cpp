#include <waysmith/grid/hex.hpp>
#include <waysmith/tools/authoring/shapes.hpp>

#include <climits>
#include <cmath>
#include <iterator>

namespace waysmith {
namespace {

/// Walks the ends of both shapes' spans in reading order.
template <class Keeps>
Shape combined(const Shape& a, const Shape& b, const Keeps& keeps) {
    const auto endAt = [](const Shape& shape, std::size_t index) {
        if (index == 2 * shape.size()) return std::pair(INT_MAX, 0);
        const Span span = shape[index / 2];
        return std::pair(span.y, index % 2 == 0 ? span.left : span.right);
    };
    Shape result;
    bool wasIn = false;
    for (std::size_t inA = 0, inB = 0; inA + inB < 2 * (a.size() + b.size());) {
        const auto place = std::min(endAt(a, inA), endAt(b, inB));
        inA += endAt(a, inA) == place ? 1 : 0;
        inB += endAt(b, inB) == place ? 1 : 0;
        const bool isIn = keeps(inA % 2 == 1, inB % 2 == 1);
        if (isIn && !wasIn) result.push_back({place.first, place.second});
        if (wasIn && !isIn) result.back().right = place.second;
        wasIn = isIn;
    }
    return result;
}

std::vector<double> crossingsAt(std::span<const Point> loop, double y) {
    std::vector<double> crossings;
    Point last = loop.back();
    for (const Point next : loop) {
        if ((last.y < y) != (next.y < y))
            crossings.push_back(last.x + (next.x - last.x) * (y - last.y) / (next.y - last.y));
        last = next;
    }
    std::ranges::sort(crossings);
    return crossings;
}

} // namespace

Shape blockShape(CellRect block) {
    Shape shape;
    for (int y = block.top; y < block.bottom && !block.empty(); ++y)
        shape.push_back({y, block.left, block.right});
    return shape;
}

Shape unionOf(const Shape& a, const Shape& b) {
    return combined(a, b, std::logical_or());
}

Shape overlapOf(const Shape& a, const Shape& b) {
    return combined(a, b, std::logical_and());
}

Shape without(const Shape& a, const Shape& b) {
    return combined(a, b, std::greater());
}

Shape lassoShape(const Grid& grid, std::span<const Point> loop) {
    // The centres of a row of flat hexes lie on two lines.
    const int lines = isFlatTop(grid.layout) ? 2 : 1;
    const double pitch = lines == 2 ? 2 * hexPitch : 1;
    Shape shape;
    for (int y = 0; y < grid.height && !loop.empty(); ++y) {
        std::array<Shape, 2> parts;
        for (int line = 0; line < lines; ++line) {
            const Point first = grid.centre({line, y});
            const auto columnAt = [&](double x) {
                return line + lines * static_cast<int>(std::clamp<double>(
                                          std::ceil((x - first.x) / pitch), 0, grid.width));
            };
            const std::vector<double> crossings = crossingsAt(loop, first.y);
            std::vector<Span> spans;
            for (std::size_t index = 1; index < crossings.size(); index += 2) {
                const Span inside{y, columnAt(crossings[index - 1]),
                                  std::min(columnAt(crossings[index]), grid.width)};
                if (lines == 1) spans.push_back(inside);
                for (int x = inside.left; lines == 2 && x < inside.right; x += 2)
                    spans.push_back({y, x, x + 1});
            }
            parts.at(line) = tidied(grid, std::move(spans));
        }
        std::ranges::copy(unionOf(parts[0], parts[1]), std::back_inserter(shape));
    }
    return shape;
}

CellRect boundsOf(const Shape& shape) {
    CellRect bounds;
    for (const Span span : shape)
        bounds = bounds.joinedWith({span.left, span.y, span.right, span.y + 1});
    return bounds;
}

std::size_t cellCountOf(const Shape& shape) {
    std::size_t count = 0;
    for (const Span span : shape)
        count += span.right - span.left;
    return count;
}

} // namespace waysmith
