#include "spatial/index_state.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/tools/inspection/index_map.hpp>

#include <bit>

namespace waysmith::spatial {
namespace {

std::string roughly(double value) {
    return shortNumber(value >= 3 ? std::round(value) : std::round(value * 10) / 10);
}

/// The warnings about one root and all below it.
class Diagnosis {
public:
    Diagnosis(const IndexMap& map, const MappedNode& root, std::vector<std::string>& warnings)
        : map_(map), root_(root), warnings_(warnings) {
        for (const MappedNode& node : map.nodes) {
            if (node.part != root.part) continue;
            (node.children.empty() ? fullestLeaf_ : inBranches_) =
                node.children.empty() ? std::max(fullestLeaf_, node.bodies.size())
                                      : inBranches_ + node.bodies.size();
            deepest_ = std::max(deepest_, node.depth);
            filings_ += node.bodies.size();
        }
    }

    void ofCells(double typicalSize) {
        const double side = root_.children.empty() ? 0 : map_.nodes[root_.children[0]].cell.side(0);
        const double meanLoad =
            static_cast<double>(filings_) /
            static_cast<double>(std::max<std::size_t>(root_.children.size(), 1));
        if (typicalSize > 0 && side > 4 * typicalSize && meanLoad > 4)
            add("Cells are " + roughly(side / typicalSize) + "× the typical object, and hold " +
                roughly(meanLoad) + " each. Smaller cells would test fewer.");
        if (side > 0 && side < typicalSize / 2)
            add("The typical object is " + roughly(typicalSize / side) +
                " cells wide, so a query looks in many. Use larger cells.");
        if (root_.bodies.size() > 8)
            add(std::to_string(root_.bodies.size()) +
                " objects are too large for the cells, and meet every query. A tree suits mixed "
                "sizes better.");
        if (fullestLeaf_ > 32 && static_cast<double>(fullestLeaf_) > 4 * meanLoad)
            add("The fullest cell holds " + std::to_string(fullestLeaf_) +
                " objects, and the average " + roughly(meanLoad) + ". A tree adapts to clusters.");
    }

    void ofList() {
        if (bodies_ > 200)
            add("Every query tests all " + shortNumber(bodies_) +
                " objects. Any other index would be quicker.");
    }

    void ofSweep(double typicalSize) {
        const double sharing = bodies_ * typicalSize / root_.cell.longestSide();
        if (sharing > 20)
            add("Each object shares its stretch of the axis with about " + roughly(sharing) +
                " others, and is tested against them all. A grid prunes along both axes.");
    }

    void ofTree() {
        const IndexSettings& settings = map_.settings;
        if (inBranches_ > 16 && static_cast<double>(inBranches_) > 0.2 * bodies_ &&
            !settings.isLoose)
            add(roughly(100 * static_cast<double>(inBranches_) / bodies_) +
                "% of the objects lie across a split, and stay in upper nodes. A loose quadtree "
                "would move them down.");
        if (settings.kind == IndexKind::Orthtree &&
            fullestLeaf_ > 2 * static_cast<std::size_t>(settings.capacity))
            add("A leaf holds " + std::to_string(fullestLeaf_) + " objects, over the capacity of " +
                std::to_string(settings.capacity) +
                (deepest_ >= settings.depthLimit
                     ? ". Raise the depth limit, unless they are piled on one spot."
                     : ": they are too large to go deeper."));
        if (settings.kind == IndexKind::Orthtree) return;
        double overlap = 0;
        double branches = 0;
        for (std::size_t node = 0; node < map_.nodes.size(); ++node) {
            if (map_.nodes[node].part != root_.part || map_.nodes[node].total < 16) continue;
            overlap += map_.siblingOverlap(node).value_or(0);
            ++branches;
        }
        if (branches > 4 && overlap > 0.4 * branches)
            add("Siblings overlap by " + roughly(100 * overlap / branches) +
                "% on average, so a query goes down both. " +
                (settings.kind == IndexKind::Bvh ? "Build it again after much movement, with SAH."
                                                 : "Try a smaller margin."));
    }

private:
    void add(const std::string& warning) {
        const char* owner = root_.part == Part::Fixed ? "Fixed: " : "Moving: ";
        warnings_.push_back((map_.roots.size() > 1 ? owner : "") + warning);
    }

