#include "sight/line_trace.hpp"

#include "sight/cell_walk.hpp"

#include <waysmith/level/floors.hpp>

namespace waysmith {
namespace {

/// Far below the nearest that a line between centres passes a corner, and far above rounding.
constexpr double hairWidth = 1e-9;
constexpr double faintestClarity = 1e-6;

/// The gaze, moved a hair to one side.
class Tracer {
public:
    Tracer(const SightData& sight, const Gaze& gaze, double side)
        : sight_(sight),
          gaze_(gaze),
          eye_(sight.insideItsCell(gaze.from)),
          along_(sight.grid().pointOnFloor(gaze.to, eyeFloor_) - eye_),
          length_(lengthOf(along_)),
          aside_(perpendicular(along_) * (side * hairWidth / std::max(length_, hairWidth))) {
        if (sight.grid().hasFloors()) {
            crossFloors();
            return;
        }
        if (length_ < hairWidth) return;
        if (holdsLayer(gaze.obstacles, 0)) crossCells();
        passObstaclesOn(0);
    }

    [[nodiscard]] Sightline result() const {
        const double clarity = 1 - dimming_;
        return {blocker_, clarity < faintestClarity ? 0 : clarity};
    }
    [[nodiscard]] double merit() const { return blocker_ ? blockedAt_ : 2 + result().clarity; }

private:
    [[nodiscard]] double levelAt(double share) const {
        return fromLevel_ + (toLevel_ - fromLevel_) * share;
    }

    [[nodiscard]] double elevationOf(int floor) const {
        return sight_.grid().hasFloors() ? sight_.floors()[floor].elevation : 0;
    }

    /// Of a wall or an obstacle with no top. For those on its own floor, it has none.
    [[nodiscard]] double storeyTop(int floor, double ground) const {
        return floor == eyeFloor_ && floor == targetFloor_
                   ? noTop
                   : storeyTopOf(sight_.floors(), floor, ground);
    }

    void block(Blocker blocker, double share, double level) {
        if (level >= blocker.top - heightSlack || (blocker_ && share >= blockedAt_)) return;
        blocker.at = eye_ + along_ * share;
        blocker.lineHeight = level;
        blocker_ = blocker;
        blockedAt_ = share;
    }

    void crossCells() {
        const Cell first = sight_.grid().cellAt(eye_);
        CellWalk walk(sight_, first, eye_ - sight_.grid().centre(first) + aside_, along_);
        const double end = 1 - 1e-7 / length_;
        for (double enters = 0; enters < end && !blocker_; walk.advance()) {
            const double leaves = std::min(walk.leavesAt(), 1.0);
            const Cell cell = walk.cell();
            const Matter& matter = sight_.matterAt(cell);
            if (matter.cover > 0)
                dim(-noTop, sight_.groundAt(cell) + matter.height, matter.cover, enters, leaves);
            const bool isSpared = cell == first || (cell == gaze_.target && !matter.isOpaque);
            if (!isSpared && gaze_.aim != Gaze::Aim::CoverOnly) {
                const double level = std::min(levelAt(enters), levelAt(leaves));
                if (const double top = sight_.topOf(cell); level < top) {
                    block({.kind = matter.isOpaque ? Blocker::Kind::Terrain : Blocker::Kind::Ground,
                           .top = top,
                           .cell = cell},
                          enters, level);
                }
            }
            enters = leaves;
        }
    }

    /// The part of the line over one cell of floor 0, and over those that lie above and below it.
    struct Column {
        Cell place{};
        double enters = 0;
        double leaves = 0;
        bool isRamp = false; ///< At a join from the eye's floor to the target's.
        /// The surface of each floor, or NaN where it has no cell.
        std::array<double, maxFloors> grounds; // NOLINT(*-member-init): only some are used.
    };

