#include "modes/volume/volume_stage.hpp"

#include "overlays/ink.hpp"

#include <waysmith/geometry/vectors.hpp>
#include <waysmith/level/floors.hpp>
#include <waysmith/volume/level_scene.hpp>

namespace waysmith::editor {
namespace {

using Primitive = Batch::Primitive;

constexpr QColor geometryInk{206, 198, 184};
constexpr QColor obstacleInk{214, 150, 70};
constexpr QColor groundInk{120, 128, 145, 90};

QColor chosenInk() {
    return ink::selected.lighter(130);
}

Vertices shared(std::vector<Vertex> vertices) {
    return std::make_shared<const std::vector<Vertex>>(std::move(vertices));
}

/// These all fill the box from 0 to 1.
Vertices unitSurface(const Solid3& solid) {
    std::vector<Triangle> triangles;
    addSurface(solid, triangles);
    std::vector<Vertex> vertices;
    for (const Triangle& triangle : triangles)
        vertices.insert(vertices.end(), triangle.begin(), triangle.end());
    return shared(std::move(vertices));
}

const Vertices& unitBox() {
    static const Vertices box = unitSurface(solidOf(Box3{{}, {1, 1, 1}}));
    return box;
}

const Vertices& unitBall() {
    static const Vertices ball = unitSurface(Solid3::ball({0.5, 0.5, 0.5}, 0.5));
    return ball;
}

const Vertices& unitEdges() {
    static const Vertices edges = [] {
        std::vector<Vertex> ends;
        for (int corner = 0; corner < 8; ++corner) {
            for (int axis = 0; axis < 3; ++axis) {
                if ((corner >> axis & 1) != 0) continue;
                for (const int end : {corner, corner | 1 << axis})
                    ends.push_back(narrowed(Cube{{}, 1}.child(end).box().low));
            }
        }
        return shared(std::move(ends));
    }();
    return edges;
}

Instance plainInstance(const QColor& colour) {
    return boxInstance({{}, {1, 1, 1}}, colour);
}

Instance ballInstance(const Point3& centre, double radius, const QColor& colour) {
    return boxInstance(grownBy({centre, centre}, radius), colour);
}

/// Lines at round numbers, a little past the scene.
std::vector<Vertex> groundGrid(const Box3& extent, int up) {
    const double spacing =
        std::pow(10, std::floor(std::log10(std::max(longestSideOf(extent), 1e-6) / 4)));
    Box3 area = extent;
    for (const int axis : {0, 3 - up}) {
        area.low.at(axis) = (std::floor(area.low.at(axis) / spacing) - 1) * spacing;
        area.high.at(axis) = (std::ceil(area.high.at(axis) / spacing) + 1) * spacing;
    }
    area.high.at(up) = area.low.at(up);
    std::vector<Vertex> ends;
    for (const int axis : {0, 3 - up}) {
        for (int line = 0; line * spacing <= area.high.at(axis) - area.low.at(axis) + spacing / 2;
             ++line) {
            for (Point3 end : {area.low, area.high}) {
                end.at(axis) = area.low.at(axis) + line * spacing;
                ends.push_back(narrowed(end));
            }
        }
    }
    return ends;
}

} // namespace

Instance boxInstance(const Box3& box, const QColor& colour) {
    return {narrowed(box.low),
            narrowed(minus(box.high, box.low)),
            {colour.redF(), colour.greenF(), colour.blueF(), colour.alphaF()}};
}

VolumeStage::VolumeStage(VolumeSession& session, VolumeView& view)
    : QObject(&view), session_(session), view_(view) {
    connect(&session, &VolumeSession::sceneReplaced, this, &VolumeStage::frameScene);
    connect(&session, &VolumeSession::stateChanged, this, [this] {
        const auto& error = session_.state().error;
        view_.setMessage(error ? "⚠ " + QString::fromStdString(error->text()) : QString());
        showScene();
        showPath();
        showWalk();
    });
    connect(&session.workspace(), &Workspace::routeChanged, this, &VolumeStage::showWalk);
    connect(&session.workspace(), &Workspace::closing, this, [this] {
        if (std::exchange(isFramed_, false))
            session_.workspace().state<SceneViewState>().camera = view_.camera();
    });
    connect(&session, &VolumeSession::choiceChanged, this, &VolumeStage::showPlaced);
    session.workspace().onEditOf(
        this, [this] { showPlaced(); }, &Level::volume, &Level::obstacles);
}

void VolumeStage::frameScene() {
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
                  .yaw = state.axes == SceneAxes::Painted ? 20.0 : 60.0,
                  .sceneSize = size,
                  .isFlat = camera.isFlat};
    });
    view_.frame(state.loaded->extent);
}

