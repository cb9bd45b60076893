// Reading whole files, refusing oversized ones before any of their bytes are read.
#pragma once

#include <waysmith/base/result.hpp>

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace waysmith {

inline constexpr std::size_t megabyte = std::size_t{1} << 20U;

/// Room for the largest map with four bytes a glyph.
inline constexpr std::size_t maxTextFileBytes = 512 * megabyte;

/// The path as UTF-8, for messages.
std::string displayName(const std::filesystem::path& file);

Result<std::vector<std::byte>> readBinaryFile(const std::filesystem::path& file,
                                              std::size_t maxBytes);

/// The text as UTF-8 without a byte order mark, also when it was saved as UTF-16.
Result<std::string> readTextFile(const std::filesystem::path& file);

/// Gives an error the name of the file that it is in.
template <class T>
Result<T> inFile(Result<T> result, const std::string& fileName) {
    if (result) return result;
    return Error{result.error().cause, fileName, result.error().line};
}

} // namespace waysmith
