#include "costs/built_cost_field.hpp"

#include "costs/moves.hpp"

#include <waysmith/level/floors.hpp>

#include <cmath>

namespace waysmith {
namespace {

/// How the factors of an area differ from those before.
struct FactorChange {
    CellRect cells{};
    bool passability = false; ///< Whether any cell became passable or stopped being so.
    bool cheaper = false;

    FactorChange(CellRect area, std::span<const Factor> fresh, const CostView& before) {
        for (int y = area.top; y < area.bottom; ++y)
            addRow({area.left, y}, fresh.subspan((y - area.top) * area.width(), area.width()),
                   &before.factors[before.indexOf({area.left, y})]);
    }

    void addRow(Cell first, std::span<const Factor> fresh, const Factor* old) {
        const auto left = std::mismatch(fresh.begin(), fresh.end(), old).first - fresh.begin();
        auto right = std::ssize(fresh);
        if (left == right) return;
        while (fresh[right - 1] == old[right - 1])
            --right;
        cells = cells.joinedWith({first.x + static_cast<int>(left), first.y,
                                  first.x + static_cast<int>(right), first.y + 1});
        int flipped = 0;
        int fell = 0;
        for (auto x = left; x < right; ++x) {
            flipped |= static_cast<int>((old[x] > 0) != (fresh[x] > 0));
            fell |= static_cast<int>(fresh[x] > 0 && (old[x] <= 0 || fresh[x] < old[x]));
        }
        passability = passability || flipped != 0;
        cheaper = cheaper || fell != 0;
    }
};

bool stepAlike(const Profile& a, const Profile& b) {
    return std::tie(a.size, a.maxClimb, a.maxDrop, a.climbCost, a.keys) ==
           std::tie(b.size, b.maxClimb, b.maxDrop, b.climbCost, b.keys);
}

} // namespace

BuiltCostField::BuiltCostField(const Level& level, const Profile& profile)
    : grid_(level.grid),
      profile_{.size = 0}, // Unlike any, so that all is read.
      factors_(grid_.cellCount(), blockedFactor),
      moves_(grid_.cellCount()),
      regions_(grid_),
      cellsOfFactor_(maxFactor + 1) {
    // An all-blocked map is a valid start: no moves and no regions.
    repair(level, profile, std::array{MapChange{MapChange::Part::Settings}});
}

BuiltCostField::BuiltCostField(const CostField& source, Diagonals rule, const Easing& easing)
    : grid_(source.grid()), moves_(grid_.cellCount()), regions_(grid_) {
    const CostView map = source.view();
    cellFactors_.assign(map.cellFactors.begin(), map.cellFactors.end());
    factors_.assign(map.factors.begin(), map.factors.end());
    shutEdges_.assign(map.shutEdges.begin(), map.shutEdges.end());
    profile_ = {.radius = map.radius, .size = map.size};
    if (map.rules != nullptr) rules_ = *map.rules;
    if (easing.climbsAnything) rules_.liftLimits();
    for (const Factor factor : easing.opened)
        std::ranges::replace(factors_, factor, plainFactor);
    FactorRange range;
    range.include(factors_);
    setFactorRange(range);
    std::vector<LinkEdge> usable(source.links().all().begin(), source.links().all().end());
    for (const Link& link : easing.links)
        addEdgesOf(link, usable);
    shareLinksOf(source);
    setLinks(LinkTable(std::move(usable)), grid_);
    grid_.diagonals = rule;
    computeMovesIn(grid_.bounds());
    regions_.repair(*this, std::array{grid_.bounds()}, true);
}

std::vector<CostChange> BuiltCostField::repair(const Level& level, const Profile& profile,
                                               std::span<const MapChange> changes,
                                               const BuiltCostField* published) {
    using Part = MapChange::Part;
    WAYSMITH_ASSERT(level.grid == grid_);
    Damage damage{.cells = areasOf(changes, {Part::Cells})};
    for (const CellRect end : areasOf(changes, {Part::Links})) {
        damage.changes.push_back({end.grown(1)});
        damage.needsLinks = true;
    }
    std::vector<MapChange> anew;
    if (std::ranges::count(changes, Part::Settings, &MapChange::part) > 0) {
        damage.needsLinks = true;
        // This field may have the new settings already, while the published one has not.
        const BuiltCostField& told = published != nullptr ? *published : *this;
        if (cells_.readSettings(level, profile) || !cells_.hasSettingsOf(told.cells_))
            damage.cells = {grid_.bounds()};
        if (!stepAlike(profile, profile_) || !stepAlike(profile, told.profile_))
            changes = anew = adoptProfile(profile);
        profile_ = profile;
    }
    readBarriers(level, areasOf(changes, {Part::Barriers}), damage);
    readObjects(level, changes, damage);
    if (profile.mindsHeights()) readHeights(level, areasOf(changes, {Part::Heights}), damage);
    cells_.spreadAcrossJoins(damage.cells);
    repairFactors(level, published, damage);

    const Tiling<chunkSide> chunks(grid_.bounds());
    for (const CellRect area : chunks.piecesOf(damage.rejoined, 1))
        computeMovesIn(area);
    const bool hasOtherLinks = repairLinks(level, damage);
    regions_.repair(*this, damage.rejoined, hasOtherLinks);
    repairDerived(damage.repriced);
    return std::move(damage.changes);
}

std::vector<MapChange> BuiltCostField::adoptProfile(const Profile& profile) {
    using Part = MapChange::Part;
    rules_ = StepRules(grid_, profile);
    cellFactors_.assign(profile.size > 1 ? grid_.cellCount() : 0, blockedFactor);
    const CellRect all = grid_.bounds();
    return {{Part::Barriers, all}, {Part::Doors, all}, {Part::Heights, all}};
}

void BuiltCostField::readBarriers(const Level& level, std::span<const CellRect> areas,
                                  Damage& damage) {
    if (areas.empty()) return;
    const CostView map = view();
    const CellRect box = placesCovering(boxRound(areas), profile_.size).clippedTo(grid_.bounds());
    std::erase_if(shutEdges_,
                  [&](ShutEdges edges) { return box.contains(map.cellOf(edges.cell)); });
    const auto kept = std::ssize(shutEdges_);
    std::ranges::copy(shutEdgesIn(level, box, profile_.size), std::back_inserter(shutEdges_));
    std::inplace_merge(shutEdges_.begin(), shutEdges_.begin() + kept, shutEdges_.end());
    cells_.readBarriers(level);
    if (grid_.hasFloors()) setJoins(JoinTable(level));
    for (const CellRect area : areas) {
        if (cells_.mindsWalls()) damage.cells.push_back(area);
        const CellRect moved = placesCovering(area, profile_.size).grown(1);
        damage.rejoined.push_back(moved);
        damage.repriced.push_back(moved);
        damage.changes.push_back({moved});
    }
}

void BuiltCostField::readObjects(const Level& level, std::span<const MapChange> changes,
                                 Damage& damage) {
    using Part = MapChange::Part;
    const std::vector<CellRect> areas = areasOf(changes, {Part::Objects, Part::Doors});
    if (areas.empty()) return;
    cells_.readObjects(level, profile_, boxRound(areas));
    damage.cells.insert(damage.cells.end(), areas.begin(), areas.end());
    std::vector<CellRect> doors = areasOf(changes, {Part::Doors});
    for (CellRect& area : doors) {
        area = placesCovering(area, profile_.size).clippedTo(grid_.bounds());
        damage.repriced.push_back(area.grown(1));
        damage.changes.push_back({area.grown(1)});
    }
    if (!doors.empty()) rules_.readDoors(level, profile_, boxRound(doors));
}

void BuiltCostField::readHeights(const Level& level, std::span<const CellRect> areas,
                                 Damage& damage) {
    for (const CellRect area : areas) {
        const CellRect places = placesCovering(area, profile_.size).clippedTo(grid_.bounds());
        rules_.readHeights(level, places);
        if (rules_.limitsSteps()) damage.rejoined.push_back(places.grown(1));
        damage.repriced.push_back(places.grown(1));
        damage.changes.push_back({places.grown(1)});
    }
}

void BuiltCostField::repairFactors(const Level& level, const BuiltCostField* published,
                                   Damage& damage) {
    const Tiling<chunkSide> chunks(grid_.bounds());
    const CostView cells{grid_, cellFactors_};
    std::vector<Factor> fresh;
    std::vector<CellRect> places;
    for (const CellRect area : chunks.piecesOf(damage.cells, cells_.margin())) {
        cells_.factorsIn(area, level, fresh);
        if (profile_.size == 1) {
            writeFactors(area, fresh, published, damage);
            continue;
        }
        const Factor* next = fresh.data();
        forEachCell(area, [&](Cell cell) { cellFactors_[cells.indexOf(cell)] = *next++; });
        places.push_back(placesCovering(area, profile_.size));
    }
    for (const CellRect area : chunks.piecesOf(places)) {
        cells_.placesIn(area, cells, fresh);
        writeFactors(area, fresh, published, damage);
    }
    FactorRange range = factorRange();
    while (range.cheapest < maxFactor && cellsOfFactor_[range.cheapest] == 0)
        ++range.cheapest;
    while (range.dearest > 0 && cellsOfFactor_[range.dearest] == 0)
        --range.dearest;
    setFactorRange(range);
}

void BuiltCostField::writeFactors(CellRect area, std::span<const Factor> fresh,
                                  const BuiltCostField* published, Damage& damage) {
    const CostView map = view();
    const FactorChange change(area, fresh, map);
    const FactorChange told =
        published != nullptr ? FactorChange(area, fresh, published->view()) : change;
    if (!told.cells.empty()) damage.changes.push_back({told.cells.grown(1), told.cheaper});
    if (change.cells.empty()) return;
    damage.repriced.push_back(change.cells.grown(1));
    if (change.passability) damage.rejoined.push_back(change.cells);
    FactorRange range = factorRange();
    for (int y = change.cells.top; y < change.cells.bottom; ++y) {
        const auto row = fresh.subspan((y - area.top) * area.width(), area.width());
        const auto old = std::span(factors_).subspan(map.indexOf({area.left, y}), row.size());
        tally(old, -1);
        tally(row, 1);
        range.include(row);
        std::ranges::copy(row, old.begin());
    }
    setFactorRange(range);
}

void BuiltCostField::tally(std::span<const Factor> factors, int times) {
    // Most rows hold only plain ground and walls, and counting those takes no branch.
    std::int16_t plain = 0;
    std::int16_t passable = 0;
    for (const Factor factor : factors) {
        plain = static_cast<std::int16_t>(plain + (factor == plainFactor ? 1 : 0));
        passable = static_cast<std::int16_t>(passable + (factor > 0 ? 1 : 0));
    }
    if (plain == passable) {
        cellsOfFactor_[plainFactor] += times * plain;
        return;
    }
    for (const Factor factor : factors)
        cellsOfFactor_[std::max<Factor>(factor, 0)] += factor > 0 ? times : 0;
}

void BuiltCostField::computeMovesIn(CellRect area) {
    const CostView map = view();
    for (int y = area.top; y < area.bottom; ++y) {
        const Cell first{area.left, y};
        computeMoves(map, first, std::span(moves_).subspan(map.indexOf(first), area.width()));
    }
    applyShutEdges(map, area, moves_);
    applyClimbLimits(map, area, moves_);
}

bool BuiltCostField::repairLinks(const Level& level, Damage& damage) {
    const CellRect box = boxRound(damage.rejoined);
    const auto endsThere = [&](const Link& link) {
        return box.contains(link.from) || box.contains(link.to);
    };
    const CellRect repriced = boxRound(damage.repriced);
    const auto isRepriced = [&](const JoinStep& join) { return repriced.contains(join.from); };
    if (!damage.needsLinks && (box.empty() || std::ranges::none_of(level.links, endsThere)) &&
        std::ranges::none_of(joins().inRowsOf(repriced), isRepriced))
        return false;
    std::vector<LinkEdge> served;
    addJoinEdges(level, served);
    for (const Link& link : level.links) {
        if (link.serves(profile_.name)) addEdgesOf(link, served);
    }
    LinkTable usable(std::move(served));
    std::vector<LinkEdge> changed;
    std::set_symmetric_difference(usable.all().begin(), usable.all().end(), links().all().begin(),
                                  links().all().end(), std::back_inserter(changed));
    for (const LinkEdge& link : changed) {
        for (const CellIndex end : {link.from, link.to})
            damage.repriced.push_back(CellRect::of(view().cellOf(end)).grown(1));
    }
    if (!changed.empty()) setLinks(std::move(usable), grid_);
    return !changed.empty();
}

void BuiltCostField::addEdgesOf(const Link& link, std::vector<LinkEdge>& usable) const {
    const CostView map = view();
    if (map.factorAt(link.from) <= 0 || map.factorAt(link.to) <= 0) return;
    WAYSMITH_ASSERT(link.cost > 0);
    usable.push_back({map.indexOf(link.from), map.indexOf(link.to), link.cost});
    if (!link.oneWay) usable.push_back({map.indexOf(link.to), map.indexOf(link.from), link.cost});
}

void BuiltCostField::addJoinEdges(const Level& level, std::vector<LinkEdge>& usable) const {
    const CostView map = view();
    for (const auto& [from, edge, to] : joins().all()) {
        if (map.factorAt(from) <= 0 || map.factorAt(to) <= 0) continue;
        const double rise =
            elevationOf(level, grid_.floorOf(to)) - elevationOf(level, grid_.floorOf(from));
        const int ramp = static_cast<int>(std::lround(rise / level.sight.heightStep));
        if (!rules_.allows(from, to, ramp)) continue;
        LinkEdge& link = usable.emplace_back(LinkEdge{
            map.indexOf(from), map.indexOf(to),
            static_cast<double>(map.factorAt(to)) / plainFactor + rules_.tollOf(from, to, ramp)});
        // An edge can be walked across to one floor alone. Any other is reached as by a link.
        if (joins().beyond(from, edge) == to) link.joinEdge = static_cast<std::uint8_t>(edge);
        link.isStep = true;
    }
}

} // namespace waysmith
