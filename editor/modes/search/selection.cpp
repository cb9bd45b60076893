#include "modes/search/selection.hpp"

#include "modes/search/step_words.hpp"
#include "overlays/ink.hpp"

namespace waysmith::editor {

void SelectTool::press(const Pointer& pointer, const Scene& scene) {
    const Cell cell = pointer.cell;
    const bool addsGoal =
        pointer.holds(Qt::ShiftModifier) && takesMoreGoals(session_.settings().task);
    if (!addsGoal && !pointer.holds(Qt::ControlModifier)) {
        session_.select(session_.selected() == cell ? std::nullopt : std::optional(cell));
    } else if (scene.level.grid.isOnAFloor(cell)) {
        session_.changeSettings([&](SessionSettings& settings) {
            if (addsGoal) {
                if (std::erase(settings.moreGoals, cell) == 0) settings.moreGoals.push_back(cell);
            } else if (std::erase(settings.otherUnits, cell) > 0) {
                settings.zonesOfControl.push_back(cell);
            } else if (std::erase(settings.zonesOfControl, cell) > 0) {
                settings.danger.push_back(cell);
            } else if (std::erase(settings.danger, cell) == 0) {
                settings.otherUnits.push_back(cell);
            }
        });
    }
}

void SelectTool::rightClick(const Pointer& pointer, const Scene& /*scene*/) {
    session_.toggleBreakpoint(pointer.cell);
}

QString SelectTool::hint() const {
    return session_.settings().task == SearchTask::Flow
               ? tr("Click a cell to follow its flow. Shift+click adds or removes a goal.")
               : tr("Click a cell to inspect it. Right-click sets a breakpoint. Drag S or G to "
                    "move them.");
}

void SelectionOverlay::paint(QPainter& painter, const Scene& scene) const {
    if (const auto cell = session_.selected()) {
        const auto seen =
            side_.moment() != nullptr && showsRoute_ ? side_.moment()->at(*cell) : std::nullopt;
        painter.save();
        if (scene.cellsHoldText) {
            // As a highlighter pen, which leaves the numbers under it dark.
            painter.setOpacity(0.3);
            painter.setCompositionMode(QPainter::CompositionMode_Multiply);
        }
        if (seen) ink::drawPath(painter, scene, side_.routeFrom(*seen), ink::selected);
        painter.restore();
        ink::frameCell(painter, scene, *cell, ink::selected);
    }
    painter.setPen(QPen(ink::casing, 1.5));
    painter.setBrush(ink::alarm);
    const QPointF corner =
        QPointF(0.32, -0.32) * (scene.viewport.scale >= 20 ? scene.viewport.scale : 0);
    for (const Cell cell : session_.breakpoints().cells)
        painter.drawEllipse(scene.centreOf(cell) + corner, 5, 5);
    painter.setBrush(ink::goal);
    for (const Cell goal : session_.settings().moreGoals) {
        if (takesMoreGoals(session_.settings().task)) painter.drawEllipse(scene.pinOf(goal), 7, 7);
    }
    const SessionSettings& settings = session_.settings();
    painter.setBrush(ink::thinWall);
    for (const Cell cell : settings.otherUnits) {
        const double radius = std::max(scene.viewport.scale * 0.36, 3.0);
        painter.drawEllipse(scene.centreOf(cell), radius, radius);
    }
    for (const Cell cell : settings.zonesOfControl)
        ink::frameCell(painter, scene, cell, ink::link);
    for (const Cell cell : settings.danger)
        ink::drawCross(painter, scene.centreOf(cell), ink::alarm);
    if (settings.task == SearchTask::Approach && settings.budget >= 1 && side_.run()) {
        const Point target = scene.level.grid.centre(side_.run()->request.query.goal);
        ink::strokeCased(painter, ink::rangeOutline(scene, target, settings.budget),
                         QPen(ink::goal, 1.5, Qt::DashLine));
    }
    paintDifference(painter, scene);
    if (session_.compared().run() && side_.run()) {
        ink::drawTag(painter, scene, {scene.viewport.size.width() / 2, 26},
                     StepWords::titleOf(*side_.run()));
    }
}

void SelectionOverlay::paintDifference(QPainter& painter, const Scene& scene) const {
    const auto run = session_.compared().run();
    if (!run || !run->comparison) return;
    for (const auto& found : {run->comparison->tie, run->comparison->difference}) {
        if (!found || found->step != session_.step()) continue;
        const double half = std::max(scene.viewport.scale * 0.6, 9.0);
        QPainterPath frame;
        if (const auto cell = &side_ == &session_.main() ? found->ours : found->theirs)
            frame.addRect({scene.centreOf(*cell) - QPointF(half, half), QSizeF(half, half) * 2});
        painter.setBrush(Qt::NoBrush);
        ink::strokeCased(painter, frame, QPen(ink::portal, 3, Qt::DashLine));
    }
}

Legend SelectionOverlay::legend(const Level& /*level*/) const {
    using Symbol = LegendEntry::Symbol;

    const SessionSettings& settings = session_.settings();
    const std::vector<Cell>& stops = session_.breakpoints().cells;
    Legend legend{
        {tr("breakpoint"), ink::alarm, Symbol::Dot, whereAnyShows({stops.begin(), stops.end()})},
        {tr("other unit"), ink::thinWall, Symbol::Dot, whereAnyShows(settings.otherUnits)},
        {tr("zone of control"), ink::link, Symbol::Frame, whereAnyShows(settings.zonesOfControl)},
        {tr("danger"), ink::alarm, Symbol::Cross, whereAnyShows(settings.danger)}};
    if (session_.selected()) legend.push_back({tr("selected"), ink::selected, Symbol::Frame});
    if (settings.trace) legend.push_back({tr("they differ"), ink::portal, Symbol::Frame});
    return legend;
}

} // namespace waysmith::editor
