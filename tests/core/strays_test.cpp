#include "support/catch.hpp"
#include "support/levels.hpp"

#include <waysmith/spatial/spatial_index.hpp>

namespace waysmith::test {

TEST_CASE("a few bodies far from the rest change neither answers nor the work", "[spatial]") {
    using namespace spatial;
    using Ball = spatial::Shape<2>;
    const IndexKind kind = GENERATE(IndexKind::Grid, IndexKind::Hash, IndexKind::Sweep,
                                    IndexKind::Orthtree, IndexKind::Bvh, IndexKind::Dynamic);
    const double far = GENERATE(3e3, -1e6, 1e9);
    CAPTURE(kind, far);
    SpatialIndex<2> index({kind});
    SpatialIndex<2> brute({IndexKind::Brute});
    const auto add = [&](const Ball& ball) {
        REQUIRE((index.insert({ball}) && brute.insert({ball})));
    };
    Dice dice(6);
    for (int count = 0; count < 3000; ++count)
        add(Ball::ball({dice.between(0, 30'000) / 100.0, dice.between(0, 30'000) / 100.0}, 1));
    PairSearch without;
    index.findPairs(without);
    for (const Vector<2> place : {Vector<2>{far, far}, {far, far + 1}, {far, 150}, {150, -far}})
        add(Ball::ball(place, 1));
    PairSearch with;
    PairSearch expected;
    index.findPairs(with);
    brute.findPairs(expected);
    CHECK(with.tests < 3 * without.tests + 20'000);
    std::ranges::sort(with.pairs);
    std::ranges::sort(expected.pairs);
    CHECK(with.pairs == expected.pairs);
    std::vector<Hit> hits;
    std::vector<Hit> expectedHits;
    index.nearest({far / 2, 150}, 5, hits);
    brute.nearest({far / 2, 150}, 5, expectedHits);
    CHECK(hits == expectedHits);
    CHECK(index.firstHit({{far, 100}, {0, 1}}) == brute.firstHit({{far, 100}, {0, 1}}));
    CHECK(index.anyHit({{far, 100}, {0, 1}}));
}

TEST_CASE("a hash does not mind clusters that lie far apart", "[spatial]") {
    spatial::SpatialIndex<2> index({spatial::IndexKind::Hash});
    Dice dice(7);
    for (int count = 0; count < 4000; ++count) {
        const double x = dice.between(0, 300) + (count < 2000 ? 0 : 1e6);
        REQUIRE(index.insert({spatial::Shape<2>::ball({x, 1.0 * dice.between(0, 300)}, 1)}));
    }
    spatial::PairSearch search;
    index.findPairs(search);
    CHECK(search.tests < 100'000);
}

} // namespace waysmith::test
