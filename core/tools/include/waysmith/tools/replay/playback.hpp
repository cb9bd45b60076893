// A simulation that can be taken back to any of its ticks, and what is measured as it runs.
//
// It keeps what was done to the simulation, and a copy of it every so often. A seek starts from the
// last copy before the tick and does the same again.
#pragma once

#include <waysmith/tools/replay/referee.hpp>

#include <functional>

namespace waysmith {

struct TickRecord : TickReport {
    double milliseconds = 0;
    std::size_t watchers = 0; ///< Guards that see a player.
    std::size_t walkers = 0;  ///< Agents that are on their way.
};

/// How often a walker was in each cell.
using Traffic = Layer<std::uint16_t>;

class Playback {
public:
    using Input = std::function<void(Simulation&)>;

    /// The simulation was made from this level. `goal` is as for a `Referee`.
    Playback(const Level& level, Simulation start, std::optional<Cell> goal = std::nullopt);

    /// Does it now. Whatever had been played after this tick is forgotten.
    void apply(Input input);
    /// An edit is never forgotten: it is brought forward if the ticks before it are.
    void edit(const Level& level);
    /// Past the last tick that was played, it plays on. It asks after each tick whether to go on.
    void seek(int tick, const std::function<bool()>& goesOn = {});

    [[nodiscard]] const Simulation& simulation() const { return now_.simulation; }
    [[nodiscard]] const Traffic& traffic() const { return now_.traffic; }
    /// As it was at this tick.
    [[nodiscard]] const Level& level() const { return *now_.level; }
    [[nodiscard]] int tick() const { return now_.simulation.ticks(); }
    /// One for each tick that has been played.
    [[nodiscard]] std::span<const TickRecord> records() const { return records_; }
    /// Those of all the ticks that have been played, the oldest first.
    [[nodiscard]] std::span<const Incident> incidents() const { return incidents_; }
    /// The one of them that decided the run, or null.
    [[nodiscard]] const Incident* outcome() const;
    /// Whether no tick has run since the start, or since an input.
    [[nodiscard]] bool hasFreshOrders() const {
        return tick() == 0 || happenings_.contains(tick());
    }

private:
    struct Frame {
        Simulation simulation;
        Traffic traffic;
        std::shared_ptr<const Level> level;
        Referee referee;
    };
    struct Happening {
        Input input{};
        std::shared_ptr<const Level> level{};
    };

    void record(Happening happening);
    void perform(const Happening& happening);
    void advance();
    void keepCopy();

    Frame now_;
    std::map<int, Frame> copies_; ///< Each from before the happenings of its tick.
    std::multimap<int, Happening> happenings_;
    std::vector<TickRecord> records_;
    std::vector<Incident> incidents_;
    std::shared_ptr<const Level> latest_;
    int ticksBetweenCopies_ = ticksPerSecond / 2;
};

} // namespace waysmith
