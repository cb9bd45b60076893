// The 3D view: moves the camera, and hands other clicks and drags to a tool.
#pragma once

#include "modes/volume/scene_labels.hpp"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QLabel;

namespace waysmith::editor {

class SceneTool {
public:
    virtual ~SceneTool() = default;

    /// False leaves the drag to the camera, and `click` follows if the mouse does not move.
    virtual bool press(QPointF screen) = 0;
    virtual void drag(QPointF screen, Qt::KeyboardModifiers keys) = 0;
    virtual void release() = 0;
    virtual void cancel() = 0;
    virtual void click(QPointF screen) = 0;
};

class VolumeView final : public QWidget {
    Q_OBJECT

public:
    VolumeView();

    /// Starts OpenGL, or else falls back on slices. Until then nothing is drawn.
    void start();
    [[nodiscard]] bool showsOnlySlices() const { return camera_.isFlat; }
    void setTool(SceneTool* tool) { tool_ = tool; }
    /// The number is 1 or more.
    void setBatch(int number, Batch batch);
    void setSlice(std::optional<Slice> slice);
    /// The box that gets rulers and shadows.
    void setExtent(std::optional<Box3> extent);
    /// Where two would overlap, the earlier is shown.
    void setLabels(std::vector<SceneLabel> labels);
    /// Whether the name at that point cannot be seen from the camera.
    std::function<bool(const Point3&)> hidesName;
    /// Those that the view shows now, the rulers' included.
    [[nodiscard]] const QStringList& shownLabels() const { return labelPainter_.shown(); }
    [[nodiscard]] QColor background() const;
    [[nodiscard]] bool isDark() const { return background().lightness() < 128; }
    /// In a strip over the view. Empty for none.
    void setMessage(const QString& message);

    [[nodiscard]] const OrbitCamera& camera() const { return camera_; }
    void changeCamera(const std::function<void(OrbitCamera&)>& change);
    /// It stays framed as the view changes size, until the camera is moved.
    void frame(const Box3& box);
    /// Where the mouse last was over the view, or else its middle.
    [[nodiscard]] QPointF pointer() const;
    /// Takes the mouse and the keys.
    [[nodiscard]] QWidget& area() const { return *area_; }

signals:
    void themeChanged();

protected:
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showViewpoint();
    void mouseMoved(const QMouseEvent& event);
    bool handleMouse(const QMouseEvent& event);
    bool handleKey(QKeyEvent& event);
    /// Shift and an arrow orbits, and Enter clicks in the middle of the view.
    bool standInForMouse(const QKeyEvent& event);
    void fly();

    QLabel* fallback_;
    QLabel* message_;
    QWidget* area_;
    std::unique_ptr<SceneSurface> surface_;
    OrbitCamera camera_;
    std::optional<Box3> framed_;
    std::optional<Slice> slice_;
    std::optional<Box3> extent_;
    std::vector<SceneLabel> labels_;
    LabelPainter labelPainter_;
    SceneTool* tool_ = nullptr;
    Qt::MouseButton held_ = Qt::NoButton;
    QPointF last_;
    std::optional<QPointF> hovered_;
    bool isToolDragging_ = false;
    bool hasMoved_ = false;
    std::map<int, Point3> flyingKeys_;
    QTimer flying_;
    QElapsedTimer sinceFlown_;
};

} // namespace waysmith::editor
