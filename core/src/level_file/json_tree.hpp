// JSON as a tree that remembers where each value stood and how each number was spelt.
#pragma once

#include <waysmith/base/result.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace waysmith {

struct JsonNode {
    enum class Type : std::uint8_t { Null, Boolean, Number, String, Array, Object };

    Type type = Type::Null;
    std::size_t offset = 0; ///< A byte on the value's first line.
    std::string key{};      ///< Set for the members of an object.
    std::string text{};     ///< A string's contents, or any other scalar as it was written.
    double number = 0;
    std::vector<JsonNode> children{};
};

/// A skim that is many times faster than parsing, so that absurd input is refused at once.
std::optional<Error> jsonLimitPassed(std::string_view text);

/// Refuses text that is too deep or too large before it builds anything. Errors have no file name.
Result<JsonNode> parseJson(std::string_view text);

/// In quotes, as JSON spells it.
std::string jsonString(std::string_view text);
/// In a level file's layout, with each number as it was spelt.
std::string jsonText(const JsonNode& node, bool isTopLevel);

} // namespace waysmith
