// A level that passes every check, and a copy of it with each kind of fault.
#pragma once

#include "support/levels.hpp"

#include <waysmith/tools/checks/checks.hpp>

namespace waysmith::test {

inline Level soundLevel() {
    Level level = levelFrom({"......#.....", //
                             "............", //
                             "............", //
                             "............", //
                             "......#.....", //
                             "......#.#.##", //
                             "......#.#..."});
    level.profiles = {{.name = "ogre", .radius = 1}};
    level.markers = {{"gate", {1, 2}}, {"keep", {10, 2}}, {"vault", {11, 6}}};
    Unit guard;
    guard.vision.range = 3;
    guard.patrol.stops = {{{3, 5}}};
    level.objects = {{.id = ObjectId{1}, .name = "sentry", .at = {0.5, 5.5}, .body = guard},
                     {.id = ObjectId{2}, .at = {9.5, 5.5}, .facing = 90, .body = Door{0.9}},
                     {.id = ObjectId{3}, .name = "hoard", .at = {7.5, 6.5}, .body = Chest{}}};
    level.checks = {{.from = "gate", .to = "keep", .maxCost = 9},
                    {Check::Kind::Apart, "gate", "vault"},
                    {Check::Kind::Unseen, "keep"}};
    return level;
}

struct PlantedFault {
    Level level = soundLevel();
    std::string words{}; ///< Part of the message, after its first letter.
    Cell at{};
};

inline std::vector<PlantedFault> plantedFaults() {
    std::vector<PlantedFault> faults;
    const auto plant = [&](const std::string& words, Cell at) -> Level& {
        return faults.emplace_back(PlantedFault{.words = words, .at = at}).level;
    };
    for (Level& level = plant("does not reach", {10, 2}); const int y : {1, 2, 3})
        level.barriers.push_back({{7, y}, {6, y}, Barrier::Kind::Ledge});
    plant("over the limit of 9", {10, 2}).cells.set({10, 2}, grass);
    std::get<Door>(plant("and must not", {11, 6}).objects[1].body).open = true;
    Level& watched = plant("sees", {10, 2});
    std::get<Unit>(watched.objects[0].body).patrol.stops = {{{8, 2}, 1, 0}};
    plant("at 7,6 is sealed off from the rest (1 cell)", {7, 6}).cells.set({7, 5}, wall);
    plant("is on a blocked cell at 7,6", {7, 6}).cells.set({7, 6}, wall);
    plant("cannot reach stop 1 of its patrol", {3, 5}).cells.set({3, 5}, wall);
    plant("gap at 6,2 is too narrow", {6, 2}).cells.set({6, 1}, wall);
    return faults;
}

} // namespace waysmith::test
