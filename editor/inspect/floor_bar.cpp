#include "inspect/floor_bar.hpp"

#include "canvas/floor_painting.hpp"
#include "inspect/actions.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QTabBar>
#include <QToolButton>

namespace waysmith::editor {

FloorBar::FloorBar(const Workspace& workspace, Camera& camera)
    : workspace_(workspace),
      camera_(camera),
      floors_(new QTabBar),
      sideBySide_(buttonFor(makeAction(this, {tr("Side by side"), "side-by-side"},
                                       [&camera](bool isOn) { camera.setSideBySide(isOn); }))) {
    floors_->setAccessibleName(tr("Floor shown"));
    floors_->setToolTip(tr("Page Up and Page Down change the floor"));
    floors_->setDrawBase(false);
    floors_->setExpanding(false);
    floors_->setFocusPolicy(Qt::TabFocus);
    sideBySide_->setAccessibleName(tr("Floors side by side"));
    sideBySide_->setFocusPolicy(Qt::TabFocus);
    sideBySide_->defaultAction()->setCheckable(true);
    rowOf(this, {new QLabel(tr("Floor")), {floors_, 1}, sideBySide_})
        ->setContentsMargins(10, 2, 4, 0);
    hide();

    connect(floors_, &QTabBar::currentChanged, &camera, &Camera::showFloor);
    connect(&camera, &Camera::floorChanged, this, &FloorBar::refresh);
    workspace.onEditOf(
        this, [this] { refresh(); }, &Level::floors);
}

void FloorBar::setWanted(bool isWanted) {
    isWanted_ = isWanted;
    refresh();
}

void FloorBar::refresh() {
    constexpr int widestName = 140;
    const Level& level = workspace_.level();
    const QSignalBlocker quiet(floors_);
    while (floors_->count() > std::ssize(level.floors))
        floors_->removeTab(0);
    for (int floor = 0; floor < std::ssize(level.floors); ++floor) {
        if (floor == floors_->count()) floors_->addTab({});
        floors_->setTabText(floor, plainMenuText(fontMetrics().elidedText(
                                       floorLabel(level, floor), Qt::ElideRight, widestName)));
        floors_->setTabIcon(floor, themedIcon(floor == camera_.floor() ? "shown" : "floor"));
    }
    floors_->setCurrentIndex(camera_.floor());
    sideBySide_->defaultAction()->setChecked(camera_.isSideBySide());
    setVisible(isWanted_ && level.grid.hasFloors() && parentWidget() != nullptr);
}

} // namespace waysmith::editor
