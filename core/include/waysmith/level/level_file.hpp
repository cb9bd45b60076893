// Reading and writing `.wslevel`, the level as JSON text.
#pragma once

#include <waysmith/base/result.hpp>
#include <waysmith/level/level.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace waysmith {

/// An error names the file, and the line if the fault has one.
Result<Level> loadLevel(const std::filesystem::path& file);

/// `text` is UTF-8. `fileName` is used only in errors.
Result<Level> parseLevel(std::string_view text, const std::string& fileName = {});

/// The same level always gives the same text. An error if `parseLevel` would refuse it.
Result<std::string> levelText(const Level& level);

} // namespace waysmith
