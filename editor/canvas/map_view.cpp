#include "canvas/map_view.hpp"

#include "canvas/in_view.hpp"

#include <QApplication>
#include <QMouseEvent>

#include <cmath>

namespace waysmith::editor {
namespace {

/// Past a floor's edge lies the next floor, which the pointer must not reach.
Point keptNear(const Grid& grid, int floor, Point position) {
    constexpr double margin = 2.5;
    const Point corner = grid.movedBetween({}, 0, floor);
    const Point extent = grid.oneFloor().extent();
    return {std::clamp(position.x, corner.x - margin, corner.x + extent.x + margin),
            std::clamp(position.y, corner.y - margin, corner.y + extent.y + margin)};
}

bool userIsTyping() {
    const QWidget* focus = QApplication::focusWidget();
    return focus != nullptr && (focus->inherits("QLineEdit") || focus->inherits("QComboBox") ||
                                focus->inherits("QAbstractSpinBox"));
}

} // namespace

MapView::MapView(const Workspace& workspace, Camera& camera, QWidget* parent)
    : QWidget(parent), workspace_(workspace), camera_(camera) {
    setAccessibleName(tr("Map"));
    setAccessibleDescription(tr("Enter shows a pointer that the arrow keys move. Then Enter is the "
                                "left button, and Backspace the right."));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(240, 160);
    setMouseTracking(true);

    const auto frameLevel = [this] {
        lastHovered_ = {};
        keyPointer_.letGo();
        if (leader_ == nullptr) camera_.frame(workspace_.level().grid);
    };
    frameLevel();
    legendRest_.setSingleShot(true);
    legendRest_.setInterval(std::chrono::milliseconds(150));
    connect(&legendRest_, &QTimer::timeout, this, &MapView::legendDue);
    pointing_.setSingleShot(true);
    connect(&pointing_, &QTimer::timeout, this, qOverload<>(&QWidget::update));
    connect(&workspace, &Workspace::closing, this, &MapView::cancelDrag);
    connect(&workspace, &Workspace::closing, this, [this] { isBetweenLevels_ = true; });
    connect(&workspace, &Workspace::opened, this, frameLevel);
    connect(&workspace, &Workspace::changeHeard, this, [this] {
        if (std::exchange(isBetweenLevels_, false)) refreshPointer();
    });
    connect(&workspace, &Workspace::levelChanged, this, qOverload<>(&QWidget::update));
    connect(&workspace, &Workspace::routeChanged, this, qOverload<>(&QWidget::update));
    connect(&camera, &Camera::moved, this, &MapView::refreshPointer);
    connect(&camera, &Camera::floorChanged, this, &MapView::followFloor);
}

Scene MapView::scene() const {
    const auto writes = [&](const Overlay* overlay) {
        return overlay->writesInCells(camera_.viewport());
    };
    viewport_ = camera_.viewport();
    viewport_.size = size();
    return {workspace_.level(), viewport_, std::ranges::any_of(overlays_, writes), hidden_};
}

void MapView::follow(const MapView& leader) {
    leader_ = &leader;
    connect(&leader, &MapView::lookChanged, this, qOverload<>(&QWidget::update));
}

void MapView::setProfile(std::optional<Profile> profile) {
    profile_ = std::move(profile);
    update();
}

void MapView::setOverlays(std::vector<const Overlay*> overlays) {
    overlays_ = std::move(overlays);
    update();
    emit lookChanged();
}

void MapView::setBackdrop(const Overlay* backdrop) {
    backdrop_ = backdrop;
    update();
}

void MapView::setHiddenLayers(LayerSet hidden) {
    hidden_ = hidden;
    update();
}

void MapView::pointOut(Cell cell) {
    camera_.zoomTo(std::max(camera_.viewport().scale, Camera::naturalScale / 2));
    camera_.centreOn(workspace_.level().grid.centre(cell));
    pointedOut_ = cell;
    if (keyPointer_.position()) keyPointer_.takeAt(workspace_.level().grid.centre(cell));
    refreshPointer();
    pointing_.start(std::chrono::seconds(2));
}

void MapView::setTools(std::vector<Tool*> tools) {
    if (tools != tools_) cancelDrag();
    tools_ = std::move(tools);
    refreshPointer();
}

void MapView::setColouring(Colouring colouring) {
    style_.colouring = colouring;
    update();
    emit lookChanged();
}

void MapView::setGridLines(GridLines lines) {
    style_.gridLines = lines;
    update();
    emit lookChanged();
}

std::optional<Cell> MapView::hoveredCell() const {
    if (!pointer_ || !workspace_.level().grid.isOnAFloor(pointer_->cell)) return std::nullopt;
    return pointer_->cell;
}

QString MapView::hint() const {
    const Tool* tool = toolUnderPointer();
    const QString words = tool != nullptr ? tool->hint() : QString();
    return keyPointer_.position() ? tr("Arrows move, Enter clicks. %1").arg(words) : words;
}

Legend MapView::overlayLegend() const {
    const Scene shown = scene();
    const Level part = partInView(shown);
    Legend legend;
    for (const Overlay* overlay : overlays_) {
        for (LegendEntry& entry : overlay->legend(part)) {
            const auto isInView = std::exchange(entry.isInView, {});
            if ((!isInView || isInView(shown)) && std::ranges::count(legend, entry) == 0)
                legend.push_back(std::move(entry));
        }
    }
    return legend;
}

Legend MapView::legend() const {
    Legend legend = overlayLegend();
    std::ranges::move(cellLegend(workspace_.level(), workspace_.route().profile(), style_.colouring,
                                 terrainsInView(scene())),
                      std::back_inserter(legend));
    return legend;
}

bool MapView::event(QEvent* event) {
    switch (event->type()) {
    case QEvent::Enter:
        // Space and Escape must reach the map after a click in a panel.
        if (!userIsTyping() && focusPolicy() != Qt::NoFocus) setFocus(Qt::MouseFocusReason);
        break;
    case QEvent::Leave:
        if (dragging_ == nullptr) pointer_.reset();
        refreshPointer();
        break;
    case QEvent::Move: followMouse(); break;
    case QEvent::FocusOut:
        spaceIsDown_ = false;
        if (keyPointer_.position()) cancelDrag(); // The key's release will go elsewhere.
        break;
    case QEvent::NativeGesture:
        if (const auto* pinch = dynamic_cast<QNativeGestureEvent*>(event);
            pinch != nullptr && pinch->gestureType() == Qt::ZoomNativeGesture) {
            camera_.zoomTo(camera_.viewport().scale * (1 + pinch->value()), pinch->position());
        }
        break;
    default: break;
    }
    return QWidget::event(event);
}

void MapView::paintEvent(QPaintEvent* /*event*/) {
    if (!legendRest_.isActive()) legendRest_.start();
    QPainter painter(this);
    if (leader_ != nullptr) style_ = leader_->style_;
    style_.background = palette().color(QPalette::Dark).rgb();
    std::vector<const Overlay*> overlays = overlays_;
    if (backdrop_ != nullptr) overlays.insert(overlays.begin(), backdrop_);
    painter_.paint(painter, scene(), profile_ ? *profile_ : workspace_.route().profile(), style_,
                   overlays);
    if (workspace_.level().grid.hasFloors() && camera_.isSideBySide()) {
        painter.setPen(QPen(palette().highlight(), 2));
        painter.drawRect(scene().boxOf(camera_.floor()).adjusted(-2, -2, 2, 2) &
                         rect().adjusted(-4, -4, 4, 4));
    }
    if (pointing_.isActive()) {
        const double radius = std::max(camera_.viewport().scale, 14.0);
        for (const QPen& pen : {QPen(Qt::white, 6), QPen(palette().highlight(), 3)}) {
            painter.setPen(pen);
            painter.drawEllipse(scene().centreOf(pointedOut_), radius, radius);
        }
    }
    const Tool* tool = toolUnderPointer();
    if (tool != nullptr && pointer_ && !spaceIsDown_ && panningWith_ == Qt::NoButton) {
        tool->preview(painter, scene(), *pointer_);
    }
    if (keyPointer_.position()) paintKeyPointer(painter);
}

void MapView::paintKeyPointer(QPainter& painter) const {
    const QPointF middle = camera_.viewport().toScreen(*keyPointer_.position());
    for (const QPen& pen : {QPen(Qt::white, 4), QPen(Qt::black, 2)}) {
        painter.setPen(pen);
        for (const QPointF way : {QPointF(1, 0), QPointF(0, 1), QPointF(-1, 0), QPointF(0, -1)})
            painter.drawLine(middle + 4 * way, middle + 13 * way);
    }
}

void MapView::resizeEvent(QResizeEvent* event) {
    const bool holdsStill =
        std::exchange(holdsStill_, false) && event->oldSize().width() == width();
    if (holdsStill) camera_.moveTopEdge(height());
    followMouse();
    if (leader_ == nullptr && !holdsStill) camera_.resize(size());
}

void MapView::mousePressEvent(QMouseEvent* event) {
    pointAt(event->position(), event->modifiers());
    pressButton(event->button());
}

void MapView::pressButton(Qt::MouseButton button) {
    Tool* tool = toolUnderPointer();
    if (button == Qt::MiddleButton || (button == Qt::LeftButton && spaceIsDown_)) {
        panningWith_ = button;
    } else if (dragging_ != nullptr) {
        cancelDrag();
    } else if (tool != nullptr && pointer_ &&
               (button == Qt::LeftButton || button == Qt::RightButton)) {
        pressedFloor_ = workspace_.level().grid.floorOf(pointer_->cell);
        camera_.showFloor(pressedFloor_);
        dragging_ = button == Qt::LeftButton ? tool : tools_.front()->rightButtonTool();
        draggingWith_ = button;
        if (dragging_ != nullptr) {
            dragging_->press(*pointer_, scene());
        } else {
            tools_.front()->rightClick(*pointer_, scene());
        }
    }
    refreshPointer();
}

void MapView::mouseMoveEvent(QMouseEvent* event) {
    if (panningWith_ != Qt::NoButton && pointer_) {
        const QPointF moved =
            event->position() - std::exchange(pointer_->screen, event->position());
        camera_.pan(moved);
    }
    pointAt(event->position(), event->modifiers());
}

void MapView::mouseReleaseEvent(QMouseEvent* event) {
    pointAt(event->position(), event->modifiers());
    releaseButton(event->button());
}

void MapView::releaseButton(Qt::MouseButton button) {
    if (button == panningWith_) {
        panningWith_ = Qt::NoButton;
    } else if (button == draggingWith_ && dragging_ != nullptr && pointer_) {
        const Pointer last = *pointer_; // A tool may open a dialog, and the mouse then leaves.
        std::exchange(dragging_, nullptr)->release(last);
        workspace_.document().endGesture();
    }
    refreshPointer();
}

void MapView::wheelEvent(QWheelEvent* event) {
    constexpr double notch = 120;
    constexpr double notchesToDouble = 3;
    const double factor = std::exp2(event->angleDelta().y() / notch / notchesToDouble);
    camera_.zoomTo(camera_.viewport().scale * factor, event->position());
}

bool MapView::steerPointer(const QKeyEvent& event) {
    const Qt::MouseButton button = KeyPointer::buttonFor(event);
    const Cell way = KeyPointer::wayFor(event);
    const Grid& grid = workspace_.level().grid;
    if (!keyPointer_.position()) {
        if (button != Qt::LeftButton) return false;
        if (dragging_ == nullptr && !tools_.empty() && tools_.front()->finish()) return true;
        const Point middle =
            keptNear(grid, camera_.floor(), camera_.viewport().toMap(QRectF(rect()).center()));
        keyPointer_.takeAt(grid.centre(nearestCellOf(grid, grid.cellAt(middle))));
        return true;
    }
    if (pointer_) pointer_->modifiers = event.modifiers();
    if (way != Cell{}) keyPointer_.step(way, event.modifiers(), grid, camera_);
    if (button != Qt::NoButton && !event.isAutoRepeat()) pressButton(button);
    return way != Cell{} || button != Qt::NoButton;
}

void MapView::keyPressEvent(QKeyEvent* event) {
    constexpr double panPixels = 64;
    if (steerPointer(*event)) {
        event->accept();
    } else if (event->key() == Qt::Key_Space) {
        spaceIsDown_ = true;
    } else if (event->key() == Qt::Key_Escape) {
        if (dragging_ == nullptr) {
            keyPointer_.letGo();
            followMouse();
            emit escaped();
        }
        cancelDrag();
    } else if (const Cell way = KeyPointer::wayFor(*event); way != Cell{}) {
        camera_.pan(QPointF(way.x, way.y) * -panPixels);
    } else {
        event->ignore();
    }
    if (pointer_ && event->key() == Qt::Key_Shift) pointer_->modifiers |= Qt::ShiftModifier;
    if (pointer_ && event->key() == Qt::Key_Control) pointer_->modifiers |= Qt::ControlModifier;
    refreshPointer();
}

void MapView::keyReleaseEvent(QKeyEvent* event) {
    if (keyPointer_.position() && !event->isAutoRepeat())
        releaseButton(KeyPointer::buttonFor(*event));
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat()) spaceIsDown_ = false;
    if (pointer_ && event->key() == Qt::Key_Shift) pointer_->modifiers &= ~Qt::ShiftModifier;
    if (pointer_ && event->key() == Qt::Key_Control) pointer_->modifiers &= ~Qt::ControlModifier;
    refreshPointer();
}

