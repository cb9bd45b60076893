#include "modes/volume/scene_figures.hpp"

#include "modes/volume/scene_model.hpp"
#include "modes/volume/scene_shapes.hpp"
#include "overlays/ink.hpp"

#include <waysmith/geometry/vectors.hpp>
#include <waysmith/level/object_kinds.hpp>

#include <QCoreApplication>

namespace waysmith::editor {
namespace {

class FigureMaker {
    Q_DECLARE_TR_FUNCTIONS(FigureMaker)

public:
    FigureMaker(const Level& level, int up, double leastSize)
        : level_(level),
          up_(up),
          cell_(gapBetween(onPlane({}), onPlane({1, 0}))),
          size_(std::max(cell_, leastSize)) {}

    SceneFigures make(std::span<const Cell> hidden, int topFloor) && {
        const auto isLifted = [&](Cell cell) { return level_.grid.floorOf(cell) > topFloor; };
        for (const LevelObject& object : firstOf(level_.objects)) {
            if (!isLifted(level_.grid.cellAt(object.at))) addObject(object);
        }
        for (const Marker& marker : firstOf(level_.markers)) {
            if (std::ranges::count(hidden, marker.at) > 0 || isLifted(marker.at)) continue;
            const Point3 foot = placeInScene(level_, marker.at);
            stand(figures_.diamonds, foot, 0.9, 1.4, {tr("marker"), ink::marker, Symbol::Diamond});
            name(marker.name, above(foot, 1.4));
        }
        for (const Link& link : firstOf(level_.links)) {
            if (isLifted(link.from) && isLifted(link.to)) continue;
            figures_.strokes.push_back(strokeInstance(above(placeInScene(level_, link.from), 0.3),
                                                      above(placeInScene(level_, link.to), 0.3),
                                                      ink::link, 3));
            note({tr("link"), ink::link, Symbol::Line});
        }
        return std::move(figures_);
    }

private:
    using Symbol = LegendEntry::Symbol;

    template <class Item>
    static std::span<const Item> firstOf(const std::vector<Item>& items) {
        constexpr std::size_t mostFigures = 2000;
        return std::span(items).first(std::min(items.size(), mostFigures));
    }

    /// At height 0, whatever the ground's.
    [[nodiscard]] Point3 onPlane(Point at) const {
        return level_.volume.scene.empty() ? Point3{at.x, at.y, 0}
                                           : level_.world.toWorld(level_.grid, at, 0);
    }

    [[nodiscard]] Point3 above(Point3 point, double height) const {
        point.at(up_) += height * size_;
        return point;
    }

    void note(const LegendEntry& entry) {
        if (std::ranges::count(figures_.legend, entry) == 0) figures_.legend.push_back(entry);
    }

    void name(const std::string& text, const Point3& at) {
        constexpr std::size_t mostNames = 60;
        if (!text.empty() && figures_.names.size() < mostNames)
            figures_.names.push_back({at, QString::fromStdString(text)});
    }

    void stand(std::vector<Instance>& kind, const Point3& foot, double width, double height,
               const LegendEntry& entry) {
        Box3 box = grownBy({foot, foot}, width * size_ / 2);
        box.low.at(up_) = foot.at(up_);
        box.high.at(up_) = above(foot, height).at(up_);
        kind.push_back(boxInstance(box, entry.colour.lighter(120)));
        note(entry);
    }

    void addObject(const LevelObject& object) {
        const Point3 foot = placeInScene(level_, object.at);
        if (const Unit* unit = object.as<Unit>()) {
            const bool isPlayer = unit->role == Unit::Role::Player;
            const QColor colour = isPlayer ? ink::player : ink::npc;
            constexpr double height = 1.8;
            stand(figures_.pawns, foot, 1, height,
                  {isPlayer ? tr("player") : tr("NPC"), colour, Symbol::Dot});
            addFacing(object, above(foot, 0.15), colour);
            name(object.name, above(foot, height));
        } else if (const auto* light = object.as<Light>()) {
            const Point3 lamp = above(foot, light->height * cell_ / size_);
            stand(figures_.diamonds, above(lamp, -0.35), 0.7, 0.7,
                  {tr("light"), ink::lamp.darker(115), Symbol::Diamond});
            figures_.strokes.push_back(strokeInstance(foot, above(lamp, -0.3), ink::mover, 1.5));
        } else if (object.as<Spawn>() != nullptr) {
            stand(figures_.boxes, foot, 1.2, 0.2, {tr("spawn point"), ink::spawn});
            name(object.name, above(foot, 0.6));
        } else if (object.as<Chest>() != nullptr) {
            stand(figures_.boxes, foot, 0.8, 0.6, {tr("chest"), ink::chest});
        } else if (object.as<Mover>() != nullptr) {
            stand(figures_.pawns, foot, 2 * object.as<Mover>()->radius, 1.2,
                  {tr("mover"), ink::mover, Symbol::Dot});
        } else if (object.as<DoorKey>() != nullptr) {
            stand(figures_.diamonds, foot, 0.5, 0.7, {tr("key"), ink::key, Symbol::Diamond});
        } else if (const auto* area = object.as<Area>()) {
            addOutline(object, foot,
                       area->isGoal ? LegendEntry{tr("goal area"), ink::goal, Symbol::Frame}
                                    : LegendEntry{tr("area"), ink::area, Symbol::Frame});
            name(object.name, above(foot, 0.6));
        }
    }

    /// It is level, just above the ground at `foot`.
    void addOutline(const LevelObject& object, const Point3& foot, const LegendEntry& entry) {
        const auto raised = [&](Point corner) {
            return stepped(above(foot, 0.1), minus(onPlane(corner), onPlane(object.at)), 1);
        };
        figureOf(object).forEachEdge([&](Point from, Point to) {
            figures_.strokes.push_back(strokeInstance(raised(from), raised(to), entry.colour, 2.5));
        });
        note(entry);
    }

    /// An arrowhead on the ground before it.
    void addFacing(const LevelObject& object, const Point3& foot, const QColor& colour) {
        const auto ahead = [&](double turn, double reach) {
            return stepped(foot, minus(onPlane(headingOf(object.facing + turn)), onPlane({})),
                           reach * size_ / cell_);
        };
        addStrokes(figures_.strokes, std::array{ahead(-35, 0.9), ahead(0, 1.4), ahead(35, 0.9)},
                   colour, 2.5);
    }

    const Level& level_;
    int up_;
    double cell_; ///< In the scene's units.
    double size_; ///< Of a figure one cell wide.
    SceneFigures figures_;
};

} // namespace

SceneFigures figuresOf(const Level& level, int upAxis, double leastSize,
                       std::span<const Cell> hidden, int topFloor) {
    return liesInScene(level) ? FigureMaker(level, upAxis, leastSize).make(hidden, topFloor)
                              : SceneFigures();
}

} // namespace waysmith::editor
