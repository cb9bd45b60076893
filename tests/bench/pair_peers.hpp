// Moving circles, and other libraries' ways of finding which overlap.
#pragma once

#include <array>
#include <functional>
#include <vector>

namespace waysmith::bench {

struct CircleScene {
    std::vector<std::array<double, 2>> centres{}; ///< The moving ones first.
    std::vector<double> radii{};
    std::vector<std::array<double, 2>> velocities{}; ///< Of the moving ones.
    double side = 0;

    /// Where there are fixed circles, only they are tested against the moving ones.
    [[nodiscard]] bool hasFixed() const { return velocities.size() < centres.size(); }
    [[nodiscard]] bool overlap(std::size_t a, std::size_t b) const {
        const double x = centres[a][0] - centres[b][0];
        const double y = centres[a][1] - centres[b][1];
        return x * x + y * y <= (radii[a] + radii[b]) * (radii[a] + radii[b]);
    }
};

/// Takes in where the circles are now, and counts the pairs. It keeps a reference to the scene.
using PairFrame = std::function<std::size_t()>;

PairFrame plainLoopFrame(const CircleScene& scene);
PairFrame box2dFrame(const CircleScene& scene);
PairFrame bulletFrame(const CircleScene& scene);
PairFrame rtreeFrame(const CircleScene& scene);

} // namespace waysmith::bench
