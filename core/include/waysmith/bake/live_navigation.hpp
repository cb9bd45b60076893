// The running world: a level whose doors open and shut, and in which obstacles come and go.
// Paths, sight, flights, agents and the C API all read it.
#pragma once

#include <waysmith/bake/navigation.hpp>
#include <waysmith/sight/sight_map.hpp>

#include <memory>
#include <optional>
#include <string_view>

namespace waysmith {

class World;

/// For one thread at a time, with every `Simulation` and `SightWorld` that is made on it. What it
/// hands out never changes, and may go to any thread; let go of it before the next change, or that
/// change costs a copy of the map.
class LiveNavigation {
public:
    /// Unpacks the level, as `Navigation::level` does. It shares the bytes and may outlive
    /// `navigation`.
    static Result<LiveNavigation> create(const Navigation& navigation);
    /// Refuses a level with a fault. Each map is built when it is first asked for.
    static Result<LiveNavigation> create(const Level& level);
    LiveNavigation(LiveNavigation&& other) noexcept = default;
    LiveNavigation& operator=(LiveNavigation&& other) noexcept = default;
    ~LiveNavigation() = default;

    /// With the doors, the obstacles and the weather as they are now. It lasts until they change.
    [[nodiscard]] const Level& level() const;

    /// Refuses an id that is not a door's.
    std::optional<Error> setDoor(ObjectId door, bool open);
    /// False for an id that is not a door's.
    [[nodiscard]] bool isOpen(ObjectId door) const;
    /// `at` is in cells and `facing` in degrees. Refuses a prop that a level could not hold.
    Result<ObjectId> addObstacle(const Prop& prop, Point at, double facing = 0);
    /// Only one that was added: the speed-up counts on the level's own props.
    std::optional<Error> removeObstacle(ObjectId obstacle);
    /// Takes an event of a door, the weather or the daylight, and refuses any other.
    std::optional<Error> apply(const SightEvent& event);
    /// Takes over an edited level, at the cost of what differs. What the calls above have changed
    /// stays so. An edit that can change a path ends the speed-ups. Refuses a level with a fault,
    /// or one of another size or layout.
    std::optional<Error> update(const Level& level);
    /// Puts the doors and the weather back as the level has them, and removes the obstacles.
    void reset();

    /// Paths on it are the cheapest, and use the speed-up where it still holds. The first call
    /// after a change reads each cell once, to see where that is.
    Result<CostMap> costMap(std::string_view profile = defaultProfile);
    /// Gives the profile the speed-up that a bake would, unless it has it. It takes as long too.
    std::optional<Error> buildSpeedUp(std::string_view profile = defaultProfile,
                                      const WorkOptions& options = {});
    /// Never null. The first call after a change may build it again.
    std::shared_ptr<const SightMap> sight();
    /// The baked one. A world made from a level raises its painted map, again after each change.
    Result<Octree> octree();

private:
    friend detail::Inside<LiveNavigation>;
    explicit LiveNavigation(std::shared_ptr<World> world) : world_(std::move(world)) {}

    std::shared_ptr<World> world_;
};

} // namespace waysmith
