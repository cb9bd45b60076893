#include "window/status_line.hpp"

#include "inspect/cost_words.hpp"
#include "inspect/plain_label.hpp"

#include <waysmith/level/footprints.hpp>
#include <waysmith/level/object_kinds.hpp>

namespace waysmith::editor {

StatusLine::StatusLine(const Workspace& workspace, const MapView& view, QWidget* parent)
    : QStatusBar(parent),
      workspace_(workspace),
      view_(view),
      hint_(new PlainLabel),
      cell_(new PlainLabel),
      map_(new PlainLabel) {
    setSizeGripEnabled(false);
    hint_->setForegroundRole(QPalette::PlaceholderText);
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    cell_->setAccessibleName(tr("Cell under the mouse"));
    // Fixed widths spare the window a new layout at every move of the mouse.
    const int letter = fontMetrics().averageCharWidth();
    cell_->setFixedSize(46 * letter, fontMetrics().height());
    map_->setFixedSize(32 * letter, fontMetrics().height());
    for (QLabel* label : {hint_, cell_, map_})
        label->setContentsMargins(6, 0, 6, 0);
    for (QLabel* label : {cell_, map_})
        label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    addWidget(hint_, 1);
    addPermanentWidget(cell_);
    addPermanentWidget(map_);

    connect(&view, &MapView::hoverChanged, this, &StatusLine::refresh);
    connect(&workspace, &Workspace::levelChanged, this, &StatusLine::refresh);
    connect(&workspace, &Workspace::routeChanged, this, &StatusLine::refresh);
}

void StatusLine::refresh() {
    hint_->setText(view_.hint());
    const auto cell = view_.hoveredCell();
    cell_->setText(cell ? describeCell(*cell) : QString());

    map_->setVisible(!view_.isHidden());
    const Grid& grid = workspace_.level().grid;
    const double percent = 100 * view_.camera().viewport().scale / Camera::naturalScale;
    map_->setFixedWidth((grid.hasFloors() ? 42 : 32) * fontMetrics().averageCharWidth());
    map_->setText(tr("%1 · %2%").arg(sizeText(grid), costText(percent, percent < 10 ? 2 : 0)));
}

QString StatusLine::describeCell(Cell cell) const {
    constexpr int widestName = 110;
    const Level& level = workspace_.level();
    const QString place = cellText(cell, level.grid);
    const Terrain* terrain = level.terrainAt(cell);
    if (terrain == nullptr)
        return (level.grid.hasFloors() ? tr("%1 · no floor here") : tr("%1 · outside the map"))
            .arg(place);
    const LevelObject* solid = objectCovering(level, cell);
    QString name = fontMetrics().elidedText(
        QString::fromStdString(solid != nullptr ? labelOf(*solid) : terrain->name), Qt::ElideRight,
        widestName);
    if (const HeightSteps height = level.heights.at(cell); height > 0)
        name = tr("%1 · height %2").arg(name, costText(height * level.sight.heightStep));
    const Passage passage = level.passage(level.cells.at(cell), workspace_.route().profile());
    if (passage.blocked || solid != nullptr) return tr("%1 · %2 · blocked").arg(place, name);
    // Only the live path's map knows the cost near walls, and it may be a moment behind.
    const auto& map = workspace_.route().answer().map;
    const double painted =
        costOfPenalty(std::min(passage.penalty + level.penalties.at(cell), maxPenalty));
    return tr("%1 · %2 · cost %3")
        .arg(place, name,
             costText(map && map->grid() == level.grid ? map->stepCost(cell).value_or(painted)
                                                       : painted));
}

} // namespace waysmith::editor
