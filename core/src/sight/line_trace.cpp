#include "sight/line_trace.hpp"

namespace waysmith {
namespace {

/// Far below the nearest that a line between centres passes a corner, and far above rounding.
constexpr double hairWidth = 1e-9;
constexpr double faintestClarity = 1e-6;

/// The cells along a line. Places on it are shares of its length.
class CellWalk {
public:
    /// `start` is measured from the centre of the first cell.
    CellWalk(const SightData& sight, Cell first, Point start, Point along)
        : compass_(sight.compass()), cell_(first) {
        const auto normals = sight.edgeNormals();
        for (Direction edge = 0; edge < normals.size(); ++edge) {
            const double speed = dot(normals[edge], along);
            if (speed > 1e-10)
                exits_[count_++] = {edge, 1 / speed, (0.5 - dot(normals[edge], start)) / speed};
        }
        for (std::size_t taken = 0; taken < count_; ++taken) {
            for (std::size_t other = 0; other < count_; ++other) {
                delays_[taken][other] = exits_[other].pace * dot(normals[exits_[taken].edge],
                                                                 normals[exits_[other].edge]);
            }
        }
        chooseExit();
    }

    [[nodiscard]] Cell cell() const { return cell_; }
    [[nodiscard]] double leavesAt() const { return exits_[next_].at; }

    void advance() {
        cell_ = compass_.beyond(cell_, exits_[next_].edge);
        for (std::size_t exit = 0; exit < count_; ++exit)
            exits_[exit].at += delays_[next_][exit];
        chooseExit();
    }

private:
    struct Exit {
        Direction edge = 0;
        double pace = 0;
        double at = HUGE_VAL;
    };

    void chooseExit() {
        next_ = static_cast<std::size_t>(std::ranges::min_element(exits_, {}, &Exit::at) -
                                         exits_.begin());
    }

    const Compass& compass_;
    Cell cell_;
    std::array<Exit, 3> exits_{};
    std::array<std::array<double, 3>, 3> delays_{};
    std::size_t count_ = 0;
    std::size_t next_ = 0;
};

/// The gaze, moved a hair to one side.
class Tracer {
public:
    Tracer(const SightData& sight, const Gaze& gaze, double side)
        : sight_(sight),
          gaze_(gaze),
          eye_(sight.insideItsCell(gaze.from)),
          along_(gaze.to - eye_),
          length_(lengthOf(along_)),
          aside_(perpendicular(along_) * (side * hairWidth / length_)) {
        if (length_ < hairWidth) return;
        if (holdsLayer(gaze.obstacles, 0)) crossCells();
        if (gaze.aim == Gaze::Aim::CoverOnly) return;
        const Extent box = Extent::between(eye_, gaze.to);
        const Point margin{1e-6, 1e-6};
        sight.forEachObstacle({box.low - margin, box.high + margin}, gaze.obstacles,
                              [this](const SightObstacle& obstacle) { pass(obstacle); });
    }

    [[nodiscard]] Sightline result() const {
        const double clarity = 1 - dimming_;
        return {blocker_, clarity < faintestClarity ? 0 : clarity};
    }
    [[nodiscard]] double merit() const { return blocker_ ? blockedAt_ : 2 + result().clarity; }

private:
    [[nodiscard]] double levelAt(double share) const {
        return gaze_.fromLevel + (gaze_.toLevel - gaze_.fromLevel) * share;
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
            if (matter.cover > 0) dim(cell, matter, enters, leaves);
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

    void dim(Cell cell, const Matter& matter, double enters, double leaves) {
        const double top = sight_.groundAt(cell) + matter.height;
        const double low = std::min(levelAt(enters), levelAt(leaves));
        const double high = std::max(levelAt(enters), levelAt(leaves));
        if (low >= top) return;
        const double shareBelow = high <= top ? 1 : (top - low) / (high - low);
        dimming_ += matter.cover * shareBelow * (leaves - enters) * length_;
    }

    void pass(const SightObstacle& obstacle) {
        const Figure& figure = obstacle.figure;
        const bool holdsTarget = figure.contains(gaze_.to + aside_);
        if (figure.contains(eye_ + aside_) || (holdsTarget && gaze_.aim == Gaze::Aim::Cell)) return;
        figure.forEachCrossing(eye_ + aside_, along_, [&](double share) {
            if (share > 0 && share < 1) block(obstacle.blocker, share, levelAt(share));
        });
        if (holdsTarget) block(obstacle.blocker, 1, gaze_.toLevel);
    }

    const SightData& sight_;
    const Gaze& gaze_;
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
