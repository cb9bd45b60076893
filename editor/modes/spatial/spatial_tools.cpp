#include "modes/spatial/spatial_tools.hpp"

namespace waysmith::editor {

void NodeTool::press(const Pointer& pointer, const Scene& scene) {
    const IndexSnapshot& shot = *session_.snapshot();
    const spatial::Vector<2> at{pointer.position.x, pointer.position.y};
    const double reach = 2 / scene.viewport.scale;
    const auto spot = spatial::Bounds<2>::around(at, {});
    const auto around = spatial::Bounds<2>::around(at, {reach, reach});
    std::optional<IndexChoice> best;
    // An object beats a node, and the small beats the large.
    std::tuple<int, int, double> bestRank{2, 0, 0};
    const auto consider = [&](const IndexChoice& choice, decltype(bestRank) rank) {
        if (rank >= bestRank) return;
        best = choice;
        bestRank = rank;
    };
    for (std::size_t index = 0; index < shot.map.nodes.size(); ++index) {
        const spatial::MappedNode& node = shot.map.nodes[index];
        if (session_.view().shows(node) && node.cell.overlaps(spot))
            consider({index}, {1, -node.depth, node.cell.surface()});
    }
    for (std::uint32_t body = 0;
         body < shot.scene.bodies.size() && !pointer.holds(Qt::ControlModifier); ++body) {
        const spatial::Shape<2>& shape = shot.scene.bodies[body].shape;
        const std::size_t home = shot.map.homes[body];
        if (!spatial::Bounds<2>::around(shape.centre, shape.half).overlaps(around) ||
            !session_.view().shows(shot.map.nodes[home].part))
            continue;
        if (spatial::distanceTo(shape, at) <= reach)
            consider({home, spatial::BodyId{body}}, {0, 0, shape.half[0] + shape.half[1]});
    }
    session_.choose(best);
}

void NodeTool::rightClick(const Pointer& /*pointer*/, const Scene& /*scene*/) {
    const auto choice = session_.choice();
    if (!choice) return;
    const std::size_t above =
        choice->body ? choice->node : session_.snapshot()->map.nodes[choice->node].parent;
    session_.choose(above != spatial::noParent ? std::optional(IndexChoice{above}) : std::nullopt);
}

QString NodeTool::hint() const {
    return tr("Click an object or a node. Ctrl+click: only nodes. Right-click: the parent.");
}

void ProbeTool::press(const Pointer& pointer, const Scene& /*scene*/) {
    before_ = session_.query();
    pressedAt_ = pointer.position;
    carries_ = before_.drag && pointer.holds(Qt::ShiftModifier);
    drag(pointer);
}

void ProbeTool::drag(const Pointer& pointer) {
    DraggedQuery query = before_;
    const Point moved = pointer.position - pressedAt_;
    query.drag = carries_ ? std::pair(before_.drag->first + moved, before_.drag->second + moved)
                          : std::pair(pressedAt_, pointer.position);
    session_.setQuery(query);
}

void ProbeTool::cancel() {
    session_.setQuery(before_);
}

QString ProbeTool::hint() const {
    return tr("Drag out a query. Shift+drag moves it.");
}

} // namespace waysmith::editor
