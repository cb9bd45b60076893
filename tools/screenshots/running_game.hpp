// The guide "Debug a running game", on the real Godot demo.
#pragma once

#include "reader.hpp"

namespace waysmith::screenshots {

/// By the endings of their names.
using Series = std::map<QString, QImage>;

/// It needs the Godot 4 that `GODOT` or the path names, and the C library of this build.
Series debugRunningGame(Reader& reader);

} // namespace waysmith::screenshots
