#include "captured/level_history.hpp"

#include "level/level_rules.hpp"
#include "world/level_change.hpp"

namespace waysmith {

std::optional<Error> perform(World& world, const WorldCall& call) {
    if (const auto* edit = std::get_if<world_call::Edit>(&call.what)) {
        if (auto fault = world.faultIn(edit->edits)) return fault;
        world.edit(edit->edits);
    } else if (const auto* weather = std::get_if<world_call::SetWeather>(&call.what)) {
        using Kind = SightEvent::Kind;
        const SightEvent event{.kind = weather->isDaylight ? Kind::Daylight : Kind::Weather,
                               .amount = weather->amount};
        if (const Cause cause = eventFault(world.level(), event, nullptr)) return Error{*cause};
        world.apply(event);
    } else if (const auto* update = std::get_if<world_call::Update>(&call.what)) {
        const auto level = withLevelChange(world.level(), update->change);
        if (!level) return level.error();
        world.update(*level);
    } else if (const auto* repair = std::get_if<world_call::Repair>(&call.what)) {
        world.repairFollowedSpeedUps(
            static_cast<std::size_t>(std::min<std::uint64_t>(repair->expansions, SIZE_MAX)));
    } else {
        world.reset();
    }
    return std::nullopt;
}

LevelHistory::LevelHistory(World first)
    : latest_(std::move(first)), firstRevision_(static_cast<Revision>(latest_.revision())) {
    copies_.emplace(0, latest_);
}

Result<LevelHistory> LevelHistory::from(const capture::Keyframe& keyframe) {
    Archive archive(keyframe.saved);
    auto world = World::loadLevel(archive);
    if (!archive.expect(world && world->revision() < std::uint64_t{1} << 62U))
        return *archive.fault();
    LevelHistory history(*std::move(world));
    for (const auto& [revision, change] : keyframe.olderLevels) {
        auto level = withLevelChange(history.latest_.level(), change);
        if (!level) return level.error();
        history.olderLevels_[revision] = std::make_shared<Level>(*std::move(level));
    }
    return history;
}

std::optional<Error> LevelHistory::add(WorldCall call) {
    if (std::holds_alternative<world_call::Repair>(call.what)) return std::nullopt;
    if (auto fault = perform(latest_, call)) return fault;
    constexpr std::size_t weightOfUpdate = 100;
    const auto* edit = std::get_if<world_call::Edit>(&call.what);
    editsSinceCopy_ += edit != nullptr ? edit->edits.size() + 1 : weightOfUpdate;
    calls_.push_back(std::move(call));
    states_.resize(
        static_cast<std::size_t>(static_cast<Revision>(latest_.revision()) - firstRevision_) + 1);
    states_.back() = calls_.size();
    // A copy is as large as the level's lists, so long ones get fewer.
    const Level& level = latest_.level();
    if (editsSinceCopy_ >
        editsBetweenCopies_ + level.objects.size() + level.links.size() + level.barriers.size())
        keepCopy();
    return std::nullopt;
}

void LevelHistory::keepCopy() {
    constexpr std::size_t mostCopies = 64;
    if (copies_.size() == mostCopies) {
        for (auto kept = copies_.begin(); kept != copies_.end();)
            kept = copies_.erase(std::next(kept));
        editsBetweenCopies_ *= 2;
    }
    copies_.emplace(calls_.size(), latest_);
    editsSinceCopy_ = 0;
}

const World& LevelHistory::worldAfter(std::size_t calls) {
    if (calls == calls_.size()) return latest_;
    const auto& [copied, copy] = *std::prev(copies_.upper_bound(calls));
    if (!visited_ || visitedCalls_ > calls || visitedCalls_ < copied) {
        visited_.emplace(copy);
        visitedCalls_ = copied;
    }
    while (visitedCalls_ < calls)
        perform(*visited_, calls_[visitedCalls_++]);
    return *visited_;
}

std::optional<std::size_t> LevelHistory::stateOf(Revision revision) const {
    if (revision < firstRevision_ || revision - firstRevision_ >= std::ssize(states_))
        return std::nullopt;
    return states_[static_cast<std::size_t>(revision - firstRevision_)];
}

std::shared_ptr<const Level> LevelHistory::levelOf(Revision revision) {
    if (const auto older = olderLevels_.find(revision); older != olderLevels_.end())
        return older->second;
    const auto state = stateOf(revision);
    if (!state) return nullptr;
    if (!lastLevel_.second || lastLevel_.first != *state)
        lastLevel_ = {*state, worldAfter(*state).levelSnapshot()};
    return lastLevel_.second;
}

} // namespace waysmith
