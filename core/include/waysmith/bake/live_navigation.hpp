// The running world: a level that is built on and knocked down, and whose doors open and shut.
// Paths, sight, flights, agents and the C API all read it.
#pragma once

#include <waysmith/bake/navigation.hpp>
#include <waysmith/level/edits.hpp>
#include <waysmith/sight/sight_map.hpp>

#include <memory>
#include <optional>
#include <string_view>

namespace waysmith {

class World;

/// A game's own map. Each array has a value for each cell, row by row; the last two may be empty.
struct WorldArrays {
    Grid grid{};
    std::vector<Terrain> terrains{};       ///< They need no glyphs.
    std::span<const std::uint8_t> cells{}; ///< Indexes into the terrains, or 255 outside the map.
    std::span<const HeightSteps> heights{};
    std::span<const ExtraPenalty> penalties{};
    std::vector<Profile> profiles{};
};

/// For one thread at a time, with every `Simulation` and `SightWorld` that is made on it. The maps
/// that it hands out are snapshots: they never change, may go to any thread, and take no lock.
/// While one is held, edits go to a second copy, which is kept and used again.
class LiveNavigation {
public:
    /// Unpacks the level, as `Navigation::level` does. It shares the bytes and may outlive
    /// `navigation`.
    static Result<LiveNavigation> create(const Navigation& navigation);
    /// Refuses a level with a fault. Each map is built when it is first asked for.
    static Result<LiveNavigation> create(const Level& level);
    static Result<LiveNavigation> create(const WorldArrays& arrays);
    /// From `save`. A speed-up is taken from the bake that the world came from, or else built
    /// again. The octree of a mesh needs that bake.
    static Result<LiveNavigation> load(std::span<const std::byte> saved,
                                       const Navigation* baked = nullptr);
    LiveNavigation(LiveNavigation&& other) noexcept = default;
    LiveNavigation& operator=(LiveNavigation&& other) noexcept = default;
    ~LiveNavigation() = default;

    /// As it is now. It lasts until the next change.
    [[nodiscard]] const Level& level() const;
    /// All of it, with the ids of its obstacles. For agents too, use `Simulation::save`.
    [[nodiscard]] Result<std::vector<std::byte>> save() const;

    /// Makes all of them in order, or none if one is refused. Maps are repaired where they changed.
    /// `added` gets the new obstacles' ids.
    std::optional<Error> edit(std::span<const WorldEdit> edits,
                              std::vector<ObjectId>* added = nullptr);
    std::optional<Error> edit(const WorldEdit& one) { return edit({&one, 1}); }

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
    /// Takes over an edited level, at the cost of what differs. Doors, obstacles and the weather
    /// stay as the calls above left them; all else is the level's. Refuses a level with a fault, or
    /// one of another size or layout.
    std::optional<Error> update(const Level& level);
    /// Puts the doors and the weather back as the level has them, and removes the obstacles.
    void reset();

    /// Paths on it are the cheapest, and use the speed-up where it holds. After long searches, the
    /// call also spends some time on making or repairing that: see `repairSpeedUps`. `keys` are
    /// held besides the profile's own; each set of them that opens other doors has a map of its
    /// own.
    Result<CostMap> costMap(std::string_view profile = defaultProfile,
                            std::span<const std::string> keys = {});
    /// The map as it would be after the edits, which are not made.
    Result<CostMap> costMapAfter(std::span<const WorldEdit> edits,
                                 std::string_view profile = defaultProfile);
    /// Gives the profile the speed-up that a bake would, unless it has it. It takes as long too.
    std::optional<Error> buildSpeedUp(std::string_view profile = defaultProfile,
                                      const WorkOptions& options = {});
    /// Works on the speed-ups of the maps that have been asked for, for about as long as A* takes
    /// to expand so many cells. True once none needs more. From the first call on, `costMap` leaves
    /// that work to this, so the cells of a path no longer depend on which were asked for before.
    bool repairSpeedUps(std::size_t expansions);
    /// Never null.
    std::shared_ptr<const SightMap> sight();
    /// That of the painted map follows every change. One that was baked from a mesh stays as it is.
    Result<Octree> octree();

    /// Call it once a frame in a game that a `Recorder` may record; it does nothing otherwise. It
    /// ends a frame of the timeline, as a second tick within one does too, and serves any editor.
    /// True if that has changed the world, so that paths should be asked for again.
    bool endFrame();

private:
    friend detail::Inside<LiveNavigation>;
    explicit LiveNavigation(std::shared_ptr<World> world) : world_(std::move(world)) {}

    std::shared_ptr<World> world_;
};

} // namespace waysmith
