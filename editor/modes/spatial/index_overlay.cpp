#include "modes/spatial/index_overlay.hpp"

#include "inspect/plain_label.hpp"
#include "modes/spatial/box_sheet.hpp"
#include "modes/spatial/veil.hpp"
#include "overlays/ink.hpp"

#include <set>

namespace waysmith::editor {
namespace {

constexpr QColor bodyInk{70, 78, 96, 190};
constexpr QColor levelBodyInk{70, 78, 96, 110};
constexpr QColor overlappingInk{225, 25, 25, 210};
constexpr QColor faintInk{110, 116, 135, 110};

double loadShare(std::size_t load, std::size_t most) {
    return std::log2(static_cast<double>(load)) /
           std::log2(static_cast<double>(std::max<std::size_t>(most, 2)));
}

} // namespace

void IndexOverlay::paint(QPainter& painter, const Scene& scene) const {
    const Inputs inputs{session_.snapshot(),
                        session_.view(),
                        nodes_,
                        scene.viewport,
                        painter.device()->devicePixelRatioF(),
                        veilColour().rgba()};
    if (std::exchange(drawnFrom_, inputs) != inputs) picture_ = draw(painter, scene.viewport);
    painter.drawImage(QPointF(), picture_);
}

QImage IndexOverlay::draw(const QPainter& painter, const Viewport& viewport) const {
    const auto& [scene, map, warnings, overlapsAnother, search, pairs] = *session_.snapshot();
    const IndexView& view = session_.view();
    BoxSheet sheet(painter, viewport, veilColour());
    const bool isColoured = nodes_ == Nodes::Coloured;
    const bool isByLoad = isColoured && view.coloursByLoad;
    for (const spatial::MappedNode& node : map.nodes) {
        if (!isByLoad || node.bodies.empty() || !node.children.empty() || !view.shows(node))
            continue;
        sheet.fill(node.cell,
                   ink::withAlpha(ink::ramp(1 - loadShare(node.bodies.size(), map.mostLoad)), 90));
    }
    for (std::size_t body = scene.bodies.size(); body-- > 0;) {
        if (!view.shows(map.nodes[map.homes[body]].part)) continue;
        const bool isOfLevel = body >= scene.testObjects + scene.objectLabels.size();
        const QColor usual = isOfLevel ? levelBodyInk : bodyInk;
        sheet.draw(scene.bodies[body].shape,
                   isColoured && !isOfLevel && overlapsAnother[body] ? overlappingInk : usual);
    }
    if (nodes_ != Nodes::Hidden) frameNodes(sheet, viewport);
    return sheet.finish();
}

void IndexOverlay::frameNodes(BoxSheet& sheet, const Viewport& viewport) const {
    const spatial::IndexMap& map = session_.snapshot()->map;
    const IndexView& view = session_.view();
    const bool isColoured = nodes_ == Nodes::Coloured;
    const bool isByLoad = isColoured && view.coloursByLoad;
    // Parents are drawn last, so that a shared edge has the colour of the split that made it.
    for (std::size_t index = map.nodes.size(); index-- > 0;) {
        const spatial::MappedNode& node = map.nodes[index];
        const bool isTooSmall =
            node.cell.longestSide() * viewport.scale < 5 && node.depth > view.shallowest;
        if (!view.shows(node) || isTooSmall) continue;
        QColor colour = isColoured && !isByLoad
                            ? ink::ramp(1.0 * node.depth / std::max(map.deepest, 3))
                            : faintInk;
        if (isByLoad && !node.bodies.empty())
            colour = ink::ramp(1 - loadShare(node.bodies.size(), map.mostLoad));
        const bool isDashed =
            node.part == spatial::Part::Fixed && map.roots.size() > 1 && !view.onlyPart;
        const bool isBold = isColoured && 3 * node.depth < map.deepest && !node.children.empty();
        sheet.frame(node.cell, colour, isDashed ? BoxSheet::Line::Dashed : BoxSheet::Line::Solid,
                    isBold ? 2 : 1);
    }
}

Legend IndexOverlay::legend(const Level& /*level*/) const {
    using Symbol = LegendEntry::Symbol;
    const spatial::IndexMap& map = session_.snapshot()->map;
    if (map.nodes.empty()) return {};
    Legend legend{{tr("object"), bodyInk, Symbol::Dot}};
    if (nodes_ != Nodes::Coloured) return onVeil(legend);
    legend.push_back({tr("overlaps another"), overlappingInk, Symbol::Dot});
    if (session_.view().coloursByLoad) {
        for (const std::size_t load : std::set{
                 std::size_t{1}, static_cast<std::size_t>(std::sqrt(map.mostLoad)), map.mostLoad})
            legend.push_back({tr("holds %1").arg(countText(load)),
                              ink::ramp(1 - loadShare(load, map.mostLoad))});
    } else {
        for (const int depth : std::set{0, map.deepest / 2, map.deepest})
            legend.push_back({tr("depth %1").arg(depth),
                              ink::ramp(1.0 * depth / std::max(map.deepest, 3)), Symbol::Frame});
    }
    if (map.roots.size() > 1 && !session_.view().onlyPart)
        legend.push_back({tr("dashed: fixed"), faintInk, Symbol::Frame});
    return onVeil(legend);
}

void ChoiceOverlay::paint(QPainter& painter, const Scene& scene) const {
    const auto& choice = session_.choice();
    if (!choice) return;
    const IndexSnapshot& shot = *session_.snapshot();
    const spatial::MappedNode& node = shot.map.nodes[choice->node];
    BoxSheet sheet(painter, scene.viewport);
    sheet.fill(node.cell, ink::withAlpha(ink::selected, 30));
    for (const spatial::BodyId body :
         coloursBodies ? node.bodies : std::span<const spatial::BodyId>())
        sheet.draw(shot.scene.bodies[indexOf(body)].shape, ink::withAlpha(ink::selected, 170));
    for (const std::size_t child : node.children)
        sheet.frame(shot.map.nodes[child].cell, ink::selected);
    if (node.bounds != node.cell) sheet.frame(node.bounds, ink::selected, BoxSheet::Line::Dashed);
    painter.drawImage(QPointF(), sheet.finish());
    QPainterPath outline;
    outline.addRect(screenRect(scene.viewport, node.cell));
    ink::strokeCased(painter, outline, QPen(ink::selected, 2.5));
    if (!choice->body) return;
    const QPainterPath body =
        screenOutline(scene.viewport, shot.scene.bodies[indexOf(*choice->body)].shape);
    ink::strokeCased(painter, body, QPen(ink::text, 2));
    const QRectF box = body.boundingRect();
    if (box.intersects(scene.viewport.screen()))
        ink::drawTag(painter, scene, {box.center().x(), box.top() - 4},
                     shot.scene.labelOf(*choice->body));
}

Legend ChoiceOverlay::legend(const Level& /*level*/) const {
    if (!session_.choice()) return {};
    Legend legend{{tr("selected"), ink::selected, LegendEntry::Symbol::Frame}};
    const spatial::MappedNode& node = session_.snapshot()->map.nodes[session_.choice()->node];
    if (node.bounds != node.cell)
        legend.push_back({tr("dashed: its reach"), ink::selected, LegendEntry::Symbol::Line});
    return onVeil(legend);
}

} // namespace waysmith::editor
