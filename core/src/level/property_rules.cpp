#include "level/level_rules.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/grid/names.hpp>

namespace waysmith {
namespace {

/// What a property's value should be and is not, if anything.
struct Complaint {
    using Words = std::optional<std::string>;

    const Level& level;
    const Property& property;

    [[nodiscard]] Words number(double value) const {
        if (value >= property.lowest && value <= property.highest) return std::nullopt;
        return "from " + shortNumber(property.lowest) + " to " + shortNumber(property.highest) +
               ", not " + shortNumber(value);
    }
    [[nodiscard]] Words place(Cell cell, const std::string& shown) const {
        if (level.grid.isOnAFloor(cell)) return std::nullopt;
        return "on the " + sizeOf(level.grid) + " map, not " + shown;
    }

    Words operator()(const double* value) const { return number(*value); }
    Words operator()(const int* value) const { return number(*value); }
    Words operator()(const std::optional<double>* value) const {
        return *value ? number(**value) : std::nullopt;
    }
    Words operator()(const std::string* text) const {
        if (text->size() <= maxNameBytes && isValidUtf8(*text)) return std::nullopt;
        return "UTF-8 of at most 1000 bytes";
    }
    Words operator()(const std::vector<std::string>* names) const {
        const auto isBad = [this](const std::string& name) {
            return name.empty() || (*this)(&name);
        };
        if (names->size() <= maxKeys && std::ranges::none_of(*names, isBad)) return std::nullopt;
        return "at most 256 names, each UTF-8 of 1 to 1000 bytes";
    }
    Words operator()(const Cell* cell) const { return place(*cell, nameOf(*cell, level.grid)); }
    Words operator()(const Point* point) const {
        const Cell cell = level.grid.cellAt(*point);
        if (level.grid.isOnAFloor(cell)) return std::nullopt;
        const Point own = level.grid.pointOnFloor(*point, 0);
        return place(cell, shortNumber(own.x) + "," + shortNumber(own.y));
    }
    Words operator()(const Point3* point) const {
        for (const double value : *point) {
            if (Words words = number(value)) return words;
        }
        return std::nullopt;
    }
    Words operator()(const std::byte* choice) const {
        if (static_cast<std::size_t>(*choice) < property.choices.size()) return std::nullopt;
        return "one of " + joined(property.choices, ", ");
    }
    Words operator()(const void* /*anything*/) const { return std::nullopt; }
};

} // namespace

Cause firstPropertyFault(const Level& level, std::span<const Property> properties) {
    for (const Property& property : properties) {
        if (const auto complaint = std::visit(Complaint{level, property}, property.value))
            return inQuotes(property.key) + " must be " + *complaint;
    }
    return std::nullopt;
}

} // namespace waysmith
