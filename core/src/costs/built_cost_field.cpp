#include "costs/built_cost_field.hpp"

#include "costs/moves.hpp"

#include <waysmith/costs/clearance.hpp>
#include <waysmith/level/footprints.hpp>

namespace waysmith {
namespace {

Factor factorFor(const Level& level, std::size_t terrain, const Profile& profile) {
    if (terrain >= level.terrains.size()) return outsideFactor;
    const Passage passage = level.passage(static_cast<TerrainId>(terrain), profile);
    if (!passage.blocked) return static_cast<Factor>(plainFactor + passage.penalty);
    return level.terrains[terrain].blocksMovement ? blockedFactor : barredFactor;
}

CellRect around(Cell cell) {
    return CellRect::of(cell).grown(1);
}

template <class Entry>
std::vector<Entry> inOneButNotBoth(std::span<const Entry> a, std::span<const Entry> b) {
    std::vector<Entry> different;
    std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(),
                                  std::back_inserter(different));
    return different;
}

} // namespace

BuiltCostField::BuiltCostField(const Level& level, const Profile& profile)
    : grid_(level.grid),
      factors_(grid_.cellCount(), blockedFactor),
      moves_(grid_.cellCount()),
      regions_(grid_),
      terrain_(level.cells),
      penalties_(level.penalties),
      covered_(grid_.width, grid_.height, false),
      rangeInChunk_(terrain_.chunkCount()) {
    // An all-blocked map is a valid start: no moves and no regions.
    update(level, profile);
}

BuiltCostField::BuiltCostField(const CostField& source, Diagonals rule,
                               std::span<const Factor> opened, std::span<const Link> extra)
    : grid_(source.grid()), moves_(grid_.cellCount()), regions_(grid_) {
    const CostView map = source.view();
    factors_.assign(map.factors.begin(), map.factors.end());
    shutEdges_.assign(map.shutEdges.begin(), map.shutEdges.end());
    radius_ = map.radius;
    for (const Factor factor : opened)
        std::ranges::replace(factors_, factor, plainFactor);
    FactorRange range;
    range.include(factors_);
    setFactorRange(range);
    std::vector<LinkEdge> usable(source.links().all().begin(), source.links().all().end());
    for (const Link& link : extra)
        addEdgesOf(link, usable);
    setLinks(LinkTable(std::move(usable)));
    grid_.diagonals = rule;
    const std::array everything{grid_.bounds()};
    computeMovesIn(grid_.bounds());
    regions_.repair(view(), everything, links().all());
}

std::vector<CostChange> BuiltCostField::update(const Level& level, const Profile& profile) {
    WAYSMITH_ASSERT(level.grid == grid_);
    const std::vector<CellRect> changedEdges = adoptBarriers(level);
    const auto edited = adoptTerrain(level, profile, adoptObjects(level, changedEdges));
    std::optional<Clearance> clearance;
    const double reach =
        std::max(profile.radius, wallCost_.penalty > 0 ? wallCost_.reach + 0.5 : 0);
    if (reach > radiusThatAlwaysFits) clearance.emplace(level, profile, reach, covered_);

    std::vector<CellRect> changedCosts;
    std::vector<CellRect> changedMoves;
    std::vector<CostChange> changes;
    for (const std::size_t chunk :
         Tiling<chunkSide>(grid_.bounds()).touching(edited, clearance ? clearance->margin() : 0)) {
        const CellRect area = terrain_.chunkBounds(chunk);
        const FactorChange change =
            copyFactors(chunk, clearance ? clearance->in(area) : std::vector<float>());
        if (change.cells.empty()) continue;
        changedCosts.push_back(change.cells.grown(1));
        changes.push_back({change.cells.grown(1), change.cheaper});
        if (change.passability) changedMoves.push_back(change.cells.grown(1));
    }
    FactorRange range;
    for (const FactorRange part : rangeInChunk_)
        range.include(part);
    setFactorRange(range);
    for (auto* areas : {&changedMoves, &changedCosts})
        areas->insert(areas->end(), changedEdges.begin(), changedEdges.end());
    for (const CellRect area : changedMoves)
        computeMovesIn(area.clippedTo(grid_.bounds()));

    std::vector<LinkEdge> served;
    for (const Link& link : level.links) {
        if (link.serves(profile.name)) addEdgesOf(link, served);
    }
    LinkTable usable(std::move(served));
    const std::vector<LinkEdge> changedLinks = inOneButNotBoth(usable.all(), links().all());
    for (const LinkEdge& link : changedLinks)
        changedCosts.insert(changedCosts.end(),
                            {around(view().cellOf(link.from)), around(view().cellOf(link.to))});
    invalidateDerived(changedCosts);
    if (!changedLinks.empty()) setLinks(std::move(usable));
    if (!changedMoves.empty() || !changedLinks.empty())
        regions_.repair(view(), changedMoves, links().all());
    for (const CellRect area : std::span(changedCosts).subspan(changes.size()))
        changes.push_back({area});
    return changes;
}

