#include "sight/sight_data.hpp"

#include <waysmith/costs/clearance.hpp>
#include <waysmith/grid/tiles.hpp>
#include <waysmith/level/floors.hpp>
#include <waysmith/level/object_kinds.hpp>

namespace waysmith {
namespace {

/// The shadow caster looks this far past the last open cell.
constexpr int outsideRim = 3;

} // namespace

SightData::SightData(const Level& level) {
    using Part = MapChange::Part;
    resize(level.grid);
    repair(level, std::array{MapChange{Part::Settings}});
}

void SightData::repair(const Level& level, std::span<const MapChange> changes) {
    using Part = MapChange::Part;
    WAYSMITH_ASSERT(level.grid.bounds() == grid_.bounds() && level.grid.layout == grid_.layout);
    grid_ = level.grid;
    conditions = level.sight.conditions;
    heightStep_ = level.sight.heightStep;
    std::vector<CellRect> areas = areasOf(changes, {Part::Cells, Part::Heights});
    if (!areasOf(changes, {Part::Settings}).empty() && adoptTerrains(level))
        areas = {grid_.bounds()};
    for (const CellRect area : Tiling<chunkSide>(grid_.bounds()).piecesOf(areas))
        adoptCells(level, area);
    const auto movesObstacles = [this](const MapChange& change) {
        // An object stands on the ground.
        return change.part == Part::Heights
                   ? hasTops_ || grid_.hasFloors()
                   : change.part != Part::Cells && change.part != Part::Links;
    };
    if (std::ranges::any_of(changes, movesObstacles)) adoptObjects(level);
}

void SightData::resize(const Grid& grid) {
    grid_ = grid;
    compass_ = Compass(grid.layout);
    edgeNormals_.clear();
    for (Direction edge = 0; edge < compass_.edges(); ++edge)
        edgeNormals_.push_back(grid.centre(compass_.beyond({}, edge)) - grid.centre({}));
    lattice_ = Lattice(grid.layout, grid.bounds().grown(outsideRim));
    opacity_.assign(lattice_.size(), Opacity::Outside);
    cells_ = {grid.width, grid.height, TerrainId::Outside};
    heights_ = {grid.width, grid.height, 0};
    chunkHasRelief_.resize(cells_.chunkCount());
}

bool SightData::adoptTerrains(const Level& level) {
    MatterTable matter;
    matter.fill({.isOpaque = true});
    std::ranges::transform(level.terrains, matter.begin(), [](const Terrain& terrain) {
        return Matter{terrain.blocksSight, terrain.blocksSight ? 0 : terrain.cover,
                      terrain.height.value_or(noTop)};
    });
    if (std::exchange(matter_, matter) == matter) return false;
    std::ranges::transform(matter, opacityOf_.begin(), [](const Matter& own) {
        return own.isOpaque && own.height == noTop ? Opacity::Wall : Opacity::Clear;
    });
    opacityOf_[static_cast<std::size_t>(TerrainId::Outside)] = Opacity::Outside;
    reliefs_.clear();
    for (std::size_t terrain = 0; terrain < matter.size(); ++terrain) {
        if (matter[terrain].isRelief()) reliefs_.push_back(static_cast<TerrainId>(terrain));
    }
    return true;
}

void SightData::adoptCells(const Level& level, CellRect area) {
    const std::size_t chunk = cells_.chunkOf({area.left, area.top});
    const CellRect whole = cells_.chunkBounds(chunk);
    const bool hadRelief = area == whole || hasReliefIn(area);
    if (area == whole) {
        auto terrains = level.cells.share(chunk);
        cells_.swapChunk(chunk, terrains);
        auto heights = level.heights.share(chunk);
        if (!level.heights.isUntouched(chunk) || !heights_.isUntouched(chunk))
            heights_.swapChunk(chunk, heights);
    } else {
        forEachCell(area, [&](Cell cell) {
            cells_.set(cell, level.cells.at(cell));
            heights_.set(cell, level.heights.at(cell));
        });
    }
    const TerrainId* terrains = cells_.chunk(chunk).data();
    Lattice(grid_.layout, area).forEachLine([&](Cell first, Cell step, auto /*index*/, int count) {
        Opacity* opacity = &opacity_[lattice_.indexOf(first)];
        int offset = (first.y - whole.top) * chunkSide + first.x - whole.left;
        for (int done = 0; done < count; ++done, offset += step.y * chunkSide + step.x)
            opacity[done] = opacityOf_[static_cast<std::size_t>(terrains[offset])];
    });
    const bool hasRelief =
        hadRelief ? hasReliefIn(whole) : chunkHasRelief_[chunk] || hasReliefIn(area);
    reliefChunks_ += static_cast<int>(hasRelief) - static_cast<int>(chunkHasRelief_[chunk]);
    chunkHasRelief_[chunk] = hasRelief;
}

bool SightData::hasReliefIn(CellRect area) const {
    const std::size_t chunk = cells_.chunkOf({area.left, area.top});
    for (int y = area.top; y < area.bottom; ++y) {
        const std::size_t first = Tiling<chunkSide>::offsetOf({area.left, y});
        if (!heights_.isUntouched(chunk) &&
            std::ranges::max(std::span(heights_.chunk(chunk)).subspan(first, area.width())) > 0)
            return true;
        static_assert(sizeof(TerrainId) == 1);
        for (const TerrainId relief : reliefs_) {
            if (std::memchr(&cells_.chunk(chunk)[first], static_cast<int>(relief), area.width()) !=
                nullptr)
                return true;
        }
    }
    return false;
}

bool SightData::mayHaveRelief(CellRect area) const {
    area = area.clippedTo(grid_.bounds());
    for (int y = area.top / chunkSide * chunkSide; y < area.bottom; y += chunkSide) {
        for (int x = area.left / chunkSide * chunkSide; x < area.right; x += chunkSide) {
            if (chunkHasRelief_[cells_.chunkOf({x, y})]) return true;
        }
    }
    return false;
}

bool SightData::hasRelief(CellRect area, HeightBand band) const {
    if (!mayHaveRelief(area)) return false;
    area = area.clippedTo(grid_.bounds());
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            const Matter& matter = matterAt({x, y});
            if ((matter.isOpaque ? band.holds(matter.height) : matter.cover > 0) ||
                heights_.at({x, y}) != heights_.at({area.left, area.top}))
                return true;
        }
    }
    return false;
}

