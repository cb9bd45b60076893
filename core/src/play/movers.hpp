// A level's moving obstacles, on their way to and fro.
#pragma once

#include "play/avoidance.hpp"
#include "world/world.hpp"

namespace waysmith {

class Movers {
public:
    explicit Movers(const Level& level) {
        for (const LevelObject& object : level.objects) {
            if (const auto* mover = object.as<Mover>())
                all_.push_back({object.id, *mover, object.at, object.at,
                                level.grid.centre(level.grid.onFloor(
                                    mover->goal, level.grid.floorAt(object.at)))});
        }
    }

    /// Those that have reached an end rest there, and take their cells from the maps meanwhile.
    void prepare(World& world) {
        for (Moving& own : all_) {
            if (own.restsFor == 1) world.removeObstacle(own.obstacle);
            own.restsFor = std::max(own.restsFor - 1, 0);
            if (own.hasParked || own.restsFor > 0 || distanceBetween(own.at, own.to) > 1e-9)
                continue;
            std::swap(own.from, own.to);
            own.hasParked = distanceBetween(own.from, own.to) < 1e-6;
            own.restsFor = own.hasParked ? 0 : static_cast<int>(own.mover.wait * ticksPerSecond);
            // A prop also covers the cells whose centres are within half a cell of it.
            const Prop prop{.form = Prop::Form::Circle,
                            .radius = std::max(own.mover.radius - 0.5, 0.01),
                            .solidity = {.blocksSight = false}};
            if (own.hasParked || own.restsFor > 0)
                own.obstacle = world.addObstacle(prop, own.at, 0);
        }
    }

    /// The world may outlive the simulation.
    void withdraw(World& world) const {
        for (const Moving& own : all_)
            world.removeObstacle(own.obstacle);
    }

    void addBodies(std::vector<CrowdBody>& bodies) const {
        for (const Moving& own : all_) {
            const double distance = distanceBetween(own.at, own.to);
            const double speed = std::min(own.mover.speed, distance * ticksPerSecond);
            const Point wanted = own.restsFor > 0 || distance == 0
                                     ? Point{}
                                     : (own.to - own.at) * (speed / distance);
            bodies.push_back({.at = own.at,
                              .velocity = wanted,
                              .wanted = wanted,
                              .radius = own.mover.radius,
                              .topSpeed = own.mover.speed,
                              .kind = CrowdBody::Kind::Rigid,
                              .index = static_cast<std::uint32_t>(bodies.size())});
        }
    }

    void move(std::size_t index, Point step) { all_[index].at = all_[index].at + step; }

    [[nodiscard]] std::size_t size() const { return all_.size(); }
    [[nodiscard]] std::map<ObjectId, Point> places() const {
        std::map<ObjectId, Point> places;
        for (const Moving& own : all_)
            places[own.id] = own.at;
        return places;
    }
    /// It was made from the same level.
    void describe(auto& archive) {
        for (Moving& own : all_)
            archive(own.at, own.from, own.to, own.restsFor, own.hasParked, own.obstacle);
    }

private:
    struct Moving {
        ObjectId id{};
        Mover mover{};
        Point at{};
        Point from{};
        Point to{};
        int restsFor = 0; ///< Ticks.
        bool hasParked = false;
        ObjectId obstacle{}; ///< In the world, while it rests.
    };

    std::vector<Moving> all_;
};

} // namespace waysmith
