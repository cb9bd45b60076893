// Building a hierarchy: subgoals are taken out, the least useful first, and shortcuts replace the
// cheapest paths through them. After Geisberger, Sanders, Schultes and Delling (2008).
#pragma once

#include "search/bake_work.hpp"
#include "search/hierarchy.hpp"

namespace waysmith {

/// For a map that jump point search fits. Null if the work is given up, or the map is so cluttered
/// that the hierarchy would take too long or more than `mostBytes`. Threads change nothing in it.
std::shared_ptr<const Hierarchy> buildHierarchy(const CostView& map, std::size_t mostBytes,
                                                BakeWork& work);

} // namespace waysmith
