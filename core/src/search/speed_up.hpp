// What makes exact searches fast on a map: a hierarchy where it has one cost, and otherwise tables.
#pragma once

#include "search/hierarchy.hpp"
#include "tables/table_builder.hpp"

#include <waysmith/level/cost_map.hpp>
#include <waysmith/level/query.hpp>

#include <atomic>

namespace waysmith {

struct SpeedUp {
    /// What a bake holds. Empty if the level wants none or would not gain, if none fits, or if the
    /// work is given up.
    static SpeedUp build(const Level& level, const Profile& profile, const CostMap& map,
                         BakeWork& work);

    [[nodiscard]] bool isEmpty() const { return !hierarchy && !tables; }
    [[nodiscard]] std::size_t bytes() const;
    /// The map itself if there is nothing to add.
    [[nodiscard]] CostMap addedTo(const CostMap& map) const;

    /// It is made with every door open, so it holds for any map that only takes cells away.
    std::shared_ptr<const Hierarchy> hierarchy{};
    /// Whether the hierarchy is of the very map that it comes with. If not, its paths are checked.
    bool isOfThisMap = false;
    /// Of the map, or of an earlier one on which no step cost more. Never empty.
    PathTables::Pointer tables{};
    std::shared_ptr<const Level> tablesLevel{}; ///< What a world made them from.
    std::int64_t tablesRevision = 0;            ///< The world's at that level.
    /// Long searches add to it what they took or were spared, in expansions. It may be null.
    std::shared_ptr<std::atomic<std::size_t>> demand{};
};

/// For one profile's map. They allow nothing if the level wants no speed-up.
TableLimits tableLimitsOf(const Level& level);
/// Not where jump points fit, which are as quick.
bool gainsFromTables(const CostField& field, const TableLimits& limits);
/// Null unless the level's map, which is `field`, suits one.
std::shared_ptr<const Hierarchy> hierarchyFor(const Level& level, const Profile& profile,
                                              const CostField& field, BakeWork& work);
/// Of the level with every door open, whatever they are now. Null if it is too large to make.
std::shared_ptr<const Hierarchy> hierarchyWithDoorsOpen(const Level& level, const Profile& profile,
                                                        BakeWork& work);

/// How many cells A* may expand before the tables take over, so that short paths stay as quick as
/// they are without them.
std::size_t patienceWith(const PathTables& tables, const CostField& field, const Query& query);

} // namespace waysmith
