// Night vision, from the core's public headers alone. It needs no Qt, so a game can take it as is.
#pragma once

#include <waysmith/sight/provider.hpp>

namespace waysmith::night_vision {

class NightVision : public SightProvider {
public:
    [[nodiscard]] ProviderInfo providerInfo() const override {
        return {"night-vision",
                "Night vision",
                "After dark, a unit sees part of its cone without any light.",
                {{"share", "Share of range", 0.6, 0, 1}, {"darkBelow", "Dark below", 0.5, 0, 1}}};
    }

    [[nodiscard]] double reach(const RevealRequest& request) const override {
        return coneOf(request).range;
    }

    void reveal(const RevealRequest& request, FieldOfView& scratch,
                std::vector<Cell>& cells) const override {
        if (request.map.conditions().daylight >= request.parameters[1]) return;
        scratch.compute(request.map, {request.at, coneOf(request), eyeOf(request.unit, {}).height,
                                      usualEyeHeight, request.unit.vision.obstacles});
        std::ranges::copy(scratch.cells(), std::back_inserter(cells));
    }

private:
    static Cone coneOf(const RevealRequest& request) {
        const Vision& vision = request.unit.vision;
        return {vision.range * request.map.conditions().visibility * request.parameters[0],
                request.facing, vision.angle};
    }
};

} // namespace waysmith::night_vision