void VolumeStage::setLook(Look look) {
    look_ = look;
    showScene();
}

void VolumeStage::setSlice(std::optional<Slice> slice) {
    if (std::exchange(slice_, slice) == slice) return;
    view_.setSlice(slice);
    showPlaced();
    emit sliceChanged();
}

double VolumeStage::markerSize() const {
    return view_.camera().sceneSize / 100;
}

void VolumeStage::showScene() {
    const VolumeState& state = session_.state();
    const bool isGlass = look_ == Look::SeeThrough;
    put(Sheet::Geometry,
        {Primitive::Triangles,
         isGlass ? Batch::Pass::Glass : Batch::Pass::Solid,
         state.loaded && look_ != Look::Hidden ? state.loaded->surface : nullptr,
         {plainInstance(isGlass ? ink::withAlpha(geometryInk.darker(160), 45) : geometryInk)},
         true});
    put(Sheet::Ground,
        {Primitive::Lines,
         Batch::Pass::Glass,
         state.loaded ? shared(groundGrid(state.loaded->extent, upAxisOf(state.axes))) : nullptr,
         {plainInstance(groundInk)}});
    showPlaced();
}

void VolumeStage::showPlaced() {
    const VolumeState& state = session_.state();
    std::array<std::vector<Instance>, 2> obstacles;
    Batch ghost{Primitive::Triangles, Batch::Pass::Front}; // The chosen one shows through a mesh.
    std::vector<Instance> ends;
    std::vector<Vertex> plumbs;
    const auto addPlumb = [&](Point3 point) {
        plumbs.push_back(narrowed(point));
        point.at(upAxisOf(state.axes)) = state.loaded->extent.low.at(upAxisOf(state.axes));
        plumbs.push_back(narrowed(point));
    };
    const std::vector<Obstacle>& all = session_.level().obstacles;
    for (std::size_t index = 0; index < all.size() && state.loaded; ++index) {
        const bool isChosen = session_.chosen<ObstacleIndex>() == ObstacleIndex{index};
        const Box3 box = boxOf(solidOf(all[index]));
        obstacles.at(all[index].isSphere ? 1 : 0)
            .push_back(boxInstance(box, isChosen ? chosenInk() : obstacleInk));
        if (isChosen) addPlumb(all[index].at);
        if (isChosen && !view_.showsOnlySlices()) {
            ghost.vertices = all[index].isSphere ? unitBall() : unitBox();
            ghost.instances = {boxInstance(box, ink::withAlpha(chosenInk(), 110))};
        }
    }
    for (const FlightEnd which : {FlightEnd::Start, FlightEnd::Goal}) {
        if (!state.record) continue;
        ends.push_back(
            ballInstance(session_.end(which), markerSize(),
                         (which == FlightEnd::Start ? ink::start : ink::goal).lighter(130)));
        addPlumb(session_.end(which));
    }
    const bool isCut = view_.showsOnlySlices();
    put(Sheet::Boxes,
        {Primitive::Triangles, Batch::Pass::Solid, unitBox(), std::move(obstacles[0]), isCut});
    put(Sheet::Balls,
        {Primitive::Triangles, Batch::Pass::Solid, unitBall(), std::move(obstacles[1]), isCut});
    put(Sheet::ChosenObstacle, std::move(ghost));
    put(Sheet::Ends, {Primitive::Triangles, Batch::Pass::Front, unitBall(), std::move(ends)});
    put(Sheet::Plumbs, {Primitive::Lines,
                        Batch::Pass::Solid,
                        shared(std::move(plumbs)),
                        {plainInstance(ink::text)}});
}

void VolumeStage::setShowsPath(bool shows) {
    if (std::exchange(showsPath_, shows) != shows) showPath();
}

void VolumeStage::showPath() {
    const auto& record = session_.state().record;
    const std::vector<Point3> points =
        record && showsPath_ ? record->flight.points : std::vector<Point3>();
    showLine(Sheet::Path, points, ink::path.lighter(115), Batch::Pass::Solid);
    // Where geometry hides the tube, a thin line still shows.
    std::vector<Vertex> ends;
    for (std::size_t index = 1; index < points.size(); ++index)
        ends.insert(ends.end(), {narrowed(points[index - 1]), narrowed(points[index])});
    put(Sheet::PathLine, {Primitive::Lines,
                          Batch::Pass::Front,
                          shared(std::move(ends)),
                          {plainInstance(ink::path)}});
}

