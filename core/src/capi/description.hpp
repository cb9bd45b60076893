// Changing a level by a part of a level file.
#pragma once

#include <waysmith/level/level.hpp>

namespace waysmith::capi {

/// What `wsDescribe` makes of a level. The result has yet to be held to a level's rules.
Result<Level> withDescription(Level level, std::string_view text);

} // namespace waysmith::capi
