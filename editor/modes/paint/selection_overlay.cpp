#include "modes/paint/selection_overlay.hpp"

#include "canvas/shape_outline.hpp"
#include "overlays/ink.hpp"

#include <waysmith/tools/authoring/painting.hpp>

namespace waysmith::editor {

void SelectedCells::show(const Grid& grid, const Shape& selection) {
    constexpr Shade chosen{1};
    if (tint_.shades.bounds() != grid.bounds() || selection.empty()) {
        tint_.shades = Layer(grid.width, grid.height, Shade::None);
        selection_.clear();
    }
    tint_.colours[static_cast<std::size_t>(chosen)] = ink::withAlpha(ink::selected, 80).rgba();
    if (selection_.empty()) {
        waysmith::paint(tint_.shades, selection, chosen);
    } else {
        waysmith::paint(tint_.shades, without(selection_, selection), Shade::None);
        waysmith::paint(tint_.shades, without(selection, selection_), chosen);
    }
    selection_ = selection;
    outlined_ = {};
}

void SelectedCells::paint(QPainter& painter, const Scene& scene) const {
    if (selection_.empty()) return;
    const CellRect inView =
        scene.viewport.cellsInView(scene.level.grid).clippedTo(boundsOf(selection_));
    if (std::exchange(outlined_, inView) != inView) {
        const Shape part = overlapOf(selection_, blockShape(inView));
        outline_ = cellCountOf(part) <= mostCellsOutlined ? outlineOf(scene.level.grid, part)
                                                          : QPainterPath();
    }
    const QPainterPath outline = scene.transform().map(outline_);
    painter.setRenderHint(QPainter::Antialiasing,
                          scene.level.grid.isHex() && outline.elementCount() < 2000);
    painter.strokePath(outline, QPen(ink::casing, 0));
    painter.strokePath(outline, QPen(ink::text, 0, Qt::DashLine));
}

} // namespace waysmith::editor
