// What the 3D view always shows: the model, what stands on it, the obstacles, the ends and the
// flight. Pages add their own boxes to it.
#pragma once

#include "canvas/legend_entry.hpp"
#include "modes/volume/scene_figures.hpp"
#include "modes/volume/scene_shapes.hpp"
#include "modes/volume/volume_session.hpp"
#include "modes/volume/volume_view.hpp"

namespace waysmith::editor {

/// The numbers of the view's batches. A view of slices draws them in this order.
enum class Sheet : std::uint8_t {
    Model = 1,
    Rims,
    Overhead,
    CutModel,
    CutRims,
    Leaves,
    LeafWires,
    Fills,
    Wires,
    Dots,
    Boxes,
    Balls,
    FigureStrokes,
    FigureBoxes,
    Diamonds,
    Pawns,
    ChosenObstacle,
    ChoiceFill,
    ChoiceWires,
    Plumbs,
    HiddenWalk,
    Walk,
    HiddenPath,
    Path,
    Trail,
    Agent
};

/// How a level's scene was last looked at.
struct SceneViewState final : LevelState {
    [[nodiscard]] bool outlastsResize() const override { return true; }

    bool isNew = true; ///< Until it has first been in front.
    Box3 extent;
    OrbitCamera camera;
};

class VolumeStage final : public QObject {
    Q_OBJECT

public:
    enum class Look : std::uint8_t { Solid, SeeThrough, Hidden };

    VolumeStage(VolumeSession& session, VolumeView& view);

    [[nodiscard]] VolumeView& view() const { return view_; }
    [[nodiscard]] Look look() const { return look_; }
    void setLook(Look look);
    [[nodiscard]] const std::optional<Slice>& slice() const { return slice_; }
    void setSlice(std::optional<Slice> slice);
    /// So many floors of a painted level are lifted off from the top. The ground floor stays.
    [[nodiscard]] int liftedFloors() const { return liftedFloors_; }
    void setLiftedFloors(int count);
    /// The slice, or else where the floors are lifted off.
    [[nodiscard]] std::optional<Slice> cut() const;
    void setShowsNames(bool shows);
    /// A length that is small but can be seen when the whole scene is in view.
    [[nodiscard]] double markerSize() const;

    /// A view of slices leaves out the boxes that the plane misses.
    void showWires(Sheet sheet, std::vector<Instance> boxes, Batch::Pass pass = Batch::Pass::Glass);
    void showFills(Sheet sheet, std::vector<Instance> boxes, Batch::Pass pass = Batch::Pass::Glass);
    /// Squares on the slice plane.
    void showTiles(Sheet sheet, std::vector<Instance> boxes);
    /// A wide line in a casing.
    void showLine(Sheet sheet, std::span<const Point3> points, const QColor& colour,
                  Batch::Pass pass);
    void showTriangles(Sheet sheet, std::vector<Vertex> corners, const QColor& colour);
    void setShowsPath(bool shows);
    [[nodiscard]] bool showsPath() const { return showsPath_; }
    void showAgent(std::optional<Point3> place);
    void clear(Sheet sheet) { put(sheet, {}); }

    /// Of the flight and the obstacles, and of the model with what stands on it.
    [[nodiscard]] Legend flightLegend() const;
    [[nodiscard]] Legend modelLegend() const;

signals:
    void sliceChanged();
    void legendChanged();
    /// The camera is about to go to another level or scene.
    void leaving();

private:
    void put(Sheet sheet, Batch batch) {
        view_.setBatch(static_cast<int>(sheet), std::move(batch));
    }
    [[nodiscard]] std::vector<Instance> inSlice(std::vector<Instance> boxes) const;
    [[nodiscard]] int topFloor() const;
    [[nodiscard]] bool isUnderAFloor(const Point3& point) const;
    void frameScene();
    void showScene();
    void showFigures();
    void showObstacles();
    void showEnds();
    /// It shows faintly through what hides it.
    void showRoute(Sheet seen, Sheet hidden, std::span<const Point3> points, const QColor& colour,
                   float width);
    /// To the ground beneath.
    [[nodiscard]] Instance plumbFrom(const Point3& point) const;
    void showPath();
    /// The live path, on a level with floors or one that was made from its mesh.
    [[nodiscard]] std::vector<Point3> walk() const;
    void showWalk();

    VolumeSession& session_;
    VolumeView& view_;
    Look look_ = Look::Solid;
    std::optional<Slice> slice_;
    std::vector<SceneLabel> names_;
    Legend figureLegend_;
    int liftedFloors_ = 0;
    bool showsPath_ = true;
    bool showsNames_ = true;
    bool showsWalk_ = false;
    bool showsAgent_ = false;
    /// Each level's scene comes back as it was left.
    bool isFramed_ = false; ///< Whether the camera is that of the level in front.
};

} // namespace waysmith::editor
