// A baked level whose doors open and shut, and in which obstacles come and go.
#pragma once

#include <waysmith/bake/navigation.hpp>
#include <waysmith/sight/sight_map.hpp>

#include <memory>
#include <optional>
#include <string_view>

namespace waysmith {

/// For one thread at a time. What it hands out never changes, and may go to any thread; let go of
/// it before the next change, or that change costs a copy of the map.
class LiveNavigation {
public:
    /// Unpacks the level, as `Navigation::level` does. It shares the bytes and may outlive
    /// `navigation`.
    static Result<LiveNavigation> create(const Navigation& navigation);
    LiveNavigation(LiveNavigation&& other) noexcept;
    LiveNavigation& operator=(LiveNavigation&& other) noexcept;
    ~LiveNavigation();

    /// With the doors and the obstacles as they are now.
    [[nodiscard]] const Level& level() const;

    /// Refuses an id that is not a door's.
    std::optional<Error> setDoor(ObjectId door, bool open);
    /// `at` is in cells and `facing` in degrees. Refuses a prop that a level could not hold.
    Result<ObjectId> addObstacle(const Prop& prop, Point at, double facing = 0);
    /// Only one that was added: the speed-up counts on the level's own props.
    std::optional<Error> removeObstacle(ObjectId obstacle);

    /// Paths on it are the cheapest, and use the speed-up where it still holds. The first call
    /// after a change reads each cell once, to see where that is.
    Result<CostMap> costMap(std::string_view profile = defaultProfile);
    /// Never null. The first call after a change may build it again.
    std::shared_ptr<const SightMap> sight();

private:
    struct State;
    explicit LiveNavigation(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace waysmith
