#include "modes/volume/volume_view.hpp"

#include "canvas/key_pointer.hpp"
#include "inspect/plain_label.hpp"
#include "modes/volume/scene_rulers.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QVBoxLayout>

namespace waysmith::editor {
namespace {

/// As right, up and back. Letters fly only while the right button is down: they are commands too.
std::optional<Point3> flyingDirection(int key, bool takesLetters) {
    static const std::array<std::tuple<Qt::Key, Qt::Key, Point3>, 6> all{
        {{Qt::Key_Up, Qt::Key_W, {0, 0, -1}},
         {Qt::Key_Down, Qt::Key_S, {0, 0, 1}},
         {Qt::Key_Left, Qt::Key_A, {-1, 0, 0}},
         {Qt::Key_Right, Qt::Key_D, {1, 0, 0}},
         {Qt::Key_PageUp, Qt::Key_E, {0, 1, 0}},
         {Qt::Key_PageDown, Qt::Key_Q, {0, -1, 0}}}};
    for (const auto& [arrow, letter, direction] : all) {
        if (key == arrow || (key == letter && takesLetters)) return direction;
    }
    return std::nullopt;
}

/// High over the left shoulder of one who sees the scene as it opens, so that shadows show.
OrbitCamera sunOver(const Box3& extent, SceneAxes axes) {
    return {.axes = axes,
            .target = middleOf(extent),
            .yaw = axes == SceneAxes::Painted ? -50.0 : -10.0,
            .pitch = 55};
}

QMatrix4x4 clipOfSun(const OrbitCamera& sun, const Box3& extent) {
    const auto reach =
        static_cast<float>(std::max(gapBetween(extent.low, extent.high), 1e-3) * 0.52);
    QMatrix4x4 clip;
    clip.ortho(-reach, reach, -reach, reach, -reach, reach);
    clip.lookAt(asVector(sun.target), asVector(stepped(sun.target, sun.inScene({0, 0, -1}), reach)),
                asVector(sun.inScene({0, 1, 0})));
    return clip;
}

} // namespace

VolumeView::VolumeView()
    : fallback_(wrappedLabel(tr("Without OpenGL"))),
      message_(wrappedLabel(tr("Scene message"))),
      area_(new QWidget) {
    fallback_->setText(tr("The 3D view needs OpenGL 3.3, which is not available here. This is a "
                          "slice through the scene: move it in the Octree tab."));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    for (QLabel* label : {fallback_, message_}) {
        label->setMargin(6);
        label->hide();
        column->addWidget(label);
    }
    column->addWidget(area_, 1);
    area_->setAccessibleName(tr("3D view"));
    area_->setFocusPolicy(Qt::StrongFocus);
    area_->setMouseTracking(true);
    area_->setMinimumSize(200, 150);
    area_->installEventFilter(this);
    setFocusProxy(area_);
    flying_.setInterval(std::chrono::milliseconds(16));
    connect(&flying_, &QTimer::timeout, this, &VolumeView::fly);
}

void VolumeView::start() {
    if (surface_) return;
    surface_ = makeQt3dSurface();
    camera_.isFlat = !surface_;
    fallback_->setVisible(!surface_);
    if (!surface_) surface_ = makeSliceSurface();
    area_->setLayout(new QVBoxLayout);
    area_->layout()->setContentsMargins({});
    area_->layout()->addWidget(surface_->widget());
    showViewpoint();
}

void VolumeView::setBatch(int number, Batch batch) {
    if (surface_) surface_->setBatch(number, std::move(batch));
}

void VolumeView::setSlice(std::optional<Slice> slice) {
    slice_ = slice;
    showViewpoint();
}

void VolumeView::setExtent(std::optional<Box3> extent) {
    if (std::exchange(extent_, extent) != extent) showViewpoint();
}

void VolumeView::setLabels(std::vector<SceneLabel> labels) {
    labels_ = std::move(labels);
    showViewpoint();
}

QColor VolumeView::background() const {
    const QColor canvas = palette().color(QPalette::Dark);
    return canvas.lightness() < 128 ? canvas : canvas.lighter(110);
}

void VolumeView::changeEvent(QEvent* event) {
    if (event->type() != QEvent::PaletteChange) return;
    showViewpoint();
    emit themeChanged();
}

void VolumeView::setMessage(const QString& message) {
    message_->setText(message);
    message_->setVisible(!message.isEmpty());
}

void VolumeView::changeCamera(const std::function<void(OrbitCamera&)>& change) {
    framed_.reset();
    change(camera_);
    showViewpoint();
}

void VolumeView::frame(const Box3& box) {
    framed_ = box;
    showViewpoint();
}

void VolumeView::showViewpoint() {
    camera_.size = area_->size().expandedTo({1, 1});
    if (camera_.isFlat && slice_) camera_.lookAlong(slice_->axis);
    if (framed_) camera_.frame(*framed_);
    if (!surface_) return;
    const QColor quiet = palette().color(QPalette::PlaceholderText);
    Rulers rulers = extent_ ? rulersOf(*extent_, camera_, quiet) : Rulers();
    surface_->setBatch(
        0, {Batch::Primitive::Strokes, Batch::Pass::Glass, {}, std::move(rulers.strokes)});
    std::vector<SceneLabel> labels = labels_;
    std::erase_if(labels, [this](const SceneLabel& label) {
        return label.style == SceneLabel::Style::Name && hidesName && hidesName(label.at);
    });
    labels.insert(labels.end(), rulers.labels.begin(), rulers.labels.end());
    const OrbitCamera sun = sunOver(extent_.value_or(Box3()), camera_.axes);
    Point3 up{};
    up.at(upAxisOf(camera_.axes)) = 1;
    surface_->setViewpoint({.toClip = camera_.toClip(),
                            .eye = asVector(camera_.eye()),
                            .up = asVector(up),
                            .toSun = asVector(sun.inScene({0, 0, 1})),
                            .toSunClip = clipOfSun(sun, extent_.value_or(Box3())),
                            .slice = slice_,
                            .background = background(),
                            .brightness = isDark() ? 0.88F : 1,
                            .sprites = labelPainter_.spritesOf(labels, camera_, *this)});
}

bool VolumeView::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (const auto* mouse = dynamic_cast<QMouseEvent*>(event)) return handleMouse(*mouse);
    if (auto* key = dynamic_cast<QKeyEvent*>(event)) return handleKey(*key);
    if (const auto* wheel = dynamic_cast<QWheelEvent*>(event)) {
        changeCamera([wheel](OrbitCamera& camera) {
            camera.zoom(std::pow(1.2, wheel->angleDelta().y() / 120.0), wheel->position());
        });
        return true;
    }
    if (event->type() == QEvent::Resize) showViewpoint();
    if (event->type() == QEvent::FocusOut) flyingKeys_.clear();
    return false;
}

