#include "sight/sight_data.hpp"

#include <waysmith/costs/clearance.hpp>
#include <waysmith/grid/tiles.hpp>
#include <waysmith/level/object_kinds.hpp>

namespace waysmith {
namespace {

/// The shadow caster looks this far past the last open cell.
constexpr int outsideRim = 3;

} // namespace

SightData::SightData(const Level& level) {
    update(level);
}

void SightData::update(const Level& level) {
    if (level.grid != grid_) resize(level.grid);
    conditions = level.sight.conditions;
    heightStep_ = level.sight.heightStep;
    adoptCells(level);
    adoptObjects(level);
    isPlain_ = obstacles_.empty() && !mayHaveRelief(grid_.bounds());
}

void SightData::resize(const Grid& grid) {
    grid_ = grid;
    compass_ = Compass(grid.layout);
    edgeNormals_.clear();
    for (Direction edge = 0; edge < compass_.edges(); ++edge)
        edgeNormals_.push_back(grid.centre(compass_.beyond({}, edge)) - grid.centre({}));
    lattice_ = Lattice(grid.layout, grid.bounds().grown(outsideRim));
    opacity_.assign(lattice_.size(), Opacity::Outside);
    matter_ = {}; // No level's is like this, so every chunk is copied.
}

void SightData::adoptCells(const Level& level) {
    MatterTable matter;
    matter.fill({.isOpaque = true});
    std::ranges::transform(level.terrains, matter.begin(), [](const Terrain& terrain) {
        return Matter{terrain.blocksSight, terrain.blocksSight ? 0 : terrain.cover,
                      terrain.height.value_or(noTop)};
    });
    std::vector<std::size_t> chunks;
    if (matter == matter_) {
        chunks = level.cells.chunksUnlike(cells_);
        std::ranges::copy(level.heights.chunksUnlike(heights_), std::back_inserter(chunks));
    } else {
        chunks.resize(level.cells.chunkCount());
        std::iota(chunks.begin(), chunks.end(), 0);
    }
    matter_ = matter;
    cells_ = level.cells;
    heights_ = level.heights;
    chunkHasRelief_.resize(cells_.chunkCount());
    OpacityTable opacities{};
    std::ranges::transform(matter, opacities.begin(), [](const Matter& own) {
        return own.isOpaque && own.height == noTop ? Opacity::Wall : Opacity::Clear;
    });
    opacities[static_cast<std::size_t>(TerrainId::Outside)] = Opacity::Outside;
    std::vector<TerrainId> reliefs;
    for (std::size_t terrain = 0; terrain < matter.size(); ++terrain) {
        if (matter[terrain].isRelief()) reliefs.push_back(static_cast<TerrainId>(terrain));
    }
    for (const std::size_t chunk : chunks) {
        copyChunk(chunk, opacities);
        chunkHasRelief_[chunk] = hasReliefIn(chunk, reliefs);
    }
}

void SightData::copyChunk(std::size_t chunk, const OpacityTable& opacities) {
    const CellRect area = cells_.chunkBounds(chunk);
    const TerrainId* terrains = cells_.chunk(chunk).data();
    Lattice(grid_.layout, area).forEachLine([&](Cell first, Cell step, auto /*index*/, int count) {
        Opacity* opacity = &opacity_[lattice_.indexOf(first)];
        int offset = (first.y - area.top) * chunkSide + first.x - area.left;
        for (int done = 0; done < count; ++done, offset += step.y * chunkSide + step.x)
            opacity[done] = opacities[static_cast<std::size_t>(terrains[offset])];
    });
}

bool SightData::hasReliefIn(std::size_t chunk, std::span<const TerrainId> reliefs) const {
    if (!heights_.isUntouched(chunk) && std::ranges::max(heights_.chunk(chunk)) > 0) return true;
    const CellRect area = cells_.chunkBounds(chunk);
    const TerrainId* row = cells_.chunk(chunk).data();
    for (int y = area.top; y < area.bottom; ++y, row += chunkSide) {
        static_assert(sizeof(TerrainId) == 1);
        for (const TerrainId relief : reliefs) {
            if (std::memchr(row, static_cast<int>(relief), area.width()) != nullptr) return true;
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
    std::vector<Extent> lit;
    for (const LevelObject& object : level.objects) {
        if (const auto* light = object.as<Light>()) {
            lamps_.push_back({{object.at, light->height},
                              {light->range, object.facing, light->angle},
                              light->brightness});
            lit.push_back(Extent::around(object.at, light->range));
        }
        const Solidity* solidity = solidityOf(object);
        if (solidity == nullptr || !solidity->blocksSight) continue;
        const auto* door = object.as<Door>();
        if (door != nullptr) doors_[object.id] = obstacles_.size();
        obstacles_.push_back({figureOf(object),
                              {.kind = Blocker::Kind::Object,
                               .top = levelOf({object.at, solidity->height.value_or(noTop)}),
                               .object = object.id},
                              solidity->layer,
                              door != nullptr && door->open});
    }
    for (const Barrier& barrier : level.barriers) {
        if (barrier.kind != Barrier::Kind::Wall) continue;
        const auto [one, other] = edgeBetween(grid_, barrier.from, barrier.to);
        obstacles_.push_back({{.corners = {one, other}},
                              {.kind = Blocker::Kind::ThinWall,
                               .top = noTop,
                               .cell = barrier.from,
                               .beyond = barrier.to}});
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