void SightData::adoptObjects(const Level& level) {
    obstacles_.clear();
    doors_.clear();
    lamps_.clear();
    hasTops_ = false;
    floors_ = level.floors;
    joins_ = JoinTable(level);
    std::vector<Extent> lit;
    for (const LevelObject& object : level.objects) {
        if (const auto* light = object.as<Light>()) {
            lamps_.push_back({{object.at, light->height},
                              {light->range, object.facing, light->angle},
                              light->brightness});
            lit.push_back(Extent::around(grid_.pointOnFloor(object.at, 0), light->range));
        }
        const Solidity* solidity = solidityOf(object);
        if (solidity == nullptr || !solidity->blocksSight) continue;
        const auto* door = object.as<Door>();
        hasTops_ = hasTops_ || solidity->height;
        if (door != nullptr) doors_[object.id] = obstacles_.size();
        obstacles_.push_back({figureOf(object),
                              {.kind = Blocker::Kind::Object,
                               .top = levelOf({object.at, solidity->height.value_or(noTop)}),
                               .object = object.id},
                              solidity->layer,
                              door != nullptr && door->open,
                              grid_.floorAt(object.at),
                              levelOf({object.at, 0})});
    }
    const auto addWall = [this](Cell from, Cell to, double top, int rampsTo) {
        const auto [one, other] = edgeBetween(grid_, from, to);
        obstacles_.push_back(
            {.figure = {.corners = {one, other}},
             .blocker = {.kind = Blocker::Kind::ThinWall, .top = top, .cell = from, .beyond = to},
             .floor = grid_.floorOf(from),
             .ground = std::min(groundAt(from), groundAt(to)),
             .rampsTo = rampsTo});
    };
    for (const Barrier& barrier : level.barriers) {
        if (barrier.kind == Barrier::Kind::Wall) addWall(barrier.from, barrier.to, noTop, -1);
    }
    // A join's thin wall is the underside of its ramp, and so reaches up to the higher floor.
    for (const auto& [from, edge, to] : joins_.all()) {
        const double rise = surfaceOf(level, to) - surfaceOf(level, from);
        if (rise > 0)
            addWall(from, compass_.beyond(from, edge), groundAt(from) + rise, grid_.floorOf(to));
    }
    std::vector<Extent> extents;
    extents.reserve(obstacles_.size());
    for (const SightObstacle& obstacle : obstacles_)
        extents.push_back(obstacle.figure.extent());
    obstacleIndex_ = ExtentIndex(extents);
    lampIndex_ = ExtentIndex(lit);
}

void SightData::setDoor(ObjectId door, bool open) {
    if (const auto found = doors_.find(door); found != doors_.end())
        obstacles_[found->second].isOpen = open;
}

} // namespace waysmith
