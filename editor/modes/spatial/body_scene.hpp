// The bodies that Spatial mode indexes: test objects, then the level's objects, then its walls.
#pragma once

#include <waysmith/level/level.hpp>
#include <waysmith/spatial/spatial_index.hpp>

#include <QString>

namespace waysmith::editor {

using Bodies = std::vector<spatial::Body<2>>;

inline constexpr int testObjectLayer = 2;
inline constexpr std::size_t mostIndexedWalls = 200'000;

enum class Scatter : std::uint8_t { Even, Clustered, MixedSizes };

/// Circles and boxes that cover about a tenth of the map.
Bodies scatterBodies(const Grid& grid, Scatter scatter, std::size_t count, std::uint32_t seed);

struct BodyScene {
    Bodies bodies{};
    std::size_t testObjects = 0;
    std::vector<std::string> objectLabels{};
    bool lacksWalls = false; ///< The level has more than `mostIndexedWalls`.

    /// Square walls are merged into rectangles.
    void addLevel(const Level& level);
    [[nodiscard]] QString labelOf(spatial::BodyId body) const;
};

/// Moves test objects in straight lines, and turns them back at the edges of where they began.
class Drift {
public:
    Drift() = default;
    explicit Drift(std::span<const spatial::Body<2>> bodies);

    void advance(std::span<spatial::Body<2>> bodies, double seconds);

private:
    std::vector<spatial::Vector<2>> velocities_;
    spatial::Vector<2> low_{HUGE_VAL, HUGE_VAL};
    spatial::Vector<2> high_{-HUGE_VAL, -HUGE_VAL};
};

} // namespace waysmith::editor
