#include "sight/view_caster.hpp"

#include "sight/horizon.hpp"
#include "sight/line_trace.hpp"

namespace waysmith {
namespace {

/// Decides whether light reaches the outline of an opaque cell, among heights and obstacles.
class WallLight {
public:
    WallLight(const SightData& sight, const ViewQuery& query)
        : sight_(sight),
          query_(query),
          eye_(sight.grid().centre(query.from)),
          eyeLevel_(sight.groundAt(query.from) + query.eyeHeight) {}

    /// A wall with no top is seen over all that has one.
    bool reaches(Cell wall) {
        const bool hasTop = sight_.topOf(wall) != noTop;
        const double level = hasTop ? eyeLevel_ : skyLevel;
        const auto isInSight = [&](Point corner) {
            const Point justBefore =
                corner + (eye_ - corner) * (1e-5 / distanceBetween(eye_, corner));
            const double top = hasTop ? sight_.topOf(wall) : skyLevel;
            return !traceLine(sight_, {eye_, justBefore, level, top, query_.obstacles, wall})
                        .blocker;
        };
        if (std::ranges::any_of(sight_.grid().corners(wall), isInSight)) return true;

        auto& struck = hasTop ? struckAtEyeLevel_ : struckAtSkyLevel_;
        if (!struck) {
            struck = Horizon(sight_, eye_, level, {query_.cone.range + 1}, query_.obstacles)
                         .struckCells();
            std::ranges::sort(*struck, isBefore);
        }
        return std::ranges::binary_search(*struck, wall, isBefore);
    }

private:
    static bool isBefore(Cell a, Cell b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }

