#include <waysmith/tools/inspection/race.hpp>

#include <chrono>

namespace waysmith::spatial {
namespace {

/// Quick work is tried more often, since its timing is noisier.
template <class Work>
double bestMilliseconds(const Work& work) {
    constexpr double enoughMilliseconds = 10;
    double best = HUGE_VAL;
    double total = 0;
    // One slow try may only have lost the processor for a while.
    for (int tries = 0; tries < 20 && total < enoughMilliseconds * (tries < 3 ? 10 : 1); ++tries) {
        const auto began = std::chrono::steady_clock::now();
        work();
        const double taken =
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began)
                .count();
        best = std::min(best, taken);
        total += taken;
    }
    return best;
}

/// Spread evenly from −1 to 1, with no pattern that lines up with a scene.
double wobble(std::size_t index, int axis) {
    constexpr std::array strides{0.7548776662, 0.5698402910, 0.4142135624};
    return 2 * std::fmod(static_cast<double>(index + 1) * strides[axis], 1) - 1;
}

template <int N>
void askAround(const SpatialIndex<N>& index, std::span<const Body<N>> bodies, double size) {
    std::vector<BodyId> found;
    std::vector<Hit> hits;
    for (std::size_t query = 0; query < RaceResult::queryCount && !bodies.empty(); ++query) {
        const Shape<N>& near = bodies[query * bodies.size() / RaceResult::queryCount].shape;
        Ray<N> ray{near.centre, {}, 40 * size};
        for (int axis = 0; axis < N; ++axis) {
            ray.direction[axis] = wobble(query, axis);
            ray.origin[axis] += 3 * size * ray.direction[axis];
        }
        if (query % 3 == 0) index.overlapping(Shape<N>::ball(ray.origin, 4 * size), found);
        if (query % 3 == 1) std::ignore = index.firstHit(ray);
        if (query % 3 == 2) index.nearest(ray.origin, 8, hits);
    }
}

} // namespace

std::string_view nameOf(IndexKind kind, int dimensions) {
    constexpr std::array<std::string_view, 7> names{"brute",    "grid", "hash",   "sweep",
                                                    "quadtree", "bvh",  "dynamic"};
    return kind == IndexKind::Orthtree && dimensions == 3 ? "octree"
                                                          : names[static_cast<std::size_t>(kind)];
}

template <int N>
std::vector<IndexSettings> contenders(std::span<const Body<N>> bodies) {
    std::vector<IndexSettings> all;
    if (bodies.size() <= mostBodiesForBruteForce) all.push_back({IndexKind::Brute});
    const double size = typicalSize(bodies);
    double unit = 1; // Two digits of the size are enough.
    while (size >= 100 * unit)
        unit *= 10;
    while (size > 0 && size < 10 * unit)
        unit /= 10;
    for (const IndexKind kind : {IndexKind::Grid, IndexKind::Hash}) {
        all.push_back({kind});
        if (size > 0)
            all.push_back(
                {kind, std::round(size * (kind == IndexKind::Grid ? 2 : 8) / unit) * unit});
    }
    all.push_back({IndexKind::Sweep});
    for (const bool isLoose : {false, true})
        all.push_back({.kind = IndexKind::Orthtree, .isLoose = isLoose});
    for (const BvhBuild build : {BvhBuild::Median, BvhBuild::Sah, BvhBuild::BottomUp})
        all.push_back({.kind = IndexKind::Bvh, .build = build});
    all.push_back({IndexKind::Dynamic});
    return all;
}

template <int N>
RaceResult race(std::span<const Body<N>> bodies, const IndexSettings& settings) {
    RaceResult result{settings};
    SpatialIndex<N> index;
    result.build = bestMilliseconds([&] {
        index = SpatialIndex<N>(settings);
        insertAll(index, bodies);
    });
    PairSearch search{.limit = 2'000'000};
    result.pairs = bestMilliseconds([&] { index.findPairs(search); });
    result.tests = search.tests;
    result.queries =
        bestMilliseconds([&, size = typicalSize(bodies)] { askAround(index, bodies, size); });
    result.bytes = index.bytes();

    // Far enough that a dynamic tree's leaves run out of room, as they do in a game.
    constexpr int frames = 6;
    std::vector<BodyId> moving;
    std::array<std::vector<Vector<N>>, frames> centres;
    for (std::uint32_t id = 0; id < bodies.size(); ++id) {
        if (bodies[id].isFixed) continue;
        moving.push_back(BodyId{id});
        Vector<N> centre = bodies[id].shape.centre;
        for (auto& frame : centres) {
            for (int axis = 0; axis < N; ++axis)
                centre[axis] += 0.4 * bodies[id].shape.half[axis] * wobble(id, axis);
            frame.push_back(centre);
        }
    }
    result.update = bestMilliseconds([&] {
                        for (const auto& frame : centres) {
                            index.moveAll(moving, frame);
                            index.update();
                        }
                    }) /
                    frames;
    return result;
}

template std::vector<IndexSettings> contenders(std::span<const Body<2>>);
template std::vector<IndexSettings> contenders(std::span<const Body<3>>);
template RaceResult race(std::span<const Body<2>>, const IndexSettings&);
template RaceResult race(std::span<const Body<3>>, const IndexSettings&);

} // namespace waysmith::spatial
