// Reading typed values out of a JSON tree, with errors that name the line.
#pragma once

#include "level_file/json_tree.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/grid/names.hpp>
#include <waysmith/level/level.hpp>

#include <cmath>
#include <memory>

namespace waysmith {

using JsonType = JsonNode::Type;

inline std::string shownInMessage(const JsonNode& node) {
    switch (node.type) {
    case JsonType::String: return inQuotes(node.text);
    case JsonType::Array: return "a list";
    case JsonType::Object: return "an object";
    default: return node.text.substr(0, 24);
    }
}

/// Turns JSON values into typed ones. It keeps the first fault and then hands out harmless
/// stand-ins, so that the code which describes a level need not test each value.
class ValueReader {
public:
    explicit ValueReader(std::string_view text) : text_(text) {}

    [[nodiscard]] const std::optional<Error>& fault() const { return fault_; }

    void fail(const JsonNode& node, std::string cause) {
        if (!fault_) fault_ = Error{std::move(cause), {}, lineAt(text_, node.offset)};
    }

    /// `known` are the keys that its object may have.
    UnknownKey unknownKey(const JsonNode& node, std::string json,
                          std::span<const std::string_view> known) {
        Strays& strays = *strays_;
        if (!strays.lines) strays.lines.emplace(text_);
        UnknownKey key{node.key, std::move(json), strays.lines->lineAt(node.offset)};
        // A file of nothing but unknown keys must not take long to open.
        constexpr std::size_t mostCompared = 100'000;
        if (++strays.count <= mostCompared) key.nearest = nearestName(known, node.key);
        return key;
    }

    bool expect(bool holds, const JsonNode& node, std::string_view what) {
        if (!holds && !fault_) {
            const std::string subject = node.key.empty() ? "this entry" : inQuotes(node.key);
            fail(node, subject + " must be " + std::string(what) + ", not " + shownInMessage(node));
        }
        return holds;
    }

    std::string string(const JsonNode& node) {
        return expect(node.type == JsonType::String, node, "text in quotes") ? node.text : "";
    }

    double number(const JsonNode& node) {
        expect(node.type == JsonType::Number, node, "a number");
        return node.number;
    }

    int whole(const JsonNode& node) {
        const bool isWhole =
            node.type == JsonType::Number && std::trunc(node.number) == node.number;
        const bool valid = expect(isWhole, node, "a whole number") &&
                           expect(std::abs(node.number) < 1e9, node, "a far smaller number");
        return valid ? static_cast<int>(node.number) : 0;
    }

    bool flag(const JsonNode& node) {
        expect(node.type == JsonType::Boolean, node, "true or false");
        return node.text == "true";
    }

    /// From now on, cells and positions may name a floor of this grid.
    void useFloorsOf(const Grid& grid) { grid_ = grid; }

    Cell cell(const JsonNode& node) {
        if (!isPlace(node)) {
            fail(node, inQuotes(node.key) + " must be a cell: two numbers, such as [3, 4]" +
                           (grid_.hasFloors() ? ", and perhaps a floor" : ""));
            return {};
        }
        const Cell place{whole(node.children[0]), whole(node.children[1])};
        const int floor = floorIn(node, place);
        return grid_.cellOn(place, floor).value_or(place);
    }
    Point position(const JsonNode& node) {
        if (!expect(isPlace(node), node, "a position: two numbers, such as [3.5, 4.5]")) return {};
        const Point place{number(node.children[0]), number(node.children[1])};
        return grid_.movedBetween(place, 0, floorIn(node, grid_.cellAt(place)));
    }
    /// One that is measured from somewhere else, and so has no floor.
    Point offset(const JsonNode& node) {
        const bool isPair = node.type == JsonType::Array && node.children.size() == 2;
        if (!expect(isPair, node, "a position: two numbers, such as [3.5, 4.5]")) return {};
        return {number(node.children[0]), number(node.children[1])};
    }

    std::span<const JsonNode> list(const JsonNode& node) {
        if (!expect(node.type == JsonType::Array, node, "a list in [ ]")) return {};
        return node.children;
    }

    std::span<const JsonNode> object(const JsonNode& node) {
        if (!expect(node.type == JsonType::Object, node, "an object in { }")) return {};
        return node.children;
    }

    bool isSecondOf(const std::string& first, const std::string& second, const JsonNode& node) {
        const auto index = findName(std::array{first, second}, node.text);
        expect(index.has_value(), node, first + " or " + second);
        return index == 1U;
    }

    template <class T>
    T choice(const JsonNode& node, Result<T> (*parse)(std::string_view)) {
        const Result<T> value = parse(string(node));
        if (value) return *value;
        fail(node, value.error().cause);
        return {};
    }

private:
    struct Strays {
        std::optional<LineIndex> lines;
        std::size_t count = 0;
    };

    static bool isPlace(const JsonNode& node) {
        return node.type == JsonType::Array &&
               (node.children.size() == 2 || node.children.size() == 3);
    }

    int floorIn(const JsonNode& node, Cell place) {
        const int floor = node.children.size() == 3 ? whole(node.children[2]) : 0;
        if (floor < 0 || floor >= grid_.floors.count) {
            fail(node, inQuotes(node.key) + " is on floor " + std::to_string(floor) +
                           ", but the level's last is floor " +
                           std::to_string(grid_.floors.count - 1));
            return 0;
        }
        // On a flat level, the rules find it and say whose it is.
        if (grid_.hasFloors() && !grid_.cellOn(place, floor))
            fail(node, inQuotes(node.key) + " is at " + nameOf(place) + ", outside the " +
                           sizeOf(grid_) + " map");
        return floor;
    }

    std::string_view text_;
    Grid grid_;
    std::optional<Error> fault_;
    std::shared_ptr<Strays> strays_ = std::make_shared<Strays>(); ///< Copies share them.
};

/// The keys of one object, in any letter case. Those that nobody asks for are the unknown ones.
class Members {
public:
    Members(ValueReader& values, const JsonNode& object, std::string_view kind)
        : values_(values), object_(object), kind_(kind), taken_(object.children.size()) {
        values_.object(object);
    }

    /// The key's text must outlive this object.
    const JsonNode* optional(std::string_view key) {
        asked_.push_back(key);
        const JsonNode* found = nullptr;
        for (std::size_t index = 0; index < taken_.size(); ++index) {
            const JsonNode& member = object_.children[index];
            if (!equalsIgnoringCase(member.key, key)) continue;
            if (found != nullptr) values_.fail(member, inQuotes(key) + " is given twice");
            found = &member;
            taken_[index] = true;
        }
        return found != nullptr && found->type != JsonType::Null ? found : nullptr;
    }

    const JsonNode& required(std::string_view key) {
        if (const JsonNode* member = optional(key)) return *member;
        values_.fail(object_, std::string(kind_) +
                                  (key.starts_with('a') || key.starts_with('i') ? " needs an "
                                                                                : " needs a ") +
                                  inQuotes(key) + " key");
        return object_;
    }

    [[nodiscard]] UnknownKeys unknown(bool topLevel = false) const {
        UnknownKeys keys;
        for (std::size_t index = 0; index < taken_.size(); ++index) {
            if (taken_[index]) continue;
            const JsonNode& member = object_.children[index];
            keys.push_back(values_.unknownKey(member, jsonText(member, topLevel), asked_));
        }
        return keys;
    }

private:
    ValueReader& values_;
    const JsonNode& object_;
    std::string_view kind_;
    std::vector<bool> taken_;
    std::vector<std::string_view> asked_;
};

} // namespace waysmith
