#include "modes/play/play_tools.hpp"

#include "canvas/shape_outline.hpp"
#include "overlays/figure_overlay.hpp"
#include "overlays/ink.hpp"

#include <waysmith/tools/authoring/painting.hpp>

namespace waysmith::editor {
namespace {

void changeObject(Level& level, ObjectId id, const std::function<void(LevelObject&)>& change) {
    const auto found = std::ranges::find(level.objects, id, &LevelObject::id);
    if (found != level.objects.end()) change(*found);
}

} // namespace

const LevelObject* OrderTool::objectAt(const Pointer& pointer, const Scene& scene) const {
    const LevelObject* object =
        FigureOverlay().objectAt(pointer.position, {session_.staged(), scene.viewport});
    const bool isOurs =
        object != nullptr && object->as<Area>() == nullptr &&
        (kindOf(*object) >= ObjectKind::Spawn || kindOf(*object) == ObjectKind::Door);
    return isOurs && !scene.hidden.has(MapLayer::Objects) ? object : nullptr;
}

bool OrderTool::grabs(const Pointer& pointer, const Scene& scene) const {
    return heldAt_ || objectAt(pointer, scene) != nullptr;
}

void OrderTool::press(const Pointer& pointer, const Scene& scene) {
    pixel_ = 1 / scene.viewport.scale;
    const LevelObject* object = objectAt(pointer, scene);
    if (object == nullptr) {
        boxFrom_ = pointer;
    } else if (const auto* door = object->as<Door>()) {
        session_.apply([id = object->id, open = !door->open](Simulation& simulation) {
            simulation.setDoor(id, open);
        });
    } else {
        heldAt_ = pointer.cell;
        session_.choose(object->id);
        session_.workspace().document().beginGesture(tr("Move Object"));
    }
}

void OrderTool::drag(const Pointer& pointer) {
    if (!heldAt_ || session_.chosen() == nullptr) return;
    session_.workspace().document().replaceGesture([&, id = session_.chosen()->id](Level& level) {
        changeObject(level, id, [&](LevelObject& object) {
            if (pointer.cell != *heldAt_)
                moveObject(level.grid, object,
                           level.grid.centre(nearestCellOf(level.grid, pointer.cell)));
        });
    });
}

void OrderTool::release(const Pointer& pointer) {
    if (std::exchange(heldAt_, std::nullopt)) session_.workspace().document().endGesture();
    const auto from = std::exchange(boxFrom_, std::nullopt);
    if (!from) return;
    constexpr double slackPixels = 5;
    auto agents = from->holds(Qt::ShiftModifier) ? session_.selection() : std::vector<AgentId>();
    if ((pointer.screen - from->screen).manhattanLength() <= slackPixels) {
        if (const auto id = session_.agentAt(from->position, slackPixels * pixel_))
            agents.push_back(*id);
    } else {
        const Extent box = Extent::between(from->position, pointer.position);
        for (const Agent& agent : session_.agents()) {
            if (agent.isAbout() && box.overlaps({agent.at, agent.at}))
                agents.push_back(static_cast<AgentId>(&agent - session_.agents().data()));
        }
    }
    session_.select(std::move(agents));
}

void OrderTool::cancel() {
    boxFrom_.reset();
    if (std::exchange(heldAt_, std::nullopt)) session_.workspace().document().cancelGesture();
}

void OrderTool::rightClick(const Pointer& pointer, const Scene& scene) {
    const Cell goal = nearestCellOf(scene.level.grid, pointer.cell);
    if (const LevelObject* object = session_.chosen();
        object != nullptr && goalOf(*object) != nullptr) {
        session_.workspace().document().edit(tr("Set Goal"), [goal, id = object->id](Level& level) {
            changeObject(level, id, [goal](LevelObject& edited) { *goalOf(edited) = goal; });
        });
        return;
    }
    if (const auto hero = session_.hero(); hero && session_.selection().empty())
        session_.select({*hero});
    if (session_.selection().empty()) return;
    session_.apply([agents = session_.selection(), goal,
                    formation = session_.formation](Simulation& simulation) {
        orderPastLocks(simulation, agents, goal, formation);
    });
    onOrder_();
}

void OrderTool::preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const {
    if (!boxFrom_) return;
    painter.setPen(QPen(ink::selected, 1));
    painter.setBrush(ink::withAlpha(ink::selected, 40));
    painter.drawRect(
        QRectF(scene.viewport.toScreen(boxFrom_->position), pointer.screen).normalized());
}

QString OrderTool::hint() const {
    if (session_.chosen() != nullptr && goalOf(*session_.chosen()) != nullptr)
        return tr("Drag the object to move it. Right-click sets its goal.");
    return tr(
        "Click or drag to select, right-click to send. Click a door to work it. W A S D walk.");
}

void ObstacleBrush::press(const Pointer& pointer, const Scene& /*scene*/) {
    workspace_.document().beginGesture(erases_ ? tr("Erase") : tr("Paint"));
    last_ = pointer.cell;
    drag(pointer);
}

void ObstacleBrush::drag(const Pointer& pointer) {
    const auto& terrains = workspace_.level().terrains;
    const auto solid = std::ranges::find_if(terrains, &Terrain::blocksMovement);
    if (!erases_ && solid == terrains.end()) {
        emit workspace_.editRefused(tr("no terrain blocks movement; add one in Paint mode"));
        return;
    }
    const auto terrain = static_cast<TerrainId>(erases_ ? 0 : solid - terrains.begin());
    workspace_.document().extendGesture([&](Level& level) {
        const Shape stroke =
            strokeShape(level.grid, std::exchange(last_, pointer.cell), pointer.cell, 1);
        // It builds no floor in the air.
        const Shape ground = cellsWhere(level.cells, boundsOf(stroke), [&](TerrainId own) {
            return own != TerrainId::Outside || !level.grid.hasFloors();
        });
        paint(level.cells, overlapOf(stroke, ground), terrain);
    });
}

void ObstacleBrush::preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const {
    highlightShape(painter, scene, brushShape(scene.level.grid, pointer.cell, 1));
}

QString ObstacleBrush::hint() const {
    return erases_ ? tr("Drag to erase to the first terrain. The edit is kept when play stops.")
                   : tr("Drag to paint a wall, even during play. It is kept when play stops.");
}

LevelObject CastTool::objectAt(const Pointer& pointer, const Level& level) const {
    LevelObject object = unusedObject(level, kind(), level.grid.centre(pointer.cell));
    if (kind() == ObjectKind::Chest && !level.tables.empty())
        *tableOf(object) = level.tables[0].name;
    return object;
}

void CastTool::shape(LevelObject& object, const Pointer& pointer, const Grid& grid) const {
    if (Cell* goal = goalOf(object)) *goal = nearestCellOf(grid, pointer.cell);
}

QString CastTool::hint() const {
    return kind() == ObjectKind::Chest
               ? tr("Click to place it. Shift places several.")
               : tr("Press where it starts and drag to its goal. Shift places several.");
}

} // namespace waysmith::editor
