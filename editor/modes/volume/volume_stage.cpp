#include "modes/volume/volume_stage.hpp"

#include "overlays/ink.hpp"

#include <waysmith/level/floors.hpp>
#include <waysmith/volume/level_scene.hpp>

namespace waysmith::editor {
namespace {

using Primitive = Batch::Primitive;

using Pass = Batch::Pass;

constexpr QColor obstacleInk{232, 160, 64};
constexpr QColor agentInk{255, 214, 40};
constexpr QColor walkInk{0, 150, 110};

QColor chosenInk() {
    return ink::selected.lighter(130);
}

std::vector<Instance> casedStrokes(std::span<const Point3> points, const QColor& colour,
                                   float width) {
    std::vector<Instance> strokes;
    addStrokes(strokes, points, ink::casing, width + 3);
    addStrokes(strokes, points, colour, width);
    return strokes;
}

} // namespace

VolumeStage::VolumeStage(VolumeSession& session, VolumeView& view)
    : QObject(&view), session_(session), view_(view) {
    view.hidesName = [this](const Point3& point) { return isUnderAFloor(point); };
    connect(&session, &VolumeSession::sceneReplaced, this, &VolumeStage::frameScene);
    connect(&session, &VolumeSession::stateChanged, this, [this] {
        const auto& error = session_.state().error;
        view_.setMessage(error ? "⚠ " + QString::fromStdString(error->text()) : QString());
        showScene();
        showFigures();
        showObstacles();
        showPath();
        showWalk();
    });
    connect(&session.workspace(), &Workspace::routeChanged, this, &VolumeStage::showWalk);
    connect(&session.workspace(), &Workspace::closing, this, [this] {
        emit leaving();
        liftedFloors_ = 0;
        if (std::exchange(isFramed_, false))
            session_.workspace().state<SceneViewState>().camera = view_.camera();
    });
    connect(&session, &VolumeSession::choiceChanged, this, &VolumeStage::showObstacles);
    connect(&view, &VolumeView::themeChanged, this, &VolumeStage::showScene);
    session.workspace().onEditOf(
        this, [this] { showObstacles(); }, &Level::volume, &Level::obstacles);
    session.workspace().onEditOf(
        this, [this] { showFigures(); }, &Level::markers, &Level::objects, &Level::links);
}

void VolumeStage::frameScene() {
    emit leaving();
    const VolumeState& state = session_.state();
    auto& left = session_.workspace().state<SceneViewState>();
    const bool isKnown = std::exchange(left.extent, state.loaded->extent) == state.loaded->extent;
    if (!std::exchange(isFramed_, true) && isKnown) {
        view_.changeCamera([own = left.camera](OrbitCamera& camera) { camera = own; });
        return;
    }
    const double size = std::max(longestSideOf(state.loaded->extent), 1e-3);
    view_.changeCamera([&](OrbitCamera& camera) {
        camera = {.axes = state.axes,
                  .yaw = state.axes == SceneAxes::Painted ? 22.0 : 60.0,
                  .pitch = 46,
                  .sceneSize = size,
                  .isFlat = camera.isFlat};
    });
    view_.frame(state.loaded->extent);
}

void VolumeStage::setLook(Look look) {
    look_ = look;
    showScene();
    emit legendChanged();
}

void VolumeStage::setSlice(std::optional<Slice> slice) {
    if (std::exchange(slice_, slice) == slice) return;
    showScene();
    showPath();
    showWalk();
    emit sliceChanged();
}

void VolumeStage::setLiftedFloors(int count) {
    liftedFloors_ = count;
    showScene();
    showFigures();
    emit legendChanged();
}

int VolumeStage::topFloor() const {
    return std::max(session_.level().grid.floors.count - 1 - liftedFloors_, 0);
}

std::optional<Slice> VolumeStage::cut() const {
    constexpr double underTheSlab = 0.5;
    const Level& level = session_.level();
    if (slice_ || topFloor() == level.grid.floors.count - 1) return slice_;
    return Slice{2, elevationOf(level, topFloor() + 1) - underTheSlab};
}

bool VolumeStage::isUnderAFloor(const Point3& point) const {
    const auto& loaded = session_.state().loaded;
    if (!loaded || look_ != Look::Solid || slice_ || !session_.level().grid.hasFloors())
        return false;
    const Point3 toEye = minus(view_.camera().eye(), point);
    const auto hit = loaded->bvh.firstHit({narrowed(point), narrowed(toEye)});
    if (!hit) return false;
    const std::optional<Slice> top = cut();
    return !top || stepped(point, toEye, hit->distance).at(top->axis) < top->place;
}

double VolumeStage::markerSize() const {
    return view_.camera().sceneSize / 100;
}

void VolumeStage::setShowsNames(bool shows) {
    showsNames_ = shows;
    showEnds();
}

void VolumeStage::showScene() {
    const auto& loaded = session_.state().loaded;
    view_.setSlice(cut());
    view_.setExtent(loaded ? std::optional(loaded->extent) : std::nullopt);
    const SceneModel model = loaded && look_ != Look::Hidden ? loaded->model : SceneModel();
    const QColor rim = ink::withAlpha(ink::text, 110);
    const QColor glassRim = ink::withAlpha(view_.palette().color(QPalette::Text), 70);
    const bool isGlass = look_ == Look::SeeThrough;
    put(Sheet::Model, {Primitive::Triangles,
                       isGlass ? Pass::Glass : Pass::Solid,
                       model.surface,
                       {plainInstance(ink::withAlpha(Qt::white, isGlass ? 70 : 255))},
                       Batch::Kept::Below,
                       model.colours});
    put(Sheet::Rims, {Primitive::Lines,
                      Pass::Glass,
                      model.rims,
                      {plainInstance(isGlass ? glassRim : rim)},
                      Batch::Kept::Below});
    put(Sheet::Overhead, {Primitive::Triangles,
                          Pass::Glass,
                          cut() ? nullptr : model.overhead,
                          {plainInstance(Qt::white)},
                          Batch::Kept::All,
                          model.overheadColours});
    // What a slice takes away leaves a trace, so that the place is still known.
    const SceneModel trace = slice_ ? model : SceneModel();
    put(Sheet::CutModel, {Primitive::Triangles,
                          Pass::Glass,
                          trace.surface,
                          {plainInstance(ink::withAlpha(Qt::white, 30))},
                          Batch::Kept::Above,
                          trace.colours});
    put(Sheet::CutRims,
        {Primitive::Lines, Pass::Glass, trace.rims, {plainInstance(glassRim)}, Batch::Kept::Above});
}

void VolumeStage::showFigures() {
    const VolumeState& state = session_.state();
    const Level& level = session_.level();
    std::vector<Cell> underEnds;
    if (const auto ends = session_.workspace().route().ends()) {
        if (!level.volume.start) underEnds.push_back(ends->start);
        if (!level.volume.goal) underEnds.push_back(ends->goal);
    }
    const int up = upAxisOf(state.axes);
    SceneFigures figures =
        state.loaded
            ? figuresOf(level, up, longestSideOf(state.loaded->extent) / 70, underEnds, topFloor())
            : SceneFigures();
    put(Sheet::Pawns, {Primitive::Triangles, Pass::Solid, unitPawn(up), std::move(figures.pawns)});
    put(Sheet::Diamonds,
        {Primitive::Triangles, Pass::Solid, unitDiamond(), std::move(figures.diamonds)});
    put(Sheet::FigureBoxes,
        {Primitive::Triangles, Pass::Solid, unitBox(), std::move(figures.boxes)});
    put(Sheet::FigureStrokes, {Primitive::Strokes, Pass::Glass, {}, std::move(figures.strokes)});
    names_ = std::move(figures.names);
    figureLegend_ = std::move(figures.legend);
    showEnds();
}

void VolumeStage::showObstacles() {
    std::array<std::vector<Instance>, 2> obstacles;
    Batch ghost{Primitive::Triangles, Pass::Front}; // The chosen one shows through a mesh.
    const std::vector<Obstacle>& all = session_.level().obstacles;
    for (std::size_t index = 0; index < all.size() && session_.state().loaded; ++index) {
        const bool isChosen = session_.chosen<ObstacleIndex>() == ObstacleIndex{index};
        const Box3 box = boxOf(solidOf(all[index]));
        obstacles.at(all[index].isSphere ? 1 : 0)
            .push_back(boxInstance(box, isChosen ? chosenInk() : obstacleInk));
        if (isChosen && !view_.showsOnlySlices()) {
            ghost.vertices = all[index].isSphere ? unitBall() : unitBox();
            ghost.instances = {boxInstance(box, ink::withAlpha(chosenInk(), 60))};
        }
    }
    const Batch::Kept kept = view_.showsOnlySlices() ? Batch::Kept::Below : Batch::Kept::All;
    put(Sheet::Boxes,
        {Primitive::Triangles, Pass::Solid, unitBox(), std::move(obstacles[0]), kept});
    put(Sheet::Balls,
        {Primitive::Triangles, Pass::Solid, unitBall(), std::move(obstacles[1]), kept});
    put(Sheet::ChosenObstacle, std::move(ghost));
    showEnds();
}

Instance VolumeStage::plumbFrom(const Point3& point) const {
    const VolumeState& state = session_.state();
    const int up = upAxisOf(state.axes);
    Point3 down{};
    down.at(up) = -1;
    const auto hit = state.loaded->bvh.firstHit({narrowed(point), narrowed(down)});
    const double drop =
        hit ? hit->distance : std::max(point.at(up) - state.loaded->extent.low.at(up), 0.0);
    return strokeInstance(point, stepped(point, down, drop), ink::withAlpha(ink::text, 200), 1.5);
}

void VolumeStage::showEnds() {
    const VolumeState& state = session_.state();
    std::vector<SceneLabel> labels;
    std::vector<Instance> plumbs;
    if (state.record) {
        labels = {
            {session_.end(FlightEnd::Start), tr("S", "start"), SceneLabel::Style::Badge,
             ink::start},
            {session_.end(FlightEnd::Goal), tr("G", "goal"), SceneLabel::Style::Badge, ink::goal}};
        plumbs = {plumbFrom(labels[0].at), plumbFrom(labels[1].at)};
    }
    const auto chosen = session_.chosen<ObstacleIndex>();
    if (const auto box = chosen && state.loaded ? session_.chosenBox() : std::nullopt)
        plumbs.push_back(plumbFrom(middleOf(*box)));
    if (showsNames_) labels.insert(labels.end(), names_.begin(), names_.end());
    put(Sheet::Plumbs, {Primitive::Strokes, Pass::Glass, {}, std::move(plumbs)});
    view_.setLabels(std::move(labels));
}

void VolumeStage::setShowsPath(bool shows) {
    if (std::exchange(showsPath_, shows) != shows) showPath();
}

void VolumeStage::showRoute(Sheet seen, Sheet hidden, std::span<const Point3> points,
                            const QColor& colour, float width) {
    // A slice is a diagram, and hides no route.
    put(seen, {Primitive::Strokes,
               slice_ ? Pass::Front : Pass::OverGlass,
               {},
               casedStrokes(points, colour, width)});
    std::vector<Instance> faint;
    if (!slice_) addStrokes(faint, points, colour, width / 2);
    put(hidden, {Primitive::Strokes, Pass::Front, {}, std::move(faint)});
}

void VolumeStage::showPath() {
    const auto& record = session_.state().record;
    showRoute(Sheet::Path, Sheet::HiddenPath,
              record && showsPath_ ? std::span(record->flight.points) : std::span<const Point3>(),
              ink::path, 4);
}

std::vector<Point3> VolumeStage::walk() const {
    const Level& level = session_.level();
    const Route& route = session_.workspace().route();
    const bool isFlatAndPainted = level.volume.scene.empty() && !level.grid.hasFloors();
    if (!session_.state().loaded || !route.isCurrent() || !liesInScene(level) || isFlatAndPainted)
        return {};
    std::vector<Point3> points;
    for (const Cell cell : route.answer().path.cells) {
        points.push_back(placeInScene(level, cell));
        points.back().at(upAxisOf(session_.state().axes)) += markerSize() / 2;
    }
    return points;
}

void VolumeStage::showWalk() {
    const std::vector<Point3> points = walk();
    showRoute(Sheet::Walk, Sheet::HiddenWalk, points, walkInk, 2.5);
    if (std::exchange(showsWalk_, !points.empty()) != !points.empty()) emit legendChanged();
}

void VolumeStage::showAgent(std::optional<Point3> place) {
    const VolumeState& state = session_.state();
    std::vector<Instance> parts;
    if (place && state.built) {
        // A body between four rotors, and never too small to see.
        const double radius =
            std::max(state.built->octree.radius(), 22 * view_.camera().pixelAt(*place));
        const int up = upAxisOf(state.axes);
        for (int rotor = 0; rotor < 4; ++rotor) {
            Point3 middle = *place;
            middle.at(rotor < 2 ? 0 : 3 - up) += (rotor % 2 == 0 ? 0.62 : -0.62) * radius;
            Box3 disc = grownBy({middle, middle}, 0.38 * radius);
            disc.low.at(up) = disc.high.at(up) - 0.4 * radius;
            disc.high.at(up) = disc.low.at(up) + 0.08 * radius;
            parts.push_back(boxInstance(disc, ink::text));
        }
        parts.push_back(boxInstance(grownBy({*place, *place}, 0.45 * radius), agentInk));
    }
    put(Sheet::Agent, {Primitive::Triangles, Pass::Nearest, unitBall(), std::move(parts)});
    if (std::exchange(showsAgent_, place.has_value()) != place.has_value()) emit legendChanged();
}

std::vector<Instance> VolumeStage::inSlice(std::vector<Instance> boxes) const {
    if (!view_.showsOnlySlices() || !slice_) return boxes;
    const auto place = static_cast<float>(slice_->place);
    std::erase_if(boxes, [&](const Instance& box) {
        return place < box.offset.at(slice_->axis) ||
               place > box.offset.at(slice_->axis) + box.scale.at(slice_->axis);
    });
    return boxes;
}

void VolumeStage::showWires(Sheet sheet, std::vector<Instance> boxes, Batch::Pass pass) {
    put(sheet, {Primitive::Lines, pass, unitEdges(), inSlice(std::move(boxes))});
}

void VolumeStage::showFills(Sheet sheet, std::vector<Instance> boxes, Batch::Pass pass) {
    put(sheet, {Primitive::Boxes, pass, unitBox(), inSlice(std::move(boxes))});
}

void VolumeStage::showTiles(Sheet sheet, std::vector<Instance> boxes) {
    const int axis = slice_->axis;
    for (Instance& box : boxes)
        box.offset.at(axis) = static_cast<float>(slice_->place);
    put(sheet, {Primitive::Boxes, Pass::Solid, unitFace(axis), std::move(boxes)});
}

void VolumeStage::showTriangles(Sheet sheet, std::vector<Vertex> corners, const QColor& colour) {
    put(sheet, {Primitive::Triangles,
                Batch::Pass::Front,
                sharedVertices(std::move(corners)),
                {plainInstance(colour)}});
}

void VolumeStage::showLine(Sheet sheet, std::span<const Point3> points, const QColor& colour,
                           Batch::Pass pass) {
    put(sheet, {Primitive::Strokes, pass, {}, casedStrokes(points, colour, 3)});
}

Legend VolumeStage::flightLegend() const {
    using Symbol = LegendEntry::Symbol;
    const auto& record = session_.state().record;
    Legend legend;
    if (showsPath_ && record && record->flight.found())
        legend.push_back({tr("flight"), ink::path, Symbol::Line});
    if (showsAgent_) legend.push_back({tr("flier"), agentInk, Symbol::Dot});
    if (showsWalk_) legend.push_back({tr("path on foot"), walkInk, Symbol::Line});
    if (!session_.level().obstacles.empty()) legend.push_back({tr("obstacle"), obstacleInk});
    if (session_.chosen<ObstacleIndex>()) legend.push_back({tr("selected"), chosenInk()});
    return legend;
}

Legend VolumeStage::modelLegend() const {
    Legend legend = figureLegend_;
    if (const auto& loaded = session_.state().loaded; loaded && look_ != Look::Hidden)
        legend.insert(legend.end(), loaded->model.legend.begin(), loaded->model.legend.end());
    return legend;
}

} // namespace waysmith::editor