Tool* MapView::toolUnderPointer() const {
    if (dragging_ != nullptr) return dragging_;
    for (Tool* tool : tools_) {
        if (pointer_ && tool->grabs(*pointer_, scene())) return tool;
    }
    return tools_.empty() ? nullptr : tools_.front();
}

void MapView::pointAt(QPointF screen, Qt::KeyboardModifiers modifiers) {
    keyPointer_.letGo();
    pointer_ = Pointer{screen, {}, modifiers};
    mouseOnScreen_ = mapToGlobal(screen);
    refreshPointer();
}

void MapView::followMouse() {
    if (!pointer_ || dragging_ != nullptr) return;
    pointer_->screen = mapFromGlobal(mouseOnScreen_);
    if (!rect().contains(pointer_->screen.toPoint())) pointer_.reset();
    refreshPointer();
}

void MapView::refreshPointer() {
    if (isBetweenLevels_) return;
    bool overHandle = false;
    if (const auto& position = keyPointer_.position()) {
        if (!pointer_) pointer_.emplace();
        pointer_->screen = camera_.viewport().toScreen(*position);
    }
    if (pointer_) {
        pointer_->position = camera_.viewport().toMap(pointer_->screen);
        const Grid& grid = workspace_.level().grid;
        const bool isHeld = dragging_ != nullptr && !dragging_->crossesFloors() && grid.hasFloors();
        if (const auto floor = isHeld ? pressedFloor_ : camera_.viewport().floor)
            pointer_->position = keptNear(grid, *floor, pointer_->position);
        pointer_->cell = grid.cellAt(pointer_->position);
        if (dragging_ != nullptr) dragging_->drag(*pointer_);
        const Tool* tool = toolUnderPointer();
        overHandle = tool != nullptr && tool->grabs(*pointer_, scene());
    }
    lastHovered_ = hoveredCell().value_or(lastHovered_);
    if (panningWith_ != Qt::NoButton || (overHandle && dragging_ != nullptr)) {
        setCursor(Qt::ClosedHandCursor);
    } else {
        setCursor(spaceIsDown_ || overHandle ? Qt::OpenHandCursor : Qt::ArrowCursor);
    }
    update();
    emit hoverChanged();
}

void MapView::followFloor() {
    if (dragging_ != nullptr && !dragging_->crossesFloors()) releaseButton(draggingWith_);
    const Grid& grid = workspace_.level().grid;
    lastHovered_ = grid.onFloor(lastHovered_, camera_.floor());
    if (const auto position = keyPointer_.position())
        keyPointer_.takeAt(grid.pointOnFloor(*position, camera_.floor()));
    update();
}

void MapView::cancelDrag() {
    if (dragging_ == nullptr) return;
    std::exchange(dragging_, nullptr)->cancel();
    workspace_.document().cancelGesture();
}

} // namespace waysmith::editor