std::vector<Point3> VolumeStage::walk() const {
    const Level& level = session_.level();
    const Route& route = session_.workspace().route();
    const bool isPainted = level.volume.scene.empty();
    if (!session_.state().loaded || !route.isCurrent() ||
        (isPainted ? !level.grid.hasFloors() : level.world.step == 0))
        return {};
    std::vector<Point3> points;
    for (const Cell cell : route.answer().path.cells) {
        const Point at = level.grid.centre(level.grid.onFloor(cell, 0));
        points.push_back(isPainted ? Point3{at.x, at.y, surfaceOf(level, cell)}
                                   : worldPlaceOf(level, cell));
        points.back().at(upAxisOf(session_.state().axes)) += markerSize() / 2;
    }
    return points;
}

void VolumeStage::showWalk() {
    showLine(Sheet::Walk, walk(), ink::join);
}

void VolumeStage::showAgent(std::optional<double> share) {
    const VolumeState& state = session_.state();
    std::vector<Instance> agent;
    if (share && state.record && state.record->flight.found()) {
        const std::vector<Point3>& points = state.record->flight.points;
        double left = *share * state.record->flight.length;
        std::size_t next = 1;
        for (; next + 1 < points.size() && left > gapBetween(points[next - 1], points[next]);
             ++next)
            left -= gapBetween(points[next - 1], points[next]);
        const Point3 at =
            partWay(points[next - 1], points[next],
                    left / std::max(gapBetween(points[next - 1], points[next]), 1e-12));
        agent.push_back(ballInstance(at, std::max(state.built->octree.radius(), markerSize() * 1.8),
                                     ink::mover));
    }
    put(Sheet::Agent, {Primitive::Triangles, Batch::Pass::Front, unitBall(), std::move(agent)});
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

void VolumeStage::showFills(Sheet sheet, std::vector<Instance> boxes) {
    if (view_.showsOnlySlices() && slice_) {
        showTiles(sheet, inSlice(std::move(boxes)));
    } else {
        put(sheet, {Primitive::Triangles, Batch::Pass::Glass, unitBox(), std::move(boxes)});
    }
}

void VolumeStage::showTiles(Sheet sheet, std::vector<Instance> boxes) {
    const int axis = slice_->axis;
    for (Instance& box : boxes)
        box.offset.at(axis) = static_cast<float>(slice_->place);
    const auto face = std::span(*unitBox()).subspan(12 * static_cast<std::size_t>(axis), 6);
    put(sheet, {Primitive::Triangles, Batch::Pass::Glass, shared({face.begin(), face.end()}),
                std::move(boxes)});
}

void VolumeStage::showTriangles(Sheet sheet, std::vector<Vertex> corners, const QColor& colour) {
    put(sheet, {Primitive::Triangles,
                Batch::Pass::Front,
                shared(std::move(corners)),
                {plainInstance(colour)}});
}

void VolumeStage::showLine(Sheet sheet, std::span<const Point3> points, const QColor& colour,
                           Batch::Pass pass) {
    constexpr int sides = 6;
    std::vector<Vertex> corners;
    for (std::size_t index = 1; index < points.size(); ++index) {
        const auto along = spatial::unitOf(minus(points[index], points[index - 1]));
        if (!along) continue;
        const Point3 across = *spatial::unitOf(
            crossOf(*along, std::abs((*along)[0]) < 0.7 ? Point3{1, 0, 0} : Point3{0, 1, 0}));
        const auto corner = [&](std::size_t end, int side) {
            const Point heading = headingOf(360.0 * side / sides) * (markerSize() / 3);
            return narrowed(stepped(stepped(points[index - 1 + end], across, heading.x),
                                    crossOf(*along, across), heading.y));
        };
        for (int side = 0; side < sides; ++side)
            corners.insert(corners.end(),
                           {corner(0, side), corner(1, side), corner(1, side + 1), corner(0, side),
                            corner(1, side + 1), corner(0, side + 1)});
    }
    put(sheet, {Primitive::Triangles, pass, shared(std::move(corners)), {plainInstance(colour)}});
}

Legend VolumeStage::legend() const {
    using Symbol = LegendEntry::Symbol;
    Legend legend{{tr("start"), ink::start, Symbol::Dot}, {tr("goal"), ink::goal, Symbol::Dot}};
    if (showsPath_)
        legend.insert(legend.end(), {{tr("path"), ink::path, Symbol::Line},
                                     {tr("agent"), ink::mover, Symbol::Dot}});
    if (!walk().empty()) legend.push_back({tr("path on foot"), ink::join, Symbol::Line});
    if (!session_.level().obstacles.empty())
        legend.insert(legend.end(), {{tr("obstacle"), obstacleInk}, {tr("selected"), chosenInk()}});
    return legend;
}

} // namespace waysmith::editor
