// Building an octree top down: each node hands its children the shapes that come near them.
#include "base/tasks.hpp"
#include "volume/occupancy.hpp"
#include "volume/raised_octree.hpp"

#include <waysmith/volume/octree.hpp>

#include <atomic>
#include <map>

namespace waysmith {
namespace {

struct OctreeArrays {
    std::vector<Slot> branchSlots{};
    std::vector<Brick> bricks{};

    Slot addBrick(Brick brick) {
        if (brick == 0 || ~brick == 0) return brick == 0 ? Slot::Free : Slot::Blocked;
        bricks.push_back(brick);
        return slotFor(bricks.size() - 1);
    }
    Slot addBranch(const std::array<Slot, 8>& children) {
        branchSlots.insert(branchSlots.end(), children.begin(), children.end());
        return slotFor(branchSlots.size() / 8 - 1);
    }

    Slot addUnlessUniform(const std::array<Slot, 8>& children) {
        const bool isUniform =
            children[0] <= Slot::Blocked && std::ranges::count(children, children[0]) == 8;
        return isUniform ? children[0] : addBranch(children);
    }

    /// Appends a subtree of another tree.
    Slot copy(const OctreeData& from, Slot slot, int level) {
        if (slot <= Slot::Blocked) return slot;
        if (level == brickLevel) return addBrick(from.bricks[indexIn(slot)]);
        std::array<Slot, 8> children{};
        for (int child = 0; child < 8; ++child) {
            const Slot own = from.branchSlots[indexIn(slot) * 8 + child];
            children[child] = own <= Slot::Blocked ? own : copy(from, own, level - 1);
        }
        return addBranch(children);
    }

    Octree finish(const OctreeFrame& frame, Slot root) && {
        if (root <= Slot::Blocked) addBranch({root, root, root, root, root, root, root, root});
        branchSlots.shrink_to_fit();
        bricks.shrink_to_fit();
        const auto owner = std::make_shared<const OctreeArrays>(std::move(*this));
        return octreeOver(
            std::make_shared<const OctreeData>(frame, owner->branchSlots, owner->bricks, owner));
    }
};

using ShapeList = std::vector<std::uint32_t>;

/// The boxes are numbered first, then the triangles.
struct VoxelShapes {
    OctreeFrame frame{};
    std::vector<RoundedBox> boxes{};
    std::vector<Corners> triangles{};

    void add(std::span<const Solid3> solids) {
        for (const Solid3& solid : solids)
            boxes.push_back(RoundedBox::of(solid, frame));
    }
    [[nodiscard]] ShapeList all() const {
        ShapeList list(boxes.size() + triangles.size());
        std::iota(list.begin(), list.end(), 0U);
        return list;
    }

    template <int Count>
    [[nodiscard]] Brick touching(std::uint32_t shape, const CubeArray<Count>& cubes) const {
        return shape < boxes.size()
                   ? cubesNear(cubes, boxes[shape])
                   : cubesNear(cubes, triangles[shape - boxes.size()], frame.radius / frame.voxel);
    }

    /// What a shape blocks is convex, so it blocks all of a cube if it blocks its corner voxels.
    [[nodiscard]] bool covers(std::uint32_t shape, const Cube& cube) const {
        if (shape >= boxes.size() && 2 * frame.radius < frame.voxel * (cube.side() - 2))
            return false;
        return touching(shape, CubeArray<2>{stepped(cube.box().low, {1, 1, 1}, 0.5),
                                            cube.side() - 1.0}) == 0xff;
    }

    /// False if one of them covers the cube.
    bool deal(const Cube& cube, const ShapeList& shapes, std::array<ShapeList, 8>& hands) const {
        const double pitch = cube.side() / 2.0;
        const CubeArray<2> children{stepped(cube.box().low, {1, 1, 1}, pitch / 2), pitch,
                                    pitch / 2};
        for (ShapeList& hand : hands)
            hand.clear();
        for (const std::uint32_t shape : shapes) {
            const Brick touched = touching(shape, children);
            if (touched == 0xff && covers(shape, cube)) return false;
            for (Brick left = touched; left != 0; left &= left - 1)
                hands[std::countr_zero(left)].push_back(shape);
        }
        return true;
    }
};

/// Subtrees of other trees that a build starts from.
struct Beneath {
    Slot fixed = Slot::Free;
    std::optional<Slot> earlier{}; ///< Right wherever nothing has changed.
};

class SubtreeBuilder {
public:
    explicit SubtreeBuilder(const VoxelShapes& shapes) : shapes_(shapes) {}

