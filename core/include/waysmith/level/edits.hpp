// The changes that a game makes to a running world, as values.
#pragma once

#include <waysmith/level/level.hpp>

#include <variant>

namespace waysmith {

struct SetTerrain {
    Cell at{};
    TerrainId terrain{}; ///< One of the level's, or `Outside`.
};
struct SetHeight {
    Cell at{};
    HeightSteps height = 0;
};
struct SetPenalty {
    Cell at{};
    ExtraPenalty penalty = 0;
};

struct AddLink {
    Link link{};
};
/// Any that lead from the one cell to the other.
struct RemoveLinks {
    Cell from{};
    Cell to{};
};

/// A thin wall or a ledge, in place of any on that edge.
struct AddBarrier {
    Barrier barrier{};
};
/// Any on the edge between two cells.
struct RemoveBarrier {
    Cell from{};
    Cell to{};
};

/// A ramp or the end of a bridge, unless it is there already.
struct AddJoin {
    Join join{};
};
struct RemoveJoin {
    Cell from{};
    Cell to{};
};

struct SetDoor {
    ObjectId door{};
    bool open = false;
};
/// `at` is in cells and `facing` in degrees.
struct AddObstacle {
    Prop prop{};
    Point at{};
    double facing = 0;
};
/// Only one that was added: the speed-up counts on the level's own props.
struct RemoveObstacle {
    ObjectId obstacle{};
};

using WorldEdit =
    std::variant<SetTerrain, SetHeight, SetPenalty, AddLink, RemoveLinks, AddBarrier, RemoveBarrier,
                 SetDoor, AddObstacle, RemoveObstacle, AddJoin, RemoveJoin>;

} // namespace waysmith
