// Giving three versions of a level the same floors, so that their cells can be merged.
#pragma once

#include <waysmith/tools/authoring/merge.hpp>

namespace waysmith {

/// Floors are matched by name, or by place if they were renamed. Each level gets all floors, in the
/// merged order. One that a side deleted is empty there and in the base, so that whatever the other
/// has on it is kept. If the other left it alone, its number is returned.
Result<std::vector<int>> alignFloors(Level& base, Level& ours, Level& theirs,
                                     std::vector<std::string>& conflicts);

} // namespace waysmith
