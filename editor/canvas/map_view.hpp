// The 2D view: shows the workspace's level through a camera and hands the pointer to a tool.
#pragma once

#include "canvas/key_pointer.hpp"
#include "canvas/map_painter.hpp"
#include "canvas/tool.hpp"
#include "document/workspace.hpp"

#include <QTimer>
#include <QWidget>

namespace waysmith::editor {

class MapView final : public QWidget {
    Q_OBJECT

public:
    MapView(const Workspace& workspace, Camera& camera, QWidget* parent = nullptr);

    [[nodiscard]] Camera& camera() const { return camera_; }
    [[nodiscard]] Scene scene() const;

    /// Makes this a second view of the leader's camera, in the leader's style.
    void follow(const MapView& leader);
    /// For the heat map, in place of the live path's.
    void setProfile(std::optional<Profile> profile);

    /// Drawn in order. They must outlive the view or be replaced.
    void setOverlays(std::vector<const Overlay*> overlays);
    /// Under the overlays, whichever they are.
    void setBackdrop(const Overlay* backdrop);
    void setHiddenLayers(LayerSet hidden);
    /// A bar is about to come or go above the view. The map is to keep its place on the screen.
    void holdStill() { holdsStill_ = true; }
    /// Brings a cell to the middle, large enough to see, and rings it for a moment.
    void pointOut(Cell cell);
    /// A press goes to the first tool that grabs something there, or else to the first of all.
    void setTools(std::vector<Tool*> tools);
    void setColouring(Colouring colouring);
    void setGridLines(GridLines lines);

    /// The cell under the mouse, if it is within the grid.
    [[nodiscard]] std::optional<Cell> hoveredCell() const;
    /// The last such cell, for actions chosen from a menu.
    [[nodiscard]] Cell lastHoveredCell() const { return lastHovered_; }
    [[nodiscard]] QString hint() const;
    /// Of what is in view.
    [[nodiscard]] Legend overlayLegend() const;
    /// That, then the cells'.
    [[nodiscard]] Legend legend() const;

signals:
    /// The hovered cell or the hint may have changed.
    void hoverChanged();
    /// The overlays or the style have changed.
    void lookChanged();
    /// Soon after the map has been drawn, at most a few times a second: other things may be in
    /// view.
    void legendDue();
    /// Escape, with no drag to give up.
    void escaped();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] Tool* toolUnderPointer() const;
    void pointAt(QPointF screen, Qt::KeyboardModifiers modifiers);
    void pressButton(Qt::MouseButton button);
    void releaseButton(Qt::MouseButton button);
    /// Whether the key is one of the key pointer's.
    bool steerPointer(const QKeyEvent& event);
    void paintKeyPointer(QPainter& painter) const;
    /// For when panels move the view under a mouse that is still.
    void followMouse();
    void refreshPointer();
    void followFloor();
    void cancelDrag();

    const Workspace& workspace_;
    Camera& camera_;
    const MapView* leader_ = nullptr;
    std::optional<Profile> profile_;
    mutable Viewport viewport_; ///< The camera's, at this view's own size.
    MapPainter painter_;
    MapStyle style_;
    std::vector<const Overlay*> overlays_;
    const Overlay* backdrop_ = nullptr;
    LayerSet hidden_;
    Cell pointedOut_;
    QTimer pointing_;
    QTimer legendRest_;
    std::vector<Tool*> tools_;

    std::optional<Pointer> pointer_;
    KeyPointer keyPointer_;
    QPointF mouseOnScreen_;
    Cell lastHovered_;
    bool isBetweenLevels_ = false; ///< The tools may still have the level that has gone.
    Tool* dragging_ = nullptr;
    int pressedFloor_ = 0;
    Qt::MouseButton draggingWith_ = Qt::NoButton;
    Qt::MouseButton panningWith_ = Qt::NoButton;
    bool spaceIsDown_ = false;
    bool holdsStill_ = false;
};

} // namespace waysmith::editor