    const IndexMap& map_;
    const MappedNode& root_;
    std::vector<std::string>& warnings_;
    double bodies_ = static_cast<double>(root_.total);
    std::size_t filings_ = 0;
    std::size_t fullestLeaf_ = 0;
    std::size_t inBranches_ = 0;
    int deepest_ = 0;
};

} // namespace

IndexMap IndexMap::of(const SpatialIndex<2>& index, const IndexSettings& settings,
                      std::size_t bodyCount) {
    IndexMap map{
        .settings = settings, .homes = std::vector(bodyCount, noParent), .bytes = index.bytes()};
    for (const Part part : {Part::Fixed, Part::Moving}) {
        const auto& group = stateOf(index).group(part);
        if (group.entries.empty()) continue;
        const std::size_t offset = map.nodes.size();
        for (NodeInfo<2>& info : group.structure->nodes()) {
            const std::size_t own = map.nodes.size();
            MappedNode& node = map.nodes.emplace_back(MappedNode{std::move(info), part});
            if (node.parent != noParent) {
                node.parent += offset;
                node.depth = map.nodes[node.parent].depth + 1;
            }
            std::vector<std::size_t>& siblings =
                node.parent != noParent ? map.nodes[node.parent].children : map.roots;
            node.row = siblings.size();
            siblings.push_back(own);
            for (const BodyId body : node.bodies)
                map.homes[indexOf(body)] = std::min(map.homes[indexOf(body)], own);
            map.deepest = std::max(map.deepest, node.depth);
            map.mostLoad = std::max(map.mostLoad, node.bodies.size());
        }
    }
    for (std::size_t own = map.nodes.size(); own-- > 0;) {
        MappedNode& node = map.nodes[own];
        node.total += node.bodies.size();
        node.sahCost += static_cast<double>(node.bodies.size() + node.children.size());
        if (node.parent == noParent) continue;
        MappedNode& parent = map.nodes[node.parent];
        parent.total += node.total;
        parent.sahCost += node.sahCost * node.bounds.surface() / parent.bounds.surface();
    }
    // A hash files a body under several cells.
    for (const std::size_t root : map.roots)
        map.nodes[root].total = stateOf(index).group(map.nodes[root].part).entries.size();
    return map;
}

std::optional<std::size_t> IndexMap::find(Part part, NodeKey key) const {
    const auto found = std::ranges::find_if(
        nodes, [&](const MappedNode& node) { return node.key == key && node.part == part; });
    return found != nodes.end() && key != NodeKey::None
               ? std::optional<std::size_t>(found - nodes.begin())
               : std::nullopt;
}

std::optional<double> IndexMap::siblingOverlap(std::size_t node) const {
    const MappedNode& own = nodes[node];
    if (own.parent == noParent || settings.kind < IndexKind::Orthtree) return std::nullopt;
    double most = 0;
    for (const std::size_t sibling : nodes[own.parent].children) {
        const Bounds<2>& other = nodes[sibling].bounds;
        double share = sibling == node ? 0 : 1;
        for (int axis = 0; axis < 2; ++axis) {
            const float shared = std::min(own.bounds.high[axis], other.high[axis]) -
                                 std::max(own.bounds.low[axis], other.low[axis]);
            share *= shared > 0 ? shared / own.bounds.side(axis) : 0;
        }
        most = std::max(most, share);
    }
    return most;
}

std::vector<std::size_t> IndexMap::bodiesByDepth() const {
    std::vector<std::size_t> counts(nodes.empty() ? 0 : deepest + 1);
    for (const std::size_t home : homes)
        ++counts[nodes[home].depth];
    return counts;
}

std::vector<std::size_t> IndexMap::leavesByLoad() const {
    std::vector<std::size_t> counts;
    for (const MappedNode& node : nodes) {
        if (!node.children.empty() || node.bodies.empty()) continue;
        const auto bin = static_cast<std::size_t>(std::bit_width(node.bodies.size() - 1));
        counts.resize(std::max(counts.size(), bin + 1));
        ++counts[bin];
    }
    return counts;
}

std::vector<std::string> IndexMap::warnings(double typicalSize) const {
    std::vector<std::string> all;
    for (const std::size_t root : roots) {
        Diagnosis diagnosis(*this, nodes[root], all);
        switch (settings.kind) {
        case IndexKind::Brute: diagnosis.ofList(); break;
        case IndexKind::Grid:
        case IndexKind::Hash: diagnosis.ofCells(typicalSize); break;
        case IndexKind::Sweep: diagnosis.ofSweep(typicalSize); break;
        default: diagnosis.ofTree();
        }
    }
    return all;
}

void setObserver(const SpatialIndex<2>& index, IndexObserver<2>* observer) {
    stateOf(index).observer = observer;
}

double distanceTo(const Shape<2>& shape, const Vector<2>& point) {
    const Figure outline{.corners = shape.corners};
    return distanceTo(Solid<2>{shape.centre, shape.half, shape.form, &outline}, point);
}

double distanceAlong(const Ray<3>& ray, const Shape<3>& shape) {
    return distanceAlong(ray, Solid<3>{shape.centre, shape.half, shape.form});
}

} // namespace waysmith::spatial