    /// Cells off the map are open air here, wherever some floor lies under them.
    void crossFloors() {
        const Grid& grid = sight_.grid();
        const Cell first = grid.cellAt(eye_);
        CellWalk walk(sight_, first, eye_ - grid.centre(first) + aside_, along_);
        std::array<Column, 2> columns; // NOLINT(*-member-init): likewise.
        const Column* before = nullptr;
        const double end = 1 - 1e-7 / std::max(length_, 1e-3);
        bool cameByRamp = false;
        for (double enters = 0; enters < end && !blocker_ && holdsLayer(gaze_.obstacles, 0);
             walk.advance()) {
            Column& column = columns[before == columns.data() ? 1 : 0];
            column.place = walk.cell() - first + grid.onFloor(first, 0);
            column.enters = enters;
            column.leaves = enters = std::min(walk.leavesAt(), 1.0);
            const auto joined = eyeFloor_ != targetFloor_ && enters < end
                                    ? sight_.joins().beyond(walk.cell(), walk.exit())
                                    : std::nullopt;
            const bool leavesByRamp = joined && grid.floorOf(*joined) == targetFloor_;
            column.isRamp = std::exchange(cameByRamp, leavesByRamp) || leavesByRamp;
            cross(column, before);
            before = &column;
        }
        for (int floor = 0; floor < grid.floors.count && length_ >= hairWidth; ++floor)
            passObstaclesOn(floor);
    }

    void cross(Column& column, const Column* before) {
        const Grid& grid = sight_.grid();
        const auto grounds = std::span(column.grounds).first(grid.floors.count);
        double lowest = noTop;
        for (int floor = 0; floor < grid.floors.count; ++floor) {
            const auto cell = grid.cellOn(column.place, floor);
            const bool isThere = cell && *sight_.opacityAt(*cell) != Opacity::Outside;
            grounds[floor] = isThere ? elevationOf(floor) + sight_.groundAt(*cell) : NAN;
            lowest = std::fmin(lowest, grounds[floor]);
        }
        if (lowest == noTop && before != nullptr && gaze_.aim != Gaze::Aim::CoverOnly)
            block({.top = noTop,
                   .cell = column.place + (grid.cellAt(eye_) - grid.onFloor(grid.cellAt(eye_), 0))},
                  column.enters, levelAt(column.enters));
        for (int floor = 0; floor < grid.floors.count; ++floor) {
            if (!std::isnan(grounds[floor]))
                crossCell(column, before, floor, grounds[floor] == lowest);
        }
    }

    [[nodiscard]] double topOf(const Matter& matter, const Column& column, int floor) const {
        const double ground = column.grounds[floor];
        double top = matter.height == noTop ? storeyTop(floor, ground) : ground + matter.height;
        if (floor == eyeFloor_ && floor == targetFloor_) return top;
        for (const double above : std::span(column.grounds).first(sight_.grid().floors.count)) {
            if (above > ground) top = std::min(top, above);
        }
        return top;
    }

    void crossCell(const Column& column, const Column* before, int floor, bool isLowest) {
        const Cell cell = sight_.grid().onFloor(column.place, floor);
        const Matter& matter = sight_.matterAt(cell);
        const double ground = column.grounds[floor];
        const double top = topOf(matter, column, floor);
        if (matter.cover > 0) dim(ground, top, matter.cover, column.enters, column.leaves);
        if (gaze_.aim == Gaze::Aim::CoverOnly) return;

        const double entry = levelAt(column.enters);
        const auto [low, high] = std::minmax({entry, levelAt(column.leaves)});
        const bool isEyes = before == nullptr && floor == eyeFloor_;
        const bool isTargets = cell == gaze_.target;
        if (matter.isOpaque && !isEyes && high > ground &&
            (!isTargets || gaze_.aim != Gaze::Aim::Wall))
            block({.top = top, .cell = cell}, column.enters, low);
        if ((isEyes || isTargets) && (eyeFloor_ == targetFloor_ || isLowest)) return;
        if (column.isRamp && (floor == eyeFloor_ || floor == targetFloor_)) return;
        // Only the lowest surface has earth under it. Others are thin, with a riser at each step.
        const double earlier = before != nullptr && !before->isRamp ? before->grounds[floor] : NAN;
        const bool meetsRiser = entry < std::max(earlier, ground) - heightSlack &&
                                entry > std::min(earlier, ground) + heightSlack;
        const bool pierces = low < ground - heightSlack && high > ground + heightSlack;
        if (isLowest || meetsRiser) {
            block({.kind = Blocker::Kind::Ground,
                   .top = meetsRiser ? std::max(earlier, ground) : ground,
                   .cell = cell},
                  column.enters, low);
        } else if (pierces) {
            block({.kind = Blocker::Kind::Floor, .top = ground, .cell = cell},
                  (ground - fromLevel_) / (toLevel_ - fromLevel_), low);
        } else if (piercesSeam(entry, earlier, ground)) {
            block({.kind = Blocker::Kind::Floor, .top = std::max(earlier, ground), .cell = cell},
                  column.enters, std::min(fromLevel_, toLevel_));
        }
    }

