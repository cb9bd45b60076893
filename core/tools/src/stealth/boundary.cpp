#include "stealth/boundary.hpp"

#include <waysmith/grid/compass.hpp>

#include <utility>

namespace waysmith {
namespace {

/// Marching squares over a lattice of samples, with a ring round it that is outside.
class BoundaryTracer {
public:
    BoundaryTracer(const std::function<bool(Point)>& holds, Extent extent, double step)
        : holds_(holds),
          step_(step),
          // Fixed to the map, so that outlines stay still, and off the lines between cells.
          origin_(Point{std::floor(extent.low.x / step) - 1.49,
                        std::floor(extent.low.y / step) - 1.47} *
                  step),
          columns_(static_cast<int>((extent.high.x - origin_.x) / step) + 3),
          rows_(static_cast<int>((extent.high.y - origin_.y) / step) + 3),
          samples_(static_cast<std::size_t>(columns_) * rows_) {
        for (int y = 1; y + 1 < rows_; ++y) {
            for (int x = 1; x + 1 < columns_; ++x)
                at({x, y}).isInside = holds(placeOf({x, y}));
        }
    }

    std::vector<std::vector<Point>> loops() && {
        std::vector<std::vector<Point>> all;
        for (int y = 1; y + 1 < rows_; ++y) {
            for (int x = 1; x + 1 < columns_; ++x) {
                const Sample own = at({x, y});
                if (own.isInside && !own.isPassed && !at({x + 1, y}).isInside)
                    all.push_back(loopFrom({x, y}));
            }
        }
        return all;
    }

private:
    struct Sample {
        bool isInside = false;
        bool isPassed = false; ///< Whether a loop has gone between it and the next in its row.
    };

    Sample& at(Cell cell) { return samples_[static_cast<std::size_t>(cell.y) * columns_ + cell.x]; }
    [[nodiscard]] Point placeOf(Cell cell) const {
        return {origin_.x + cell.x * step_, origin_.y + cell.y * step_};
    }

    [[nodiscard]] Point crossingBetween(Point inside, Point outside) const {
        for (int round = 0; round < 4; ++round) {
            const Point middle = (inside + outside) * 0.5;
            (holds_(middle) ? inside : outside) = middle;
        }
        return (inside + outside) * 0.5;
    }

    std::vector<Point> loopFrom(Cell cell) {
        std::vector<Point> loop;
        for (std::size_t out = 0; out != 0 || !std::exchange(at(cell).isPassed, true);) {
            loop.push_back(crossingBetween(placeOf(cell), placeOf(cell + squareSteps[out])));
            const Cell ahead = cell + squareSteps[(out + 1) % 4];
            if (!at(ahead).isInside) {
                out = (out + 1) % 4;
            } else if (at(ahead + squareSteps[out]).isInside) {
                cell = ahead + squareSteps[out];
                out = (out + 3) % 4;
            } else {
                cell = ahead;
            }
        }
        return loop;
    }

    const std::function<bool(Point)>& holds_;
    double step_;
    Point origin_;
    int columns_;
    int rows_;
    std::vector<Sample> samples_;
};

} // namespace

std::vector<std::vector<Point>> boundaryOf(const std::function<bool(Point)>& holds, Extent extent,
                                           double step) {
    if (extent.low.x > extent.high.x || extent.low.y > extent.high.y) return {};
    return BoundaryTracer(holds, extent, step).loops();
}

} // namespace waysmith
