// Where the live path starts and ends when a level is opened.
#pragma once

#include <waysmith/level/cost_map.hpp>

namespace waysmith::editor {

enum class End : std::uint8_t { Start, Goal };

struct Ends {
    Cell start{};
    Cell goal{};

    [[nodiscard]] Cell at(End end) const { return end == End::Start ? start : goal; }
    friend bool operator==(const Ends&, const Ends&) = default;
};

/// The markers named "start" and "goal", or else the first two.
std::optional<Ends> endsFromMarkers(const Level& level);

/// Two cells far apart in what seems to be the largest region.
Ends suggestEnds(const CostMap& map);

} // namespace waysmith::editor
