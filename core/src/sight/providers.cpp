#include "sight/line_trace.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/sight/cones.hpp>
#include <waysmith/sight/provider.hpp>

namespace waysmith {
namespace {

class LineOfSight final : public SightProvider {
public:
    [[nodiscard]] ProviderInfo providerInfo() const override {
        return {"line-of-sight",
                "Line of sight",
                "What a unit sees in its zones, where there is light enough.",
                {{"leastLight", "Least light", 0.25, 0, 1}}};
    }

    [[nodiscard]] double reach(const RevealRequest& request) const override {
        const auto zones = zonesOf(request.unit.vision, 0, request.map.conditions());
        return std::ranges::max(zones, {}, &Cone::range).range;
    }

    void reveal(const RevealRequest& request, FieldOfView& scratch,
                std::vector<Cell>& cells) const override {
        const SightMap& map = request.map;
        const Vision& vision = request.unit.vision;
        const auto zones = zonesOf(vision, request.facing, map.conditions());
        const Spot eye = eyeOf(request.unit, map.grid().centre(request.at));
        const double leastLight = request.parameters[0];
        for (const Cone& zone : zones) {
            const bool isNear = &zone == zones.data();
            if (zone.range <= 0 && !isNear) continue;
            scratch.compute(map, {request.at, zone, eye.height, usualEyeHeight, vision.obstacles});
            std::ranges::copy_if(scratch.cells(), std::back_inserter(cells), [&](Cell cell) {
                return isNear || map.conditions().daylight >= leastLight ||
                       map.lightAt({litSideOf(map, cell, eye.at)}) >= leastLight;
            });
        }
    }

private:
    /// No light gets into a wall, so it counts as lit if the ground before it is.
    static Point litSideOf(const SightMap& map, Cell cell, Point eye) {
        const Point centre = map.grid().centre(cell);
        if (!map.isOpaque(cell) || centre == eye) return centre;
        const auto normals = dataOf(map).edgeNormals();
        return centre + std::ranges::max(normals, {}, [&](Point normal) {
                   const bool isOpen = !map.isOpaque(map.grid().cellAt(centre + normal));
                   return std::pair(isOpen, dot(normal, map.grid().offsetBetween(centre, eye)));
               });
    }
};

class AreaScan final : public SightProvider {
public:
    [[nodiscard]] ProviderInfo providerInfo() const override {
        return {"area-scan",
                "Area scan",
                "Spreads round corners like sound, until walls and closed doors stop it.",
                {{"steps", "Steps", 6, 0, 256}}};
    }

    [[nodiscard]] double reach(const RevealRequest& request) const override {
        return request.parameters[0];
    }

    void reveal(const RevealRequest& request, FieldOfView& /*scratch*/,
                std::vector<Cell>& cells) const override {
        const SightData& sight = dataOf(request.map);
        const CellRect area =
            cellsAround(request.at, request.parameters[0]).clippedTo(sight.grid().bounds());
        const Lattice lattice(sight.grid().layout, area);
        std::vector<bool> isReached(lattice.size());
        isReached[lattice.indexOf(request.at)] = true;
        cells.push_back(request.at);
        std::vector<Cell> front{request.at};
        for (int step = 1; step <= request.parameters[0] && !front.empty(); ++step) {
            for (const Cell from : std::exchange(front, {})) {
                for (Direction edge = 0; edge < sight.compass().edges(); ++edge) {
                    const Cell to = sight.compass().beyond(from, edge);
                    if (!area.contains(to) || isReached[lattice.indexOf(to)]) continue;
                    const Crossing crossing =
                        crossingOf(sight, from, to, request.unit.vision.obstacles);
                    if (crossing == Crossing::Shut) continue;
                    isReached[lattice.indexOf(to)] = true;
                    cells.push_back(to);
                    if (crossing == Crossing::Open) front.push_back(to);
                }
            }
        }
    }

private:
    enum class Crossing : std::uint8_t { Open, EndsThere, Shut };

    /// It flows over all that has a top.
    static Crossing crossingOf(const SightData& sight, Cell from, Cell to, LayerMask obstacles) {
        if (*sight.opacityAt(to) == Opacity::Outside) return Crossing::Shut;
        const Grid& grid = sight.grid();
        const auto blocker = traceLine(sight, {grid.centre(from), grid.centre(to), skyLevel,
                                               skyLevel, obstacles, to})
                                 .blocker;
        if (!blocker) return Crossing::Open;
        const bool isInNextCell =
            blocker->kind == Blocker::Kind::Terrain ||
            (blocker->kind == Blocker::Kind::Object && grid.cellAt(blocker->at) == to);
        return isInNextCell ? Crossing::EndsThere : Crossing::Shut;
    }
};

class SkillReveal final : public SightProvider {
public:
    [[nodiscard]] ProviderInfo providerInfo() const override {
        return {"skill",
                "Skill",
                "A skill event reveals a disc while it lasts, whatever is in the way.",
                {{"scale", "Radius scale", 1, 0, 4}}};
    }

    [[nodiscard]] double reach(const RevealRequest& /*request*/) const override { return 0; }

    void reveal(const RevealRequest& request, FieldOfView& /*scratch*/,
                std::vector<Cell>& cells) const override {
        for (const SightEvent& skill : request.skills)
            appendDisc(request.map, skill.at, skill.radius * request.parameters[0], cells);
    }
};

} // namespace

std::vector<const SightProvider*> providersWith(std::span<const SightProvider* const> extra) {
    static const LineOfSight lineOfSight;
    static const AreaScan areaScan;
    static const SkillReveal skillReveal;
    std::vector<const SightProvider*> all{&lineOfSight, &areaScan, &skillReveal};
    for (const SightProvider* provider : extra) {
        if (provider != nullptr && findProvider(all, provider->providerInfo().id) == nullptr)
            all.push_back(provider);
    }
    return all;
}

const SightProvider* findProvider(std::span<const SightProvider* const> providers,
                                  std::string_view id) {
    const auto found = std::ranges::find_if(providers, [&](const SightProvider* provider) {
        return equalsIgnoringCase(provider->providerInfo().id, id);
    });
    return found != providers.end() ? *found : nullptr;
}

std::vector<double> parameterValues(const ProviderInfo& info, const ProviderSetting& setting) {
    std::vector<double> values;
    for (const ProviderParameter& parameter : info.parameters) {
        double value = parameter.usual;
        for (const auto& [key, given] : setting.parameters) {
            if (equalsIgnoringCase(key, parameter.key)) value = given;
        }
        values.push_back(std::max(parameter.lowest, std::min(value, parameter.highest)));
    }
    return values;
}

void appendDisc(const SightMap& map, Point middle, double radius, std::vector<Cell>& cells) {
    const Grid& grid = map.grid();
    const CellRect area = Extent::around(middle, radius)
                              .cellsOn(grid)
                              .clippedTo(grid.floorBounds(grid.floorAt(middle)));
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            if (reachOf(grid, grid.centre({x, y}) - middle) <= radius + limitSlack &&
                *dataOf(map).opacityAt({x, y}) != Opacity::Outside)
                cells.push_back({x, y});
        }
    }
}

} // namespace waysmith
