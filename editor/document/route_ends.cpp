#include "document/route_ends.hpp"

#include <waysmith/base/text.hpp>

#include <QRegularExpression>

namespace waysmith::editor {

std::optional<Cell> placeFrom(const Level& level, const QString& text) {
    if (const auto marker = markerNamed(level.markers, text.toStdString())) return marker;
    const auto match =
        QRegularExpression(R"(^\s*(\d{1,6})\s*[,; ]\s*(\d{1,6})(?:\s*[,; ]\s*(\d{1,6}))?\s*$)")
            .match(text);
    const Cell cell{match.captured(1).toInt(), match.captured(2).toInt()};
    return match.hasMatch() ? level.grid.cellOn(cell, match.captured(3).toInt()) : std::nullopt;
}

std::optional<Ends> endsFromMarkers(const Level& level) {
    const auto& markers = level.markers;
    const auto named = [&](std::string_view name) {
        return std::ranges::find_if(
            markers, [&](const Marker& marker) { return equalsIgnoringCase(marker.name, name); });
    };
    auto start = named("start");
    auto goal = named("goal");
    const auto firstAwayFrom = [&](auto taken) {
        return std::ranges::find_if(markers, [&](const Marker& marker) {
            return taken == markers.end() || marker.at != taken->at;
        });
    };
    if (start == markers.end()) start = firstAwayFrom(goal);
    if (goal == markers.end()) goal = firstAwayFrom(start);
    if (start == markers.end() || goal == markers.end()) return std::nullopt;
    return Ends{start->at, goal->at};
}

Ends suggestEnds(const CostMap& map) {
    constexpr int samplesAcross = 128;
    const Grid& grid = map.grid();
    std::map<RegionId, std::vector<Cell>> samples;
    for (int y = 0; y < grid.height; y += grid.height / samplesAcross + 1) {
        for (int x = 0; x < grid.width; x += grid.width / samplesAcross + 1) {
            if (const auto region = map.regionAt({x, y})) samples[*region].push_back({x, y});
        }
    }
    const Grid one = grid.oneFloor();
    const Ends ideal{{one.width / 8, one.height / 4},
                     grid.onFloor({one.width - 1 - one.width / 8, one.height - 1 - one.height / 4},
                                  grid.floors.count - 1)};
    if (samples.empty()) return ideal;

    const auto largest = std::ranges::max_element(
        samples, {}, [](const auto& region) { return region.second.size(); });
    const auto nearest = [&](Cell target) {
        return std::ranges::min(largest->second, {}, [&](Cell cell) {
            const Cell gap = cell - target;
            return gap.x * gap.x + gap.y * gap.y;
        });
    };
    return {nearest(ideal.start), nearest(ideal.goal)};
}

} // namespace waysmith::editor
