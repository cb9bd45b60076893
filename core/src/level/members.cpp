#include <waysmith/level/members.hpp>

namespace waysmith {

namespace {

struct AnyValue {
    template <class Type>
    operator Type() const;
};

template <class... Values>
constexpr int declaredMembers() {
    if constexpr (requires { Level{Values()..., AnyValue()}; }) {
        return declaredMembers<Values..., AnyValue>();
    } else {
        return sizeof...(Values);
    }
}

constexpr int describedMembers() {
    int count = 0;
    forEachMember([&](const auto& /*member*/) { ++count; });
    return count;
}

static_assert(declaredMembers() == describedMembers(), "add the new member to forEachMember");

} // namespace

LevelChange LevelChange::everything() {
    LevelChange change;
    change.members_.set();
    change.affectsPaths_ = true;
    change.onlyCells_ = false;
    return change;
}

LevelChange LevelChange::between(const Level& before, const Level& after) {
    const bool isReshaped = !haveSameCells(before.grid, after.grid);
    LevelChange change = isReshaped ? everything() : LevelChange();
    change.isReshaped_ = isReshaped;
    forEachMember([&]<class Part>(const Member<Part>& member) {
        if (isReshaped || before.*member.part == after.*member.part) return;
        change.members_.set(indexOf(member.part));
        change.affectsPaths_ = change.affectsPaths_ || (member.traits & ChangesPaths) != 0;
        change.onlyCells_ = change.onlyCells_ && CellLayer<Part>;
    });
    if (change.touches(&Level::heights) &&
        std::ranges::any_of(after.profiles, &Profile::mindsHeights))
        change.affectsPaths_ = true;
    return change;
}

} // namespace waysmith
