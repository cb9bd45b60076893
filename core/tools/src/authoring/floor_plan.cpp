#include "base/powers.hpp"

#include <waysmith/geometry/vectors.hpp>
#include <waysmith/tools/authoring/floor_plan.hpp>
#include <waysmith/volume/level_scene.hpp>
#include <waysmith/volume/octree.hpp>
#include <waysmith/volume/points.hpp>

#include <numbers>

namespace waysmith {
namespace {

constexpr std::size_t mostColumnSpans = 30'000'000;
constexpr std::array<Cell, 4> besideCell{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// What one triangle, or several that meet, fill of a cell's column.
struct ColumnSpan {
    std::uint32_t cell = 0;
    float bottom = 0;
    float top = 0;
    TerrainId terrain{};
    bool isGentle = false;
};

struct ColumnFloor {
    Cell cell{};
    float height = 0;
    float ceiling = 0;
    TerrainId terrain{};
};

/// Keeps the part of an outline on one side of a plane across an axis.
void clipOutline(const std::vector<Point3>& outline, int axis, double place, double side,
                 std::vector<Point3>& kept) {
    kept.clear();
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const Point3& a = outline[index];
        const Point3& b = outline[(index + 1) % outline.size()];
        const double from = (a[axis] - place) * side;
        const double to = (b[axis] - place) * side;
        if (from >= 0) kept.push_back(a);
        if (from * to < 0) kept.push_back(partWay(a, b, from / (from - to)));
    }
}

/// Its points are a column, a row and a height above the lowest.
class FloorPlanner {
public:
    FloorPlanner(Level level, const FloorSettings& settings)
        : level_(std::move(level)),
          grid_(level_.grid),
          settings_(settings),
          wall_(*level_.findTerrain("wall")),
          rise_(std::max(settings.stepHeight, grid_.cellSize * headingOf(settings.maxSlope).y /
                                                  headingOf(settings.maxSlope).x)) {}

    bool addTriangle(const std::vector<Point3>& corners, TerrainId terrain, bool isGentle) {
        // A floor that only touches a cell's edge is not in that cell.
        const auto cellsAlong = [](const std::vector<Point3>& outline, int axis, int count) {
            const auto [low, high] =
                std::ranges::minmax(outline, {}, [axis](const Point3& at) { return at[axis]; });
            const int first = std::clamp(static_cast<int>(low[axis] + 1e-4), 0, count - 1);
            return std::pair(first,
                             std::clamp(static_cast<int>(high[axis] - 1e-4), first, count - 1));
        };
        const auto [top, bottom] = cellsAlong(corners, 1, grid_.height);
        for (int y = top; y <= bottom; ++y) {
            clipOutline(corners, 1, y - 1e-4, 1, half_);
            clipOutline(half_, 1, y + 1.0001, -1, row_);
            if (row_.empty()) continue;
            const auto [left, right] = cellsAlong(row_, 0, grid_.width);
            for (int x = left; x <= right; ++x) {
                clipOutline(row_, 0, x - 1e-4, 1, half_);
                clipOutline(half_, 0, x + 1.0001, -1, piece_);
                if (piece_.empty()) continue;
                const auto [low, high] =
                    std::ranges::minmax(piece_, {}, [](const Point3& at) { return at[2]; });
                spans_.push_back({indexOf({x, y}), static_cast<float>(low[2]),
                                  static_cast<float>(high[2]), terrain, isGentle});
            }
        }
        return spans_.size() <= mostColumnSpans;
    }

    Result<Level> plan() && {
        findFloors();
        chooseFloors();
        float highest = 0;
        bool hasFloor = false;
        for (const ColumnFloor* floor : chosen_)
            highest = std::max(highest, floor != nullptr ? floor->height : 0);
        level_.sight.heightStep =
            std::clamp(std::ceil(highest / grid_.cellSize / 255 * 4) / 4, 0.25, 100.0);
        for (const ColumnFloor* floor : chosen_) {
            if (floor == nullptr || !hasRoom(floor->cell)) continue;
            hasFloor = true;
            level_.cells.set(floor->cell, floor->terrain);
            level_.heights.set(
                floor->cell,
                static_cast<HeightSteps>(
                    std::clamp(std::round(floor->height / grid_.cellSize / level_.sight.heightStep),
                               0.0, 255.0)));
        }
        if (!hasFloor)
            return Error{"nothing in the scene can be walked on; check its up axis and scale, and "
                         "the slope, headroom and radius"};
        return std::move(level_);
    }

private:
    [[nodiscard]] std::uint32_t indexOf(Cell cell) const {
        return static_cast<std::uint32_t>(cell.y * grid_.width + cell.x);
    }

