#include "window/level_tabs.hpp"

#include "inspect/actions.hpp"

#include <QDir>
#include <QMouseEvent>
#include <QToolButton>

namespace waysmith::editor {
namespace {

struct CameraState final : LevelState {
    void describe(SetUp& setUp) override {
        constexpr double furthest = 1e6;
        setUp.keep("mapWidth", place.extent.x, furthest);
        setUp.keep("mapHeight", place.extent.y, furthest);
        setUp.keep("cameraX", place.middle.x, furthest, -furthest);
        setUp.keep("cameraY", place.middle.y, furthest, -furthest);
        setUp.keep("zoom", place.scale, Camera::maxScale, Camera::minScale);
        setUp.keep("fitted", place.isFitted);
        setUp.keep("floor", place.floor, maxFloors);
        setUp.keep("sideBySide", place.isSideBySide);
    }

    Camera::Place place;
};

} // namespace

LevelTabs::LevelTabs(Workspace& workspace, LevelFiles& files, Camera& camera)
    : workspace_(workspace), files_(files) {
    setAccessibleName(tr("Open levels"));
    setDocumentMode(true);
    setExpanding(false);
    setElideMode(Qt::ElideNone);
    setUsesScrollButtons(true);
    setFocusPolicy(Qt::NoFocus);
    addTab(tr("Welcome"));
    connect(this, &QTabBar::currentChanged, this, &LevelTabs::choose);
    connect(this, &QTabBar::tabCloseRequested, this, &LevelTabs::closeTab, Qt::QueuedConnection);
    connect(&workspace, &Workspace::savingSetUp, this,
            [&] { workspace.state<CameraState>().place = camera.place(); });
    connect(&workspace, &Workspace::opened, this,
            [&] { camera.returnTo(workspace.state<CameraState>().place); });
    connect(&workspace, &Workspace::statusChanged, this, &LevelTabs::refresh);
    connect(&workspace, &Workspace::changeHeard, this, [this] {
        if (showsWelcome_ || workspace_.isVacant())
            showWelcome(workspace_.isVacant() && !workspace_.document().isInGesture());
    });
    connect(&files, &LevelFiles::shown, this, [this] { showWelcome(false); });
    refresh();
}

void LevelTabs::showWelcome(bool isShown) {
    if (std::exchange(showsWelcome_, isShown) != isShown) emit welcomeShown(isShown);
    refresh();
}

void LevelTabs::step(int tabs) {
    choose((currentIndex() + tabs + count()) % count());
}

void LevelTabs::addLevelTab() {
    const int tab = addTab({}); // Tabs are only added and removed at the end.
    auto* button = new QToolButton;
    button->setAccessibleName(tr("Close level"));
    button->setIcon(themedIcon("close"));
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    button->setFixedSize(18, 18);
    connect(button, &QToolButton::clicked, this, [this, tab] { emit tabCloseRequested(tab); });
    setTabButton(tab, RightSide, button);
}

void LevelTabs::refresh() {
    const QSignalBlocker quiet(this);
    const int wanted =
        1 + (workspace_.isVacant() && showsWelcome_ ? 0 : static_cast<int>(workspace_.count()));
    while (count() > wanted)
        removeTab(count() - 1);
    while (count() < wanted)
        addLevelTab();
    for (int tab = 1; tab < wanted; ++tab) {
        const Document& document = workspace_.documentAt(tab - 1);
        setTabText(
            tab,
            plainMenuText(fontMetrics().elidedText(document.origin().name, Qt::ElideMiddle, 220)) +
                (document.isModified() ? "*" : "") +
                (document.isReadOnly() && !document.editsGame() ? tr(" (read-only)") : QString()));
        setTabToolTip(tab, plainToolTip(document.origin().path.isEmpty()
                                            ? tr("It has no file yet")
                                            : QDir::toNativeSeparators(document.origin().path)));
    }
    setCurrentIndex(showsWelcome_ ? 0 : 1 + static_cast<int>(workspace_.frontIndex()));
}

void LevelTabs::choose(int tab) {
    if (tab > 0) workspace_.bringToFront(tab - 1);
    showWelcome(tab <= 0);
}

void LevelTabs::closeTab(int tab) {
    if (tab < 1 || tab >= count()) return;
    const std::size_t front = workspace_.frontIndex();
    const auto closed = static_cast<std::size_t>(tab - 1);
    workspace_.bringToFront(closed);
    if (files_.close() && closed != front)
        workspace_.bringToFront(front - (closed < front ? 1 : 0));
}

void LevelTabs::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::MiddleButton) emit tabCloseRequested(tabAt(event->pos()));
    QTabBar::mouseReleaseEvent(event);
}

} // namespace waysmith::editor
