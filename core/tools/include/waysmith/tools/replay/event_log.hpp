// All that happens in one cycle of a schedule, in order.
#pragma once

#include <waysmith/tools/replay/patrol_schedule.hpp>

namespace waysmith {

struct LoggedEvent {
    SightEvent event{};
    std::size_t watchers = 0; ///< Whose views it made stale.
};

struct EventLog {
    static constexpr std::size_t mostEntries = 200'000;

    std::vector<std::variant<LoggedEvent, Sighting>> entries{};
    bool isCutShort = false;
    std::size_t mostChecksInFrame = 0;

    static EventLog of(std::shared_ptr<const PatrolSchedule> schedule,
                       std::span<const SightProvider* const> extra,
                       const KeepGoing& keepGoing = alwaysGoOn);

    [[nodiscard]] double timeOf(std::size_t entry) const;
    /// No name in it can be taken for a spreadsheet's formula.
    [[nodiscard]] std::string csv(const Level& level) const;
};

} // namespace waysmith
