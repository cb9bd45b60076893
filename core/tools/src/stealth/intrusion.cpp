#include "costs/built_cost_field.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/level/footprints.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/tools/stealth/stealth.hpp>

namespace waysmith {
namespace {

void appendLeg(StealthRoute& route, const StealthRoute& leg) {
    const double before = route.costs.empty() ? 0 : route.costs.back();
    for (std::size_t index = route.cells.empty() ? 0 : 1; index < leg.cells.size(); ++index) {
        route.cells.push_back(leg.cells[index]);
        route.costs.push_back(before + leg.costs[index]);
    }
    route.exposure += leg.exposure;
}

class IntrusionPlanner {
public:
    IntrusionPlanner(const Level& level, const Profile& profile, Cell start,
                     std::span<const Cell> goals, const KeepGoing& keepGoing)
        : level_(level),
          profile_(profile),
          start_(start),
          goals_(goals),
          keepGoing_(keepGoing),
          plain_(mapOf(level, profile)) {}

    Intrusion plan(const WatchMap& watch) {
        Objects keys = keysWithinReach();
        Intrusion found;
        if (!walk(keys, [](const CostMap& /*map*/, const Path& /*leg*/) {})) {
            found.shutDoors = doorsInTheWay(holding(keys));
            return found;
        }
        // The last was what opened the way.
        for (std::size_t index = std::max<std::size_t>(keys.size(), 1) - 1; index-- > 0;) {
            Objects fewer = keys;
            std::erase(fewer, keys[index]);
            if (walk(fewer, [](const CostMap& /*map*/, const Path& /*leg*/) {})) keys.swap(fewer);
        }
        walk(keys, [&](const CostMap& map, const Path& leg) {
            appendLeg(found.shortest, StealthRoute::along(leg.cells, watch, map));
            appendLeg(found.leastSeen, StealthRoute::leastSeen(leg.cells.front(), leg.cells.back(),
                                                               watch, map, keepGoing_));
        });
        std::ranges::transform(keys, std::back_inserter(found.keys), &LevelObject::id);
        return found;
    }

private:
    using Objects = std::vector<const LevelObject*>;

    static CostMap mapOf(const Level& level, const Profile& profile) {
        return costMapOver(std::make_shared<BuiltCostField>(level, profile));
    }
    [[nodiscard]] Cell cellOf(const LevelObject* object) const {
        return level_.grid.cellAt(object->at);
    }
    [[nodiscard]] Profile holding(std::span<const LevelObject* const> keys) const {
        Profile profile = profile_;
        for (const LevelObject* key : keys)
            profile.keys.push_back(key->as<DoorKey>()->key);
        return profile;
    }
    [[nodiscard]] CostMap mapWith(std::span<const LevelObject* const> keys) const {
        return keys.empty() ? plain_ : mapOf(level_, holding(keys));
    }
    const Path& nearest(const CostMap& map, Cell from, std::span<const Cell> ends) {
        finder_.beginNearest(map, from, ends);
        return runWhile(finder_, keepGoing_);
    }

    /// The nearest from which there is a way back, or else the nearest.
    std::optional<Cell> nextKeyPlace(const CostMap& map, Cell from, std::vector<Cell> places) {
        std::optional<Cell> first;
        while (!places.empty() && nearest(map, from, places).found()) {
            const Cell place = finder_.path().cells.back();
            if (nearest(map, place, std::array{from}).found()) return place;
            first = first.value_or(place);
            std::erase(places, place);
        }
        return first;
    }

    /// One at a time, until the goal can be reached or none is left.
    Objects keysWithinReach() {
        Objects taken;
        for (Cell at = start_; keepGoing_();) {
            const CostMap map = mapWith(taken);
            if (nearest(map, at, goals_).found()) break;
            const Profile holder = holding(taken);
            Objects left;
            std::vector<Cell> cells;
            for (const LevelObject& object : level_.objects) {
                const auto* key = object.as<DoorKey>();
                if (key == nullptr || findName(holder.keys, key->key)) continue;
                left.push_back(&object);
                cells.push_back(cellOf(&object));
            }
            const std::optional<Cell> next = nextKeyPlace(map, at, cells);
            if (!next) break;
            at = *next;
            taken.push_back(left.at(std::ranges::find(cells, at) - cells.begin()));
        }
        return taken;
    }

    /// To each key in turn, and then to the goal. False if a leg has no path.
    bool walk(const Objects& keys, const std::function<void(const CostMap&, const Path&)>& visit) {
        Cell at = start_;
        for (std::size_t leg = 0; leg <= keys.size(); ++leg) {
            const CostMap map = mapWith(std::span(keys).first(leg));
            const Path& path = leg < keys.size() ? nearest(map, at, std::array{cellOf(keys[leg])})
                                                 : nearest(map, at, goals_);
            if (!path.found()) return false;
            visit(map, path);
            at = path.cells.back();
        }
        return true;
    }

    /// The cheapest path with these doors open too.
    std::vector<Cell> wayThrough(const std::vector<std::size_t>& doors, const Profile& profile) {
        Level opened = level_;
        for (const std::size_t door : doors)
            std::get<Door>(opened.objects[door].body).open = true;
        const Path& path = nearest(mapOf(opened, profile), start_, goals_);
        return path.found() ? path.cells : std::vector<Cell>();
    }

    std::vector<ObjectId> doorsInTheWay(const Profile& profile) {
        std::vector<std::size_t> doors;
        for (std::size_t index = 0; index < level_.objects.size(); ++index) {
            const LevelObject& object = level_.objects[index];
            if (object.as<Door>() != nullptr && isInTheWay(object) && !opensFor(object, profile))
                doors.push_back(index);
        }
        const std::vector<Cell> way =
            doors.empty() ? std::vector<Cell>() : wayThrough(doors, profile);
        std::erase_if(doors, [&, reach = profile.radius + profile.size + 1](std::size_t door) {
            const Figure leaf = figureOf(level_.objects[door]);
            return std::ranges::none_of(
                way, [&](Cell cell) { return leaf.distanceTo(level_.grid.centre(cell)) < reach; });
        });
        for (std::size_t index = doors.size(); index-- > 0 && doors.size() > 1 && keepGoing_();) {
            std::vector<std::size_t> fewer = doors;
            std::erase(fewer, doors[index]);
            if (!wayThrough(fewer, profile).empty()) doors.swap(fewer);
        }
        std::vector<ObjectId> ids(doors.size());
        std::ranges::transform(doors, ids.begin(),
                               [&](std::size_t door) { return level_.objects[door].id; });
        return ids;
    }

    const Level& level_;
    const Profile& profile_;
    Cell start_;
    std::span<const Cell> goals_;
    const KeepGoing& keepGoing_;
    CostMap plain_;
    PathFinder finder_;
};

} // namespace

Intrusion Intrusion::plan(const Level& level, const Profile& profile, Cell start,
                          std::span<const Cell> goals, const WatchMap& watch,
                          const KeepGoing& keepGoing) {
    return IntrusionPlanner(level, profile, start, goals, keepGoing).plan(watch);
}

} // namespace waysmith
