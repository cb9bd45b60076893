#include "spatial/index_state.hpp"
#include "support/catch.hpp"
#include "support/spatial_scenes.hpp"

#include <waysmith/tools/inspection/index_map.hpp>
#include <waysmith/tools/inspection/race.hpp>

namespace waysmith::test {
namespace {

using spatial::BodyId;
using spatial::BodyPair;
using spatial::IndexKind;
using spatial::IndexSettings;
using Flat = spatial::Shape<2>;
using PairList = std::vector<BodyPair>;

template <int N>
spatial::SpatialIndex<N> indexOf(const IndexSettings& settings,
                                 const std::vector<spatial::Body<N>>& bodies) {
    spatial::SpatialIndex<N> index(settings);
    spatial::insertAll<N>(index, bodies);
    return index;
}

PairList pairsIn(const IndexSettings& settings, const std::vector<spatial::Body<2>>& bodies) {
    spatial::PairSearch search;
    indexOf(settings, bodies).findPairs(search);
    std::ranges::sort(search.pairs);
    return search.pairs;
}

std::string firstWarning(const IndexSettings& settings,
                         const std::vector<spatial::Body<2>>& bodies) {
    const auto warnings = spatial::IndexMap::of(indexOf(settings, bodies), settings, bodies.size())
                              .warnings(spatial::typicalSize<2>(bodies));
    return warnings.empty() ? "" : warnings[0];
}

std::vector<spatial::Body<2>> latticeOfCircles(int side, double radius) {
    std::vector<spatial::Body<2>> bodies;
    for (const Cell cell : cellsOf({side, side}))
        bodies.push_back({Flat::ball({1.0 * cell.x, 1.0 * cell.y}, radius)});
    return bodies;
}

} // namespace

TEST_CASE("every index answers as a plain loop does, through random edits", "[spatial]") {
    for (int seed = 0; seed < 18; ++seed) {
        CAPTURE(seed);
        REQUIRE_THAT(firstDisagreement<2>(seed), Catch::Matchers::Equals(""));
        REQUIRE_THAT(firstDisagreement<3>(seed), Catch::Matchers::Equals(""));
    }
}

TEST_CASE("the exact tests agree with points sampled in the shapes", "[spatial]") {
    for (int seed = 0; seed < 4; ++seed) {
        CAPTURE(seed);
        CHECK_THAT(firstWrongExactTest<2>(seed), Catch::Matchers::Equals(""));
        CHECK_THAT(firstWrongExactTest<3>(seed), Catch::Matchers::Equals(""));
    }
}

TEST_CASE("a wide sector along an axis misses what is straight behind it", "[spatial]") {
    const spatial::Sector<2> sector{{0, 0}, {1, 0}, 4, 270};
    CHECK_FALSE(touches(sector, spatial::Solid<2>{{-2, 0}, {0.5, 0.5}, spatial::Form::Box}));
    CHECK(touches(sector, spatial::Solid<2>{{-2, 2}, {0.5, 0.5}, spatial::Form::Box}));
}

TEST_CASE("no index falls into the known traps", "[spatial]") {
    IndexSettings settings = GENERATE(from_range(everyIndex()));
    CAPTURE(spatial::nameOf(settings.kind, 2));
    const PairList one{{BodyId{0}, BodyId{1}}};
    std::vector<BodyId> found;
    SECTION("objects meet across the edge of a cell") {
        settings.cellSize = 100;
        CHECK(pairsIn(settings, {{Flat::ball({99, 50}, 5)},
                                 {Flat::ball({101, 50}, 5)},
                                 {Flat::ball({5, 5}, 5)}}) == one);
    }
    SECTION("two large boxes are one pair") {
        settings.cellSize = 1;
        for (const double half : {2, 300})
            CHECK(pairsIn(settings, {{Flat::box({0, 0}, {half, half})},
                                     {Flat::box({1, 1}, {half, half})}}) == one);
    }
    SECTION("shapes that touch in decimal numbers are a pair") {
        CHECK(pairsIn(settings, {{Flat::ball({0.1, 7}, 0.1)}, {Flat::ball({0.8, 7}, 0.6)}}) == one);
        CHECK(pairsIn(settings, {{Flat::box({1000.1, 0}, {0.1, 1})},
                                 {Flat::box({1000.4, 0}, {0.2, 1})}}) == one);
        CHECK(pairsIn(settings, {{Flat::ball({0, 0}, 1)}, {Flat::ball({2.000001, 0}, 1)}}).empty());
    }
    SECTION("five points on one spot end the splitting, and are all found") {
        settings.capacity = 4;
        const std::vector<spatial::Body<2>> pile(5, {Flat::ball({3, 3})});
        indexOf(settings, pile).overlapping(Flat::ball({3, 3}), found);
        CHECK(found.size() == 5);
        CHECK(pairsIn(settings, pile).size() == 10);
    }
    SECTION("a ray along a face, with a negative zero, hits") {
        const auto index = indexOf<3>(settings, {{spatial::Shape<3>::box({1, 1, -1}, {1, 1, 1})}});
        CHECK(index.firstHit({{0, 0, 1}, {-0.0, 0, -1}}) == spatial::Hit{1});
    }
    SECTION("90 degrees is 45 to each side") {
        indexOf<2>(settings, {{Flat::ball({2, 2})}, {Flat::ball({2, -2})}, {Flat::ball({2, 2.01})}})
            .overlapping(spatial::Sector<2>{{0, 0}, {1, 0}, 5, 90}, found);
        CHECK(found == std::vector{BodyId{0}, BodyId{1}});
    }
    SECTION("absurd bodies are refused, and absurd queries find nothing") {
        auto index = indexOf<2>(settings, {{Flat::ball({0, 0}, 1)}});
        for (const Flat& shape : {Flat::ball({NAN, 0}), Flat::ball({0, 0}, -1),
                                  Flat::box({0, 1e16}, {}), spatial::polygon({})}) {
            CHECK_FALSE(index.insert({shape}));
            index.overlapping(shape, found);
            CHECK(found.empty());
        }
        CHECK_FALSE((index.move(BodyId{0}, {HUGE_VAL, 0}) || index.move(BodyId{1}, {}) ||
                     index.remove(BodyId{7})));
        CHECK_FALSE((index.anyHit({{0, 0}, {0, 0}}) || index.anyHit({{0, 0}, {NAN, 1}})));
        CHECK(index.remove(BodyId{0}));
        CHECK_FALSE((index.remove(BodyId{0}) || index.anyHit({{0, 0}, {1, 0}})));
    }
}

TEST_CASE("a hash rounds down, so that -0.3 is in cell -1", "[spatial]") {
    const IndexSettings settings{IndexKind::Hash, 1};
    const auto map =
        spatial::IndexMap::of(indexOf<2>(settings, {{Flat::ball({-0.3, 0.5})}}), settings, 1);
    CHECK(map.nodes.at(map.homes[0]).cell.low[0] == -1);
}

TEST_CASE("trees stay shallow on piled, nested and lined-up bodies", "[spatial]") {
    const int arrangement = GENERATE(0, 1, 2);
    std::vector<spatial::Body<2>> bodies;
    bodies.reserve(3000);
    for (int index = 0; index < 3000; ++index)
        bodies.push_back(
            {Flat::ball({arrangement == 2 ? 3.0 * index : 0, 0}, arrangement == 1 ? index : 1)});
    for (const IndexSettings& settings : everyIndex()) {
        CAPTURE(arrangement, spatial::nameOf(settings.kind, 2));
        CHECK(spatial::IndexMap::of(indexOf(settings, bodies), settings, bodies.size()).deepest <=
              60);
    }
}

TEST_CASE("batches give the same answers in the same order on any number of threads",
          "[spatial][threads]") {
    const auto bodies = latticeOfCircles(36, 0.6);
    std::vector<spatial::Region<2>> regions;
    std::vector<spatial::Ray<2>> rays;
    for (const auto& body : std::span(bodies).first(200)) {
        regions.emplace_back(body.shape);
        rays.push_back({{-2, body.shape.centre[0]}, {1, body.shape.centre[1]}});
    }
    ThreadExecutor one(1);
    ThreadExecutor four(4);
    for (const IndexSettings& settings : everyIndex()) {
        auto index = indexOf(settings, bodies);
        index.move(BodyId{0}, {0, 0}); // The threads then race to bring it up to date.
        const auto answers = index.overlappingEach(regions, four);
        CHECK(answers == index.overlappingEach(regions, one));
        CHECK(answers.at(37).size() == 5);
        CHECK(index.firstHits(rays, four).back() == index.firstHit(rays.back()));
        std::array<spatial::PairSearch, 3> searches{{{}, {}, {.limit = 10}}};
        index.findPairs(searches[0]);
        index.findPairs(searches[1], &four);
        index.findPairs(searches[2], &four);
        CHECK(searches[0].pairs.size() == 2 * 36 * 35);
        CHECK((searches[0].pairs == searches[1].pairs && searches[0].tests == searches[1].tests));
        CHECK((searches[2].isCutShort && !searches[1].isCutShort));
    }
}

TEST_CASE("validation finds a stale, missing or extra body", "[spatial]") {
    for (const IndexSettings& settings : everyIndex()) {
        const auto index = indexOf(settings, latticeOfCircles(5, 0.3));
        const auto& group = stateOf(index).group(spatial::Part::Moving);
        auto entries = group.entries;
        CHECK_FALSE(group.structure->fault(entries));
        CHECK_THAT(*group.structure->fault(std::span(entries).first(24)),
                   has("body 24 should not be there"));
        entries[3].box.high[0] += 1;
        CHECK_THAT(*group.structure->fault(entries), has("body 3 is missing, or has a stale box"));
    }
}

TEST_CASE("an observer hears the build and the query, and changes neither", "[spatial]") {
    struct Listener final : spatial::IndexObserver<2> {
        void onBuild(spatial::BuildStep<2> step) override { steps.push_back(std::move(step)); }
        void onQuery(const spatial::QueryEvent<2>& event) override { events.push_back(event); }
        std::vector<spatial::BuildStep<2>> steps;
        std::vector<spatial::QueryEvent<2>> events;
    };
    using Kind = spatial::QueryEvent<2>::Kind;
    const auto bodies = latticeOfCircles(12, 0.3);
    for (const IndexSettings& settings : everyIndex()) {
        CAPTURE(spatial::nameOf(settings.kind, 2));
        Listener listener;
        spatial::SpatialIndex<2> index(settings);
        stateOf(index).observer = &listener;
        spatial::insertAll<2>(index, bodies);
        std::vector<BodyId> found;
        index.overlapping(Flat::ball({5, 5}, 1), found);
        const auto count = [&](Kind kind) {
            return std::ranges::count(listener.events, kind, &spatial::QueryEvent<2>::kind);
        };
        CHECK((found.size() == 5 && count(Kind::Hit) == 5 && count(Kind::FalsePositive) == 4 &&
               count(Kind::Visited) > 0));
        CHECK_FALSE(listener.steps.empty());
        const auto map = spatial::IndexMap::of(index, settings, bodies.size());
        CHECK(
            map.nodes.size() ==
            spatial::IndexMap::of(indexOf(settings, bodies), settings, bodies.size()).nodes.size());
        if (settings.kind != IndexKind::Bvh || settings.build != spatial::BvhBuild::Sah) continue;
        const auto& first = listener.steps[0];
        const auto cheapest =
            std::ranges::min(first.candidates, {}, &spatial::BuildStep<2>::Candidate::cost);
        CHECK(first.parts[0].high[cheapest.axis] < cheapest.position + 0.31F);
        CHECK(first.parts[1].low[cheapest.axis] > cheapest.position - 0.31F);
    }
}

TEST_CASE("poor settings get a warning in plain words, and good ones none", "[spatial]") {
    const auto bodies = latticeOfCircles(30, 0.5);
    CHECK(firstWarning({IndexKind::Grid}, bodies).empty());
    CHECK(firstWarning({IndexKind::Bvh}, bodies).empty());
    CHECK_THAT(firstWarning({IndexKind::Grid, 9}, bodies), has("Cells are 9× the typical object"));
    CHECK_THAT(firstWarning({IndexKind::Hash, 0.25}, bodies), has("4 cells wide"));
    CHECK_THAT(firstWarning({IndexKind::Orthtree}, bodies), has("lie across a split"));
    CHECK_THAT(
        firstWarning({.kind = IndexKind::Orthtree, .depthLimit = 1, .isLoose = true}, bodies),
        has("Raise the depth limit"));
    CHECK_THAT(firstWarning({IndexKind::Sweep}, bodies), has("about 30 others"));
    CHECK_THAT(firstWarning({.kind = IndexKind::Dynamic, .margin = 8}, bodies),
               has("Siblings overlap"));
}

} // namespace waysmith::test
