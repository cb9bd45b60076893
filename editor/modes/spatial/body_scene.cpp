#include "modes/spatial/body_scene.hpp"

#include <waysmith/costs/clearance.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/tools/inspection/race.hpp>

#include <QCoreApplication>
#include <QRandomGenerator>

#include <numbers>

namespace waysmith::editor {
namespace {

using FlatShape = spatial::Shape<2>;

spatial::Vector<2> randomHeading(QRandomGenerator& random, double length) {
    const double angle = random.bounded(2 * std::numbers::pi);
    return {length * std::cos(angle), length * std::sin(angle)};
}

void addThinWalls(const Level& level, std::vector<FlatShape>& shapes) {
    for (const Barrier& barrier : level.barriers) {
        const auto [one, other] = edgeBetween(level.grid, barrier.from, barrier.to);
        if (barrier.kind == Barrier::Kind::Wall) shapes.push_back(spatial::polygon({one, other}));
    }
}

/// Gives up after `mostIndexedWalls` and a row more.
std::vector<FlatShape> wallShapes(const Level& level) {
    std::array<bool, 256> isWall{};
    for (std::size_t terrain = 0; terrain < level.terrains.size(); ++terrain)
        isWall.at(terrain) = level.terrains[terrain].blocksMovement;
    const Grid& grid = level.grid;
    std::vector<FlatShape> shapes;
    std::vector<TerrainId> row(grid.width);
    // For each column, the rectangle that last began there.
    std::vector<std::optional<std::size_t>> above(grid.width);
    for (int y = 0; y < grid.height && shapes.size() <= mostIndexedWalls; ++y) {
        level.cells.readRow({0, y}, row);
        for (int x = 0; x < grid.width; ++x) {
            if (!isWall.at(static_cast<std::size_t>(row[x]))) continue;
            if (grid.isHex()) {
                shapes.push_back(spatial::polygon(grid.corners({x, y})));
                continue;
            }
            const int first = x;
            while (x + 1 < grid.width && isWall.at(static_cast<std::size_t>(row[x + 1])))
                ++x;
            const double half = (x + 1 - first) / 2.0;
            FlatShape* last = above[first] ? &shapes[*above[first]] : nullptr;
            if (last != nullptr && last->half[0] == half && last->centre[1] + last->half[1] == y) {
                last->centre[1] += 0.5;
                last->half[1] += 0.5;
            } else {
                above[first] = shapes.size();
                shapes.push_back(FlatShape::box({first + half, y + 0.5}, {half, 0.5}));
            }
        }
    }
    addThinWalls(level, shapes);
    return shapes;
}

} // namespace

Bodies scatterBodies(const Grid& grid, Scatter scatter, std::size_t count, std::uint32_t seed) {
    QRandomGenerator random(seed);
    const Point extent = grid.extent();
    const auto anywhere = [&] {
        return spatial::Vector<2>{random.bounded(extent.x), random.bounded(extent.y)};
    };
    const double usual = std::min(
        0.18 * std::sqrt(extent.x * extent.y / static_cast<double>(count + 1)), extent.x / 60);
    std::array<spatial::Vector<2>, 5> clusters{};
    std::ranges::generate(clusters, anywhere);
    Bodies bodies;
    bodies.reserve(count);
    while (bodies.size() < count) {
        spatial::Vector<2> centre = anywhere();
        double size = usual * (0.7 + random.bounded(0.6));
        if (scatter == Scatter::Clustered && bodies.size() % 10 != 0) {
            const auto offset =
                randomHeading(random, std::sqrt(-std::log(1 - random.generateDouble())) *
                                          std::min(extent.x, extent.y) / 14);
            const auto& middle = clusters.at(random.bounded(5));
            centre = {middle[0] + offset[0], middle[1] + offset[1]};
            if (centre[0] < 0 || centre[1] < 0 || centre[0] > extent.x || centre[1] > extent.y)
                continue;
        }
        if (scatter == Scatter::Clustered) size /= 2;
        if (scatter == Scatter::MixedSizes)
            size = std::min(0.3 * size / std::pow(1 - random.generateDouble(), 0.6),
                            std::min(extent.x, extent.y) / 8);
        bodies.push_back({bodies.size() % 4 == 3
                              ? FlatShape::box(centre, {size, size * (0.5 + random.bounded(0.5))})
                              : FlatShape::ball(centre, size),
                          onlyLayer(testObjectLayer)});
    }
    return bodies;
}

void BodyScene::addLevel(const Level& level) {
    constexpr double unitRadius = 0.3;
    for (const LevelObject& object : level.objects) {
        if (const Unit* unit = object.as<Unit>()) {
            bodies.push_back(
                {FlatShape::ball({object.at.x, object.at.y}, unitRadius), onlyLayer(unit->layer)});
        } else if (const Solidity* solidity = solidityOf(object)) {
            const Figure figure = figureOf(object);
            bodies.push_back(
                {figure.isCircle()
                     ? FlatShape::ball({figure.centre.x, figure.centre.y}, figure.radius)
                     : spatial::polygon(figure.corners),
                 onlyLayer(solidity->layer), LayerMask::All, true});
        } else {
            continue;
        }
        objectLabels.push_back(waysmith::labelOf(object));
    }
    std::vector<FlatShape> walls = wallShapes(level);
    lacksWalls = walls.size() > mostIndexedWalls;
    walls.resize(std::min(walls.size(), mostIndexedWalls));
    for (FlatShape& wall : walls)
        bodies.push_back({std::move(wall), onlyLayer(0), LayerMask::All, true});
}

QString BodyScene::labelOf(spatial::BodyId body) const {
    const std::size_t index = spatial::indexOf(body);
    if (index < testObjects)
        return QCoreApplication::translate("BodyScene", "object %1").arg(index);
    if (index - testObjects < objectLabels.size())
        return QString::fromStdString(objectLabels[index - testObjects]).simplified();
    return QCoreApplication::translate("BodyScene", "wall %1")
        .arg(index - testObjects - objectLabels.size());
}

Drift::Drift(std::span<const spatial::Body<2>> bodies) {
    QRandomGenerator random(1);
    const double speed = std::max(3 * spatial::typicalSize(bodies), 0.1);
    for (const spatial::Body<2>& body : bodies) {
        velocities_.push_back(randomHeading(random, speed * (0.3 + random.bounded(0.7))));
        for (int axis = 0; axis < 2; ++axis) {
            low_[axis] = std::min(low_[axis], body.shape.centre[axis]);
            high_[axis] = std::max(high_[axis], body.shape.centre[axis]);
        }
    }
}

void Drift::advance(std::span<spatial::Body<2>> bodies, double seconds) {
    for (std::size_t body = 0; body < velocities_.size(); ++body) {
        for (int axis = 0; axis < 2; ++axis) {
            double& place = bodies[body].shape.centre[axis];
            const double unhindered = place + velocities_[body][axis] * seconds;
            place = std::clamp(unhindered, low_[axis], high_[axis]);
            if (place != unhindered) velocities_[body][axis] *= -1;
        }
    }
}

} // namespace waysmith::editor
