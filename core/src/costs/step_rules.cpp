#include "costs/step_rules.hpp"

#include <waysmith/grid/tiles.hpp>
#include <waysmith/level/footprints.hpp>

namespace waysmith {

StepRules::StepRules(const Grid& grid, const Profile& profile)
    : isSquare_(!grid.isHex()),
      size_(profile.size),
      maxClimb_(static_cast<int>(profile.maxClimb.value_or(noLimit))),
      maxDrop_(static_cast<int>(profile.maxDrop.value_or(noLimit))),
      climbCost_(profile.climbCost) {
    if (profile.mindsHeights()) heights_ = {grid.width, grid.height, 0};
}

void StepRules::readHeights(const Level& level, CellRect area) {
    if (size_ == 1 && area == level.grid.bounds()) {
        heights_ = level.heights;
        return;
    }
    forEachCell(area, [&](Cell place) {
        HeightSteps highest = 0;
        forEachCell(footprintOf(place, size_).clippedTo(level.grid.bounds()),
                    [&](Cell cell) { highest = std::max(highest, level.heights.at(cell)); });
        heights_.set(place, highest);
    });
}

void StepRules::readDoors(const Level& level, const Profile& profile, CellRect area) {
    std::erase_if(doorways_, [&](const Doorway& own) {
        if (!area.contains({own.x, own.y})) return false;
        isDoorway_.set({own.x, own.y}, false);
        return true;
    });
    const auto kept = std::ssize(doorways_);
    for (const LevelObject& object : level.objects) {
        if (!opensFor(object, profile) || !isInTheWay(object)) continue;
        if (isDoorway_.bounds().empty()) isDoorway_ = {level.grid.width, level.grid.height, false};
        for (const Cell cell : cellsUnder(object, level.grid, area.grown(size_))) {
            forEachCell(placesCovering(CellRect::of(cell), size_).clippedTo(area), [&](Cell place) {
                doorways_.push_back(
                    {place.y, place.x, object.id, object.as<Door>()->openCost.value_or(0)});
                isDoorway_.set(place, true);
            });
        }
    }
    std::sort(doorways_.begin() + kept, doorways_.end());
    doorways_.erase(std::unique(doorways_.begin() + kept, doorways_.end()), doorways_.end());
    std::inplace_merge(doorways_.begin(), doorways_.begin() + kept, doorways_.end());
}

bool StepRules::mayHaveSlopeIn(CellRect area) const {
    return std::ranges::any_of(Tiling<chunkSide>(heights_.bounds()).touching(std::array{area}),
                               [&](std::size_t chunk) { return !heights_.isUntouched(chunk); });
}

std::span<const Doorway> StepRules::doorwaysAt(Cell place) const {
    if (!isDoorway_.at(place)) return {};
    const auto placeOf = [](const Doorway& own) { return std::pair(own.y, own.x); };
    return {std::ranges::lower_bound(doorways_, std::pair(place.y, place.x), {}, placeOf),
            std::ranges::upper_bound(doorways_, std::pair(place.y, place.x), {}, placeOf)};
}

template <class Visit>
void StepRules::forEachDoor(Cell from, Cell to, const Visit& visit) const {
    if (doorways_.empty()) return;
    const auto isAt = [this](Cell place, const Doorway& own) {
        return std::ranges::count(doorwaysAt(place), own.door, &Doorway::door) > 0;
    };
    for (const Doorway& own : doorwaysAt(to)) {
        if (!isAt(from, own)) visit(own);
    }
    if (!isSquare_ || from.x == to.x || from.y == to.y) return;
    // A diagonal can cross a slanted door between two of its cells.
    for (const Doorway& own : doorwaysAt({from.x, to.y})) {
        if (isAt({to.x, from.y}, own) && !isAt(from, own) && !isAt(to, own)) visit(own);
    }
}

double StepRules::tollOf(Cell from, Cell to, int ramp) const {
    double toll = pricesClimbs() ? climbCost_ * std::max(riseOf(from, to, ramp), 0) : 0;
    forEachDoor(from, to, [&](const Doorway& own) { toll += own.cost; });
    return toll;
}

const Doorway* StepRules::doorBetween(Cell from, Cell to) const {
    const Doorway* first = nullptr;
    forEachDoor(from, to, [&](const Doorway& own) { first = first != nullptr ? first : &own; });
    return first;
}

} // namespace waysmith