    const SightData& sight_;
    const ViewQuery& query_;
    Point eye_;
    double eyeLevel_;
    std::optional<std::vector<Cell>> struckAtEyeLevel_;
    std::optional<std::vector<Cell>> struckAtSkyLevel_;
};

std::pair<int, int> readingOrderOf(const std::pair<Cell, std::uint8_t>& seen) {
    return {seen.first.y, seen.first.x};
}

struct UnwatchedView : UnwatchedCast {
    void onSector(Sector /*sector*/) {}
};

} // namespace

Point offsetIn(const Grid& grid, Sector sector, double depth, double side) {
    const double q = sector.forward.q * depth + sector.sideways.q * side;
    const double r = sector.forward.r * depth + sector.sideways.r * side;
    if (!grid.isHex()) return {q, r};
    return isFlatTop(grid.layout) ? Point{q * hexPitch, r + q / 2} : Point{q + r / 2, r * hexPitch};
}

bool ViewCaster::begin(const SightData& sight, const ViewQuery& query) {
    const Grid& grid = sight.grid();
    const bool hasView = grid.contains(query.from) && query.cone.range >= 0 &&
                         *sight.opacityAt(query.from) != Opacity::Outside;
    const double range = hasView ? std::min<double>(query.cone.range, grid.width + grid.height) : 0;
    window_ =
        hasView
            ? cellsAround(query.from, range).clippedTo(grid.floorBounds(grid.floorOf(query.from)))
            : CellRect{};
    acrossFloors_.clear();
    lattice_ = Lattice(grid.layout, window_);
    seen_.assign(lattice_.size() + sizeof(std::uint64_t), 0);
    if (!hasView) return false;
    if (measured_ != std::pair(grid.isHex(), range)) measureRange(grid.isHex(), range);
    seen_[lattice_.indexOf(query.from)] = fullClarity;
    return true;
}

void ViewCaster::measureRange(bool isHex, double range) {
    measured_ = {isHex, range};
    range += limitSlack;
    const auto steps = static_cast<int>(range);
    lastSides_.resize(steps + 1);
    for (int depth = 0; depth <= steps; ++depth) {
        lastSides_[depth] = isHex
                                ? steps - depth
                                : static_cast<int>(std::sqrt(range * range - 1.0 * depth * depth));
    }
    beams_.resize(2 * (lastSides_.size() + 2));
}

bool ViewCaster::mayReachCone(const Grid& grid, Sector sector, Cone cone) {
    // Half a sector, and the walls that a sector lights just past its own edge.
    constexpr double margin = 46;
    const double middle = angleOf(offsetIn(grid, sector, 1, 0.5));
    return std::abs(turnBetween(cone.facing, middle)) <= cone.angle / 2 + margin;
}

void ViewCaster::listInRange(const SightData& sight, const ViewQuery& query, Listing listing) {
    const Grid& grid = sight.grid();
    for (int y = window_.top; y < window_.bottom; ++y) {
        for (int x = window_.left; x < window_.right; ++x) {
            const Matter& matter = sight.matterAt({x, y});
            if (listing == Listing::WallsWithTops && !(matter.isOpaque && matter.isRelief()))
                continue;
            const double reach = reachOf(grid, grid.centre({x, y}) - grid.centre(query.from));
            if (reach <= query.cone.range + limitSlack &&
                *sight.opacityAt({x, y}) != Opacity::Outside)
                seen_[lattice_.indexOf({x, y})] = fullClarity;
        }
    }
}

void ViewCaster::finish(const SightData& sight, const ViewQuery& query) {
    const Grid& grid = sight.grid();
    const Point eye = grid.centre(query.from);
    const bool hasRelief = sight.mayHaveRelief(window_.grown(1));
    // The shadows took them for open cells, and so looked only at their centres.
    if (hasRelief) listInRange(sight, query, Listing::WallsWithTops);
    if (query.cone.angle < 360) {
        const Wedge wedge(query.cone);
        forEachSeen([&](Cell cell, std::uint8_t& clarity) {
            if (!wedge.holds(grid.centre(cell) - eye)) clarity = 0;
        });
    }
    bool hasObstacles = false;
    sight.forEachObstacle(Extent::around(eye, measured_.second + 1), query.obstacles,
                          [&](const SightObstacle& /*obstacle*/) { hasObstacles = true; });
    if (hasObstacles || hasRelief) traceLines(sight, query, hasObstacles);
}

void ViewCaster::traceLines(const SightData& sight, const ViewQuery& query, bool hasObstacles) {
    const Grid& grid = sight.grid();
    WallLight light(sight, query);
    Gaze gaze{.from = grid.centre(query.from),
              .fromLevel = sight.groundAt(query.from) + query.eyeHeight,
              .obstacles = query.obstacles};
    forEachSeen([&](Cell cell, std::uint8_t& clarity) {
        if (cell == query.from) return;
        const bool isWall = sight.matterAt(cell).isOpaque && holdsLayer(query.obstacles, 0);
        gaze.to = grid.centre(cell);
        gaze.toLevel = sight.groundAt(cell) + query.targetHeight;
        gaze.target = cell;
        gaze.aim = isWall ? Gaze::Aim::CoverOnly : Gaze::Aim::Cell;
        const Sightline line = traceLine(sight, gaze);
        const bool isSettled = !isWall || (!hasObstacles && sight.topOf(cell) == noTop);
        const bool isSeen = line.isClear() && (isSettled || light.reaches(cell));
        clarity = static_cast<std::uint8_t>(
            isSeen ? std::max(std::lround(line.clarity * fullClarity), 1L) : 0);
    });
}

void ViewCaster::lookAcrossFloors(const SightData& sight, const ViewQuery& query) {
    const Grid& grid = sight.grid();
    const Wedge wedge(query.cone);
    const int own = grid.floorOf(query.from);
    Gaze gaze{.from = grid.centre(query.from),
              .fromLevel = sight.groundAt(query.from) + query.eyeHeight,
              .obstacles = query.obstacles};
    const auto clarityOf = [&](Cell cell) -> std::uint8_t {
        const bool isWall = sight.matterAt(cell).isOpaque;
        if (cell == query.from || (isWall && grid.floorOf(cell) == own && clarity(cell) > 0))
            return clarity(cell);
        gaze.to = grid.centre(cell);
        gaze.toLevel = sight.groundAt(cell) + query.targetHeight;
        gaze.target = cell;
        gaze.aim = isWall ? Gaze::Aim::Wall : Gaze::Aim::Cell;
        const Sightline line = traceLine(sight, gaze);
        return static_cast<std::uint8_t>(
            line.isClear() ? std::max(std::lround(line.clarity * fullClarity), 1L) : 0);
    };
    std::vector<std::pair<Cell, std::uint8_t>> seen;
    forEachCell(window_, [&](Cell place) {
        const Point offset = grid.centre(place) - gaze.from;
        if (reachOf(grid, offset) > query.cone.range + limitSlack || !wedge.holds(offset)) return;
        for (int floor = 0; floor < grid.floors.count; ++floor) {
            const Cell cell = grid.onFloor(place, floor);
            if (*sight.opacityAt(cell) == Opacity::Outside) continue;
            if (const std::uint8_t found = clarityOf(cell); found > 0)
                seen.emplace_back(cell, found);
        }
    });
    std::ranges::sort(seen, {}, readingOrderOf);
    acrossFloors_ = std::move(seen);
}

std::uint8_t ViewCaster::clarityAcrossFloors(Cell cell) const {
    const auto found =
        std::ranges::lower_bound(acrossFloors_, readingOrderOf({cell, 0}), {}, readingOrderOf);
    return found != acrossFloors_.end() && found->first == cell ? found->second : 0;
}

FieldOfView::FieldOfView() : caster_(std::make_unique<ViewCaster>()) {}
FieldOfView::FieldOfView(FieldOfView&& other) noexcept = default;
FieldOfView& FieldOfView::operator=(FieldOfView&& other) noexcept = default;
FieldOfView::~FieldOfView() = default;

void FieldOfView::compute(const SightMap& map, const ViewQuery& query) {
    UnwatchedView nobody;
    caster_->compute(dataOf(map), query, nobody);
}

double FieldOfView::clarity(Cell cell) const {
    return static_cast<double>(caster_->clarity(cell)) / fullClarity;
}

std::vector<Cell> FieldOfView::cells() const {
    std::vector<Cell> cells;
    caster_->forEachSeen([&](Cell cell, std::uint8_t /*clarity*/) { cells.push_back(cell); });
    if (!std::ranges::is_sorted(cells, {}, &Cell::y)) std::ranges::stable_sort(cells, {}, &Cell::y);
    return cells;
}

} // namespace waysmith
