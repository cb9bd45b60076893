// Text as people save and type it: encodings, letter case, and how it is quoted in messages.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace waysmith {

/// Drops a byte order mark and converts UTF-16. Anything else passes through.
std::string toUtf8(std::string bytes);

std::string utf8(char32_t character);
/// Removes the first character from valid UTF-8 that is not empty.
char32_t takeCharacter(std::string_view& text);
/// Of valid UTF-8.
int characterCount(std::string_view text);
bool isValidUtf8(std::string_view text);

bool equalsIgnoringCase(std::string_view a, std::string_view b);
/// An exact match if there is one, or else one in another letter case.
std::optional<std::size_t> findName(std::span<const std::string> names, std::string_view name);
/// The one that the fewest edits turn the name into, in any letter case. Empty if there is none.
std::string_view nearestName(std::span<const std::string_view> names, std::string_view name);
std::string joined(std::span<const std::string> parts, std::string_view separator);

/// A user's text for a one-line message: in quotes, shortened, with control characters spelt out.
std::string inQuotes(std::string_view text);

/// To seven significant digits, whatever the locale.
std::string shortNumber(double value);

/// The line, from 1, that holds the byte at `offset`.
int lineAt(std::string_view text, std::size_t offset);

/// `lineAt` for many offsets in one text, which must outlive it.
class LineIndex {
public:
    explicit LineIndex(std::string_view text);
    [[nodiscard]] int lineAt(std::size_t offset) const;

private:
    std::vector<std::size_t> ends_;
};

} // namespace waysmith
