#include "support/reference_sight.hpp"

#include <waysmith/costs/clearance.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/tools/authoring/painting.hpp>

namespace waysmith::test {
namespace {

constexpr double sky = 1e9;

bool isInCone(const Grid& grid, const ViewQuery& query, Cell cell) {
    const Point offset = grid.centre(cell) - grid.centre(query.from);
    const double distance = grid.isHex() ? grid.distance(query.from, cell) : lengthOf(offset);
    const double turn =
        std::remainder(std::atan2(offset.y, offset.x) / radiansPerDegree - query.cone.facing, 360);
    return distance <= query.cone.range + 1e-9 && std::abs(turn) <= query.cone.angle / 2 + 1e-7;
}

void addRelief(Dice& dice, Level& level) {
    level.sight.heightStep = dice.between(1, 4) * 0.25;
    const auto terrain = [&](TerrainId id) -> Terrain& {
        return level.terrains[static_cast<int>(id)];
    };
    terrain(grass).cover = dice.between(1, 9) / 10.0;
    if (dice.chance(50)) terrain(grass).height = dice.between(1, 5) * 0.4;
    terrain(forest).blocksSight = true;
    terrain(forest).height = dice.between(1, 8) * 0.5;
    const int hillPercent = dice.between(0, 40);
    for (const Cell cell : cellsOf(level.grid)) {
        if (dice.chance(15)) level.cells.set(cell, dice.chance(50) ? grass : forest);
        if (dice.chance(hillPercent))
            level.heights.set(cell, static_cast<HeightSteps>(dice.between(1, 5)));
    }
}

void addProps(Dice& dice, Level& level) {
    for (int count = dice.between(1, 7); count > 0; --count) {
        const auto size = [&] { return dice.between(20, 170) / 97.0; };
        Solidity solidity{.layer = dice.chance(25) ? 3 : 0};
        if (dice.chance(40)) solidity.height = size() * 2;
        LevelObject object{.at = randomPoint(dice, level.grid),
                           .facing = dice.between(0, 3599) / 10.0};
        // An arrowhead, which is concave.
        const std::vector<Point> corners{
            {0, 0}, {-size(), -size()}, {size(), 0}, {-size(), size()}};
        const auto form = static_cast<Prop::Form>(dice.between(0, 2));
        object.body = Prop{form, size() / 2, size(), size(), {}, solidity};
        if (form == Prop::Form::Polygon) std::get<Prop>(object.body).corners = corners;
        if (dice.chance(25)) object.body = Door{size(), dice.chance(40), solidity};
        place(level, object);
    }
    addRandomBarriers(dice, level, dice.between(0, 12));
}

} // namespace

ReferenceSight::ReferenceSight(const Level& level, LayerMask obstacles) : level_(level) {
    if (holdsLayer(obstacles, 0)) addCellsAndThinWalls();
    for (const LevelObject& object : level.objects) {
        const Solidity* solidity = solidityOf(object);
        const bool isOpen = object.as<Door>() != nullptr && object.as<Door>()->open;
        if (solidity != nullptr && solidity->blocksSight && !isOpen &&
            holdsLayer(obstacles, solidity->layer))
            addObject(object);
    }
}

void ReferenceSight::addCellsAndThinWalls() {
    const Grid& grid = level_.grid;
    for (int y = -1; y <= grid.height; ++y) {
        for (int x = -1; x <= grid.width; ++x) {
            const Terrain* terrain = level_.terrainAt({x, y});
            const double ground = groundAt(grid.centre({x, y}));
            const double top =
                ground + (terrain != nullptr ? terrain->height.value_or(HUGE_VAL) : HUGE_VAL);
            const bool isOpaque = terrain == nullptr || terrain->blocksSight;
            const double cover = isOpaque ? 0 : terrain->cover;
            if (isOpaque || cover > 0 || ground > 0) {
                bodies_.push_back({grid.corners({x, y}),
                                   {},
                                   0,
                                   isOpaque ? top : ground,
                                   Cell{x, y},
                                   isOpaque,
                                   cover,
                                   top});
            }
        }
    }
    for (const Barrier& barrier : level_.barriers) {
        const auto [a, b] = edgeBetween(grid, barrier.from, barrier.to);
        if (barrier.kind == Barrier::Kind::Wall)
            bodies_.push_back({.corners = {a, b}, .top = HUGE_VAL});
    }
}

void ReferenceSight::addObject(const LevelObject& object) {
    const Figure figure = figureOf(object);
    Body body{figure.corners, figure.centre, figure.radius,
              groundAt(object.at) + solidityOf(object)->height.value_or(HUGE_VAL)};
    body.object = object.id;
    if (kindOf(object) != ObjectKind::Polygon) {
        bodies_.push_back(body);
        return;
    }
    // A fan, which suits polygons whose first corner sees all the others.
    for (std::size_t corner = 2; corner < figure.corners.size(); ++corner) {
        body.corners = {figure.corners[0], figure.corners[corner - 1], figure.corners[corner]};
        bodies_.push_back(body);
    }
}

double ReferenceSight::groundAt(Point at) const {
    const Cell cell = level_.grid.cellAt(at);
    return level_.grid.contains(cell) ? level_.heights.at(cell) * level_.sight.heightStep : 0;
}

std::optional<std::pair<double, double>> ReferenceSight::clip(const Body& body, Point from,
                                                              Point along) {
    if (body.corners.empty()) {
        const Point gap = from - body.centre;
        const double a = dot(along, along);
        const double b = dot(gap, along);
        const double square = b * b - a * (dot(gap, gap) - body.radius * body.radius);
        if (square <= 0) return std::nullopt;
        return std::pair((-b - std::sqrt(square)) / a, (-b + std::sqrt(square)) / a);
    }
    std::pair inside(HUGE_VAL, -HUGE_VAL);
    for (std::size_t index = 0; index < body.corners.size(); ++index) {
        const Point a = body.corners[index];
        const Point edge = body.corners[(index + 1) % body.corners.size()] - a;
        const double turn = cross(along, edge);
        const double share = std::abs(turn) > 1e-12 ? cross(a - from, along) / turn : -1;
        if (share < 0 || share > 1) continue;
        const double t = cross(a - from, edge) / turn;
        inside = {std::min(inside.first, t), std::max(inside.second, t)};
    }
    return inside.first <= inside.second ? std::optional(inside) : std::nullopt;
}

bool ReferenceSight::holds(ObjectId object, Point point) const {
    return object != ObjectId::None && std::ranges::any_of(bodies_, [&](const Body& body) {
               const auto span =
                   body.object == object ? clip(body, point, {0.6, 0.8}) : std::nullopt;
               return span && span->first < 0 && span->second > 0;
           });
}

double ReferenceSight::clarityOnSide(const Line& line, Cell target, Goal goal, double side) const {
    const Point along = line.to - line.from;
    const Point from = line.from + perpendicular(along) * (side * 1e-9 / lengthOf(along));
    const auto levelAt = [&](double t) {
        return line.fromLevel + (line.toLevel - line.fromLevel) * t;
    };
    double clarity = 1;
    for (const Body& body : bodies_) {
        const auto span = clip(body, from, along);
        if (!span || span->second <= 0 || span->first >= 1) continue;
        const double enters = std::max(span->first, 0.0);
        const double leaves = std::min(span->second, 1.0);
        const double low = std::min(levelAt(enters), levelAt(leaves));
        const double high = std::max(levelAt(enters), levelAt(leaves));
        if (low < body.coverTop) {
            clarity -= body.cover * (leaves - enters) * lengthOf(along) *
                       (high > body.coverTop ? (body.coverTop - low) / (high - low) : 1);
        }
        const bool isSpared = body.cell == level_.grid.cellAt(line.from) ||
                              (body.cell == target && !body.isOpaque) || holds(body.object, from) ||
                              (goal == Goal::OpenCell && holds(body.object, line.to));
        if (goal != Goal::Wall && !isSpared && low < body.top - 1e-6) return -HUGE_VAL;
    }
    return clarity;
}

double ReferenceSight::clarityOf(const Line& line, Cell target, Goal goal) const {
    return std::max(clarityOnSide(line, target, goal, -1), clarityOnSide(line, target, goal, 1));
}

double ReferenceSight::clarity(Spot eye, Spot target) const {
    const Line line{eye.at, target.at, groundAt(eye.at) + eye.height,
                    groundAt(target.at) + target.height};
    return std::max(clarityOf(line, level_.grid.cellAt(target.at), Goal::Point), 0.0);
}

std::pair<double, const ReferenceSight::Body*> ReferenceSight::firstHit(Point eye, double level,
                                                                        Point direction) const {
    std::pair<double, const Body*> nearest(1000, nullptr);
    for (const Body& body : bodies_) {
        const auto span = level < body.top - 1e-6 ? clip(body, eye, direction) : std::nullopt;
        if (span && span->first > 0 && span->first < nearest.first && !holds(body.object, eye))
            nearest = {span->first, &body};
    }
    return nearest;
}

double ReferenceSight::gazeLength(Spot eye, Point direction) const {
    return firstHit(eye.at, groundAt(eye.at) + eye.height, direction).first;
}

std::vector<Cell> ReferenceSight::wallsLit(Point eye, double level, bool countsTouches) const {
    std::vector<double> angles;
    for (const Body& body : bodies_) {
        if (level >= body.top) continue;
        for (const Point corner : body.corners)
            angles.push_back(angleOf(corner - eye));
        const double sine = std::min(body.radius / distanceBetween(eye, body.centre), 1.0);
        for (const double side : {-1, 1})
            angles.push_back(angleOf(body.centre - eye) +
                             side * std::asin(sine) / radiansPerDegree);
    }
    std::vector<Cell> lit;
    for (std::size_t ray = 0; ray < 2 * angles.size(); ++ray) {
        const Point direction = headingOf(angles[ray / 2] + (ray % 2 == 0 ? -1e-6 : 1e-6));
        const auto [length, struck] = firstHit(eye, level, direction);
        if (struck != nullptr && struck->cell) lit.push_back(*struck->cell);
        for (const Body& body : countsTouches ? std::span(bodies_) : std::span<const Body>()) {
            const auto isTouched = [&, end = eye + direction * length](Point corner) {
                return std::abs(cross(direction, corner - eye)) < 1e-5 &&
                       distanceToSegment(corner, eye, end) < 1e-5;
            };
            if (body.cell && std::ranges::any_of(body.corners, isTouched))
                lit.push_back(*body.cell);
        }
    }
    return lit;
}

std::vector<double> ReferenceSight::clarities(const ViewQuery& query) const {
    const Grid& grid = level_.grid;
    const Point eye = grid.centre(query.from);
    const double eyeLevel = groundAt(eye) + query.eyeHeight;
    const std::vector<Cell> touched = wallsLit(eye, sky, true);
    const std::vector<Cell> struck = wallsLit(eye, eyeLevel, false);
    const auto clarityAt = [&](Cell cell) {
        const Terrain* terrain = level_.terrainAt(cell);
        if (terrain == nullptr || level_.terrainAt(query.from) == nullptr) return 0.0;
        if (cell == query.from) return 1.0;
        if (!isInCone(grid, query, cell)) return 0.0;
        const double ground = groundAt(grid.centre(cell));
        const Line line{eye, grid.centre(cell), eyeLevel, ground + query.targetHeight};
        if (!terrain->blocksSight || !holdsLayer(query.obstacles, 0))
            return clarityOf(line, cell, Goal::OpenCell);
        const auto showsTop = [&](Point corner) {
            const Point before = corner + (eye - corner) * (1e-5 / distanceBetween(eye, corner));
            return clarityOf({eye, before, eyeLevel, ground + *terrain->height}, cell,
                             Goal::Point) > -sky;
        };
        const bool isLit = std::ranges::count(terrain->height ? struck : touched, cell) > 0 ||
                           (terrain->height && std::ranges::any_of(grid.corners(cell), showsTop));
        return isLit ? clarityOf(line, cell, Goal::Wall) : 0.0;
    };
    std::vector<double> all;
    for (const Cell cell : cellsOf(grid)) {
        const double value = clarityAt(cell);
        all.push_back(value < 1e-6 ? 0 : value);
    }
    return all;
}

Point randomPoint(Dice& dice, const Grid& grid) {
    const Point centre = grid.centre(dice.cellIn(grid));
    return centre + Point{dice.between(-3400, 3400) / 9973.0, dice.between(-3400, 3400) / 9973.0};
}

ObjectId place(Level& level, LevelObject object) {
    object.id = unusedObjectId(level);
    return level.objects.emplace_back(std::move(object)).id;
}

Level randomScenery(Dice& dice, const Grid& grid, Scenery scenery) {
    Level level = *Level::create(grid);
    const int wallPercent = dice.between(0, scenery == Scenery::Walls ? 40 : 15);
    for (const Cell cell : cellsOf(grid)) {
        if (dice.chance(wallPercent))
            level.cells.set(cell, dice.chance(10) ? TerrainId::Outside : wall);
    }
    if (scenery == Scenery::Relief || scenery == Scenery::Everything) addRelief(dice, level);
    if (scenery == Scenery::Objects || scenery == Scenery::Everything) addProps(dice, level);
    return level;
}

} // namespace waysmith::test