    /// Whether the line goes from one side of a floor to the other just where two of its cells
    /// meet, and so pierces neither. Between usual eyes on usual storeys, every second line does.
    [[nodiscard]] bool piercesSeam(double entry, double earlier, double ground) const {
        const double rise = toLevel_ - fromLevel_;
        if (std::isnan(earlier) || std::abs(rise) <= heightSlack) return false;
        const bool wasAbove = std::abs(entry - earlier) <= heightSlack ? rise < 0 : entry > earlier;
        const bool isAbove = std::abs(entry - ground) <= heightSlack ? rise > 0 : entry > ground;
        return wasAbove != isAbove;
    }

    void dim(double bottom, double top, double cover, double enters, double leaves) {
        const double low = std::min(levelAt(enters), levelAt(leaves));
        const double high = std::max(levelAt(enters), levelAt(leaves));
        if (low >= top || high < bottom) return;
        const double shareWithin =
            high <= top && low >= bottom
                ? 1
                : (std::min(top, high) - std::max(bottom, low)) / (high - low);
        dimming_ += cover * shareWithin * (leaves - enters) * length_;
    }

    void passObstaclesOn(int floor) {
        if (gaze_.aim == Gaze::Aim::CoverOnly) return;
        const Point from = sight_.grid().movedBetween(eye_, eyeFloor_, floor);
        const Point to = sight_.grid().movedBetween(gaze_.to, targetFloor_, floor);
        const Extent box = Extent::between(from, to);
        const Point margin{1e-6, 1e-6};
        sight_.forEachObstacle({box.low - margin, box.high + margin}, gaze_.obstacles,
                               [&](const SightObstacle& obstacle) {
                                   const bool isWalked = std::minmax(floor, obstacle.rampsTo) ==
                                                         std::minmax(eyeFloor_, targetFloor_);
                                   if (obstacle.floor == floor && !isWalked)
                                       pass(obstacle, from + aside_, to + aside_);
                               });
    }

    void pass(const SightObstacle& obstacle, Point from, Point to) {
        const Figure& figure = obstacle.figure;
        const bool holdsTarget = figure.contains(to);
        if ((obstacle.floor == eyeFloor_ && figure.contains(from)) ||
            (obstacle.floor == targetFloor_ && holdsTarget && gaze_.aim != Gaze::Aim::Point))
            return;
        const double ground = elevationOf(obstacle.floor) + obstacle.ground;
        Blocker blocker = obstacle.blocker;
        blocker.top = blocker.top == noTop ? storeyTop(obstacle.floor, ground)
                                           : blocker.top + elevationOf(obstacle.floor);
        const bool isOwn = obstacle.floor == eyeFloor_ && obstacle.floor == targetFloor_;
        const auto meet = [&](double share, double level) {
            if (isOwn || level >= ground) block(blocker, share, level);
        };
        figure.forEachCrossing(from, along_, [&](double share) {
            if (share > 0 && share < 1) meet(share, levelAt(share));
        });
        if (holdsTarget) meet(1, toLevel_);
    }

    const SightData& sight_;
    const Gaze& gaze_;
    int eyeFloor_ = sight_.grid().floorAt(gaze_.from);
    int targetFloor_ = sight_.grid().floorAt(gaze_.to);
    double fromLevel_ = gaze_.fromLevel + elevationOf(eyeFloor_);
    double toLevel_ = gaze_.toLevel + elevationOf(targetFloor_);
    Point eye_;
    Point along_;
    double length_;
    Point aside_;
    std::optional<Blocker> blocker_;
    double blockedAt_ = 0;
    double dimming_ = 0;
};

} // namespace

Sightline traceLine(const SightData& sight, const Gaze& gaze) {
    if (!std::isfinite(distanceBetween(gaze.from, gaze.to) + gaze.fromLevel - gaze.toLevel))
        return {.clarity = 0};
    const Tracer left(sight, gaze, -1);
    if (const Sightline line = left.result(); !line.blocker && line.clarity == 1) return line;
    const Tracer right(sight, gaze, 1);
    return (right.merit() > left.merit() ? right : left).result();
}

} // namespace waysmith
