#include <waysmith/costs/clearance.hpp>
#include <waysmith/grid/compass.hpp>
#include <waysmith/level/footprints.hpp>

#include <cmath>

namespace waysmith {
namespace {

int rowOfBarrier(const Barrier& barrier) {
    return barrier.from.y;
}

} // namespace

double distanceToCell(const Grid& grid, Point point, Cell cell) {
    if (grid.cellAt(point) == cell) return 0;
    const std::vector<Point> corners = grid.corners(cell);
    double nearest = HUGE_VAL;
    for (std::size_t index = 0; index < corners.size(); ++index)
        nearest = std::min(nearest, distanceToSegment(point, corners[index],
                                                      corners[(index + 1) % corners.size()]));
    return nearest;
}

std::array<Point, 2> edgeBetween(const Grid& grid, Cell a, Cell b) {
    const Point from = grid.centre(a);
    const Point to = grid.centre(b);
    const double half = grid.isHex() ? hexRadius / 2 : 0.5;
    const Point middle{(from.x + to.x) / 2, (from.y + to.y) / 2};
    const Point aside{(from.y - to.y) * half, (to.x - from.x) * half};
    return {{{middle.x - aside.x, middle.y - aside.y}, {middle.x + aside.x, middle.y + aside.y}}};
}

double distanceToEdge(const Grid& grid, Point point, Cell a, Cell b) {
    const auto [one, other] = edgeBetween(grid, a, b);
    return distanceToSegment(point, one, other);
}

double roundedRadius(const Grid& grid, double radius) {
    const Compass compass(grid.layout);
    const int margin = static_cast<int>(radius / hexPitch) + 2;
    double rounded = HUGE_VAL;
    for (int y = -margin; y <= margin; ++y) {
        for (int x = -margin; x <= margin; ++x) {
            for (Direction edge = 0; edge < compass.edges(); ++edge) {
                const double clearance =
                    distanceToEdge(grid, grid.centre({}), {x, y}, compass.beyond({x, y}, edge));
                if (clearance >= clearanceFor(radius)) rounded = std::min(rounded, clearance);
            }
        }
    }
    return rounded;
}

int penaltyNearWall(const WallCost& cost, double clearance) {
    const double share = std::clamp((cost.reach + 0.5 - clearance) / cost.reach, 0.0, 1.0);
    // The margin keeps a half from rounding by how its distance was worked out.
    return static_cast<int>(cost.penalty * share + 0.51);
}

ThinWalls::ThinWalls(const Level& level) : joins(level) {
    std::ranges::copy_if(level.barriers, std::back_inserter(all), [](const Barrier& barrier) {
        return barrier.kind == Barrier::Kind::Wall;
    });
    for (const Join& join : level.joins)
        std::ranges::copy(thinWallsOf(join, level.grid), std::back_inserter(all));
    std::ranges::stable_sort(all, {}, rowOfBarrier);
}

std::optional<Cell> ThinWalls::beyond(const Compass& compass, Cell cell, Direction edge) const {
    const Cell next = compass.beyond(cell, edge);
    for (auto wall = std::ranges::lower_bound(all, std::min(cell.y, next.y), {}, rowOfBarrier);
         wall != all.end() && wall->from.y <= std::max(cell.y, next.y); ++wall) {
        if (Join{wall->from, wall->to}.isBetween(cell, next)) return joins.beyond(cell, edge);
    }
    return next;
}

Clearance::Clearance(const Level& level, const Profile& profile, double reach)
    : level_(level), gauge_(level, profile, reach), walls_(level) {
    markCovered(level, profile, level.grid.bounds(), covered_);
}

ClearanceGauge::ClearanceGauge(const Level& level, const Profile& profile, double reach)
    : reach_(static_cast<float>(reach)), margin_(static_cast<int>((reach + 0.6) / hexPitch) + 1) {
    for (std::size_t terrain = 0; terrain < isBlocked_.size(); ++terrain)
        isBlocked_[terrain] = level.passage(static_cast<TerrainId>(terrain), profile).blocked;
    const Grid& grid = level.grid;
    const Compass compass(grid.layout);
    for (const int parity : {0, 1}) {
        const Cell obstacle{parity, parity};
        std::vector<Stamp>& stamps = stamps_[parity];
        stamps.resize(1 + compass.edges());
        for (int y = -margin_; y <= margin_; ++y) {
            for (int x = -margin_; x <= margin_; ++x) {
                const Point centre = grid.centre(obstacle + Cell{x, y});
                float nearest = x == 0 && y == 0 ? 0 : reach_;
                for (Direction edge = 0; edge < compass.edges(); ++edge) {
                    stamps[1 + edge].push_back(static_cast<float>(
                        distanceToEdge(grid, centre, obstacle, compass.beyond(obstacle, edge))));
                    nearest = std::min(nearest, stamps[1 + edge].back());
                }
                stamps[0].push_back(nearest);
            }
        }
    }
}

std::vector<float> ClearanceGauge::in(CellRect area, const Level& level, const Layer<bool>& covered,
                                      const ThinWalls& walls) const {
    const Layout layout = level.grid.layout;
    const CellRect around = area.grown(margin_ + 1);
    const std::vector<std::uint8_t> blocked = blockedIn(around, level, covered);
    std::vector<float> distances(static_cast<std::size_t>(area.width()) * area.height(), reach_);
    for (int y = around.top + 1; y < around.bottom - 1; ++y) {
        const std::uint8_t* here = &blocked[(y - around.top) * around.width() + 1];
        for (int x = around.left + 1; x < around.right - 1; ++x, ++here) {
            if (*here == 0) continue;
            const auto isFull = [](const std::uint8_t* middle) {
                return (middle[-1] & middle[0] & middle[1]) != 0;
            };
            if (!isFull(here - around.width()) || !isFull(here) || !isFull(here + around.width())) {
                press(stamps_[parityOf(layout, {x, y})][0], {x, y}, area, distances);
            } else if (area.contains({x, y})) {
                distances[(y - area.top) * area.width() + x - area.left] = 0;
            }
        }
    }
    const Compass compass(layout);
    for (auto wall = std::ranges::lower_bound(walls.all, around.top, {}, rowOfBarrier);
         wall != walls.all.end() && wall->from.y < around.bottom; ++wall) {
        if (!around.contains(wall->from)) continue;
        const Direction edge = compass.between(wall->from, wall->to).value_or(0);
        press(stamps_[parityOf(layout, wall->from)][1 + edge], wall->from, area, distances);
    }
    std::vector<bool> isMeasured(walls.joins.all().empty() ? 0 : distances.size());
    for (const JoinStep& join : walls.joins.inRowsOf(around)) {
        forEachCell(CellRect::of(join.from).grown(margin_).clippedTo(area), [&](Cell cell) {
            const int index = (cell.y - area.top) * area.width() + cell.x - area.left;
            if (isMeasured[index] || distances[index] == 0 || distances[index] == reach_) return;
            isMeasured[index] = true;
            distances[index] = acrossJoins(cell, level, covered, walls);
        });
    }
    return distances;
}

float ClearanceGauge::acrossJoins(Cell middle, const Level& level, const Layer<bool>& covered,
                                  const ThinWalls& walls) const {
    const Grid& grid = level.grid;
    const Compass compass(grid.layout);
    const CellRect window = CellRect::of(middle).grown(margin_ + 1);
    std::vector<bool> isReached(static_cast<std::size_t>(window.width()) * window.height());
    // Each cell, and where it lies as seen from the middle's floor.
    std::vector<std::pair<Cell, Cell>> reached{{middle, middle}};
    double nearest = reach_;
    for (std::size_t done = 0; done < reached.size(); ++done) {
        const auto [cell, place] = reached[done];
        for (Direction edge = 0; edge < compass.edges(); ++edge) {
            const Cell beside = compass.beyond(place, edge);
            const double distance = distanceToEdge(grid, grid.centre(middle), place, beside);
            if (distance >= nearest) continue;
            const auto next = walls.beyond(compass, cell, edge);
            const int index = (beside.y - window.top) * window.width() + beside.x - window.left;
            if (!next || !grid.contains(*next) || covered.at(*next) ||
                isBlocked_[static_cast<std::size_t>(level.cells.at(*next))]) {
                nearest = distance;
            } else if (!isReached[index]) {
                isReached[index] = true;
                reached.emplace_back(*next, beside);
            }
        }
    }
    return static_cast<float>(nearest);
}

std::vector<std::uint8_t> ClearanceGauge::blockedIn(CellRect area, const Level& level,
                                                    const Layer<bool>& covered) const {
    std::vector<std::uint8_t> blocked(static_cast<std::size_t>(area.width()) * area.height(), 1);
    const CellRect onMap = area.clippedTo(level.grid.bounds());
    std::vector<TerrainId> row(onMap.width());
    for (int y = onMap.top; y < onMap.bottom; ++y) {
        level.cells.readRow({onMap.left, y}, row);
        std::uint8_t* here = &blocked[(y - area.top) * area.width() + onMap.left - area.left];
        for (int x = 0; x < onMap.width(); ++x) {
            here[x] = static_cast<std::uint8_t>(isBlocked_[static_cast<std::size_t>(row[x])] ||
                                                covered.at({onMap.left + x, y}));
        }
    }
    return blocked;
}

void ClearanceGauge::press(const Stamp& stamp, Cell at, CellRect area,
                           std::vector<float>& distances) const {
    const CellRect whole = CellRect::of(at).grown(margin_);
    const CellRect part = whole.clippedTo(area);
    if (part.empty()) return;
    for (int y = part.top; y < part.bottom; ++y) {
        const float* from = &stamp[(y - whole.top) * whole.width() + part.left - whole.left];
        float* to = &distances[(y - area.top) * area.width() + part.left - area.left];
        for (int x = 0; x < part.width(); ++x)
            to[x] = to[x] < from[x] ? to[x] : from[x];
    }
}

} // namespace waysmith
