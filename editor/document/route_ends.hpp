// Where the live path starts and ends when a level is opened.
#pragma once

#include <waysmith/level/cost_map.hpp>

#include <QString>

namespace waysmith::editor {

enum class End : std::uint8_t { Start, Goal };

struct Ends {
    Cell start{};
    Cell goal{};

    [[nodiscard]] Cell at(End end) const { return end == End::Start ? start : goal; }
    friend bool operator==(const Ends&, const Ends&) = default;
};

/// A marker's name, or a cell of the map such as "3,4", or "3,4,1" with its floor.
std::optional<Cell> placeFrom(const Level& level, const QString& text);

/// The markers named "start" and "goal", or else the first two that are on different cells.
std::optional<Ends> endsFromMarkers(const Level& level);

/// Two cells far apart in what seems to be the largest region.
Ends suggestEnds(const CostMap& map);

} // namespace waysmith::editor
