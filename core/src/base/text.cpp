#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace waysmith {
namespace {

constexpr char32_t replacementCharacter = 0xFFFD;

bool isSurrogate(char32_t unit) {
    return unit >= 0xD800 && unit < 0xE000;
}

bool isContinuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80;
}

std::size_t sequenceLength(char first) {
    const auto byte = static_cast<unsigned char>(first);
    if (byte < 0xC0) return 1;
    if (byte < 0xE0) return 2;
    return byte < 0xF0 ? 3 : 4;
}

/// The length of the character that `text` starts with, or 0 if it is not UTF-8.
std::size_t validLength(std::string_view text) {
    if (static_cast<unsigned char>(text.front()) < 0x80) return 1;
    const std::string_view sequence = text.substr(0, sequenceLength(text.front()));
    const char32_t character = takeCharacter(text);
    const bool valid =
        !isSurrogate(character) && character <= 0x10FFFF && utf8(character) == sequence;
    return valid ? sequence.size() : 0;
}

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
    const auto unitAt = [&](std::size_t at) -> char32_t {
        const char32_t first = static_cast<unsigned char>(bytes[at]);
        const char32_t second = static_cast<unsigned char>(bytes[at + 1]);
        return bigEndian ? first << 8U | second : second << 8U | first;
    };
    std::string text;
    text.reserve(bytes.size() / 2);
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        char32_t character = unitAt(at);
        if (character >> 10U == 0x36 && at + 3 < bytes.size() && unitAt(at + 2) >> 10U == 0x37) {
            at += 2;
            character = 0x10000 + ((character & 0x3FFU) << 10U) + (unitAt(at) & 0x3FFU);
        }
        appendUtf8(text, isSurrogate(character) ? replacementCharacter : character);
    }
    return text;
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

std::string toUtf8(std::string bytes) {
    const std::string_view view = bytes;
    if (view.starts_with("\xFF\xFE")) return fromUtf16(view.substr(2), false);
    if (view.starts_with("\xFE\xFF")) return fromUtf16(view.substr(2), true);
    if (view.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    return bytes;
}

void appendUtf8(std::string& text, char32_t character) {
    if (character < 0x80) {
        text += static_cast<char>(character);
        return;
    }
    constexpr std::array<char32_t, 4> leads{0, 0xC0, 0xE0, 0xF0};
    unsigned following = 1U + (character >= 0x800 ? 1U : 0U) + (character >= 0x10000 ? 1U : 0U);
    text += static_cast<char>(leads[following] | character >> (6 * following));
    while (following-- > 0) {
        text += static_cast<char>(0x80U | (character >> (6 * following) & 0x3FU));
    }
}

std::string utf8(char32_t character) {
    std::string text;
    appendUtf8(text, character);
    return text;
}

char32_t takeCharacter(std::string_view& text) {
    const std::size_t length = std::min(sequenceLength(text.front()), text.size());
    char32_t character = static_cast<unsigned char>(text.front());
    if (length > 1) character &= 0x7FU >> length;
    for (const char byte : text.substr(1, length - 1)) {
        character = character << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    text.remove_prefix(length);
    return character;
}

bool isValidUtf8(std::string_view text) {
    while (!text.empty()) {
        const std::size_t length = validLength(text);
        if (length == 0) return false;
        text.remove_prefix(length);
    }
    return true;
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
        const std::size_t length = isContinuation(text.front()) ? 0 : validLength(text);
        if (length == 0 || byte < 0x20 || byte == 0x7F) {
            shown += {'\\', 'x', digits[byte >> 4U], digits[byte & 15U]};
        } else {
            shown += text.substr(0, length);
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return shown + (text.empty() ? "\"" : "...\"");
}

std::string csvField(std::string_view text) {
    const std::size_t start = text.find_first_not_of(" \t\r\n");
    const bool isFormula = start != std::string_view::npos &&
                           std::string_view("=+-@").find(text[start]) != std::string_view::npos;
    std::string field = isFormula ? "'" : "";
    for (const char byte : text)
        field.append(byte == '"' ? 2 : 1, byte);
    return field.find_first_of("\",;\t\r\n") == std::string::npos ? field : '"' + field + '"';
}

std::string shortNumber(double value) {
    std::array<char, 32> digits{};
    char* first = digits.data();
    return {first,
            std::to_chars(first, first + digits.size(), value, std::chars_format::general, 7).ptr};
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
