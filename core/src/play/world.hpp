// The level as it stands in play, with its doors, weather and resting obstacles, and its maps.
#pragma once

#include "level/built_cost_field.hpp"

#include <waysmith/sight/sight_map.hpp>

namespace waysmith {

/// Copies share their maps until one of them changes.
class World {
public:
    /// The level must have no fault.
    explicit World(const Level& level);

    /// These take effect at the next `settle`. The level must be of the same size and layout.
    void adopt(const Level& level);
    void setDoor(ObjectId door, bool open);
    void setConditions(Conditions conditions);
    /// Takes the cells under a circle from every profile, or with a radius of 0 gives them back.
    void carve(ObjectId owner, Point at, double radius);

    [[nodiscard]] bool isSettled() const { return isSettled_; }
    /// Returns what changed on each ground. A map that is still held elsewhere is copied first.
    std::vector<std::vector<CostChange>> settle();

    /// A ground is the cost map of one profile for bodies that fit the same cells. It is built when
    /// it is first asked for.
    Result<std::size_t> groundOf(const std::string& profile, double radius = 0);
    [[nodiscard]] std::span<const CostMap> grounds() const { return maps_; }

    [[nodiscard]] const Grid& grid() const { return level_->grid; }
    [[nodiscard]] const PlaySettings& settings() const { return level_->play; }
    [[nodiscard]] Conditions conditions() const {
        return conditions_.value_or(level_->sight.conditions);
    }
    [[nodiscard]] bool isDoorOpen(ObjectId door) const;
    /// Built when it is first asked for.
    [[nodiscard]] const SightMap& sight() const;

private:
    struct GroundUser {
        std::string profile;
        double radius = 0;

        [[nodiscard]] Profile profileIn(const Level& level) const;
        friend bool operator==(const GroundUser&, const GroundUser&) = default;
    };

    [[nodiscard]] Level staged() const;

    std::shared_ptr<const Level> level_; ///< Of its objects, only props, doors and lights.
    std::map<ObjectId, bool> doors_;
    std::map<ObjectId, std::pair<Point, double>> carved_;
    std::optional<Conditions> conditions_;
    std::vector<GroundUser> users_;
    std::vector<CostMapUpdater> updaters_;
    std::vector<CostMap> maps_;
    mutable std::shared_ptr<SightMap> sight_;
    bool isSettled_ = true;
};

} // namespace waysmith
