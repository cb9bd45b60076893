// The light and the dark look of the window.
#pragma once

#include <cstdint>

namespace waysmith::editor {

enum class Theme : std::uint8_t { Light, Dark };

/// A menu with this property has pictures of that width, and two thirds as high.
inline constexpr const char* menuIconSizeProperty = "menuIconSize";

/// Takes effect at once, in every window.
void applyTheme(Theme theme);

} // namespace waysmith::editor
