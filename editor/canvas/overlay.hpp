// Something drawn over the map. It needs no widget, so it can draw into any picture.
#pragma once

#include "canvas/camera.hpp"
#include "canvas/colour_pyramid.hpp"

#include <waysmith/tools/authoring/map_layers.hpp>

#include <QPainter>
#include <QPainterPath>

namespace waysmith::editor {

struct Scene {
    const Level& level;
    const Viewport& viewport;
    bool cellsHoldText = false;
    LayerSet hidden{};

    [[nodiscard]] QPointF centreOf(Cell cell) const {
        return viewport.toScreen(level.grid.centre(cell));
    }
    /// Where the symbol of something in a cell goes: its centre, or aside if there is text.
    [[nodiscard]] QPointF pinOf(Cell cell) const {
        return centreOf(cell) - QPointF(0.46, 0.27) * (cellsHoldText ? viewport.scale : 0);
    }
    /// Whether it is on another floor than the only one that is shown.
    [[nodiscard]] bool isElsewhere(Point position) const {
        return viewport.floor && level.grid.floorAt(position) != *viewport.floor;
    }
    /// On the screen. What is elsewhere shows straight above or below its own place.
    [[nodiscard]] QPointF seenAt(Point position) const {
        return viewport.toScreen(viewport.floor ? level.grid.pointOnFloor(position, *viewport.floor)
                                                : position);
    }
    /// On the screen.
    [[nodiscard]] QRectF boxOf(int floor) const {
        const Point corner = level.grid.movedBetween({}, 0, floor);
        return {viewport.toScreen(corner),
                viewport.toScreen(corner + level.grid.oneFloor().extent())};
    }
    [[nodiscard]] bool shows(int floor) const {
        return viewport.floor.value_or(floor) == floor &&
               boxOf(floor).intersects(viewport.screen());
    }
    /// Whether any of the cell is on the screen.
    [[nodiscard]] bool showsCell(Cell cell) const {
        const double half = viewport.scale / 2;
        return !isElsewhere(level.grid.centre(cell)) &&
               viewport.screen().adjusted(-half, -half, half, half).contains(centreOf(cell));
    }
    /// From map positions to the screen.
    [[nodiscard]] QTransform transform() const {
        return QTransform::fromScale(viewport.scale, viewport.scale)
            .translate(-viewport.origin.x, -viewport.origin.y);
    }
};

/// For `LegendEntry::isInView`.
inline std::function<bool(const Scene&)> whereAnyShows(std::vector<Cell> cells) {
    return [cells = std::move(cells)](const Scene& scene) {
        return std::ranges::any_of(cells, [&](Cell cell) { return scene.showsCell(cell); });
    };
}

class Overlay {
public:
    virtual ~Overlay() = default;

    /// The painter is in screen positions, antialiased, and restored afterwards.
    virtual void paint(QPainter& painter, const Scene& scene) const = 0;
    /// Drawn into the cells, and right for those in view. Only the first overlay that has one is
    /// asked.
    [[nodiscard]] virtual const Tint* tint(const Scene& /*scene*/) const { return nullptr; }
    [[nodiscard]] virtual bool writesInCells(const Viewport& /*viewport*/) const { return false; }
    /// Then it is drawn over the live path.
    [[nodiscard]] virtual bool coversPath() const { return false; }
    /// Then it is drawn over the markers and their names.
    [[nodiscard]] virtual bool holdsHandles() const { return false; }
    /// The level may lack what is out of view: see `partInView`.
    [[nodiscard]] virtual Legend legend(const Level& /*level*/) const { return {}; }
};

} // namespace waysmith::editor
