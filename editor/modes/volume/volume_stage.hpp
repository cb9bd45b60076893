// What the 3D view always shows: the geometry, the ground, the obstacles, the ends and the path.
// Pages add their own boxes to it.
#pragma once

#include "canvas/legend_entry.hpp"
#include "modes/volume/volume_session.hpp"
#include "modes/volume/volume_view.hpp"

namespace waysmith::editor {

/// The numbers of the view's batches.
enum class Sheet : std::uint8_t {
    Ground,
    Fills,
    Wires,
    Geometry,
    Boxes,
    Balls,
    ChosenObstacle,
    ChoiceFill,
    ChoiceWires,
    Trail,
    Walk,
    Path,
    PathLine,
    Plumbs,
    Ends,
    Agent
};

Instance boxInstance(const Box3& box, const QColor& colour);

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
    /// The radius of the balls at the ends.
    [[nodiscard]] double markerSize() const;

    /// A view of slices leaves out the boxes that the plane misses.
    void showWires(Sheet sheet, std::vector<Instance> boxes, Batch::Pass pass = Batch::Pass::Glass);
    void showFills(Sheet sheet, std::vector<Instance> boxes);
    /// Squares on the slice plane.
    void showTiles(Sheet sheet, std::vector<Instance> boxes);
    /// A tube through the points.
    void showLine(Sheet sheet, std::span<const Point3> points, const QColor& colour,
                  Batch::Pass pass = Batch::Pass::Front);
    void showTriangles(Sheet sheet, std::vector<Vertex> corners, const QColor& colour);
    void setShowsPath(bool shows);
    [[nodiscard]] bool showsPath() const { return showsPath_; }
    /// From 0 to 1 along the path, or nowhere.
    void showAgent(std::optional<double> share);

    [[nodiscard]] Legend legend() const;

signals:
    void sliceChanged();

private:
    void put(Sheet sheet, Batch batch) {
        view_.setBatch(static_cast<int>(sheet), std::move(batch));
    }
    [[nodiscard]] std::vector<Instance> inSlice(std::vector<Instance> boxes) const;
    void frameScene();
    void showScene();
    void showPlaced();
    void showPath();
    /// The live path, on a level with floors or one that was made from its mesh.
    [[nodiscard]] std::vector<Point3> walk() const;
    void showWalk();

    VolumeSession& session_;
    VolumeView& view_;
    Look look_ = Look::Solid;
    std::optional<Slice> slice_;
    bool showsPath_ = true;
    /// Each level's scene comes back as it was left.
    bool isFramed_ = false; ///< Whether the camera is that of the level in front.
};

} // namespace waysmith::editor
