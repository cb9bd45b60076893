// Building a hierarchy: subgoals are taken out, the least useful first, and shortcuts replace the
// cheapest paths through them. After Geisberger, Sanders, Schultes and Delling (2008).
#pragma once

#include "base/bake_work.hpp"
#include "search/hierarchy.hpp"

namespace waysmith {

/// Null if the map has no `Subgoals`, if the work is given up, or if the map is so cluttered that
/// the hierarchy would take too long or more than `mostBytes`. Threads change nothing in it.
std::shared_ptr<const Hierarchy> buildHierarchy(const CostField& field, std::uint64_t mostBytes,
                                                BakeWork& work);

} // namespace waysmith