std::vector<CellRect> BuiltCostField::adoptBarriers(const Level& level) {
    std::vector<ShutEdges> shut = shutEdgesOf(level);
    std::vector<CellRect> areas;
    for (const ShutEdges edges : inOneButNotBoth<ShutEdges>(shut, shutEdges_))
        areas.push_back(around(view().cellOf(edges.cell)));
    WAYSMITH_ASSERT(std::ranges::is_sorted(shut));
    shutEdges_ = std::move(shut);
    return areas;
}

std::vector<CellRect> BuiltCostField::adoptObjects(const Level& level,
                                                   std::vector<CellRect> edited) {
    std::vector<Figure> solids = solidFigures(level);
    if (solids == solids_) return edited;
    Layer<bool> covered = coveredCells(grid_, solids);
    for (const std::size_t chunk : covered.chunksUnlike(covered_))
        edited.push_back(covered.chunkBounds(chunk));
    solids_ = std::move(solids);
    covered_ = std::move(covered);
    return edited;
}

std::vector<CellRect> BuiltCostField::adoptTerrain(const Level& level, const Profile& profile,
                                                   std::vector<CellRect> edited) {
    FactorTable factorOf{};
    for (std::size_t terrain = 0; terrain < factorOf.size(); ++terrain)
        factorOf[terrain] = factorFor(level, terrain, profile);
    if (factorOf == factorOf_ && profile.radius == radius_ && level.wallCost == wallCost_) {
        for (const std::size_t chunk : level.penalties.chunksUnlike(penalties_))
            edited.push_back(terrain_.chunkBounds(chunk));
        for (const std::size_t chunk : level.cells.chunksUnlike(terrain_))
            edited.push_back(terrain_.chunkBounds(chunk));
    } else {
        edited = {grid_.bounds()};
    }
    factorOf_ = factorOf;
    radius_ = profile.radius;
    terrain_ = level.cells;
    penalties_ = level.penalties;
    wallCost_ = level.wallCost;
    return edited;
}