    /// Recurses no deeper than `maxOctreeDepth`.
    Slot build(const Cube& cube, const ShapeList& nearby, Beneath beneath = {}) {
        if (beneath.earlier && !hasChanged(cube))
            return arrays.copy(*earlier, *beneath.earlier, cube.level);
        // A patch knows only the shapes near the change, so it goes down to the bricks there.
        const bool isKnown = !isPatch || cube.level == brickLevel;
        if (beneath.fixed == Slot::Blocked ||
            (nearby.empty() && beneath.fixed == Slot::Free && isKnown))
            return beneath.fixed;
        if (nearby.empty() && isKnown) return arrays.copy(*fixed, beneath.fixed, cube.level);
        if (cube.level == brickLevel) return buildBrick(cube, nearby, beneath.fixed);
        if (const auto made = readyMade ? readyMade(cube, nearby) : std::nullopt) return *made;

        std::array<ShapeList, 8>& hands = hands_[cube.level];
        if (!shapes_.deal(cube, nearby, hands) || isSpent()) return Slot::Blocked;
        std::array<Slot, 8> children{};
        for (int child = 0; child < 8; ++child) {
            Beneath below;
            if (fixed != nullptr) below.fixed = fixed->childOf(beneath.fixed, child);
            if (earlier != nullptr) below.earlier = earlier->childOf(*beneath.earlier, child);
            children[child] = build(cube.child(child), hands[child], below);
        }
        return arrays.addUnlessUniform(children);
    }

    [[nodiscard]] bool isSpent() const { return arrays.bricks.size() > maxBricks; }

    OctreeArrays arrays;
    /// May give a branch's slot in place of its being built.
    std::function<std::optional<Slot>(const Cube&, const ShapeList&)> readyMade;
    const OctreeData* fixed = nullptr;
    const OctreeData* earlier = nullptr;
    std::vector<RoundedBox> changes;
    bool isPatch = false;

private:
    Slot buildBrick(const Cube& cube, const ShapeList& nearby, Slot under) {
        const CubeArray<4> voxels{stepped(cube.box().low, {1, 1, 1}, 0.5)};
        Brick brick = under == Slot::Free ? 0 : fixed->bricks[indexIn(under)];
        for (auto shape = nearby.begin(); shape != nearby.end() && ~brick != 0; ++shape)
            brick |= shapes_.touching(*shape, voxels);
        return arrays.addBrick(brick);
    }

    [[nodiscard]] bool hasChanged(const Cube& cube) const {
        const Point3 middle = middleOf(cube.box());
        return std::ranges::any_of(changes, [&](const RoundedBox& box) {
            const auto meets = [&](int axis) {
                return std::abs(box.centre[axis] - middle[axis]) <=
                       box.half[axis] + box.reach + cube.side() / 2.0;
            };
            return meets(0) && meets(1) && meets(2);
        });
    }

