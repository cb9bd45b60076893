#include "mesh/mesh_aim.hpp"
#include "support/catch.hpp"
#include "support/levels.hpp"

#include <waysmith/tools/mesh/mesh_bvh.hpp>

namespace waysmith::test {
namespace {

using MeshTriangles = std::vector<MeshTriangle>;

enum class MeshKind : std::uint8_t { Plain, Tiny, Huge, FarAway, AxisAligned, Piled };

constexpr MeshTriangle meshFloor{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};

MeshPoint meshPointFor(Dice& dice, MeshKind kind) {
    MeshPoint point{};
    for (float& value : point) {
        value = static_cast<float>(dice.between(-9999, 9999)) / 997;
        if (kind == MeshKind::Tiny) value *= 1e-15F;
        if (kind == MeshKind::Huge) value *= 9e16F;
        if (kind == MeshKind::FarAway) value += 1e6F;
        if (kind == MeshKind::AxisAligned) value = std::round(value / 2);
        if (kind == MeshKind::Piled) value = std::round(value / 12);
    }
    return point;
}

MeshTriangles meshAtRandom(Dice& dice, MeshKind kind, int count) {
    MeshTriangles triangles(count);
    for (MeshTriangle& triangle : triangles) {
        triangle = {meshPointFor(dice, kind), meshPointFor(dice, kind), meshPointFor(dice, kind)};
        const int flat = dice.between(0, 2);
        for (MeshPoint& corner : triangle) {
            if (kind == MeshKind::AxisAligned) corner[flat] = triangle[0][flat];
            if (kind == MeshKind::AxisAligned || kind == MeshKind::Piled) continue;
            for (int axis = 0; axis < 3; ++axis)
                corner[axis] = std::lerp(triangle[0][axis], corner[axis], 0.25F);
        }
    }
    return triangles;
}

MeshRay meshRayBetween(MeshPoint from, MeshPoint to) {
    return {from, {to[0] - from[0], to[1] - from[1], to[2] - from[2]}};
}

std::optional<MeshHit> meshHitByTryingAll(const MeshTriangles& triangles, const MeshRay& ray) {
    if (!MeshAim::accepts(ray)) return std::nullopt;
    const MeshAim aim(ray);
    MeshHit best{0, meshInfinity};
    for (std::uint32_t index = 0; index < triangles.size(); ++index) {
        const float distance =
            aim.distanceTo([&](int corner, int axis) { return triangles[index][corner][axis]; });
        if (distance < best.distance) best = {index, distance};
    }
    if (best.distance == meshInfinity || best.distance > ray.maxDistance) return std::nullopt;
    return best;
}

void meshRequireHit(const MeshBvh& bvh, const MeshRay& ray, std::optional<MeshHit> wanted) {
    for (const MeshPath path : {MeshPath::Fastest, MeshPath::Portable}) {
        CAPTURE(path, ray.origin, ray.direction, ray.maxDistance);
        REQUIRE(bvh.firstHit(ray, path) == wanted);
        REQUIRE(bvh.anyHit(ray, path) == wanted.has_value());
    }
}

std::string meshFaultOf(const MeshTree& tree) {
    return tree.validate().value_or(Error{}).text();
}

struct MeshRecord : MeshObserver {
    void split(const MeshSplit& split) override {
        ++splits;
        REQUIRE(split.chosen);
        CHECK(split.chosen->cost ==
              std::ranges::min(split.candidates, {}, &MeshCandidate::cost).cost);
        CHECK(split.chosen->position > split.bounds.low[split.chosen->axis]);
        CHECK(split.chosen->position < split.bounds.high[split.chosen->axis]);
    }
    void visited(std::uint32_t node) override { visits.push_back(node); }
    void pruned(std::uint32_t node) override { prunes.push_back(node); }
    void tested(std::uint32_t triangle) override { tests.push_back(triangle); }
    void hit(MeshHit hit) override { best = hit; }

