#include <waysmith/grid/names.hpp>
#include <waysmith/search/path_finder.hpp>
#include <waysmith/sight/fog.hpp>

#include <cmath>

namespace waysmith {
namespace {

// From the top: 2 bits of state, 4 of source, and 10 of time.
constexpr unsigned stateShift = 14;
constexpr unsigned sourceShift = 10;
constexpr unsigned stampMask = (1U << sourceShift) - 1;

/// Seconds for each step of a stamp. It doubles whenever the clock would outgrow the bits.
double stampUnitAt(double time) {
    double unit = 1.0 / 16;
    while (time >= unit * (stampMask + 1))
        unit *= 2;
    return unit;
}

template <class Visit>
void forEachIn(CellRect area, const Visit& visit) {
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x)
            visit(Cell{x, y});
    }
}

} // namespace

Fog::Fog(const Grid& grid) {
    if (gridFault({grid.width, grid.height})) return;
    bounds_ = grid.bounds();
    cells_.resize(grid.cellCount());
}

std::size_t Fog::indexOf(Cell cell) const {
    return static_cast<std::size_t>(cell.y) * bounds_.width() + cell.x;
}

FogState Fog::stateAt(Cell cell) const {
    if (!bounds_.contains(cell)) return FogState::Unknown;
    return static_cast<FogState>(cells_[indexOf(cell)] >> stateShift);
}

FogCell Fog::at(Cell cell) const {
    const FogState state = stateAt(cell);
    if (state == FogState::Unknown) return {};
    const unsigned packed = cells_[indexOf(cell)];
    return {state, static_cast<FogSource>(packed >> sourceShift & 15U),
            state == FogState::Visible ? 0 : time_ - (packed & stampMask) * stampUnitAt(time_)};
}

void Fog::advanceTo(double time) {
    if (!std::isfinite(time) || time <= time_) return;
    const int doublings = std::ilogb(stampUnitAt(time) / stampUnitAt(time_));
    time_ = time;
    if (doublings == 0) return;
    forEachIn(touched_, [&](Cell cell) {
        Packed& packed = cells_[indexOf(cell)];
        packed = static_cast<Packed>((packed & ~stampMask) |
                                     (packed & stampMask) >> std::min(doublings, 16));
    });
}

void Fog::put(Cell cell, FogState state, FogSource source, double time) {
    if (!bounds_.contains(cell)) return;
    cells_[indexOf(cell)] =
        static_cast<Packed>(static_cast<unsigned>(state) << stateShift |
                            (static_cast<unsigned>(source) & 15U) << sourceShift |
                            (time > 0 ? static_cast<unsigned>(time / stampUnitAt(time_)) : 0));
    touched_ = touched_.joinedWith(CellRect::of(cell));
}

void Fog::see(Cell cell, FogSource source) {
    put(cell, FogState::Visible, source, 0);
}

void Fog::leave(Cell cell) {
    if (const FogCell old = at(cell); old.state == FogState::Visible)
        put(cell, FogState::Explored, old.source, time_);
}

void Fog::tell(Cell cell, FogSource source) {
    if (stateAt(cell) == FogState::Unknown) put(cell, FogState::Known, source, time_);
}

void Fog::withdraw(Cell cell) {
    if (stateAt(cell) == FogState::Known) cells_[indexOf(cell)] = 0;
}

bool Fog::merge(const Fog& other) {
    if (other.bounds_ != bounds_) return false;
    advanceTo(other.time_);
    forEachIn(other.touched_, [&](Cell cell) {
        const FogCell mine = at(cell);
        const FogCell theirs = other.at(cell);
        const double then = theirs.state == FogState::Visible ? 0 : other.time_ - theirs.age;
        const bool isFresher = theirs.state != FogState::Unknown && then > time_ - mine.age;
        if (theirs.state > mine.state || (theirs.state == mine.state && isFresher))
            put(cell, theirs.state, theirs.source, then + 1e-9);
    });
    return true;
}

std::optional<Cell> nearestUnexplored(const Fog& fog, const CostMap& map, Cell from) {
    struct FirstUnexplored final : SearchObserver {
        explicit FirstUnexplored(const Fog& watched) : fog(watched) {}
        void onEvent(const SearchEvent& event) override {
            if (!found && event.kind == SearchEvent::Kind::Expanded &&
                fog.stateAt(event.cell) < FogState::Explored)
                found = event.cell;
        }
        const Fog& fog;
        std::optional<Cell> found;
    } lookout(fog);
    PathFinder finder;
    finder.beginRange(map, from, HUGE_VAL, &lookout);
    while (finder.run(64).outcome == Outcome::Searching && !lookout.found) {
    }
    return lookout.found;
}

} // namespace waysmith