QPointF VolumeView::pointer() const {
    const QRectF view = area_->rect();
    return hovered_ && view.contains(*hovered_) ? *hovered_ : view.center();
}

bool VolumeView::handleMouse(const QMouseEvent& event) {
    hovered_ = event.position();
    if (event.type() == QEvent::MouseMove) {
        mouseMoved(event);
    } else if (event.type() != QEvent::MouseButtonRelease && held_ == Qt::NoButton) {
        area_->setFocus(Qt::MouseFocusReason);
        held_ = event.button();
        last_ = event.position();
        hasMoved_ = false;
        isToolDragging_ = held_ == Qt::LeftButton && tool_->press(last_);
    } else if (event.type() == QEvent::MouseButtonRelease && event.button() == held_) {
        held_ = Qt::NoButton;
        if (std::exchange(isToolDragging_, false)) {
            tool_->release();
        } else if (!hasMoved_ && event.button() == Qt::LeftButton) {
            tool_->click(last_);
        }
    }
    return true;
}

void VolumeView::mouseMoved(const QMouseEvent& event) {
    const QPointF moved = event.position() - last_;
    if (held_ == Qt::NoButton || (!hasMoved_ && moved.manhattanLength() < 4)) return;
    hasMoved_ = true;
    last_ = event.position();
    if (isToolDragging_) {
        tool_->drag(last_, event.modifiers());
        return;
    }
    const bool pans = held_ == Qt::MiddleButton || event.modifiers().testFlag(Qt::ShiftModifier) ||
                      camera_.isFlat;
    const auto turn = held_ == Qt::RightButton ? &OrbitCamera::lookAround : &OrbitCamera::orbit;
    changeCamera([&](OrbitCamera& camera) { (camera.*(pans ? &OrbitCamera::pan : turn))(moved); });
}

bool VolumeView::standInForMouse(const QKeyEvent& event) {
    constexpr double orbitPixels = 20;
    const Cell way = KeyPointer::wayFor(event);
    const QPointF middle = QRectF(area_->rect()).center();
    if (way != Cell{} && event.modifiers().testFlag(Qt::ShiftModifier) && !camera_.isFlat) {
        changeCamera(
            [&](OrbitCamera& camera) { camera.orbit(QPointF(way.x, way.y) * orbitPixels); });
        return true;
    }
    if (KeyPointer::buttonFor(event) != Qt::LeftButton || held_ != Qt::NoButton) return false;
    if (tool_->press(middle)) {
        tool_->release();
    } else {
        tool_->click(middle);
    }
    return true;
}

bool VolumeView::handleKey(QKeyEvent& event) {
    if (event.type() == QEvent::KeyRelease)
        return !event.isAutoRepeat() && flyingKeys_.erase(event.key()) > 0;
    if (event.type() == QEvent::KeyPress && event.key() == Qt::Key_Escape &&
        std::exchange(isToolDragging_, false)) {
        held_ = Qt::NoButton;
        tool_->cancel();
    }
    if (event.type() == QEvent::KeyPress && standInForMouse(event)) return true;
    const auto direction = flyingDirection(event.key(), held_ == Qt::RightButton);
    if (!direction) return false;
    event.accept();
    if (event.type() != QEvent::KeyPress) return true;
    flyingKeys_[event.key()] = *direction;
    if (!flying_.isActive()) {
        sinceFlown_.start();
        flying_.start();
        fly();
    }
    return true;
}

void VolumeView::fly() {
    const double seconds =
        std::clamp(static_cast<double>(sinceFlown_.restart()) / 1000, 0.016, 0.1);
    if (flyingKeys_.empty()) flying_.stop();
    for (const auto& [key, direction] : flyingKeys_) {
        // A slice has no depth to fly into.
        const Point3 way =
            camera_.isFlat ? Point3{direction[0], direction[1] - direction[2], 0} : direction;
        changeCamera([&](OrbitCamera& camera) {
            camera.target = stepped(camera.target, camera.inScene(way),
                                    seconds * std::max(camera.distance, camera.sceneSize / 5) / 2);
        });
    }
}

} // namespace waysmith::editor
