#include "modes/sight/clock.hpp"

#include "inspect/plot_colours.hpp"

#include <waysmith/level/object_kinds.hpp>

namespace waysmith::editor {
namespace {

class Clock final : public Track {
    Q_DECLARE_TR_FUNCTIONS(Clock)

public:
    explicit Clock(SightSession& session) : session_(session) {}

    [[nodiscard]] int position() const override { return session_.tick(); }
    [[nodiscard]] int last() const override { return session_.lastTick(); }
    void goTo(int position) override { session_.setTick(position); }
    [[nodiscard]] int stepFrom(int position, int way) const override {
        return (position + (way > 0 ? second : -1)) / second * second;
    }

    [[nodiscard]] std::optional<double> positionsPerSecond() const override { return second; }

    [[nodiscard]] Timeline::Series series() const override {
        const LevelObject* target = session_.target();
        const auto count = [history = session_.history()](int tick) {
            const std::vector<int>& counts = history->watchersOfTarget;
            return counts.empty() ? 0 : counts[tick * replayRate / second % counts.size()];
        };
        return {target != nullptr ? tr("NPCs who see %1").arg(labelText(*target).left(24))
                                  : tr("NPCs who see a player"),
                plot::first, last(), count};
    }

    [[nodiscard]] std::vector<int> stops() const override {
        std::vector<int> ticks;
        for (const SightEvent& event : session_.level().events)
            ticks.push_back(static_cast<int>(event.time * second));
        return ticks;
    }

    [[nodiscard]] QString positionText() const override {
        return tr("%1 of %2")
            .arg(secondsText(session_.stage().time()), secondsText(1.0 * last() / second));
    }

    [[nodiscard]] QString words() const override {
        if (last() == 0) return tr("Nothing moves yet. Give a unit a patrol (Q), or add an event.");
        if (session_.level().objects.empty()) return {};
        const Conditions conditions = session_.stage().map().conditions();
        return tr("Daylight %1%, visibility %2%. %3")
            .arg(costText(100 * conditions.daylight, 0), costText(100 * conditions.visibility, 0),
                 cycleWords());
    }

    [[nodiscard]] QString cycleWords() const {
        const PatrolSchedule& schedule = *session_.stage().schedule();
        int longest = 0;
        for (const auto& [unit, plan] : schedule.plans()) {
            if (schedule.cycle() % std::max(plan.period(), 1) != 0)
                return tr(
                    "Only the first round is analysed. Add Wait to stops until the rounds match.");
            longest = std::max(longest, plan.period());
        }
        if (schedule.plans().size() < 2 || schedule.cycle() <= 2 * longest) return {};
        return tr("The patrols differ in length, and take %1 s to line up again.")
            .arg(schedule.cycle());
    }

private:
    static constexpr int second = SightSession::ticksPerSecond;

    SightSession& session_;
};

} // namespace

std::unique_ptr<Track> makeClock(SightSession& session) {
    return std::make_unique<Clock>(session);
}

} // namespace waysmith::editor
