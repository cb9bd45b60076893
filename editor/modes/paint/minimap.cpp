#include "modes/paint/minimap.hpp"

#include "overlays/ink.hpp"

#include <QMouseEvent>

namespace waysmith::editor {

Minimap::Minimap(const Workspace& workspace, Camera& camera)
    : workspace_(workspace), camera_(camera) {
    setAccessibleName(tr("Minimap"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(&workspace, &Workspace::levelChanged, this, qOverload<>(&QWidget::update));
    connect(&camera, &Camera::moved, this, qOverload<>(&QWidget::update));
}

void Minimap::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const Viewport whole = viewport();
    painter_.paint(
        painter, {workspace_.level(), whole}, workspace_.route().profile(),
        {Colouring::Terrain, GridLines::Hidden, palette().color(QPalette::Dark).rgb(), false}, {});
    const Viewport& main = camera_.viewport();
    const QRectF inView(whole.toScreen(main.origin),
                        whole.toScreen(main.toMap(main.screen().bottomRight())));
    QPainterPath frame;
    frame.addRect(inView.adjusted(-1, -1, 1, 1) & whole.screen().adjusted(1.5, 1.5, -1.5, -1.5));
    ink::strokeCased(painter, frame, QPen(ink::selected, 1.5));
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
    camera_.centreOn(viewport().toMap(event->position()));
}

} // namespace waysmith::editor
