#include <waysmith/tools/explain/breakpoints.hpp>

namespace waysmith {
namespace {

/// A recording keeps h to seven digits.
bool exceeds(double value, double bound) {
    return value > bound + 1e-6 * (1 + bound);
}

bool holds(const Condition& condition, const SearchEvent& event) {
    const double value = (condition.quantity == Quantity::H ? 0 : event.g) +
                         (condition.quantity == Quantity::G ? 0 : event.h);
    return condition.relation == Condition::Relation::AtLeast ? !exceeds(condition.value, value)
                                                              : !exceeds(value, condition.value);
}

/// The f of the same sweep's last expansion, if it is one of the last few.
std::optional<double> earlierF(const Recording& recording, EventIndex expansion, Sweep sweep) {
    constexpr std::size_t lookBack = 64;
    const std::size_t latest = recording.stepAt(expansion);
    for (std::size_t step = latest; step > 0 && step + lookBack > latest; --step) {
        const SearchEvent earlier = recording.event(recording.expansionOf(step));
        if (earlier.sweep == sweep) return earlier.g + earlier.h;
    }
    return std::nullopt;
}

std::optional<Hit> hitAt(const Recording& recording, EventIndex index, const Breakpoints& wanted,
                         const PathFinder* truth) {
    using Kind = SearchEvent::Kind;
    const SearchEvent event = recording.event(index);
    if (std::ranges::count(wanted.cells, event.cell) > 0) return Hit{index, Hit::Cause::Cell};
    if (event.kind == Kind::Reopened && wanted.onReopening)
        return Hit{index, Hit::Cause::Reopening};
    if ((event.kind == Kind::Reopened || event.kind == Kind::Improved) && wanted.onParentChange) {
        return Hit{index, Hit::Cause::ParentChange};
    }
    if (event.kind == Kind::Opened && event.sweep == Sweep::Forward && wanted.onOverestimate &&
        truth != nullptr) {
        const auto real = truth->visit(event.cell);
        if (real && exceeds(event.h, real->g)) return Hit{index, Hit::Cause::Overestimate, real->g};
    }
    if (event.kind != Kind::Expanded) return std::nullopt;
    if (wanted.condition && holds(*wanted.condition, event))
        return Hit{index, Hit::Cause::Condition};
    const auto before = wanted.onFallingF ? earlierF(recording, index, event.sweep) : std::nullopt;
    if (before && exceeds(*before, event.g + event.h))
        return Hit{index, Hit::Cause::FallingF, *before};
    return std::nullopt;
}

} // namespace

std::optional<Hit> firstHit(const Recording& recording, EventIndex first, EventIndex last,
                            const Breakpoints& breakpoints, const PathFinder* truth) {
    if (!breakpoints.any()) return std::nullopt;
    for (EventIndex index = first; index < last; ++index) {
        if (recording.markOf(index) == nullptr) continue;
        if (const auto hit = hitAt(recording, index, breakpoints, truth)) return hit;
    }
    return std::nullopt;
}

} // namespace waysmith
