#include "stealth/watched_area.hpp"
#include "world/world.hpp"

#include <waysmith/level/object_kinds.hpp>
#include <waysmith/tools/stealth/stealth.hpp>

#include <deque>

namespace waysmith {
namespace {

/// The NPCs of a schedule as one intruder meets them, frame after frame.
class Guards {
public:
    struct Guard {
        const LevelObject* object = nullptr;
        Pose pose{};
        bool mayHaveNewView = true;
    };

    Guards(const PatrolSchedule& schedule, const Unit& intruder)
        : schedule_(schedule), intruder_(intruder), world_(liveOver(World(schedule.level()))) {
        for (const LevelObject& object : schedule.level().objects) {
            if (kindOf(object) == ObjectKind::Npc) guards_.push_back({&object});
        }
    }

    /// Frames come in order, from 0.
    void goTo(int frame) {
        const double time = timeOfFrame(frame);
        const bool hasWorldChanged =
            schedule_.playOn(world_, time, timeOfFrame(frame - 1)) || frame == 0;
        if (hasWorldChanged) {
            views_.clear();
            keptSpans_ = 0;
        }
        frame_ = frame;
        for (Guard& guard : guards_) {
            const Pose pose = schedule_.poseAt(*guard.object, time);
            guard.mayHaveNewView = std::exchange(guard.pose, pose) != pose || hasWorldChanged;
        }
    }

    [[nodiscard]] std::span<const Guard> all() const { return guards_; }
    [[nodiscard]] bool spots(const Guard& guard, Point at) const {
        return detect(*worldOf(world_).sight(), *guard.object->as<Unit>(), guard.pose, intruder_,
                      at)
            .isSeen();
    }
    [[nodiscard]] int countSpotting(Point at) const {
        return static_cast<int>(
            std::ranges::count_if(guards_, [&](const Guard& guard) { return spots(guard, at); }));
    }

