#include <waysmith/tools/replay/fog_replay.hpp>

#include <set>

namespace waysmith {

std::vector<std::string> teamsOf(const Level& level) {
    std::vector<std::string> teams;
    std::set<std::string_view> known;
    for (const LevelObject& object : level.objects) {
        const auto* unit = object.as<Unit>();
        if (unit != nullptr && known.insert(unit->team).second) teams.push_back(unit->team);
    }
    return teams;
}

FogReplay::FogReplay(std::shared_ptr<const PatrolSchedule> schedule,
                     std::span<const SightProvider* const> extra, std::vector<FogOwner> owners,
                     std::shared_ptr<const Fog> remembered)
    : schedule_(std::move(schedule)),
      extra_(extra.begin(), extra.end()),
      owners_(std::move(owners)),
      remembered_(std::move(remembered)) {}

void FogReplay::restart() {
    replay_.emplace(schedule_, extra_);
    fogs_.clear();
    for (const FogOwner& owner : owners_)
        fogs_.push_back(&replay_->world().trackFog(owner, remembered_.get()));
}

Fog FogReplay::fogAt(int frame, const KeepGoing& keepGoing) {
    if (!replay_ || replay_->frame() > frame) restart();
    while (replay_->frame() < frame && keepGoing())
        replay_->step();
    Fog merged = fogs_.empty() ? Fog(schedule_->level().grid) : *fogs_.front();
    for (std::size_t other = 1; other < fogs_.size(); ++other)
        merged.merge(*fogs_[other]);
    return merged;
}

} // namespace waysmith
