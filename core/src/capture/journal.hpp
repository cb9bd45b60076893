// Turns what happens in one world into blocks of events, for all of its recorders at once.
#pragma once

#include "capture/events.hpp"
#include "capture/output.hpp"
#include "capture/unit_track.hpp"

#include <mutex>

namespace waysmith::capture {

class Journal final : public WorldLog {
public:
    /// The world's own, which is made the first time.
    static Journal& of(World& world);

    void attach(World& world, Output& output);
    /// Ends its capture.
    void detach(World& world, Output& output);
    /// Calls `read` when the outputs have all that has happened, and are left alone.
    template <class Read>
    auto whenFlushed(const Read& read) {
        const std::scoped_lock lock(mutex_);
        flush();
        return read();
    }

    void addQuestion(const MapOrigin& origin, const Question& question, const AnswerSummary& answer,
                     std::chrono::nanoseconds time) override;
    void noteRest(World& world) override;
    void addCall(World& world, const WorldCall& call) override;
    void noteSpeedUps() override { areSpeedUpsUntold_ = true; }
    void enter(World& world, ResidentId simulation, const SimulationCall* call) override;
    void leave(ResidentId simulation, const TickResult* tick) override;
    bool wantsUnits(ResidentId source, std::size_t count) override;
    void addUnits(ResidentId source, std::span<const UnitSample> units,
                  std::span<const SeenPair> seen) override;
    bool endFrame(World& world) override;

private:
    using Clock = std::chrono::steady_clock;
    /// What ends a frame: the last of these that the game has shown itself to have.
    enum class Pace : std::uint8_t { Clock, Ticks, Game };
    struct Track {
        UnitTrack units;
        std::size_t owed = 0; ///< Samples that must be paid for before the next.
    };

    void add(Event event);
    /// These four need the lock.
    void append(Event event);
    void flush();
    void closeFrame();
    void closeFrameByClock();
    /// For the outputs that want one, or for all.
    void addKeyframe(World& world, bool isForAll);

    std::mutex mutex_;
    std::vector<Output*> outputs_;
    Archive pending_;
    std::string block_;
    std::shared_ptr<const MapRecipe> lastMap_;
    std::optional<std::string> lastLabel_;
    std::optional<Query> lastOptions_;
    std::uint64_t frame_ = 0;
    Clock::time_point began_ = Clock::now();
    Clock::time_point frameBegan_ = began_;
    Pace pace_ = Pace::Clock;

    // Only the world's thread uses the rest.
    std::map<ResidentId, Track> tracks_;
    std::vector<ResidentId> ticked_; ///< In this frame.
    Author author_ = Author::Game;
    bool areSpeedUpsUntold_ = false;
};

} // namespace waysmith::capture
