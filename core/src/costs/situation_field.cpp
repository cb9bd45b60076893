#include "costs/situation_field.hpp"

#include <waysmith/costs/clearance.hpp>

namespace waysmith {

SituationField::SituationField(std::shared_ptr<const CostField> base,
                               std::shared_ptr<const Situation> situation,
                               std::optional<Cell> start)
    : base_(std::move(base)), situation_(std::move(situation)), start_(start), map_(base_->view()) {
    WAYSMITH_ASSERT(map_.situation == nullptr);
    map_.situation = this;
    shareLinksOf(*base_);
    setFactorRange(base_->factorRange());
    for (const Cell cell : situation_->blocked) {
        if (map_.grid.contains(cell) && !isExempt(cell)) block(cell);
    }
    for (const Cell cell : situation_->stops) {
        if (map_.grid.contains(cell)) noteFor(cell).stops = true;
    }
    for (const auto [cell, penalty] : situation_->extra) {
        if (!map_.grid.contains(cell)) continue;
        int& extra = noteFor(cell).extra;
        extra = std::min(extra + std::clamp<int>(penalty, 0, maxFactor), int{maxFactor});
    }
}

SituationField::Note& SituationField::noteFor(Cell cell) {
    mayHaveNote_.set(map_.indexOf(cell) % filterBits);
    return notes_[map_.indexOf(cell)];
}

SituationField::Note SituationField::noteAt(Cell cell) const {
    if (!mayHaveNote_[map_.indexOf(cell) % filterBits]) return {};
    const auto note = notes_.find(map_.indexOf(cell));
    return note != notes_.end() ? note->second : Note();
}

void SituationField::block(Cell cell) {
    noteFor(cell).isBlocked = true;
    if (map_.radius <= radiusThatAlwaysFits) return;
    const CellRect around = CellRect::of(cell).grown(static_cast<int>(map_.radius / hexPitch) + 2);
    forEachCell(around.clippedTo(map_.grid.bounds()), [&](Cell other) {
        if (!isExempt(other) &&
            distanceToCell(map_.grid, map_.grid.centre(other), cell) < clearanceFor(map_.radius))
            noteFor(other).isBlocked = true;
    });
}

Factor SituationField::factorOfCell(Cell cell) const {
    const Note note = noteAt(cell);
    const std::optional<int> price = situation_->price ? situation_->price(cell) : 0;
    if (note.isBlocked || (!price && !isExempt(cell))) return blockedFactor;
    const Factor own = (map_.size > 1 ? map_.cellFactors : map_.factors)[map_.indexOf(cell)];
    const int extra = note.extra + std::clamp<int>(price.value_or(0), 0, maxFactor);
    return static_cast<Factor>(std::min<int>(own + extra, maxFactor));
}

Factor SituationField::factorAt(Cell place) const {
    if (map_.factorAt(place) <= 0) return map_.factorAt(place);
    Factor lowest = maxFactor;
    Factor highest = 0;
    forEachCell(footprintOf(place, map_.size), [&](Cell cell) {
        const Factor factor = factorOfCell(cell);
        lowest = std::min(lowest, factor);
        highest = std::max(highest, factor);
    });
    return lowest > 0 ? highest : blockedFactor;
}

bool SituationField::mayLeave(Cell place) const {
    if (situation_->stops.empty() || place == start_) return true;
    bool stops = false;
    forEachCell(footprintOf(place, map_.size).clippedTo(map_.grid.bounds()),
                [&](Cell cell) { stops = stops || noteAt(cell).stops; });
    return !stops;
}

Factor SituationField::factorOfStep(Cell from, Cell to) const {
    if (!mayLeave(from)) return blockedFactor;
    if (map_.grid.isHex() || from.x == to.x || from.y == to.y ||
        map_.grid.diagonals == Diagonals::Always)
        return factorAt(to);
    const std::array<Cell, 2> sides{{{to.x, from.y}, {from.x, to.y}}};
    const auto hasRoom = [this](Cell side) { return factorAt(side) > 0; };
    const auto leadsRound = [&](Cell side) {
        const Compass compass(Layout::Square);
        return hasRoom(side) && map_.allows(from, *compass.between(from, side)) &&
               map_.allows(side, *compass.between(side, to));
    };
    const bool passes = map_.grid.diagonals == Diagonals::NoCorners
                            ? std::ranges::all_of(sides, hasRoom)
                            : std::ranges::any_of(sides, leadsRound);
    return passes ? factorAt(to) : blockedFactor;
}

CostMap CostMap::with(Situation situation) const {
    const SituationField* earlier = field_->view().situation;
    return {std::make_shared<SituationField>(earlier != nullptr ? earlier->base() : field_,
                                             std::make_shared<Situation>(std::move(situation)),
                                             std::nullopt),
            speedUp_, origin_};
}

CostMap startingAt(const CostMap& map, Cell start) {
    using Inside = detail::Inside<CostMap>;
    const SituationField* own = fieldOf(map).view().situation;
    if (own == nullptr || !map.grid().contains(start)) return map;
    return Inside::make(std::make_shared<SituationField>(own->base(), own->situation(), start),
                        Inside::speedUp(map));
}

} // namespace waysmith
