// A game that does everything at random: edits, questions on two threads, orders and ticks.
#pragma once

#include "support/floors.hpp"
#include "support/random_edits.hpp"

#include <waysmith/capture/recorder.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/play/simulation.hpp>
#include <waysmith/search/questions.hpp>

#include <thread>

namespace waysmith::test {

/// A sink that keeps all that it is given.
inline CaptureSink appendingTo(std::string& bytes) {
    return [&bytes](std::span<const std::byte> more) {
        bytes.append(reinterpret_cast<const char*>(more.data()), more.size());
        return true;
    };
}

inline std::string textOf(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// With a guard, a player and a mover.
inline Level withCast(Dice& dice, Level level) {
    const auto player = blankObject(ObjectKind::Player).body;
    Unit guard;
    guard.patrol.stops = {{cellOnAFloor(dice, level.grid)}};
    const Mover mover{.goal = dice.cellIn(level.grid.oneFloor()), .wait = 0.2};
    for (const auto& body : std::vector<decltype(LevelObject::body)>{guard, player, mover})
        level.objects.push_back({.id = unusedObjectId(level),
                                 .at = level.grid.centre(dice.cellIn(level.grid.oneFloor())),
                                 .body = body});
    return level;
}

class SeededGame {
public:
    SeededGame(std::uint64_t seed, LiveNavigation& world) : dice_(seed), world_(world) {}

    void playFrame() {
        if (!crowd_ || dice_.chance(1)) crowd_ = *Simulation::create(world_);
        // The other thread works on maps that the world has left behind by the time it ends.
        std::vector<CostMap> maps{anyMap(), anyMap()};
        std::thread worker([&maps, dice = Dice(dice_.between(0, 1'000'000))]() mutable {
            for (const CostMap& map : maps)
                ask(dice, map);
        });
        for (int count = dice_.between(0, 2); count > 0; --count)
            change();
        for (int count = dice_.between(0, 3); count > 0; --count)
            command();
        ask(dice_, anyMap());
        for (int count = dice_.between(0, 2); count > 0; --count)
            crowd_->tick(dice_.chance(50) ? &threads_ : nullptr);
        worker.join();
        world_.endFrame();
    }

    [[nodiscard]] const Simulation& crowd() const { return *crowd_; }

private:
    Cell anyPlace() { return cellOnAFloor(dice_, world_.level().grid); }
    std::string anyProfile() {
        const std::vector<std::string> names = world_.level().profileNames();
        return names[dice_.chance(60) ? 0 : dice_.between(0, static_cast<int>(names.size()) - 1)];
    }

    CostMap anyMap() {
        const std::string profile = anyProfile();
        if (dice_.chance(10))
            return *world_.costMapAfter(std::array<WorldEdit, 1>{SetTerrain{anyPlace(), wall}},
                                        profile);
        const std::vector<std::string> keys(dice_.chance(10) ? 1 : 0, "iron");
        CostMap map = world_.costMap(profile, keys)->askedBy(dice_.between(0, 3), profile);
        if (!dice_.chance(20)) return map;
        Situation situation{{anyPlace(), anyPlace()}, {anyPlace()}, {{anyPlace(), 30}}};
        if (dice_.chance(50))
            situation.price = [salt = dice_.between(0, 9)](Cell cell) -> std::optional<int> {
                const int luck = (cell.x * 7 + cell.y * 13 + salt) % 23;
                return luck == 0 ? std::nullopt : std::optional(luck % 3 * 9);
            };
        return map.with(situation);
    }

    static void ask(Dice& dice, const CostMap& map) {
        const Cell from = cellOnAFloor(dice, map.grid());
        const std::array others{cellOnAFloor(dice, map.grid()), cellOnAFloor(dice, map.grid())};
        const Point place = map.grid().centre(others[0]);
        Query query{from, others[0]};
        if (dice.chance(30)) query.algorithm = static_cast<Algorithm>(dice.between(0, 9));
        query.orClosest = dice.chance(30);
        PathFinder finder;
        switch (dice.between(0, 14)) {
        case 0: finder.beginBackward(map, query); break;
        case 1: finder.beginFlow(map, others); break;
        case 2: finder.beginRange(map, from, 7.5); break;
        case 3: finder.beginNearest(map, from, others); break;
        case 4: finder.beginEscape(map, from, others, 6); break;
        case 5: canReach(finder, map, from, others[0]); return;
        case 6: nearestReachable(finder, map, place, from); return;
        case 7: nearestPassable(map, place); return;
        case 8: straightLineCost(map, map.grid().centre(from), place); return;
        case 9: pathCost(map, std::vector(finder.find(map, query).cells)); return;
        default: finder.begin(map, query);
        }
        finder.run(5);
        if (dice.chance(90)) finder.finish();
    }

    void change() {
        switch (dice_.between(0, 39)) {
        case 0: world_.reset(); break;
        case 1:
            world_.apply(
                {.kind = SightEvent::Kind::Daylight, .amount = dice_.between(1, 9) / 10.0});
            break;
        case 2: std::ignore = world_.repairSpeedUps(dice_.between(100, 20'000)); break;
        case 3: world_.buildSpeedUp(); break;
        case 4: {
            Level level = world_.level();
            std::erase_if(level.objects,
                          [](const LevelObject& own) { return own.as<Prop>() != nullptr; });
            level.cells.set(anyPlace(), forest);
            if (dice_.chance(50))
                level.terrains[static_cast<std::size_t>(forest)].penalty = dice_.between(5, 40);
            crowd_->update(level);
            break;
        }
        case 5:
        case 6:
        case 7: crowd_->edit(randomEdit(dice_, world_.level())); break;
        default:
            if (dice_.chance(40)) world_.edit(randomEdit(dice_, world_.level()));
        }
    }

    void command() {
        const Grid grid = world_.level().grid;
        const std::span<const Agent> all = crowd_->agents();
        const auto anyAgent = [&] {
            return all[dice_.between(0, static_cast<int>(all.size()) - 1)].id;
        };
        const std::array some{anyAgent(), anyAgent()};
        const Cell cell = anyPlace();
        switch (dice_.between(0, 19)) {
        case 0: crowd_->remove(some[0]); break;
        case 1: crowd_->teleport(some[0], grid.centre(cell)); break;
        case 2: crowd_->setSpeed(some[0], dice_.between(1, 9)); break;
        case 3: crowd_->setProfile(some[0], anyProfile()); break;
        case 4: crowd_->holdGround(some); break;
        case 5: crowd_->halt(some); break;
        case 6: crowd_->steer(some[0], {0.6, -0.3}); break;
        case 7:
            crowd_->cast({.faction = Skill::Faction::All, .damage = 60},
                         {grid.centre(cell), grid.centre(cell)});
            break;
        case 8: crowd_->setTimeBudget(std::chrono::microseconds(dice_.chance(50) ? 300 : 0)); break;
        case 9:
        case 10:
        case 11:
        case 12:
        case 13:
            std::ignore = crowd_->add({.at = grid.centre(cell), .profile = anyProfile()});
            break;
        default: crowd_->order(std::span(some).first(dice_.between(1, 2)), cell, Formation::Line);
        }
    }

    Dice dice_;
    LiveNavigation& world_;
    std::optional<Simulation> crowd_;
    ThreadExecutor threads_{2};
};

} // namespace waysmith::test
