// One JSON object on one line, with its keys in the order that they are added.
#pragma once

#include "base/text.hpp"
#include "level/json_tree.hpp"

#include <waysmith/grid/cell.hpp>
#include <waysmith/level/unknown_keys.hpp>

namespace waysmith {

class ObjectText {
public:
    ObjectText& add(std::string_view key, const std::string& json) {
        members_.push_back(jsonString(key) + ": " + json);
        return *this;
    }
    ObjectText& addIf(bool wanted, std::string_view key, const std::string& json) {
        return wanted ? add(key, json) : *this;
    }
    std::string close(const UnknownKeys& unknown) {
        for (const UnknownKey& key : unknown)
            add(key.name, key.json);
        return "{" + joined(members_, ", ") + "}";
    }

private:
    std::vector<std::string> members_;
};

inline std::string cellText(Cell cell) {
    return "[" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + "]";
}

/// On one line. `write` gives each entry's JSON.
template <class Range, class Write>
std::string listText(const Range& entries, const Write& write, std::string_view separator = ", ") {
    std::string text = "[";
    for (const auto& entry : entries) {
        if (text.size() > 1) text += separator;
        text += write(entry);
    }
    return text + "]";
}

} // namespace waysmith
