// Overlapping pairs beside Box2D, Bullet and Boost's rtree; how they scale; and rays beside Embree.
#include "bench/mesh_rays.hpp"
#include "bench/pair_peers.hpp"
#include "support/levels.hpp"

#include <waysmith/tools/inspection/race.hpp>

#include <chrono>
#include <cstdio>
#include <map>
#include <memory>

namespace waysmith::bench {
namespace {

using spatial::IndexKind;
using Times = std::map<std::string, double>;

constexpr std::array racedKinds{IndexKind::Grid,     IndexKind::Hash, IndexKind::Sweep,
                                IndexKind::Orthtree, IndexKind::Bvh,  IndexKind::Dynamic};

CircleScene circleScene(int moving, int fixed, double side) {
    test::Dice dice(1);
    const auto real = [&](double lowest, double highest) {
        return lowest + (highest - lowest) * dice.between(0, 9'999'990) / 9'999'990;
    };
    CircleScene scene{.side = side};
    for (int circle = 0; circle < moving + fixed; ++circle) {
        scene.centres.push_back({real(0, side), real(0, side)});
        scene.radii.push_back(fixed == 0 ? real(1, 3) : 5);
        if (circle >= moving) scene.radii.back() = 10;
        const double speed = real(0, 1);
        const double angle = real(0, 6.283185307);
        if (circle < moving)
            scene.velocities.push_back({speed * std::cos(angle), speed * std::sin(angle)});
    }
    return scene;
}

void advance(CircleScene& scene) {
    for (std::size_t circle = 0; circle < scene.velocities.size(); ++circle) {
        for (int axis = 0; axis < 2; ++axis) {
            double& place = scene.centres[circle][axis];
            place += scene.velocities[circle][axis];
            if (place < 0 || place > scene.side) scene.velocities[circle][axis] *= -1;
        }
    }
}

PairFrame ownFrame(const CircleScene& scene, IndexKind kind) {
    struct State {
        spatial::SpatialIndex<2> index;
        std::vector<spatial::BodyId> moving{};
        spatial::PairSearch search{};
    };
    const auto state = std::make_shared<State>(State{spatial::SpatialIndex<2>({kind})});
    for (std::size_t circle = 0; circle < scene.centres.size(); ++circle) {
        const bool isFixed = circle >= scene.velocities.size();
        const LayerMask meets = scene.hasFixed() && !isFixed ? onlyLayer(1) : LayerMask::All;
        const auto id = state->index.insert(
            {spatial::Shape<2>::ball(scene.centres[circle], scene.radii[circle]),
             onlyLayer(isFixed ? 1 : 0), meets, isFixed});
        if (!isFixed) state->moving.push_back(*id);
    }
    return [&scene, state] {
        state->index.moveAll(state->moving, std::span(scene.centres).first(state->moving.size()));
        state->index.findPairs(state->search);
        return state->search.pairs.size();
    };
}

/// Each contender plays the same frames on its own copy of the scene, a round at a time in turn.
class PairRace {
public:
    PairRace(CircleScene scene, int framesInRound)
        : scene_(std::move(scene)), framesInRound_(framesInRound) {
        for (const IndexKind kind : racedKinds)
            enter(std::string(nameOf(kind, 2)),
                  [kind](const CircleScene& own) { return ownFrame(own, kind); });
    }

    void enter(const std::string& name, const std::function<PairFrame(const CircleScene&)>& make) {
        Runner& runner = runners_[name] = {scene_};
        runner.frame = make(runner.scene);
        runner.frame();
    }

    void playRound() {
        std::optional<std::size_t> agreed;
        for (auto& [name, runner] : runners_) {
            std::size_t pairs = 0;
            std::chrono::duration<double, std::milli> taken{};
            for (int frame = 0; frame < framesInRound_; ++frame) {
                advance(runner.scene);
                const auto began = std::chrono::steady_clock::now();
                pairs += runner.frame();
                taken += std::chrono::steady_clock::now() - began;
            }
            if (pairs != agreed.value_or(pairs))
                throw std::runtime_error(name + " finds other pairs");
            agreed = pairs;
            double& best = times.try_emplace(name, HUGE_VAL).first->second;
            best = std::min(best, taken.count() / framesInRound_);
        }
    }

    [[nodiscard]] double bestOwn() const {
        double best = HUGE_VAL;
        for (const IndexKind kind : racedKinds)
            best = std::min(best, times.at(std::string(nameOf(kind, 2))));
        return best;
    }

    Times times; ///< Milliseconds a frame, in the best round.

private:
    struct Runner {
        CircleScene scene{};
        PairFrame frame{};
    };

    CircleScene scene_;
    int framesInRound_;
    std::map<std::string, Runner> runners_;
};

bool reportTarget(const char* what, double ratio, bool isMet) {
    std::printf("%-58s %7.1fx%s\n", what, ratio, isMet ? "" : "  MISSED");
    return isMet;
}

bool comparePairs() {
    PairRace a(circleScene(1000, 5000, 1000), 100);
    PairRace b(circleScene(100'000, 0, 5000), 5);
    PairRace tenth(circleScene(10'000, 0, 5000 / std::sqrt(10)), 5);
    a.enter("brute force", plainLoopFrame);
    for (PairRace* race : {&a, &b}) {
        race->enter("Box2D", box2dFrame);
        race->enter("Bullet", bulletFrame);
        race->enter("Boost rtree", rtreeFrame);
    }
    for (int round = 0; round < 5; ++round) {
        for (PairRace* race : {&a, &b, &tenth})
            race->playRound();
    }
    std::printf("Pairs, ms a frame\n%-12s %9s %9s %22s\n", "", "scene A", "scene B",
                "B over a tenth of B");
    for (const auto& [name, time] : a.times) {
        std::printf("%-12s %9.4f", name.c_str(), time);
        if (b.times.contains(name)) std::printf(" %9.2f", b.times[name]);
        if (tenth.times.contains(name)) std::printf(" %21.1fx", b.times[name] / tenth.times[name]);
        std::printf("\n");
    }
    const double overBrute = a.times["brute force"] / a.bestOwn();
    const double overPeers =
        std::min({b.times["Box2D"], b.times["Bullet"], b.times["Boost rtree"]}) / b.bestOwn();
    const double overBox2d =
        std::min(a.times["Box2D"] / a.times["dynamic"], b.times["Box2D"] / b.times["dynamic"]);
    const double growth = b.bestOwn() / tenth.bestOwn();
    const std::array met{
        reportTarget("A: the best index over brute force (100)", overBrute, overBrute >= 100),
        reportTarget("B: the best index over the best peer (10)", overPeers, overPeers >= 10),
        reportTarget("the dynamic tree over Box2D's, on its worse scene (1)", overBox2d,
                     overBox2d > 1),
        reportTarget("the best index on ten times the objects (at most 15)", growth, growth <= 15)};
    return std::ranges::count(met, false) == 0;
}

} // namespace
} // namespace waysmith::bench

int main() {
    try {
        const bool arePairsFast = waysmith::bench::comparePairs();
        std::printf("\n");
        const bool isMet = waysmith::bench::compareRaysWithEmbree() && arePairsFast;
        std::printf("The targets are %s\n", isMet ? "met" : "MISSED");
        return isMet ? 0 : 1;
    } catch (const std::exception& fault) {
        std::fprintf(stderr, "%s\n", fault.what());
        return 2;
    }
}