    std::size_t splits = 0;
    std::vector<std::uint32_t> visits, prunes, tests;
    std::optional<MeshHit> best;
};

} // namespace

TEST_CASE("a BVH answers as trying every triangle does", "[mesh-bvh]") {
    const auto kind = GENERATE(MeshKind::Plain, MeshKind::Tiny, MeshKind::Huge, MeshKind::FarAway,
                               MeshKind::AxisAligned, MeshKind::Piled);
    const int count = GENERATE(1, 9, 70, 600);
    CAPTURE(kind, count);
    Dice dice(count);
    const MeshTriangles triangles = meshAtRandom(dice, kind, count);
    const MeshBvh bvh = valueOf(MeshBvh::build(triangles));
    REQUIRE(meshFaultOf(bvh.tree()).empty());
    int hits = 0;
    for (int turn = 0; turn < 100; ++turn) {
        const MeshPoint corner = triangles[dice.between(0, count - 1)][turn % 3];
        const MeshPoint to = dice.chance(50) ? corner : meshPointFor(dice, kind);
        MeshRay ray = meshRayBetween(meshPointFor(dice, kind), to);
        if (dice.chance(20)) ray.direction[turn % 3] = dice.chance(50) ? 0.0F : -0.0F;
        if (dice.chance(30)) ray.maxDistance = static_cast<float>(dice.between(0, 4)) / 4;
        const auto wanted = meshHitByTryingAll(triangles, ray);
        meshRequireHit(bvh, ray, wanted);
        hits += wanted ? 1 : 0;
        if (turn % 5 != 0) continue;

        const MeshBox box = boxAround({corner, to, to});
        std::vector<std::uint32_t> touching;
        for (int index = 0; index < count; ++index) {
            if (boxAround(triangles[index]).overlaps(box)) touching.push_back(index);
        }
        std::vector<std::uint32_t> found;
        bvh.forEachTouching(box, [&](std::uint32_t index) { found.push_back(index); });
        std::ranges::sort(found);
        REQUIRE(found == touching);
    }
    CHECK((hits > 20 || count < 70));
}

TEST_CASE("a ray hits either side of a triangle, within its reach", "[mesh-bvh]") {
    const MeshBvh bvh = valueOf(MeshBvh::build({&meshFloor, 1}));
    meshRequireHit(bvh, {{0, 0, 1}, {-0.0F, 0, -1}}, MeshHit{0, 1});
    meshRequireHit(bvh, {{0.25F, 0.25F, -3}, {0, 0, 2}}, MeshHit{0, 1.5F});
    meshRequireHit(bvh, {{4.25F, 0.25F, 1}, {-2, 0, -0.5F}, 2}, MeshHit{0, 2});
    meshRequireHit(bvh, {{4.25F, 0.25F, 1}, {-2, 0, -0.5F}, 1.99F}, {});
    meshRequireHit(bvh, {{0.25F, 0.25F, 0}, {0, 0, 1}, 0}, MeshHit{0, 0});
    meshRequireHit(bvh, {{0.25F, 0.25F, 1}, {0, 0, 1}}, {});
    meshRequireHit(bvh, {{0.75F, 0.75F, 1}, {0, 0, -1}}, {});
    meshRequireHit(bvh, {{-1, 0.25F, 0}, {1, 0, 0}}, {});
    for (const float bad : {NAN, meshInfinity}) {
        meshRequireHit(bvh, {{0, bad, 1}, {0, 0, -1}}, {});
        meshRequireHit(bvh, {{0, 0, 1}, {0, 0, -bad}}, {});
        meshRequireHit(bvh, {{0, 0, 1}, {0, 0, -1}, -bad}, {});
    }
    meshRequireHit(bvh, {}, {});
}

TEST_CASE("no ray slips between triangles that share an edge or a vertex", "[mesh-bvh]") {
    const float length = GENERATE(1.0F, 5000.0F);
    const float offset = GENERATE(0.0F, 3000.0F);
    const float relief = GENERATE(0.0F, 0.03F);
    const auto at = [&](int x, int y) {
        return MeshPoint{offset + static_cast<float>(x) * 0.7F, static_cast<float>(y) * length,
                         static_cast<float>((x * x + y * 3) % 5) * relief};
    };
    MeshTriangles ground;
    for (int cell = 0; cell < 144; ++cell) {
        const int x = cell % 12;
        const int y = cell / 12;
        ground.push_back({at(x, y), at(x + 1, y), at(x, y + 1)});
        ground.push_back({at(x + 1, y + 1), at(x + 1, y), at(x, y + 1)});
    }
    const MeshBvh bvh = valueOf(MeshBvh::build(ground));
    Dice dice(7);
    for (int turn = 0; turn < 1000; ++turn) {
        const MeshTriangle& triangle = ground[dice.between(2, 9) * 24 + dice.between(4, 19)];
        const float along = dice.chance(30) ? 0 : static_cast<float>(dice.between(0, 997)) / 997;
        MeshPoint to{};
        MeshPoint from = meshPointFor(dice, MeshKind::Plain);
        from[2] = 10;
        for (int axis = 0; axis < 3; ++axis) {
            to[axis] = std::lerp(triangle[turn % 3][axis], triangle[(turn + 1) % 3][axis], along);
            from[axis] = to[axis] + from[axis] / 10;
        }
        CAPTURE(from, to);
        const auto hit = bvh.firstHit(meshRayBetween(from, to));
        REQUIRE(hit.value_or(MeshHit{}).distance == Approx(1).margin(0.002));
    }
}

TEST_CASE("a BVH takes any mesh whose vertices are in range", "[mesh-bvh]") {
    const MeshRay down{{0, 0, 1}, {0, 0, -1}};
    meshRequireHit(valueOf(MeshBvh::build({})), down, {});
    CHECK(valueOf(MeshBvh::build({})).nodes().size() == 1);

    MeshTriangles triangles(50);
    triangles.resize(2000, meshFloor);
    const MeshBvh pile = valueOf(MeshBvh::build(triangles));
    meshRequireHit(pile, down, MeshHit{50, 1});
    CHECK(pile.bytes() > triangles.size() * sizeof(MeshTriangle));

    // Each is so much larger than the last that a split can only peel off a few.
    triangles.clear();
    for (int power = -120; power < 60; ++power) {
        const float size = std::ldexp(1.0F, power);
        triangles.insert(triangles.end(), 8, {{{0, 0, -size}, {size, 0, -size}, {0, size, -size}}});
    }
    const MeshBvh deep = valueOf(MeshBvh::build(triangles));
    CHECK(meshFaultOf(deep.tree()).empty());
    meshRequireHit(deep, {{}, {0, 0, -1}}, MeshHit{0, 0x1p-120F});

    triangles[7][1][2] = GENERATE(NAN, meshInfinity);
    CHECK(errorOf(MeshBvh::build(triangles)) == "triangle 7 has a vertex that is not finite");
    triangles[3][0][0] = -2e18F;
    CHECK(errorOf(MeshBvh::build(triangles)) == "triangle 3 has a vertex that is beyond 1e18");
}

TEST_CASE("an observer hears of every split, and of each child of a visited node", "[mesh-bvh]") {
    Dice dice(3);
    const MeshTriangles triangles = meshAtRandom(dice, MeshKind::Plain, 900);
    MeshRecord record;
    const MeshBvh bvh = valueOf(MeshBvh::build(triangles, &record));
    CHECK(record.splits + 1 == bvh.tree().leaves.size());

    const MeshRay ray{{-11, -10, -9}, {1, 1, 1}};
    CHECK(bvh.firstHit(ray, record) == bvh.firstHit(ray));
    REQUIRE(record.best);
    CHECK(record.best == bvh.firstHit(ray));
    const std::vector<MeshNode> nodes = bvh.nodes();
    std::vector<std::uint32_t> met{0};
    std::vector<std::uint32_t> held;
    for (const std::uint32_t visit : record.visits) {
        for (const std::uint32_t child : nodes[visit].children) {
            CHECK(nodes[child].depth == nodes[visit].depth + 1);
            met.push_back(child);
        }
        held.insert(held.end(), nodes[visit].triangles.begin(), nodes[visit].triangles.end());
    }
    CHECK(record.tests == held);
    record.visits.insert(record.visits.end(), record.prunes.begin(), record.prunes.end());
    CHECK(std::ranges::is_permutation(record.visits, met));
    CHECK(bvh.anyHit(ray, record));
}

TEST_CASE("validating a damaged BVH names the fault", "[mesh-bvh]") {
    Dice dice(5);
    const MeshBvh bvh = valueOf(MeshBvh::build(meshAtRandom(dice, MeshKind::Plain, 200)));
    CHECK(!bvh.validate());
    const auto faultAfter = [&](const auto& damage) {
        MeshTree tree = bvh.tree();
        damage(tree);
        return meshFaultOf(tree);
    };
    CHECK_THAT(faultAfter([](MeshTree& tree) { tree.leaves[0].corners[0][0][0] = 99; }),
               has("is outside its leaf's box"));
    CHECK_THAT(faultAfter([](MeshTree& tree) { tree.branches[1].planes[1][0] = 99; }),
               has("node 1 has a child outside its box"));
    CHECK_THAT(faultAfter([](MeshTree& tree) { tree.leaves[1] = tree.leaves[0]; }),
               has("is held twice"));
    CHECK_THAT(faultAfter([](MeshTree& tree) { tree.leaves.pop_back(); }), has("does not exist"));
    CHECK(faultAfter([](MeshTree& tree) { ++tree.triangleCount; }) == "triangle 200 is in no leaf");
}

} // namespace waysmith::test
