// The sight of a running game: events go in; fog and sightings come out.
#pragma once

#include <waysmith/bake/live_navigation.hpp>
#include <waysmith/sight/fog.hpp>
#include <waysmith/sight/provider.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace waysmith {

/// A team's name, or one unit.
using FogOwner = std::variant<std::string, ObjectId>;

/// A watcher has begun or ceased to see a target.
struct Sighting {
    double time = 0;
    ObjectId watcher{};
    ObjectId target{};
    bool isSeen = false;

    friend bool operator==(const Sighting&, const Sighting&) = default;
};

struct SightUpdate {
    std::vector<Sighting> sightings{};
    std::size_t checks = 0; ///< Watchers whose turn it was to look for targets.
    std::size_t views = 0;  ///< Watchers whose cells were worked out again, for some fog.
};

enum class Subscription : std::uint32_t {};

/// The units of a running world, what each sees, and their fog. For one thread at a time.
class SightWorld {
public:
    /// `watchers` is how many units' views the event made stale. It must not change the world.
    using Listener = std::function<void(const SightEvent& event, std::size_t watchers)>;

    /// It shares the world, keeps it alive, and notices at `update` what others have changed in it.
    /// The extra providers must outlive it. A setting that names none is skipped.
    static Result<SightWorld> create(LiveNavigation& world,
                                     std::span<const SightProvider* const> extra = {});
    /// On a world of its own.
    static Result<SightWorld> create(const Level& level,
                                     std::span<const SightProvider* const> extra = {});
    SightWorld(SightWorld&& other) noexcept;
    SightWorld& operator=(SightWorld&& other) noexcept;
    ~SightWorld();

    /// Keeps the owner's fog up to date from the next `update`, for as long as the world lasts.
    /// Anything that `remembered` holds is taken over, with Visible as Explored.
    const Fog& trackFog(const FogOwner& owner, const Fog* remembered = nullptr);

    /// Takes effect at once; its time only starts a skill's duration. The level's own events are
    /// not applied unless they are passed here.
    std::optional<Error> apply(const SightEvent& event);
    /// Call once a frame, with the time in seconds. Watchers with one interval take their turns
    /// evenly spread over it, and only views that an event could change are worked out again. It
    /// lasts until the next call.
    const SightUpdate& update(double time);

    /// As of the watcher's last check.
    [[nodiscard]] bool sees(ObjectId watcher, ObjectId target) const;
    /// On a shared world, it lasts until the next change.
    [[nodiscard]] const SightMap& map() const;

    /// The listener hears each event for `apply` that touches the area. Weather and daylight touch
    /// all.
    Subscription subscribe(CellRect area, Listener listener);
    void unsubscribe(Subscription subscription);

private:
    class State;
    explicit SightWorld(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace waysmith
