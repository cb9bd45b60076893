#include "support/searching.hpp"

#include <waysmith/level/choices.hpp>
#include <waysmith/tools/explain/breakpoints.hpp>
#include <waysmith/tools/explain/moment.hpp>

namespace waysmith::test {
namespace {

Path record(Recording& recording, const CostMap& map, const Query& query) {
    recording.reset(map.grid());
    PathFinder finder;
    finder.begin(map, query, &recording);
    return finder.finish();
}

Query anyQuery(Dice& dice, const CostMap& map, int trial) {
    return {openCellIn(dice, map), openCellIn(dice, map), everyAlgorithm.at(trial % 9),
            static_cast<Heuristic>(dice.between(0, 6)), static_cast<TieBreak>(dice.between(0, 3))};
}

void checkMoment(const Moment& moment, const PathFinder& stepped, const Grid& grid,
                 OpenOrder order) {
    int open = 0;
    for (const Cell cell : cellsOf(grid)) {
        const auto seen = moment.at(cell);
        const auto real = stepped.visit(cell);
        const bool same =
            seen.has_value() == real.has_value() &&
            (!real || (seen->visit.closed == real->closed && seen->visit.parent == real->parent &&
                       seen->visit.g == real->g && seen->visit.h == Approx(real->h)));
        if (!same) FAIL("cell " << cell.x << ',' << cell.y << " differs");
        open += static_cast<int>(real && !real->closed);
    }
    REQUIRE(moment.openCount() == open);
    REQUIRE(std::ssize(moment.openList(order)) == open);
}

} // namespace

TEST_CASE("a recording holds the events that an observer is told", "[recording]") {
    Dice dice(81);
    Recording recording;
    for (int trial = 0; trial < 72; ++trial) {
        const CostMap map = mapOf(
            roomyLevel(dice, sized(gridKinds[trial % 8], 80, 30), trial % 8 == 0 ? wall : water));
        const Query query = anyQuery(dice, map, trial);
        EventLog log;
        PathFinder finder;
        finder.begin(map, query, &log);
        REQUIRE(record(recording, map, query).cells == finder.finish().cells);
        REQUIRE(recording.eventCount() == log.events.size());
        REQUIRE(recording.stepCount() == finder.path().expanded);
        std::vector<EventIndex> ofStart;
        for (EventIndex index = 0; index < recording.eventCount(); ++index) {
            const SearchEvent kept = recording.event(index);
            const SearchEvent& told = log.events[index];
            if (kept.kind != told.kind || kept.cell != told.cell || kept.from != told.from ||
                kept.g != Approx(told.g))
                FAIL("event " << index);
            if (told.cell == query.start) ofStart.push_back(index);
        }
        REQUIRE(recording.historyOf(query.start) == ofStart);
    }
}

TEST_CASE("any moment of a recording is what stepping there shows", "[recording]") {
    Dice dice(82);
    Recording recording;
    for (int trial = 0; trial < 144; ++trial) {
        const Grid grid = sized(gridKinds[trial % 8], 75, 25);
        const CostMap map =
            mapOf(trial % 2 == 0 ? roomyLevel(dice, grid, trial % 8 == 0 ? wall : water)
                                 : randomLevel(dice, grid));
        const Query query = anyQuery(dice, map, trial);
        const OpenOrder order =
            query.algorithm == Algorithm::Greedy ? OpenOrder::ByH : OpenOrder::ByF;
        CAPTURE(trial, spellingOf(query.algorithm));
        record(recording, map, query);
        PathFinder stepped;
        stepped.begin(map, query);
        while (stepped.path().outcome == Outcome::Searching) {
            const std::size_t step =
                stepped.run(dice.between(1, static_cast<int>(recording.stepCount()) / 2 + 1))
                    .expanded;
            const Moment moment(recording, recording.endOf(step));
            REQUIRE(moment.step() == step);
            checkMoment(moment, stepped, grid, order);
            if (step < recording.stepCount())
                REQUIRE(moment.openList(order).at(0).cell ==
                        recording.event(recording.expansionOf(step + 1)).cell);

            const SeenCell parent = *moment.at(moment.current()->visit.parent);
            const auto children = std::ranges::count_if(cellsOf(grid), [&](Cell cell) {
                return cell != parent.cell && stepped.visit(cell) &&
                       stepped.visit(cell)->parent == parent.cell;
            });
            const auto listed = std::ssize(moment.childrenOf(parent, 9999));
            REQUIRE(listed <= children);
            if (parent.visit.closed && query.algorithm != Algorithm::Theta)
                REQUIRE(listed == children);
            REQUIRE(moment.routeBack(parent).back() == query.start);
        }
    }
}

TEST_CASE("the checks are silent on a sound search, and catch a bad heuristic", "[recording]") {
    Dice dice(83);
    Recording recording;
    std::array<int, 3> caught{};
    for (int trial = 0; trial < 40; ++trial) {
        const CostMap map = mapOf(roomyLevel(dice, {50, 50}, wall));
        Query query{openCellIn(dice, map), openCellIn(dice, map), Algorithm::AStar};
        PathFinder truth;
        truth.beginFlow(map, std::array{query.goal});
        truth.finish();
        const std::array<Breakpoints, 3> checks{
            {{.onReopening = true}, {.onFallingF = true}, {.onOverestimate = true}}};
        for (const Heuristic heuristic :
             {Heuristic::Auto, Heuristic::Euclidean, Heuristic::Manhattan}) {
            query.heuristic = heuristic;
            record(recording, map, query);
            for (std::size_t check = 0; check < checks.size(); ++check) {
                const auto hit =
                    firstHit(recording, 0, recording.eventCount(), checks.at(check), &truth);
                if (heuristic != Heuristic::Manhattan) REQUIRE_FALSE(hit);
                caught.at(check) += static_cast<int>(hit.has_value());
            }
        }
    }
    CHECK(std::ranges::min(caught) > 0);
}

} // namespace waysmith::test