    void findFloors() {
        std::ranges::sort(spans_, {}, [](const ColumnSpan& span) {
            return std::tuple(span.cell, span.bottom, span.top, span.terrain, span.isGentle);
        });
        level_.cells = Layer(grid_.width, grid_.height, TerrainId::Outside);
        for (std::size_t first = 0, next = 0; first < spans_.size(); first = next) {
            const std::uint32_t index = spans_[first].cell;
            const Cell cell{static_cast<int>(index) % grid_.width,
                            static_cast<int>(index) / grid_.width};
            level_.cells.set(cell, wall_);
            const auto isInColumn = [&] {
                return next < spans_.size() && spans_[next].cell == index;
            };
            float top = spans_[first].top;
            const ColumnSpan* tread = nullptr;
            for (; isInColumn() && spans_[next].bottom <= top + 1e-3F; ++next) {
                const ColumnSpan& span = spans_[next];
                top = std::max(top, span.top);
                if (span.isGentle && (tread == nullptr || span.top >= tread->top)) tread = &span;
            }
            const float ceiling = isInColumn() ? spans_[next].bottom : HUGE_VALF;
            if (tread != nullptr && top - tread->top <= settings_.stepHeight &&
                ceiling - top >= settings_.headroom)
                floors_.push_back({cell, top, ceiling, tread->terrain});
        }
    }

    [[nodiscard]] bool canStep(const ColumnFloor& a, const ColumnFloor& b) const {
        return std::abs(a.height - b.height) <= rise_ + 1e-3 &&
               std::min(a.ceiling, b.ceiling) - std::max(a.height, b.height) >= settings_.headroom;
    }

    /// Each in the order in which it is walked from its lowest floor.
    [[nodiscard]] std::vector<std::vector<const ColumnFloor*>> walkableAreas() const {
        std::vector<const ColumnFloor*> lowestFirst;
        lowestFirst.reserve(floors_.size());
        for (const ColumnFloor& floor : floors_)
            lowestFirst.push_back(&floor);
        std::ranges::stable_sort(lowestFirst, {}, &ColumnFloor::height);
        std::vector<std::uint8_t> isTaken(floors_.size());
        const auto take = [&](const ColumnFloor& floor) {
            return std::exchange(isTaken[&floor - floors_.data()], 1) == 0;
        };
        std::vector<std::vector<const ColumnFloor*>> areas;
        for (const ColumnFloor* seed : lowestFirst) {
            if (!take(*seed)) continue;
            auto& area = areas.emplace_back(1, seed);
            for (std::size_t done = 0; done < area.size(); ++done) {
                for (const Cell step : besideCell) {
                    const Cell cell = area[done]->cell + step;
                    for (const ColumnFloor& other : floorsAt(cell)) {
                        if (canStep(*area[done], other) && take(other)) area.push_back(&other);
                    }
                }
            }
        }
        return areas;
    }

    [[nodiscard]] std::span<const ColumnFloor> floorsAt(Cell cell) const {
        if (!grid_.contains(cell)) return {};
        const auto column = [this](const ColumnFloor& floor) { return indexOf(floor.cell); };
        return {std::ranges::lower_bound(floors_, indexOf(cell), {}, column),
                std::ranges::upper_bound(floors_, indexOf(cell), {}, column)};
    }

    /// Neighbouring cells are open only if an agent can step from one to the other.
    void chooseFloors() {
        auto areas = walkableAreas();
        std::ranges::stable_sort(areas, std::greater(),
                                 [](const auto& area) { return area.size(); });
        chosen_.resize(grid_.cellCount());
        for (const auto& area : areas) {
            for (const ColumnFloor* floor : area) {
                const auto fits = [&](Cell step) {
                    const ColumnFloor* other = chosenAt(floor->cell + step);
                    return other == nullptr || canStep(*floor, *other);
                };
                if (chosenAt(floor->cell) == nullptr && std::ranges::all_of(besideCell, fits))
                    chosen_[indexOf(floor->cell)] = floor;
            }
        }
    }

    [[nodiscard]] const ColumnFloor* chosenAt(Cell cell) const {
        return grid_.contains(cell) ? chosen_[indexOf(cell)] : nullptr;
    }

