#include "costs/cell_costs.hpp"

#include <waysmith/grid/tiles.hpp>
#include <waysmith/level/footprints.hpp>

namespace waysmith {
namespace {

Factor factorFor(const Level& level, std::size_t terrain, const Profile& profile) {
    if (terrain >= level.terrains.size()) return outsideFactor;
    const Passage passage = level.passage(static_cast<TerrainId>(terrain), profile);
    if (!passage.blocked) return static_cast<Factor>(plainFactor + passage.penalty);
    return level.terrains[terrain].blocksMovement ? blockedFactor : barredFactor;
}

} // namespace

bool CellCosts::readSettings(const Level& level, const Profile& profile) {
    decltype(factorOf_) factorOf{};
    for (std::size_t terrain = 0; terrain < factorOf.size(); ++terrain)
        factorOf[terrain] = factorFor(level, terrain, profile);
    const auto settings = std::tie(factorOf, profile.radius, profile.size, level.wallCost);
    auto own = std::tie(factorOf_, radius_, size_, wallCost_);
    if (own == settings) return false;
    own = settings;
    const double reach = std::max(radius_, wallCost_.penalty > 0 ? wallCost_.reach + 0.5 : 0);
    gauge_.reset();
    if (reach > radiusThatAlwaysFits)
        gauge_ = std::make_shared<ClearanceGauge>(level, profile, reach);
    readBarriers(level);
    return true;
}

bool CellCosts::hasSettingsOf(const CellCosts& other) const {
    return std::tie(factorOf_, radius_, size_, wallCost_) ==
           std::tie(other.factorOf_, other.radius_, other.size_, other.wallCost_);
}

void CellCosts::readBarriers(const Level& level) {
    walls_ = mindsWalls() ? ThinWalls(level) : ThinWalls();
}

void CellCosts::spreadAcrossJoins(std::vector<CellRect>& areas) const {
    const auto joins = walls_.joins.all();
    const int reach = margin() + size_;
    std::vector<bool> isCrossed(joins.size());
    for (std::size_t done = 0; done < areas.size() && !joins.empty(); ++done) {
        const CellRect around = areas[done].grown(reach);
        for (const JoinStep& join : walls_.joins.inRowsOf(around)) {
            if (!around.contains(join.from) || isCrossed[&join - joins.data()]) continue;
            isCrossed[&join - joins.data()] = true;
            areas.push_back(CellRect::of(join.to).grown(reach));
        }
    }
}

void CellCosts::readObjects(const Level& level, const Profile& profile, CellRect area) {
    markCovered(level, profile, area, covered_);
}

void CellCosts::factorsIn(CellRect area, const Level& level, std::vector<Factor>& factors) const {
    const std::size_t chunk = level.cells.chunkOf({area.left, area.top});
    WAYSMITH_ASSERT(chunk == level.cells.chunkOf({area.right - 1, area.bottom - 1}));
    const auto width = static_cast<std::size_t>(area.width());
    const auto needed = static_cast<float>(clearanceFor(radius_));
    const std::vector<float> distances =
        gauge_ ? gauge_->in(area, level, covered_, walls_) : std::vector<float>();
    factors.resize(width * area.height());
    for (int y = area.top; y < area.bottom; ++y) {
        const std::size_t offset = Tiling<chunkSide>::offsetOf({area.left, y});
        const std::span row = std::span(factors).subspan((y - area.top) * width, width);
        const auto clearance = std::span(distances).subspan(gauge_ ? (y - area.top) * width : 0);
        const TerrainId* terrains = &level.cells.chunk(chunk)[offset];
        for (std::size_t x = 0; x < width; ++x)
            row[x] = factorOf_[static_cast<std::size_t>(terrains[x])];
        for (std::size_t x = 0; x < width && !covered_.isUntouched(chunk); ++x) {
            if (row[x] != outsideFactor && covered_.chunk(chunk)[offset + x])
                row[x] = blockedFactor;
        }
        for (std::size_t x = 0; x < width && !clearance.empty(); ++x) {
            if (row[x] > 0 && clearance[x] < needed) row[x] = narrowFactor;
        }
        if (wallCost_.penalty > 0 || !level.penalties.isUntouched(chunk))
            addPenalties(level, {area.left, y}, row, clearance);
    }
}

void CellCosts::addPenalties(const Level& level, Cell first, std::span<Factor> row,
                             std::span<const float> clearance) const {
    for (int x = 0; x < std::ssize(row); ++x) {
        const int extra = level.penalties.at(first + Cell{x, 0}) +
                          (wallCost_.penalty > 0 ? penaltyNearWall(wallCost_, clearance[x]) : 0);
        if (row[x] > 0) row[x] = static_cast<Factor>(std::min<int>(row[x] + extra, maxFactor));
    }
}

void CellCosts::placesIn(CellRect area, const CostView& cells, std::vector<Factor>& factors) const {
    factors.clear();
    forEachCell(area, [&](Cell place) {
        Factor lowest = maxFactor;
        Factor highest = 0;
        forEachCell(footprintOf(place, size_), [&](Cell cell) {
            lowest = std::min(lowest, cells.factorAt(cell));
            highest = std::max(highest, cells.factorAt(cell));
        });
        const Factor fitting = lowest > 0 ? highest : narrowFactor;
        factors.push_back(cells.factorAt(place) > 0 ? fitting : cells.factorAt(place));
    });
    const auto rowOf = [](const Barrier& wall) { return wall.from.y; };
    for (auto wall = std::ranges::lower_bound(walls_.all, area.top, {}, rowOf);
         wall != walls_.all.end() && wall->from.y < area.bottom + size_; ++wall) {
        const CellRect astride = placesCovering(CellRect::of(wall->from), size_)
                                     .clippedTo(placesCovering(CellRect::of(wall->to), size_));
        forEachCell(astride.clippedTo(area), [&](Cell place) {
            Factor& factor = factors[(place.y - area.top) * area.width() + place.x - area.left];
            if (factor > 0) factor = narrowFactor;
        });
    }
    for (const JoinStep& join : walls_.joins.inRowsOf(area.grown(size_))) {
        forEachCell(placesCovering(CellRect::of(join.from), size_).clippedTo(area),
                    [&](Cell place) {
                        if (cells.factorAt(place) > 0)
                            factors[(place.y - area.top) * area.width() + place.x - area.left] =
                                placeAcrossJoins(place, cells);
                    });
    }
}

Factor CellCosts::placeAcrossJoins(Cell place, const CostView& cells) const {
    constexpr Direction east = 0;
    constexpr Direction south = 1;
    const Compass compass(Layout::Square);
    std::array<Cell, maxUnitSize> row{};
    Factor highest = 0;
    for (int y = 0; y < size_; ++y) {
        for (int x = 0; x < size_; ++x) {
            std::optional<Cell> cell = place;
            if (y > 0) cell = walls_.beyond(compass, row[x], south);
            if (x > 0) {
                // Both ways to a cell must lead to the same floor.
                const auto fromLeft = walls_.beyond(compass, row[x - 1], east);
                cell = y == 0 || fromLeft == cell ? fromLeft : std::nullopt;
            }
            if (!cell || cells.factorAt(*cell) <= 0) return narrowFactor;
            row[x] = *cell;
            highest = std::max(highest, cells.factorAt(*cell));
        }
    }
    return highest;
}

} // namespace waysmith
