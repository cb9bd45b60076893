#include <waysmith/tools/replay/playback.hpp>

namespace waysmith {

Playback::Playback(const Level& level, Simulation start, std::optional<Cell> goal)
    : now_{std::move(start), Traffic(level.grid.width, level.grid.height, 0),
           std::make_shared<Level>(level), Referee(level, goal)},
      latest_(now_.level) {
    keepCopy();
}

void Playback::apply(Input input) {
    if (now_.level != latest_) record({.level = latest_});
    record({std::move(input)});
}

void Playback::edit(const Level& level) {
    latest_ = std::make_shared<Level>(level);
    record({.level = latest_});
}

void Playback::record(Happening happening) {
    happenings_.erase(happenings_.upper_bound(tick()), happenings_.end());
    copies_.erase(copies_.upper_bound(tick()), copies_.end());
    records_.resize(static_cast<std::size_t>(tick()));
    std::erase_if(incidents_, [this](const Incident& incident) { return incident.tick > tick(); });
    perform(happenings_.emplace(tick(), std::move(happening))->second);
}

void Playback::perform(const Happening& happening) {
    if (happening.input) happening.input(now_.simulation);
    if (happening.level && !now_.simulation.update(*happening.level)) now_.level = happening.level;
}

void Playback::seek(int tick, const std::function<bool()>& goesOn) {
    const auto performAll = [this] {
        const auto [first, last] = happenings_.equal_range(this->tick());
        std::for_each(first, last, [this](const auto& entry) { perform(entry.second); });
    };
    tick = std::max(tick, 0);
    const auto& [copied, copy] = *std::prev(copies_.upper_bound(tick));
    // A few ticks cost less than the copy's searches catching up.
    if (tick < this->tick() || copied > this->tick() + ticksBetweenCopies_) {
        now_ = copy;
        performAll();
    }
    while (this->tick() < tick) {
        advance();
        performAll();
        if (goesOn && !goesOn()) return;
    }
}

const Incident* Playback::outcome() const {
    const auto found = std::ranges::find_if(incidents_, &Incident::isOutcome);
    return found != incidents_.end() ? &*found : nullptr;
}

void Playback::advance() {
    const auto began = std::chrono::steady_clock::now();
    const TickReport& report = now_.simulation.tick();
    const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - began;
    const std::vector<Incident> incidents = now_.referee.watch(now_.simulation);
    if (std::ssize(records_) < tick()) {
        records_.push_back({report, took.count(), static_cast<std::size_t>(now_.referee.watchers()),
                            static_cast<std::size_t>(
                                std::ranges::count_if(simulation().agents(), &Agent::isOnItsWay))});
        incidents_.insert(incidents_.end(), incidents.begin(), incidents.end());
    }

    constexpr int ticksBetweenCounts = 3;
    for (const Agent& agent :
         tick() % ticksBetweenCounts == 0 ? simulation().agents() : std::span<const Agent>()) {
        const Cell cell = level().grid.cellAt(agent.at);
        if (agent.state != Agent::State::Walking || !level().grid.contains(cell)) continue;
        now_.traffic.set(cell,
                         static_cast<std::uint16_t>(std::min(traffic().at(cell) + 1, 0xffff)));
    }
    if (tick() % ticksBetweenCopies_ == 0 && !copies_.contains(tick())) keepCopy();
}

void Playback::keepCopy() {
    // At worst each copy has maps and objects of its own.
    constexpr std::size_t allowance = std::size_t{512} << 20U;
    const std::size_t each = level().grid.cellCount() * 12 + simulation().agents().size() * 600 +
                             level().objects.size() * sizeof(LevelObject);
    if (copies_.size() >= std::clamp<std::size_t>(allowance / each, 4, 512)) {
        ticksBetweenCopies_ *= 2;
        std::erase_if(copies_,
                      [this](const auto& copy) { return copy.first % ticksBetweenCopies_ != 0; });
    }
    copies_.emplace(tick(), now_);
}

} // namespace waysmith
