// What a simulation tells a capture.
#include "play/simulation_state.hpp"

namespace waysmith {

std::uint32_t Simulation::State::digest() const {
    Digest digest;
    for (const std::uint64_t count : {std::uint64_t{report.expanded}, std::uint64_t{report.waiting},
                                      std::uint64_t{crowd.events.size()}, world.revision()})
        digest.add(count);
    for (const std::size_t index : crowd.active) {
        const Agent& agent = crowd.agents[index];
        digest.add(std::bit_cast<std::uint64_t>(agent.at.x) ^
                   std::rotl(std::bit_cast<std::uint64_t>(agent.at.y), 29) ^
                   static_cast<std::uint64_t>(agent.state));
    }
    return digest.value();
}

void Simulation::State::recordTick(WorldLog& log, Executor* executor) {
    log.enter(world, resident, nullptr);
    const auto began = std::chrono::steady_clock::now();
    TickPace pace;
    tick(executor, pace);
    const auto time = std::chrono::duration_cast<std::chrono::microseconds>(
        std::chrono::steady_clock::now() - began);
    const TickResult result{timeBudget.count() > 0 ? std::optional(pace.counts()) : std::nullopt,
                            digest(), static_cast<std::uint32_t>(time.count())};
    log.leave(resident, &result);
    showUnits(log);
}

std::uint32_t detail::Inside<Simulation>::tick(Simulation& simulation,
                                               const std::optional<TickPace::Counts>& pace) {
    simulation.setTimeBudget(std::chrono::microseconds(pace ? 1 : 0));
    TickPace recorded(pace);
    simulation.state_->tick(nullptr, recorded);
    return simulation.state_->digest();
}

void Simulation::State::showUnits(WorldLog& log) {
    if (!log.wantsUnits(resident, crowd.active.size())) return;
    // The level's own come first and are always there, so their indexes serve for who sees whom.
    samples.clear();
    const auto sample = [&](const Agent& agent) {
        samples.push_back({static_cast<std::uint64_t>(agent.id), agent.object, agent.middle(),
                           agent.facing, agent.bodyRadius(), static_cast<std::uint8_t>(agent.state),
                           static_cast<std::uint8_t>(agent.duty)});
    };
    std::ranges::for_each(std::span(crowd.agents).first(ai.size()), sample);
    for (const std::size_t index : crowd.active) {
        if (index >= ai.size()) sample(crowd.agents[index]);
    }
    log.addUnits(resident, samples, ai.perception().seenPairs());
}

} // namespace waysmith