    const VoxelShapes& shapes_;
    std::array<std::array<ShapeList, 8>, maxOctreeDepth + 1> hands_;
};

VoxelShapes shapesOf(const VolumeScene& scene, const OctreeFrame& frame) {
    VoxelShapes shapes{frame};
    const Box3 root = grownBy(frame.toScene(frame.root()), frame.voxel);
    for (const Face face : std::span(allFaces).first(scene.limits ? 6 : 0)) {
        Box3 beyond = root;
        (face.isUpper ? beyond.low : beyond.high)[face.axis] =
            (face.isUpper ? scene.limits->high : scene.limits->low)[face.axis];
        shapes.add(std::array{solidOf(beyond)});
    }
    shapes.add(scene.solids);
    shapes.triangles.reserve(scene.triangles.size());
    for (const auto& [a, b, c] : scene.triangles)
        shapes.triangles.push_back(
            {frame.toVoxels(widened(a)), frame.toVoxels(widened(b)), frame.toVoxels(widened(c))});
    return shapes;
}

/// A subtree that is built on its own, and then joined to the others.
struct OctreePiece {
    Cube cube{};
    ShapeList nearby{};
    OctreeArrays arrays{};
    Slot root = Slot::Free;
};

std::optional<Error> buildPieces(const VoxelShapes& shapes, std::vector<OctreePiece>& pieces,
                                 const WorkOptions& options) {
    std::mutex reporting;
    std::size_t done = 0;
    std::atomic<std::size_t> bricks = 0;
    std::atomic<bool> isGivenUp = false;
    runEach(options.executor, pieces.size(), [&](std::size_t index) {
        if (isGivenUp || bricks > maxBricks) return;
        OctreePiece& piece = pieces[index];
        SubtreeBuilder builder(shapes);
        piece.root = builder.build(piece.cube, std::exchange(piece.nearby, {}));
        piece.arrays = std::move(builder.arrays);
        bricks += piece.arrays.bricks.size();
        const std::scoped_lock lock(reporting);
        if (options.progress &&
            !options.progress(static_cast<double>(++done) / static_cast<double>(pieces.size())))
            isGivenUp = true;
    });
    if (isGivenUp) return Error{"the build was given up"};
    return bricks > maxBricks ? std::optional(tooFine(shapes.frame.voxel)) : std::nullopt;
}

} // namespace

Result<Octree> Octree::build(const VolumeScene& scene, const OctreeSettings& settings,
                             const WorkOptions& options) {
    const auto frame = OctreeFrame::fitting(scene, settings);
    if (!frame) return frame.error();
    const VoxelShapes shapes = shapesOf(scene, *frame);

    // The top is built first, with each piece's number where a brick's would be.
    const int pieceLevel = std::max(frame->depth - 3, brickLevel + 1);
    std::vector<OctreePiece> pieces;
    SubtreeBuilder top(shapes);
    top.readyMade = [&](const Cube& cube, const ShapeList& nearby) -> std::optional<Slot> {
        if (cube.level > pieceLevel) return std::nullopt;
        pieces.push_back({cube, nearby});
        return slotFor(pieces.size() - 1);
    };
    const Slot topRoot = top.build(frame->root(), shapes.all());
    if (auto fault = buildPieces(shapes, pieces, options)) return *fault;

    OctreeArrays whole;
    const std::function<Slot(Slot, int)> join = [&](Slot slot, int level) {
        if (slot <= Slot::Blocked) return slot;
        if (level == pieceLevel) {
            const OctreePiece& piece = pieces[indexIn(slot)];
            return whole.copy({*frame, piece.arrays.branchSlots, piece.arrays.bricks, nullptr},
                              piece.root, level);
        }
        std::array<Slot, 8> children{};
        for (int child = 0; child < 8; ++child)
            children[child] = join(top.arrays.branchSlots[indexIn(slot) * 8 + child], level - 1);
        return whole.addUnlessUniform(children);
    };
    const Slot root = join(topRoot, frame->depth);
    return std::move(whole).finish(*frame, root);
}

Result<Octree> patchedOctree(const Octree& earlier, const VolumeScene& scene,
                             std::span<const Box3> changed) {
    const VoxelShapes shapes = shapesOf(scene, dataOf(earlier).frame);
    SubtreeBuilder builder(shapes);
    builder.earlier = &dataOf(earlier);
    builder.isPatch = true;
    for (const Box3& box : changed)
        builder.changes.push_back(RoundedBox::of(solidOf(box), shapes.frame));
    const Slot root =
        builder.build(shapes.frame.root(), shapes.all(), {.earlier = builder.earlier->root()});
    if (builder.isSpent()) return tooFine(shapes.frame.voxel);
    return std::move(builder.arrays).finish(shapes.frame, root);
}

Result<Octree> OctreeUpdater::update(std::span<const Solid3> obstacles) {
    if (auto fault = solidsFault(obstacles)) return *fault;
    VoxelShapes shapes{dataOf(fixed_).frame};
    shapes.add(obstacles);
    SubtreeBuilder builder(shapes);
    builder.fixed = &dataOf(fixed_);
    builder.earlier = &dataOf(latest_);

    std::map<std::tuple<spatial::Form, Point3, Point3>, int> surplus;
    for (const Solid3& solid : obstacles)
        ++surplus[{solid.form, solid.centre, solid.half}];
    for (const Solid3& solid : obstacles_)
        --surplus[{solid.form, solid.centre, solid.half}];
    for (const auto& [solid, count] : surplus) {
        const auto& [form, centre, half] = solid;
        if (count != 0)
            builder.changes.push_back(RoundedBox::of({form, centre, half}, shapes.frame));
    }
    if (builder.changes.empty()) return latest_;

    builder.arrays.branchSlots.reserve(builder.earlier->branchSlots.size() + 1024);
    builder.arrays.bricks.reserve(builder.earlier->bricks.size() + 1024);
    const Slot root = builder.build(shapes.frame.root(), shapes.all(),
                                    {builder.fixed->root(), builder.earlier->root()});
    if (builder.isSpent()) return tooFine(shapes.frame.voxel);
    obstacles_ = std::vector(obstacles.begin(), obstacles.end());
    latest_ = std::move(builder.arrays).finish(shapes.frame, root);
    return latest_;
}

} // namespace waysmith
