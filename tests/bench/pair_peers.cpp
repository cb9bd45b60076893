#include "bench/pair_peers.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>
#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>
#include <box2d/b2_dynamic_tree.h>

#include <memory>

namespace waysmith::bench {
namespace {

/// Low x and y, then high.
std::array<float, 4> boxOf(const CircleScene& scene, std::size_t circle) {
    const auto [x, y] = scene.centres[circle];
    const double reach = scene.radii[circle] + 0.001;
    return {static_cast<float>(x - reach), static_cast<float>(y - reach),
            static_cast<float>(x + reach), static_cast<float>(y + reach)};
}

/// The tree holds the fixed circles if there are any, and otherwise the moving ones.
std::size_t firstInTree(const CircleScene& scene) {
    return scene.hasFixed() ? scene.velocities.size() : 0;
}

struct Box2dState {
    const CircleScene& scene;
    b2DynamicTree tree{};
    std::vector<int> proxies{};
    std::size_t asker = 0;
    std::size_t pairs = 0;

    [[nodiscard]] b2AABB bounds(std::size_t circle) const {
        const auto box = boxOf(scene, circle);
        return {{box[0], box[1]}, {box[2], box[3]}};
    }
    bool QueryCallback(int proxy) { // NOLINT(readability-identifier-naming): Box2D names it.
        const auto other = static_cast<std::size_t>(
            static_cast<const double*>(tree.GetUserData(proxy)) - scene.radii.data());
        pairs += asker < other && scene.overlap(asker, other) ? 1 : 0;
        return true;
    }
};

struct BulletState final : btDbvt::ICollide {
    explicit BulletState(const CircleScene& circles) : scene(circles) {}

    [[nodiscard]] btDbvtVolume bounds(std::size_t circle) const {
        const auto box = boxOf(scene, circle);
        return btDbvtVolume::FromMM({box[0], box[1], 0}, {box[2], box[3], 1});
    }
    using ICollide::Process;
    void Process(const btDbvtNode* a, const btDbvtNode* b) override {
        const auto circleOf = [this](const btDbvtNode* leaf) {
            return static_cast<const double*>(leaf->data) - scene.radii.data();
        };
        pairs += scene.overlap(circleOf(a), circleOf(b)) ? 1 : 0;
    }

    const CircleScene& scene;
    btDbvt moving;
    btDbvt fixed;
    std::vector<btDbvtNode*> leaves;
    std::size_t pairs = 0;
};

} // namespace

PairFrame plainLoopFrame(const CircleScene& scene) {
    return [&scene] {
        std::size_t pairs = 0;
        for (std::size_t a = 0; a < scene.velocities.size(); ++a) {
            for (std::size_t b = std::max(firstInTree(scene), a + 1); b < scene.centres.size();
                 ++b) {
                if (scene.overlap(a, b)) ++pairs;
            }
        }
        return pairs;
    };
}

PairFrame box2dFrame(const CircleScene& scene) {
    const auto state = std::make_shared<Box2dState>(scene);
    for (std::size_t circle = firstInTree(scene); circle < scene.centres.size(); ++circle)
        state->proxies.push_back(state->tree.CreateProxy(
            state->bounds(circle), const_cast<double*>(&scene.radii[circle])));
    return [&scene, state] {
        for (std::size_t circle = 0; circle < scene.velocities.size() && !scene.hasFixed();
             ++circle) {
            const auto [x, y] = scene.velocities[circle];
            state->tree.MoveProxy(state->proxies[circle], state->bounds(circle),
                                  {static_cast<float>(x), static_cast<float>(y)});
        }
        state->pairs = 0;
        for (state->asker = 0; state->asker < scene.velocities.size(); ++state->asker)
            state->tree.Query(state.get(), state->bounds(state->asker));
        return state->pairs;
    };
}

PairFrame bulletFrame(const CircleScene& scene) {
    const auto state = std::make_shared<BulletState>(scene);
    for (std::size_t circle = 0; circle < scene.centres.size(); ++circle) {
        btDbvt& tree = circle < scene.velocities.size() ? state->moving : state->fixed;
        state->leaves.push_back(
            tree.insert(state->bounds(circle), const_cast<double*>(&scene.radii[circle])));
    }
    state->moving.optimizeTopDown();
    state->fixed.optimizeTopDown();
    return [&scene, state] {
        constexpr double framesAhead = 4;
        for (std::size_t circle = 0; circle < scene.velocities.size(); ++circle) {
            const auto [x, y] = scene.velocities[circle];
            btDbvtVolume volume = state->bounds(circle);
            state->moving.update(
                state->leaves[circle], volume,
                {static_cast<float>(framesAhead * x), static_cast<float>(framesAhead * y), 0},
                0.1F);
        }
        state->pairs = 0;
        state->moving.collideTTpersistentStack(
            state->moving.m_root, (scene.hasFixed() ? state->fixed : state->moving).m_root, *state);
        return state->pairs;
    };
}

PairFrame rtreeFrame(const CircleScene& scene) {
    namespace geometry = boost::geometry;
    using Box = geometry::model::box<geometry::model::point<float, 2, geometry::cs::cartesian>>;
    using Item = std::pair<Box, std::size_t>;
    using Tree = geometry::index::rtree<Item, geometry::index::linear<16>>;
    const auto bounds = [&scene](std::size_t circle) {
        const auto box = boxOf(scene, circle);
        return Box({box[0], box[1]}, {box[2], box[3]});
    };
    const auto pack = [&scene, bounds] {
        std::vector<Item> items;
        for (std::size_t circle = firstInTree(scene); circle < scene.centres.size(); ++circle)
            items.emplace_back(bounds(circle), circle);
        return Tree(items);
    };
    return [&scene, bounds, pack, tree = std::make_shared<Tree>(pack())] {
        if (!scene.hasFixed()) *tree = pack();
        std::size_t pairs = 0;
        for (std::size_t asker = 0; asker < scene.velocities.size(); ++asker) {
            const auto count = [&](const Item& item) {
                pairs += asker < item.second && scene.overlap(asker, item.second) ? 1 : 0;
            };
            tree->query(geometry::index::intersects(bounds(asker)),
                        boost::make_function_output_iterator(count));
        }
        return pairs;
    };
}

} // namespace waysmith::bench
