// Pulling a path tight. Every change is kept only if its new segments are clear.
#include "volume/flight_search.hpp"

namespace waysmith {
namespace {

class Tightener {
public:
    Tightener(OctreeCursor& cursor, int lowestLevel, std::vector<Point3>& points,
              std::vector<Point3>& spare)
        : cursor_(cursor), lowestLevel_(lowestLevel), points_(points), spare_(spare) {}

    /// Goes from each point to the farthest that it sees of those a few ahead.
    void dropCorners() {
        constexpr std::size_t patience = 6;
        std::size_t kept = 1;
        for (std::size_t from = 0; from + 1 < points_.size();) {
            std::size_t farthest = from + 1;
            for (std::size_t to = from + 2; to < points_.size() && to <= farthest + patience; ++to)
                farthest = isClear(points_[from], points_[to]) ? to : farthest;
            from = farthest;
            points_[kept++] = points_[from];
        }
        points_.resize(kept);
    }

    void slideCorners() {
        for (std::size_t index = 1; index + 1 < points_.size(); ++index) {
            const Point3& before = points_[index - 1];
            const Point3& after = points_[index + 1];
            Point3& corner = points_[index];
            const double lead = gapBetween(before, corner);
            const Point3 ideal =
                partWay(before, after, lead / (lead + gapBetween(corner, after) + 1e-12));
            slide(before, corner, after, ideal);
            // A corner rests on an edge of a leaf, which runs along an axis.
            for (int axis = 0; axis < 3; ++axis)
                slide(before, corner, after, bestAlong(axis, before, corner, after));
            slide(before, corner, after, before);
            slide(before, corner, after, after);
        }
    }

    /// Where one corner is held out by two edges, two corners do better.
    void bevelCorners() {
        spare_.assign(1, points_.front());
        for (std::size_t index = 1; index + 1 < points_.size(); ++index) {
            const Point3 before = spare_.back();
            const Point3& corner = points_[index];
            const Point3& after = points_[index + 1];
            spare_.push_back(corner);
            const double shorter = std::min(gapBetween(before, corner), gapBetween(corner, after));
            // NOLINTNEXTLINE(bugprone-float-loop-counter): halving is exact
            for (double cut = shorter * 0.9; cut > 0.5; cut /= 2) {
                const Point3 first = partWay(corner, before, cut / gapBetween(before, corner));
                const Point3 second = partWay(corner, after, cut / gapBetween(corner, after));
                if (2 * cut - gapBetween(first, second) < worthwhile) break;
                if (!isClear(first, second)) continue;
                spare_.back() = first;
                spare_.push_back(second);
                break;
            }
        }
        spare_.push_back(points_.back());
        points_.swap(spare_);
    }

    /// In voxels.
    static constexpr double worthwhile = 0.05;

private:
    bool isClear(const Point3& from, const Point3& to) {
        return shareUntilBlocked(cursor_, from, to, lowestLevel_) > 1;
    }

    static Point3 bestAlong(int axis, Point3 before, Point3 corner, Point3 after) {
        const double first = std::exchange(before[axis], corner[axis]);
        const double last = std::exchange(after[axis], corner[axis]);
        const double lead = gapBetween(before, corner);
        corner[axis] = first + (last - first) * lead / (lead + gapBetween(corner, after) + 1e-12);
        return corner;
    }

    /// Moves a corner as far towards a target as it can go, by halving.
    void slide(const Point3& before, Point3& corner, const Point3& after, Point3 target) {
        const auto detour = [&](const Point3& by) {
            return gapBetween(before, by) + gapBetween(by, after);
        };
        for (int halvings = 0; halvings < 5 && detour(corner) - detour(target) > worthwhile;
             ++halvings) {
            const Point3 tried = partWay(corner, target, halvings == 0 ? 0.95 : 0.5);
            (isClear(tried, before) && isClear(tried, after) ? corner : target) = tried;
        }
    }

    OctreeCursor& cursor_;
    int lowestLevel_;
    std::vector<Point3>& points_;
    std::vector<Point3>& spare_;
};

} // namespace

void tighten(OctreeCursor& cursor, int lowestLevel, std::vector<Point3>& points,
             std::vector<Point3>& spare) {
    constexpr int mostRounds = 6;
    Tightener tightener(cursor, lowestLevel, points, spare);
    tightener.dropCorners();
    for (int round = 0; round < mostRounds && points.size() > 2; ++round) {
        const double before = lengthAlong(points);
        tightener.bevelCorners();
        tightener.slideCorners();
        tightener.dropCorners();
        if (before - lengthAlong(points) < before / 1000) break;
    }
}

} // namespace waysmith
