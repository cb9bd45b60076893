#include "level/built_cost_field.hpp"

#include "level/moves.hpp"

#include <numeric>

namespace waysmith {
namespace {

Factor factorFor(const Level& level, TerrainId terrain, const Profile& profile) {
    if (static_cast<std::size_t>(terrain) >= level.terrains.size()) return outsideFactor;
    const Passage passage = level.passage(terrain, profile);
    return passage.blocked ? blockedFactor : static_cast<Factor>(plainFactor + passage.penalty);
}

} // namespace

BuiltCostField::BuiltCostField(const Level& level, const Profile& profile)
    : grid_(level.grid),
      factors_(grid_.cellCount(), blockedFactor),
      moves_(grid_.cellCount()),
      regions_(grid_),
      terrain_(level.cells),
      cheapestInChunk_(terrain_.chunkCount(), maxFactor) {
    // An all-blocked map is a valid start: no moves and no regions.
    update(level, profile);
}

BuiltCostField::BuiltCostField(const CostField& source, Diagonals rule)
    : grid_(source.grid()),
      moves_(grid_.cellCount()),
      jumps_(source.jumps()),
      regions_(grid_),
      cheapestFactor_(source.cheapestFactor()) {
    const std::span<const Factor> factors = source.view().factors;
    factors_.assign(factors.begin(), factors.end());
    grid_.diagonals = rule;
    const std::array everything{grid_.bounds()};
    computeMovesIn(grid_.bounds());
    regions_.repair(view(), everything, jumps_.all());
}

void BuiltCostField::update(const Level& level, const Profile& profile) {
    FactorTable factorOf{};
    for (std::size_t terrain = 0; terrain < factorOf.size(); ++terrain) {
        factorOf[terrain] = factorFor(level, static_cast<TerrainId>(terrain), profile);
    }
    std::vector<std::size_t> chunks;
    if (factorOf == factorOf_) {
        chunks = level.cells.chunksUnlike(terrain_);
    } else {
        chunks.resize(level.cells.chunkCount());
        std::iota(chunks.begin(), chunks.end(), std::size_t{0});
    }
    factorOf_ = factorOf;
    terrain_ = level.cells;

    std::vector<CellRect> changedMoves;
    for (const std::size_t chunk : chunks) {
        if (copyFactors(chunk)) changedMoves.push_back(terrain_.chunkBounds(chunk).grown(1));
    }
    cheapestFactor_ = std::ranges::min(cheapestInChunk_);
    for (const CellRect area : changedMoves)
        computeMovesIn(area.clippedTo(grid_.bounds()));

    JumpTable jumps(usableJumps(level));
    if (changedMoves.empty() && std::ranges::equal(jumps.all(), jumps_.all())) return;
    jumps_ = std::move(jumps);
    regions_.repair(view(), changedMoves, jumps_.all());
}

bool BuiltCostField::copyFactors(std::size_t chunk) {
    const CellRect area = terrain_.chunkBounds(chunk);
    const TerrainId* terrains = terrain_.chunk(chunk).data();
    const auto width = static_cast<std::size_t>(area.width());
    std::array<Factor, chunkSide> row{};
    Factor cheapest = maxFactor;
    int flipped = 0;
    for (int y = area.top; y < area.bottom; ++y, terrains += chunkSide) {
        for (std::size_t x = 0; x < width; ++x) {
            row[x] = factorOf_[static_cast<std::size_t>(terrains[x])];
        }
        Factor* factors = &factors_[view().indexOf({area.left, y})];
        for (std::size_t x = 0; x < width; ++x) {
            flipped |= static_cast<int>((factors[x] > 0) != (row[x] > 0));
            cheapest = std::min(cheapest, row[x] > 0 ? row[x] : Factor{maxFactor});
            factors[x] = row[x];
        }
    }
    cheapestInChunk_[chunk] = cheapest;
    return flipped != 0;
}

void BuiltCostField::computeMovesIn(CellRect area) {
    const CostView map = view();
    for (int y = area.top; y < area.bottom; ++y) {
        const Cell first{area.left, y};
        computeMoves(map, first, std::span(moves_).subspan(map.indexOf(first), area.width()));
    }
}

std::vector<Jump> BuiltCostField::usableJumps(const Level& level) const {
    const CostView map = view();
    std::vector<Jump> jumps;
    for (const Link& link : level.links) {
        if (map.factorAt(link.from) <= 0 || map.factorAt(link.to) <= 0) continue;
        const CellIndex from = map.indexOf(link.from);
        const CellIndex to = map.indexOf(link.to);
        jumps.push_back({from, to, link.cost});
        if (!link.oneWay) jumps.push_back({to, from, link.cost});
    }
    return jumps;
}

CostMap CostMapUpdater::update(const Level& level, const Profile& profile) {
    if (field_ && field_->grid() == level.grid) {
        if (!detail::isSoleOwner(field_)) field_ = std::make_shared<BuiltCostField>(*field_);
        field_->update(level, profile);
    } else {
        field_.reset(); // First, so that two large fields are never held at once.
        field_ = std::make_shared<BuiltCostField>(level, profile);
    }
    return CostMap(field_);
}

} // namespace waysmith
