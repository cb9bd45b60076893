#include "modes/spatial/index_words.hpp"

#include "inspect/plain_label.hpp"

namespace waysmith::editor {

using spatial::IndexKind;

QStringList IndexWords::kinds() {
    return {tr("Brute force"), tr("Uniform grid"), tr("Spatial hash"), tr("Sweep and prune"),
            tr("Quadtree"),    tr("BVH"),          tr("Dynamic tree")};
}

QStringList IndexWords::builds() {
    return {tr("Median"), tr("SAH"), tr("Bottom-up")};
}

QString IndexWords::brief(const spatial::IndexSettings& settings) {
    const QString cells =
        settings.cellSize > 0 ? tr("cell %1").arg(costText(settings.cellSize)) : tr("automatic");
    switch (settings.kind) {
    case IndexKind::Grid: return tr("Grid, %1").arg(cells);
    case IndexKind::Hash: return tr("Hash, %1").arg(cells);
    case IndexKind::Orthtree:
        return settings.isLoose ? tr("Quadtree, loose") : tr("Quadtree, tight");
    case IndexKind::Bvh: return tr("BVH, %1").arg(builds().at(static_cast<int>(settings.build)));
    default: return kinds().at(static_cast<int>(settings.kind));
    }
}

QString IndexWords::node(const spatial::IndexMap& map, std::size_t node) {
    const spatial::MappedNode& own = map.nodes[node];
    if (own.parent == spatial::noParent) {
        if (map.roots.size() == 1) return tr("Root");
        return own.part == spatial::Part::Fixed ? tr("Fixed root") : tr("Moving root");
    }
    if (map.settings.kind == IndexKind::Sweep) return tr("Run %1").arg(node);
    if (map.settings.kind < IndexKind::Sweep) return tr("Cell %1").arg(node);
    return (own.children.empty() ? tr("Leaf %1") : tr("Node %1")).arg(node);
}

QString IndexWords::bounds(const spatial::Bounds<2>& box) {
    const auto number = [](double value) {
        return QString::number(std::round(value * 100) / 100 + 0.0);
    };
    return tr("%1, %2 to %3, %4")
        .arg(number(box.low[0]), number(box.low[1]), number(box.high[0]), number(box.high[1]));
}

QString IndexWords::details(const IndexSnapshot& snapshot, const IndexChoice& choice) {
    const spatial::MappedNode& own = snapshot.map.nodes[choice.node];
    const QString name = node(snapshot.map, choice.node);
    const auto overlap = snapshot.map.siblingOverlap(choice.node);
    return QStringList{
        choice.body ? tr("%1 holds %2").arg(name, snapshot.scene.labelOf(*choice.body).left(20))
                    : name,
        tr("Bounds: %1").arg(bounds(own.cell)),
        tr("Depth: %1. Children: %2").arg(own.depth).arg(countText(own.children.size())),
        tr("Objects: %1 here, %2 below")
            .arg(countText(own.bodies.size()), countText(own.total - own.bodies.size())),
        tr("Overlap with sibling: %1")
            .arg(overlap ? tr("%1%").arg(costText(100 * *overlap, 0)) : tr("none")),
        tr("SAH cost: %1").arg(costText(own.sahCost, 1))}
        .join('\n');
}

} // namespace waysmith::editor
