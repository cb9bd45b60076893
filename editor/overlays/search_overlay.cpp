#include "overlays/search_overlay.hpp"

#include "overlays/ink.hpp"
#include "overlays/speed_up_drawing.hpp"

namespace waysmith::editor {
namespace {

constexpr double smallestArrowedCell = 14;
constexpr std::size_t mostLongStepsDrawn = 4000;

void paintArrows(QPainter& painter, const Scene& scene, const Moment& moment,
                 std::span<const SeenCell> cells) {
    const auto isShown = [&](const SeenCell& seen) {
        return seen.sweep == Sweep::Forward || !moment.at(seen.cell, Sweep::Forward);
    };
    const double scale = scene.viewport.scale;
    const bool numbered = scene.cellsHoldText;
    QList<QLineF> lines;
    for (const SeenCell& seen : cells) {
        if (seen.visit.parent == seen.cell || !isShown(seen)) continue;
        const Grid& grid = scene.level.grid;
        const QLineF toParent(
            scene.centreOf(seen.cell),
            scene.centreOf(grid.onFloor(seen.visit.parent, grid.floorOf(seen.cell))));
        if (toParent.isNull()) continue;
        const QPointF oneCell = (toParent.p2() - toParent.p1()) * (scale / toParent.length());
        // Among numbers, an arrow keeps to the border that it crosses.
        const double border =
            scene.level.grid.isHex()
                ? 0.5
                : 0.5 * scale / std::max(std::abs(oneCell.x()), std::abs(oneCell.y()));
        const QPointF middle = toParent.p1() + oneCell * (numbered ? border : 0);
        const QPointF half = oneCell * (numbered ? 0.09 : 0.26);
        ink::addArrow(lines, {middle - half, middle + half}, numbered ? scale / 12 : scale / 5);
    }
    // Qt draws lines of one pixel many times faster than wider ones.
    painter.setPen(QPen(QColor(25, 28, 34, numbered ? 255 : 170), 0));
    painter.drawLines(lines);
}

/// The search tree of an algorithm whose cells are few and far apart.
void paintLongSteps(QPainter& painter, const Scene& scene, std::span<const SeenCell> cells,
                    Algorithm algorithm) {
    QList<QLineF> lines;
    for (const auto& [cell, visit, sweep] : cells) {
        const Cell turn =
            algorithm == Algorithm::JumpPoints ? turnOfStep(visit.parent, cell) : cell;
        const Grid& grid = scene.level.grid;
        ink::addLine(lines, scene, grid.centre(visit.parent), grid.centre(turn));
        ink::addLine(lines, scene, grid.centre(turn), grid.centre(cell));
    }
    painter.setRenderHint(QPainter::Antialiasing, cells.size() < 300);
    painter.setPen(QPen(ink::closed.darker(150), 0));
    painter.drawLines(lines);
    painter.setRenderHint(QPainter::Antialiasing);
    if (scene.viewport.scale >= 8) return;
    for (const SeenCell& seen : cells) {
        const QRect dot(scene.centreOf(seen.cell).toPoint() - QPoint(3, 3), QSize(6, 6));
        painter.fillRect(dot, ink::text);
        painter.fillRect(dot.adjusted(1, 1, -1, -1), seen.visit.closed ? ink::closed : ink::open);
    }
}

} // namespace

void SearchOverlay::setPicture(std::optional<SearchPicture> picture) {
    moment_.reset();
    picture_ = std::move(picture);
    clusters_ = {};
    if (picture_) show(run()->recording.eventCount());
}

void SearchOverlay::show(EventIndex position) {
    if (!moment_ || moment_->position() != position) moment_.emplace(run()->recording, position);
}

const Tint* SearchOverlay::tint(const Scene& scene) const {
    return picture_ ? &picture_->tintAt(moment_->position(),
                                        scene.viewport.cellsInView(scene.level.grid))
                    : nullptr;
}

bool SearchOverlay::isAtEnd() const {
    return moment_->position() == run()->recording.eventCount();
}

std::vector<Cell> SearchOverlay::routeFrom(const SeenCell& cell) const {
    std::vector<Cell> route;
    const bool jumps = run()->path.algorithm == Algorithm::JumpPoints;
    for (const Cell parent : moment_->routeBack(cell)) {
        if (jumps && !route.empty()) route.push_back(turnOfStep(parent, route.back()));
        route.push_back(parent);
    }
    return route;
}

void SearchOverlay::paint(QPainter& painter, const Scene& scene) const {
    if (!picture_) return;
    const SearchRun& search = *picture_->run();
    const CellRect inView = scene.viewport.cellsInView(scene.level.grid);
    if (search.path.algorithm == Algorithm::Hierarchical)
        clusters_.paint(painter, scene, search.map);
    if (search.path.algorithm == Algorithm::Baked)
        SpeedUpDrawing::paint(painter, scene, search.map);
    if (search.isSparse() && moment_->step() <= mostLongStepsDrawn) {
        paintLongSteps(painter, scene, moment_->reachedIn(inView.grown(chunkSide)),
                       search.path.algorithm);
    }
    const auto cells = scene.viewport.scale >= smallestArrowedCell ? moment_->reachedIn(inView)
                                                                   : std::vector<SeenCell>();
    if (!scene.cellsHoldText && !search.isSparse()) paintArrows(painter, scene, *moment_, cells);
    if (showsRoute_) paintRoute(painter, scene);
    if (!scene.cellsHoldText) return;
    paintArrows(painter, scene, *moment_, cells);
    numbers_.paint(painter, scene, cells,
                   isGuided(search.request.task) ? CellNumbers::Lines::GHAndF
                                                 : CellNumbers::Lines::CostAlone);
}

void SearchOverlay::paintRoute(QPainter& painter, const Scene& scene) const {
    const SearchRun& search = *picture_->run();
    const auto current = moment_->current();
    // Faint where it would run through the numbers.
    painter.setOpacity(scene.cellsHoldText ? 0.3 : 1);
    if (moment_->position() == 0 && !isAtEnd()) {
        painter.setOpacity(0.35); // What the search is going to find.
        ink::drawPath(painter, scene, search.path, ink::path);
    } else if (isAtEnd() && !search.path.cells.empty()) {
        if (search.path.algorithm == Algorithm::Hierarchical)
            ink::drawPath(painter, scene, search.path.coarse, ink::coarse);
        ink::drawPath(painter, scene, search.path, ink::path);
    } else if (current && isGuided(search.request.task)) {
        const bool isCoarse = search.path.algorithm == Algorithm::Hierarchical;
        ink::drawPath(painter, scene, routeFrom(*current), isCoarse ? ink::coarse : ink::path);
    }
    painter.setOpacity(1);
    if (!current || isAtEnd()) return;
    ink::frameCell(painter, scene, current->cell, ink::current);
    if (const auto tried = triedCell()) ink::frameCell(painter, scene, *tried, ink::tried);
}

std::optional<Cell> SearchOverlay::triedCell() const {
    const Recording& recording = picture_->run()->recording;
    if (!moment_->current() || isAtEnd() || moment_->position() == recording.endOf(moment_->step()))
        return std::nullopt;
    const SearchEvent tried = recording.event(moment_->position() - 1);
    return tried.kind != SearchEvent::Kind::Expanded ? std::optional(tried.cell) : std::nullopt;
}

bool SearchOverlay::writesInCells(const Viewport& viewport) const {
    return picture_ && viewport.scale >= ink::smallestNumberedCell;
}

Legend SearchOverlay::legend(const Level& /*level*/) const {
    using Symbol = LegendEntry::Symbol;
    if (!picture_) return {};
    const bool hasBegun = moment_->step() > 0;
    Legend legend = picture_->legend(hasBegun);
    if (!showsRoute_) return legend;
    const SearchTask task = run()->request.task;
    if (const auto current = moment_->current(); current && !isAtEnd())
        legend.push_back(
            {tr("current"), ink::current, Symbol::Frame, whereAnyShows({current->cell})});
    if (const auto tried = triedCell())
        legend.push_back({tr("tried"), ink::tried, Symbol::Frame, whereAnyShows({*tried})});
    const auto showsArrows = [hasBegun, isSparse = run()->isSparse()](const Scene& scene) {
        return hasBegun &&
               (scene.cellsHoldText || (!isSparse && scene.viewport.scale >= smallestArrowedCell));
    };
    legend.push_back({task == SearchTask::Flow ? tr("to the goal") : tr("to parent"),
                      QColor(Qt::gray), Symbol::Arrow, showsArrows});
    const bool hasRoute = hasBegun || isAtEnd() || moment_->position() == 0;
    if (hasRoute && (isGuided(task) || task == SearchTask::Escape))
        legend.push_back({tr("path"), ink::path, Symbol::Line});
    if (run()->path.algorithm == Algorithm::Hierarchical) {
        legend.insert(legend.end(), {{tr("coarse path"), ink::coarse, Symbol::Line},
                                     {tr("cluster"), ink::cluster, Symbol::Frame},
                                     {tr("portal"), ink::portal, Symbol::Line}});
    }
    if (run()->path.algorithm == Algorithm::Baked)
        std::ranges::copy(SpeedUpDrawing::legendOf(run()->map), std::back_inserter(legend));
    return legend;
}

} // namespace waysmith::editor
