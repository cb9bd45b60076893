#include <waysmith/grid/hex.hpp>
#include <waysmith/tools/authoring/shapes.hpp>

#include <cmath>
#include <tuple>

namespace waysmith {
namespace {

bool comesBefore(Span a, Span b) {
    return std::tie(a.y, a.left) < std::tie(b.y, b.left);
}

/// One span for each row of the block, top to bottom.
std::vector<Span> ellipseRows(CellRect block, double slack) {
    const double radiusX = block.width() / 2.0 - slack;
    const double radiusY = block.height() / 2.0 - slack;
    std::vector<Span> rows;
    for (int y = block.top; y < block.bottom; ++y) {
        const double height = (y + 0.5 - (block.top + block.bottom) / 2.0) / radiusY;
        const double reach = radiusX * std::sqrt(std::max(0.0, 1 - height * height));
        const int gap = static_cast<int>(std::ceil(block.width() / 2.0 - reach - 0.5));
        const int inset = std::clamp(gap, 0, (block.width() - 1) / 2);
        rows.push_back({y, block.left + inset, block.right - inset});
    }
    return rows;
}

std::vector<Span> brushSpans(const Grid& grid, Cell middle, int size) {
    if (!grid.isHex()) {
        const Cell corner = middle - Cell{(size - 1) / 2, (size - 1) / 2};
        constexpr double rounding = 0.1; // Makes a size of 3 a plus, not a square.
        return ellipseRows({corner.x, corner.y, corner.x + size, corner.y + size}, rounding);
    }
    std::vector<Span> spans;
    for (int y = middle.y - size; y <= middle.y + size; ++y) {
        for (int x = middle.x - size; x <= middle.x + size; ++x) {
            if (grid.distance(middle, {x, y}) >= size) continue;
            if (!spans.empty() && spans.back().y == y && spans.back().right == x) {
                ++spans.back().right;
            } else {
                spans.push_back({y, x, x + 1});
            }
        }
    }
    return spans;
}

/// Keeps the cells that have any of their eight surrounding cells outside the rows.
std::vector<Span> outlineOf(const std::vector<Span>& rows) {
    std::vector<Span> outline;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Span row = rows[index];
        if (index == 0 || index + 1 == rows.size()) {
            outline.push_back(row);
            continue;
        }
        const int left = std::max({row.left, rows[index - 1].left, rows[index + 1].left}) + 1;
        const int right = std::min({row.right, rows[index - 1].right, rows[index + 1].right}) - 1;
        outline.push_back({row.y, row.left, std::min(left, row.right)});
        outline.push_back({row.y, std::max(right, row.left), row.right});
    }
    return outline;
}

CellRect blockBetween(Cell a, Cell b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x) + 1, std::max(a.y, b.y) + 1};
}

Shape styled(const Grid& grid, const std::vector<Span>& rows, ShapeStyle style) {
    return tidied(grid, style == ShapeStyle::Outline ? outlineOf(rows) : rows);
}

} // namespace

Shape tidied(const Grid& grid, std::vector<Span> spans) {
    std::ranges::sort(spans, comesBefore);
    Shape shape;
    for (Span span : spans) {
        span = {span.y, std::max(span.left, 0), std::min(span.right, grid.width)};
        if (span.y < 0 || span.y >= grid.height || span.left >= span.right) continue;
        if (!shape.empty() && shape.back().y == span.y && shape.back().right >= span.left) {
            shape.back().right = std::max(shape.back().right, span.right);
        } else {
            shape.push_back(span);
        }
    }
    return shape;
}

Shape brushShape(const Grid& grid, Cell middle, int size) {
    return tidied(grid, brushSpans(grid, middle, size));
}

Shape strokeShape(const Grid& grid, Cell from, Cell to, int size) {
    // Only the `always` rule lets a unit squeeze between two cells that meet at a corner.
    Grid guide = grid;
    guide.diagonals = grid.diagonals == Diagonals::Always ? Diagonals::Never : Diagonals::Always;
    // A hex brush has one outline on even lines and another on odd ones.
    const std::array<std::vector<Span>, 2> stamps{brushSpans(grid, {0, 0}, size),
                                                  brushSpans(grid, {1, 1}, size)};
    const CellRect inReach = grid.bounds().grown(size);
    // Each stamp overlaps the last, so most spans only stretch the one already on their row.
    std::vector<Span> latest(static_cast<std::size_t>(grid.height));
    std::vector<Span> spans;
    for (const Cell cell : guide.line(from, to)) {
        if (!inReach.contains(cell)) continue;
        const int parity = (isFlatTop(grid.layout) ? cell.x : cell.y) & 1;
        const Cell shift = cell - Cell{parity, parity};
        for (const Span stamp : stamps[parity]) {
            const Span span{stamp.y + shift.y, stamp.left + shift.x, stamp.right + shift.x};
            if (span.y < 0 || span.y >= grid.height) continue;
            Span& row = latest[span.y];
            if (row.left < row.right && span.left <= row.right && span.right >= row.left) {
                row = {span.y, std::min(row.left, span.left), std::max(row.right, span.right)};
            } else {
                if (row.left < row.right) spans.push_back(row);
                row = span;
            }
        }
    }
    std::ranges::copy_if(latest, std::back_inserter(spans),
                         [](Span row) { return row.left < row.right; });
    return tidied(grid, std::move(spans));
}

Shape rectangleShape(const Grid& grid, Cell a, Cell b, ShapeStyle style) {
    const CellRect block = blockBetween(a, b);
    std::vector<Span> rows;
    for (int y = block.top; y < block.bottom; ++y)
        rows.push_back({y, block.left, block.right});
    return styled(grid, rows, style);
}

Shape ellipseShape(const Grid& grid, Cell a, Cell b, ShapeStyle style) {
    const CellRect block = blockBetween(a, b);
    std::vector<Span> rows = ellipseRows(block, 0);
    // A flat ellipse has no row through its very middle, and would stop short of its block.
    for (const std::size_t middle : {(rows.size() - 1) / 2, rows.size() / 2}) {
        rows[middle] = {rows[middle].y, block.left, block.right};
    }
    return styled(grid, rows, style);
}

bool covers(const Shape& shape, Cell cell) {
    const auto after = std::ranges::upper_bound(shape, Span{cell.y, cell.x, cell.x}, comesBefore);
    return after != shape.begin() && (after - 1)->y == cell.y && cell.x < (after - 1)->right;
}

} // namespace waysmith
