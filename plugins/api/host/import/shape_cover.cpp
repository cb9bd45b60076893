#include "host/import/shape_cover.hpp"

#include <waysmith/geometry/vectors.hpp>

namespace waysmith {
namespace {

/// In cells. Editors round what they save, so a shape this near counts as touching.
constexpr double touching = 1e-5;

class CoverFinder {
public:
    CoverFinder(const Grid& grid, CellRect area, std::int64_t& budget)
        : grid_(grid),
          compass_(grid.layout),
          area_(area),
          low_(grid.centre({area.left, area.top}) - Point{1, 1}),
          high_(grid.centre({area.right, area.bottom}) + Point{1, 1}),
          budget_(budget) {}

    /// Any place on a step is so near a sample that the sample lies in one of its two cells.
    void follow(Point a, Point b) {
        const auto [first, last] = shareInArea(a, b);
        if (first > last) return;
        const int samples = 1 + static_cast<int>(2 * distanceBetween(a, b) * (last - first));
        budget_ -= std::int64_t{20} * samples;
        std::optional<Cell> previous;
        for (int sample = 0; sample <= samples && budget_ >= 0; ++sample) {
            const Cell cell =
                grid_.cellAt(a + (b - a) * (first + (last - first) * sample / samples));
            if (previous != cell && area_.contains(cell)) touch(cell, a, b);
            previous = cell;
        }
    }

    /// By the even-odd rule. Flat-topped hexes have two lines of centres in each row.
    void fill(const std::vector<Point>& outline) {
        const int lines = isFlatTop(grid_.layout) ? 2 : 1;
        for (int line = 0; line < lines; ++line) {
            const auto crossings = crossingsOf(outline, line);
            for (std::size_t index = 1; index < crossings.size(); index += 2)
                fillRow(crossings[index].first, crossings[index - 1].second,
                        crossings[index].second, lines == 2 ? std::optional(line) : std::nullopt);
        }
    }

    Cover finish() && {
        const auto start = [](Span span) { return std::pair(span.y, span.left); };
        std::ranges::sort(spans_, {}, start);
        Cover cover;
        for (const Span span : spans_) {
            if (cover.cells.empty() || cover.cells.back().y != span.y ||
                cover.cells.back().right < span.left)
                cover.cells.push_back(span);
            cover.cells.back().right = std::max(cover.cells.back().right, span.right);
        }
        const auto isCovered = [&](Cell cell) {
            const auto after =
                std::ranges::upper_bound(cover.cells, std::pair(cell.y, cell.x), {}, start);
            return after != cover.cells.begin() && std::prev(after)->y == cell.y &&
                   std::prev(after)->right > cell.x;
        };
        std::erase_if(steps_, [&](const auto& step) {
            return isCovered(step.first) || isCovered(compass_.beyond(step.first, step.second));
        });
        std::ranges::sort(steps_, {}, [](const auto& step) {
            return std::tuple(step.first.y, step.first.x, step.second);
        });
        steps_.erase(std::unique(steps_.begin(), steps_.end()), steps_.end());
        cover.steps = std::move(steps_);
        return cover;
    }

private:
    /// From 0 at `a` to 1 at `b`.
    [[nodiscard]] std::pair<double, double> shareInArea(Point a, Point b) const {
        std::pair share(0.0, 1.0);
        for (const auto axis : {&Point::x, &Point::y}) {
            const double along = b.*axis - a.*axis;
            if (along == 0) {
                if (a.*axis < low_.*axis || a.*axis > high_.*axis) return {1, 0};
                continue;
            }
            const double atLow = (low_.*axis - a.*axis) / along;
            const double atHigh = (high_.*axis - a.*axis) / along;
            share = {std::max(share.first, std::min(atLow, atHigh)),
                     std::min(share.second, std::max(atLow, atHigh))};
        }
        return share;
    }

    void touch(Cell cell, Point a, Point b) {
        const Point centre = grid_.centre(cell);
        if (distanceToSegment(centre, a, b) <= touching)
            spans_.push_back({cell.y, cell.x, cell.x + 1});
        for (Direction direction = 0; direction < compass_.edges(); ++direction) {
            const Cell next = compass_.beyond(cell, direction);
            if (!area_.contains(next) ||
                distanceBetweenSegments(centre, grid_.centre(next), a, b) > touching)
                continue;
            steps_.push_back(direction < compass_.edges() / 2
                                 ? std::pair(cell, direction)
                                 : std::pair(next, compass_.opposite(direction)));
        }
    }

    /// Each a row and an x, in order, on the line through the centres of that column.
    std::vector<std::pair<int, double>> crossingsOf(const std::vector<Point>& outline, int column) {
        const double top = grid_.centre({column, 0}).y;
        const double pitch = grid_.centre({column, 1}).y - top;
        const auto rowFrom = [&](double y) {
            return static_cast<int>(
                std::clamp<double>(std::ceil((y - top) / pitch), area_.top, area_.bottom));
        };
        std::vector<std::pair<int, double>> crossings;
        Point a = outline.back();
        for (const Point b : outline) {
            const int end = rowFrom(std::max(a.y, b.y));
            for (int row = rowFrom(std::min(a.y, b.y)); row < end && (budget_ -= 10) >= 0; ++row)
                crossings.emplace_back(
                    row, a.x + (b.x - a.x) *
                                   std::clamp((top + row * pitch - a.y) / (b.y - a.y), 0.0, 1.0));
            a = b;
        }
        if (budget_ < 0) return {};
        std::ranges::sort(crossings);
        return crossings;
    }

    void fillRow(int row, double from, double to, std::optional<int> parity) {
        const double first = grid_.centre({0, row}).x;
        const double pitch = grid_.centre({1, row}).x - first;
        const auto columnFrom = [&](double x) {
            return static_cast<int>(
                std::clamp<double>(std::ceil((x - first) / pitch), area_.left, area_.right));
        };
        const int left = columnFrom(from);
        const int right = columnFrom(to);
        if (!parity && left < right) spans_.push_back({row, left, right});
        for (int x = left; parity && x < right && (budget_ -= 5) >= 0; ++x) {
            if ((x & 1) == *parity) spans_.push_back({row, x, x + 1});
        }
    }

    const Grid& grid_;
    Compass compass_;
    CellRect area_;
    Point low_;
    Point high_;
    std::int64_t& budget_;
    std::vector<Span> spans_;
    std::vector<std::pair<Cell, Direction>> steps_;
};

} // namespace

Cover coverOf(const SourceShape& shape, const Grid& grid, CellRect area, std::int64_t& budget) {
    const std::vector<Point>& points = shape.points;
    const auto isTame = [](Point point) {
        return std::abs(point.x) < 1e11 && std::abs(point.y) < 1e11;
    };
    budget -= std::ssize(points);
    if (shape.form == SourceForm::Point || points.size() < 2 ||
        !std::ranges::all_of(points, isTame))
        return {};
    CoverFinder finder(grid, area, budget);
    for (std::size_t index = 1; index < points.size(); ++index)
        finder.follow(points[index - 1], points[index]);
    if (shape.form == SourceForm::Area) {
        finder.follow(points.back(), points.front());
        finder.fill(points);
    }
    return budget >= 0 ? std::move(finder).finish() : Cover();
}

} // namespace waysmith