BuiltCostField::FactorChange BuiltCostField::copyFactors(std::size_t chunk,
                                                         std::span<const float> clearance) {
    const CellRect area = terrain_.chunkBounds(chunk);
    const TerrainId* terrains = terrain_.chunk(chunk).data();
    const auto width = static_cast<std::size_t>(area.width());
    const auto needed = static_cast<float>(clearanceFor(radius_));
    WAYSMITH_ASSERT(clearance.empty() || clearance.size() == width * area.height());
    std::array<Factor, chunkSide> row{};
    FactorRange range;
    FactorChange change{{area.right, area.bottom, area.left, area.top}};
    for (int y = area.top; y < area.bottom; ++y, terrains += chunkSide) {
        for (std::size_t x = 0; x < width; ++x)
            row[x] = factorOf_[static_cast<std::size_t>(terrains[x])];
        for (std::size_t x = 0; x < width && !covered_.isUntouched(chunk); ++x) {
            if (row[x] != outsideFactor && covered_.chunk(chunk)[(y - area.top) * chunkSide + x])
                row[x] = blockedFactor;
        }
        for (std::size_t x = 0; x < width && !clearance.empty(); ++x) {
            if (row[x] > 0 && clearance[(y - area.top) * width + x] < needed) row[x] = narrowFactor;
        }
        addPenalties({area.left, y}, std::span(row).first(width),
                     clearance.empty() ? clearance : clearance.subspan((y - area.top) * width));
        range.include(std::span(row).first(width));
        change.overwrite({area.left, y}, std::span(row).first(width),
                         &factors_[view().indexOf({area.left, y})]);
    }
    rangeInChunk_[chunk] = range;
    return change;
}

void BuiltCostField::addPenalties(Cell first, std::span<Factor> row,
                                  std::span<const float> clearance) const {
    if (wallCost_.penalty == 0 && penalties_.isUntouched(penalties_.chunkOf(first))) return;
    for (int x = 0; x < std::ssize(row); ++x) {
        const int extra = penalties_.at(first + Cell{x, 0}) +
                          (wallCost_.penalty > 0 ? penaltyNearWall(wallCost_, clearance[x]) : 0);
        if (row[x] > 0)
            row[x] = static_cast<Factor>(std::min(row[x] + extra, plainFactor + maxPenalty));
    }
}

void BuiltCostField::FactorChange::overwrite(Cell first, std::span<const Factor> fresh,
                                             Factor* old) {
    const auto left = std::mismatch(fresh.begin(), fresh.end(), old).first - fresh.begin();
    auto right = std::ssize(fresh);
    if (left == right) return;
    while (fresh[right - 1] == old[right - 1])
        --right;
    cells = {std::min(cells.left, first.x + static_cast<int>(left)), std::min(cells.top, first.y),
             std::max(cells.right, first.x + static_cast<int>(right)), first.y + 1};
    int flipped = 0;
    int fell = 0;
    for (auto x = left; x < right; ++x) {
        flipped |= static_cast<int>((old[x] > 0) != (fresh[x] > 0));
        fell |= static_cast<int>(fresh[x] > 0 && (old[x] <= 0 || fresh[x] < old[x]));
        old[x] = fresh[x];
    }
    passability = passability || flipped != 0;
    cheaper = cheaper || fell != 0;
}

void BuiltCostField::computeMovesIn(CellRect area) {
    const CostView map = view();
    for (int y = area.top; y < area.bottom; ++y) {
        const Cell first{area.left, y};
        computeMoves(map, first, std::span(moves_).subspan(map.indexOf(first), area.width()));
    }
    applyShutEdges(map, area, moves_);
}

void BuiltCostField::addEdgesOf(const Link& link, std::vector<LinkEdge>& usable) const {
    const CostView map = view();
    if (map.factorAt(link.from) <= 0 || map.factorAt(link.to) <= 0) return;
    WAYSMITH_ASSERT(link.cost > 0);
    usable.push_back({map.indexOf(link.from), map.indexOf(link.to), link.cost});
    if (!link.oneWay) usable.push_back({map.indexOf(link.to), map.indexOf(link.from), link.cost});
}

std::vector<CostChange> CostMapUpdater::follow(const Level& level, const Profile& profile) {
    if (field_ && field_->grid() == level.grid) {
        if (!detail::isSoleOwner(field_)) field_ = std::make_shared<BuiltCostField>(*field_);
        return field_->update(level, profile);
    }
    field_.reset(); // First, so that two large fields are never held at once.
    field_ = std::make_shared<BuiltCostField>(level, profile);
    return {CostChange{level.grid.bounds()}};
}

} // namespace waysmith
