// A picture for a map whose tiles' images are missing, so that its tiles can still be told apart.
#pragma once

#include <waysmith/plugin/map_format.hpp>

namespace waysmith::editor {

/// Leaves art that shows anything as it is.
void standInForMissingArt(SourceMap& map);

} // namespace waysmith::editor