    /// A guard that goes round more than once in the cycle sees the same each time.
    [[nodiscard]] Shape cellsWatchedBy(const Guard& guard) {
        constexpr std::size_t mostKeptSpans = 4'000'000;
        const PatrolPlan* plan = schedule_.planOf(guard.object->id);
        const int round = plan != nullptr ? plan->period() * replayRate : 0;
        const std::pair moment(guard.object->id, round > 0 ? frame_ % round : -1);
        if (const auto kept = views_.find(moment); kept != views_.end()) return kept->second;
        Shape cells =
            WatchedArea(*worldOf(world_).sight(), *guard.object->as<Unit>(), guard.pose, intruder_)
                .watchedCells();
        if (round > 0 && frame_ + round < schedule_.frameCount() && keptSpans_ < mostKeptSpans) {
            keptSpans_ += cells.size() + 8;
            views_.emplace(moment, cells);
        }
        return cells;
    }

private:
    const PatrolSchedule& schedule_;
    const Unit& intruder_;
    LiveNavigation world_;
    std::vector<Guard> guards_;
    int frame_ = 0;
    std::map<std::pair<ObjectId, int>, Shape> views_; ///< By guard and frame of its round.
    std::size_t keptSpans_ = 0;
};

/// Takes the cells of one blind spot out of `isLeft`.
BlindSpot takeBlindSpot(const Grid& grid, std::vector<bool>& isLeft, Cell seed) {
    const Compass compass(grid.layout);
    const auto take = [&](Cell cell) {
        if (!grid.contains(cell) || !isLeft[cell.y * grid.width + cell.x]) return false;
        isLeft[cell.y * grid.width + cell.x] = false;
        return true;
    };
    std::deque<Cell> cells;
    std::vector<Span> spans;
    const auto takeRun = [&](Cell cell) {
        if (!take(cell)) return;
        Span run{cell.y, cell.x, cell.x + 1};
        while (take({run.left - 1, cell.y}))
            --run.left;
        while (take({run.right, cell.y}))
            ++run.right;
        for (int x = run.left; x < run.right; ++x)
            cells.push_back({x, cell.y});
        spans.push_back(run);
    };
    takeRun(seed);
    Point sum;
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is walked.
    for (std::size_t next = 0; next < cells.size(); ++next) {
        sum = sum + grid.centre(cells[next]);
        for (Direction edge = 0; edge < compass.edges(); ++edge)
            takeRun(compass.beyond(cells[next], edge));
    }
    const Point middle = sum * (1 / static_cast<double>(cells.size()));
    return {std::ranges::min(cells, {},
                             [&](Cell cell) { return distanceBetween(grid.centre(cell), middle); }),
            cells.size(), tidied(grid, std::move(spans))};
}

} // namespace

Unit intruderOf(const Level& level) {
    const auto player = std::ranges::find(level.objects, ObjectKind::Player, kindOf);
    if (player != level.objects.end()) return *player->as<Unit>();
    Unit stranger = std::get<Unit>(blankObject(ObjectKind::Player).body);
    stranger.team = "\n";
    return stranger;
}

WatchMap WatchMap::of(const PatrolSchedule& schedule, const Unit& intruder,
                      const KeepGoing& keepGoing) {
    const Grid& grid = schedule.level().grid;
    WatchMap watch{Layer<std::uint16_t>(grid.width, grid.height, 0), schedule.frameCount()};
    // Each run of watched cells counts only at its ends, and rows are summed up afterwards.
    Layer<int> rises(grid.width, grid.height, 0);
    CellRect touched;
    Guards guards(schedule, intruder);
    std::vector<Shape> watched(guards.all().size());
    for (int frame = 0; frame < watch.frames; ++frame) {
        guards.goTo(frame);
        std::vector<Span> all;
        for (std::size_t index = 0; index < watched.size(); ++index) {
            if (!keepGoing()) return watch;
            const Guards::Guard& guard = guards.all()[index];
            if (guard.mayHaveNewView) watched[index] = guards.cellsWatchedBy(guard);
            all.insert(all.end(), watched[index].begin(), watched[index].end());
        }
        for (const auto [y, left, right] : tidied(grid, std::move(all))) {
            rises.set({left, y}, rises.at({left, y}) + 1);
            rises.set({right, y}, rises.at({right, y}) - 1);
            touched = touched.joinedWith({left, y, right, y + 1});
        }
    }
    std::vector<int> row(touched.width());
    std::vector<std::uint16_t> counts(row.size());
    for (int y = touched.top; y < touched.bottom; ++y) {
        rises.readRow({touched.left, y}, row);
        int count = 0;
        std::ranges::transform(row, counts.begin(),
                               [&](int rise) { return static_cast<std::uint16_t>(count += rise); });
        watch.counts.writeRow({touched.left, y}, counts);
    }
    return watch;
}

std::vector<BlindSpot> blindSpots(const WatchMap& watch, const CostMap& map,
                                  const KeepGoing& keepGoing) {
    const Grid& grid = map.grid();
    std::vector<bool> isLeft;
    isLeft.reserve(grid.cellCount());
    for (int y = 0; y < grid.height && keepGoing(); ++y) {
        for (int x = 0; x < grid.width; ++x)
            isLeft.push_back(watch.counts.at({x, y}) == 0 && map.stepCost({x, y}));
    }
    std::vector<BlindSpot> spots;
    for (int y = 0; y < grid.height && isLeft.size() == grid.cellCount() && keepGoing(); ++y) {
        for (int x = 0; x < grid.width; ++x) {
            if (isLeft[y * grid.width + x]) spots.push_back(takeBlindSpot(grid, isLeft, {x, y}));
        }
    }
    std::ranges::stable_sort(spots, std::greater(), &BlindSpot::cells);
    return spots;
}

std::vector<bool> safeDepartures(const PatrolSchedule& schedule, const Unit& intruder,
                                 const StealthRoute& route, const KeepGoing& keepGoing) {
    const int frames = schedule.frameCount();
    std::vector<bool> isSafe(frames, !route.cells.empty());
    if (route.cells.empty()) return isSafe;
    // For each cell of the route, the frames after setting off in which the walker is there.
    std::vector<std::pair<int, int>> stays;
    for (std::size_t index = 0; index < route.cells.size(); ++index) {
        const double next = route.costs[std::min(index + 1, route.costs.size() - 1)];
        const double leaves = (route.costs[index] + next) / 2 / intruder.patrol.speed;
        stays.emplace_back(stays.empty() ? 0 : stays.back().second,
                           frameOfTime(std::min<double>(leaves, longestCycle)));
    }
    Guards guards(schedule, intruder);
    for (int frame = 0; frame < frames + stays.back().second && keepGoing(); ++frame) {
        guards.goTo(frame);
        for (std::size_t index = 0; index < stays.size(); ++index) {
            const int earliest = std::max(frame - stays[index].second, 0);
            const int latest = std::min(frame - stays[index].first, frames - 1);
            if (earliest <= latest &&
                guards.countSpotting(schedule.level().grid.centre(route.cells[index])) > 0)
                std::fill(isSafe.begin() + earliest, isSafe.begin() + latest + 1, false);
        }
    }
    return isSafe;
}

std::vector<std::pair<int, int>> safeWindows(const std::vector<bool>& isSafe) {
    std::vector<std::pair<int, int>> windows;
    for (int frame = 0; frame < std::ssize(isSafe); ++frame) {
        if (!isSafe[frame]) continue;
        if (windows.empty() || windows.back().second + 1 != frame)
            windows.emplace_back(frame, frame);
        windows.back().second = frame;
    }
    if (isSafe.size() > 1)
        std::erase_if(windows, [](const auto& window) { return window.first == window.second; });
    return windows;
}

std::optional<FirstSighting> firstSighting(const PatrolSchedule& schedule, const Unit& intruder,
                                           Point at, const KeepGoing& keepGoing) {
    Guards guards(schedule, intruder);
    for (int frame = 0; frame < schedule.frameCount() && keepGoing(); ++frame) {
        guards.goTo(frame);
        for (const Guards::Guard& guard : guards.all()) {
            if (guard.mayHaveNewView && guards.spots(guard, at))
                return FirstSighting{frame, guard.object};
        }
    }
    return std::nullopt;
}

std::vector<int> watchersOver(const PatrolSchedule& schedule, const LevelObject& target,
                              const KeepGoing& keepGoing) {
    Guards guards(schedule, *target.as<Unit>());
    std::vector<int> counts;
    for (int frame = 0; frame < schedule.frameCount() && keepGoing(); ++frame) {
        guards.goTo(frame);
        counts.push_back(guards.countSpotting(schedule.poseAt(target, timeOfFrame(frame)).at));
    }
    return counts;
}

} // namespace waysmith