    [[nodiscard]] bool hasRoom(Cell cell) const {
        const double radius = settings_.agentRadius / grid_.cellSize;
        const int reach = static_cast<int>(std::lround(radius));
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                const Point gap{std::max(std::abs(x) - 0.5, 0.0), std::max(std::abs(y) - 0.5, 0.0)};
                if (dot(gap, gap) < radius * radius && chosenAt(cell + Cell{x, y}) == nullptr)
                    return false;
            }
        }
        return true;
    }

    Level level_;
    Grid grid_;
    const FloorSettings& settings_;
    TerrainId wall_;
    double rise_; ///< The most from one cell to the next.
    std::vector<ColumnSpan> spans_;
    std::vector<ColumnFloor> floors_; ///< In reading order.
    std::vector<const ColumnFloor*> chosen_;
    std::vector<Point3> half_;
    std::vector<Point3> row_;
    std::vector<Point3> piece_;
};

Result<Grid> floorGrid(Point size, const FloorSettings& settings) {
    const bool isSane = settings.cellSize >= 0 && settings.maxSlope >= 0 &&
                        settings.maxSlope < 90 && settings.stepHeight >= 0 &&
                        settings.headroom >= 0 && settings.agentRadius >= 0;
    if (!isSane) return Error{"no length may be negative, and the slope must be under 90°"};
    const double cell = settings.cellSize > 0
                            ? settings.cellSize
                            : nearestPowerOfTwo(std::max({size.x, size.y, 1e-3}) / 200);
    const double width = std::max(std::ceil(size.x / cell - 1e-4), 1.0);
    const double height = std::max(std::ceil(size.y / cell - 1e-4), 1.0);
    if (std::max(width, height) > maxGridSide || width * height > maxFloorCells)
        return Error{"cells of " + shortNumber(cell) +
                     " would pass the limit of 2048² cells in a grid from a mesh"};
    if (settings.agentRadius > maxRadius * cell)
        return Error{
            "the agent's radius is over 16 cells; check the scene's scale, or use larger cells"};
    return Grid{
        .width = static_cast<int>(width), .height = static_cast<int>(height), .cellSize = cell};
}

} // namespace

TerrainId terrainSuggestedBy(const Level& level, std::string_view partName) {
    for (std::size_t index = 0; index < level.terrains.size(); ++index) {
        const std::string& name = level.terrains[index].name;
        // The top of a mesh that is called a wall is as good a floor as any.
        for (std::size_t at = 0; name != "wall" && at + name.size() <= partName.size(); ++at) {
            if (equalsIgnoringCase(partName.substr(at, name.size()), name))
                return static_cast<TerrainId>(index);
        }
    }
    return TerrainId{0};
}

Result<Level> floorPlanOf(const VolumeScene& scene, const FloorSettings& settings) {
    if (auto fault = sceneFault(scene)) return *fault;
    const Box3 box = extentOf(scene);
    const Point3 size = minus(box.high, box.low);
    const int up = settings.zIsUp ? 2 : 1;
    const auto grid = floorGrid({size[0], size[3 - up]}, settings);
    if (!grid) return grid.error();
    auto level = Level::create(*grid);
    if (!level) return level.error();
    level->world.axes = settings.zIsUp ? Placement::Axes::Blender : Placement::Axes::Godot;
    level->world.origin = {box.low[0], settings.zIsUp ? box.high[1] : box.low[1], box.low[2]};

    FloorPlanner planner(*level, settings);
    const std::vector<Triangle> triangles = surfaceOf(scene);
    auto part = scene.parts.begin();
    TerrainId terrain{};
    std::vector<Point3> corners(3);
    const double leastUpright = headingOf(settings.maxSlope).x - 1e-6;
    for (std::size_t index = 0; index < triangles.size(); ++index) {
        for (; part != scene.parts.end() && part->first <= index; ++part) {
            const auto named = settings.terrains.find(part->name);
            terrain = named != settings.terrains.end() ? named->second
                                                       : terrainSuggestedBy(*level, part->name);
        }
        std::ranges::transform(triangles[index], corners.begin(), [&](const auto& corner) {
            const Point3 at = minus(widened(corner), box.low);
            return Point3{at[0] / grid->cellSize,
                          (settings.zIsUp ? size[1] - at[1] : at[2]) / grid->cellSize, at[up]};
        });
        const Point3 normal = normalOf(triangles[index]);
        const bool isGentle = std::abs(normal[up]) > leastUpright * normOf(normal);
        if (!planner.addTriangle(corners, terrain, isGentle))
            return Error{"the scene has too many layers for cells this small; use larger cells"};
    }
    return std::move(planner).plan();
}

} // namespace waysmith
