#include <waysmith/base/result.hpp>
#include <waysmith/base/text.hpp>

#include <utf8/unchecked.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <iterator>
#include <utility>

namespace waysmith {
namespace {

/// Text that is not valid passes through, for its reader to refuse.
std::string fromUtf16(std::string bytes) {
    const bool isBigEndian = bytes[0] == '\xFE';
    std::u16string units(bytes.size() / 2, 0);
    for (std::size_t at = 0; at < units.size() * 2; ++at)
        units[at / 2] |= static_cast<char16_t>(static_cast<unsigned char>(bytes[at])
                                               << ((at % 2 == 0) == isBigEndian ? 8 : 0));
    const auto isLead = [](char16_t unit) { return unit >> 10U == 0xD800 >> 10U; };
    const auto isTrail = [](char16_t unit) { return unit >> 10U == 0xDC00 >> 10U; };
    // The last round reads the string's terminator.
    for (std::size_t at = 0; at < units.size(); ++at) {
        if (isLead(units[at]) != isTrail(units[at + 1])) return bytes;
    }
    std::string text;
    ::utf8::unchecked::utf16to8(units.begin() + 1, units.end(), std::back_inserter(text));
    return text;
}

bool startsWithCharacter(std::string_view text) {
    const std::string_view first = text.substr(0, 4);
    return ::utf8::find_invalid(first.begin(), first.end()) != first.begin();
}

char lowerCase(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

bool endsLine(std::string_view text, std::size_t at) {
    return text[at] == '\n' || (text[at] == '\r' && text.substr(at + 1, 1) != "\n");
}

/// Letters that are added or dropped count 1, and so one that is changed counts 2.
std::size_t editsBetween(std::string_view a, std::string_view b) {
    std::vector<std::size_t> shared(b.size() + 1);
    for (const char letter : a) {
        for (std::size_t at = 0, before = 0; at < b.size(); ++at) {
            const bool matches = lowerCase(letter) == lowerCase(b[at]);
            before = std::exchange(shared[at + 1],
                                   matches ? before + 1 : std::max(shared[at], shared[at + 1]));
        }
    }
    return a.size() + b.size() - 2 * shared.back();
}

} // namespace

std::string Error::text() const {
    std::string place = file;
    if (line > 0) place += (file.empty() ? "line " : ":") + std::to_string(line);
    return place.empty() ? cause : place + ": " + cause;
}

std::string toUtf8(std::string bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        return fromUtf16(std::move(bytes));
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    return bytes;
}

std::string utf8(char32_t character) {
    std::string text;
    ::utf8::unchecked::append(character, std::back_inserter(text));
    return text;
}

char32_t takeCharacter(std::string_view& text) {
    if (!startsWithCharacter(text)) {
        text.remove_prefix(text.empty() ? 0 : 1);
        return U'\uFFFD';
    }
    const char* next = text.data();
    const char32_t character = ::utf8::unchecked::next(next);
    text.remove_prefix(next - text.data());
    return character;
}

int characterCount(std::string_view text) {
    return static_cast<int>(
        std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

bool isValidUtf8(std::string_view text) {
    return ::utf8::is_valid(text.begin(), text.end());
}

bool equalsIgnoringCase(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, lowerCase, lowerCase);
}

std::optional<std::size_t> findName(std::span<const std::string> names, std::string_view name) {
    auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        found = std::ranges::find_if(
            names, [&](const std::string& other) { return equalsIgnoringCase(other, name); });
    }
    if (found == names.end()) return std::nullopt;
    return static_cast<std::size_t>(found - names.begin());
}

std::string_view nearestName(std::span<const std::string_view> names, std::string_view name) {
    constexpr std::size_t longest = 40;
    name = name.substr(0, longest);
    const auto nearest = std::ranges::min_element(names, {}, [&](std::string_view known) {
        return static_cast<double>(editsBetween(name, known)) /
               static_cast<double>(name.size() + known.size());
    });
    return nearest != names.end() ? *nearest : std::string_view();
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) {
        if (&part != parts.data()) text += separator;
        text += part;
    }
    return text;
}

std::string inQuotes(std::string_view text) {
    constexpr std::size_t longest = 48;
    constexpr std::string_view digits = "0123456789abcdef";
    std::string shown = "\"";
    while (!text.empty() && shown.size() < longest) {
        const auto byte = static_cast<unsigned char>(text.front());
        if (!startsWithCharacter(text) || byte < 0x20 || byte == 0x7F) {
            shown += {'\\', 'x', digits[byte >> 4U], digits[byte & 15U]};
            text.remove_prefix(1);
        } else {
            shown += utf8(takeCharacter(text));
        }
    }
    return shown + (text.empty() ? "\"" : "...\"");
}

std::string shortNumber(double value) {
    std::array<char, 32> digits{};
    // Before iOS 16.3 and macOS 13.3 there is no `to_chars` for a double.
    std::snprintf(digits.data(), digits.size(), "%.7g", value);
    std::string text = digits.data();
    // The locale's decimal mark may be of several bytes.
    const std::size_t mark = text.find_first_not_of("+-0123456789einfa");
    const std::size_t fraction = text.find_first_of("0123456789", mark);
    if (fraction != std::string::npos) text.replace(mark, fraction - mark, ".");
    return text;
}

int lineAt(std::string_view text, std::size_t offset) {
    int line = 1;
    for (std::size_t at = 0; at < std::min(offset, text.size()); ++at)
        line += endsLine(text, at) ? 1 : 0;
    return line;
}

LineIndex::LineIndex(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (endsLine(text, at)) ends_.push_back(at);
    }
}

int LineIndex::lineAt(std::size_t offset) const {
    return 1 + static_cast<int>(std::ranges::lower_bound(ends_, offset) - ends_.begin());
}

} // namespace waysmith
