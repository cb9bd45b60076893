#include <waysmith/level/ship_settings.hpp>

#include <cmath>
#include <numbers>

namespace waysmith {

Point3 Placement::toWorld(const Grid& grid, Point position, double height) const {
    const double right = position.x * grid.cellSize;
    const double down = position.y * grid.cellSize;
    const double up = height * grid.cellSize;
    if (axes == Axes::Unity || axes == Axes::Godot)
        return {origin[0] + right, origin[1] + up,
                origin[2] + (axes == Axes::Unity ? -down : down)};
    return {origin[0] + right, origin[1] + (axes == Axes::Blender ? -down : down), origin[2] + up};
}

Point Placement::fromWorld(const Grid& grid, const Point3& place) const {
    double down = place[1] - origin[1];
    if (axes == Axes::Unity) down = origin[2] - place[2];
    if (axes == Axes::Godot) down = place[2] - origin[2];
    if (axes == Axes::Blender) down = -down;
    return {(place[0] - origin[0]) / grid.cellSize, down / grid.cellSize};
}

std::optional<GeoPoint> Placement::toEarth(const Grid& grid, Point position) const {
    if (!isAnchored) return std::nullopt;
    constexpr double degree = std::numbers::pi / 180;
    constexpr double equatorRadius = 6'378'137;
    constexpr double flattening = 1 / 298.257'223'563;
    constexpr double eccentricity2 = flattening * (2 - flattening);
    const auto normalAt = [](double sine) {
        return equatorRadius / std::sqrt(1 - eccentricity2 * sine * sine);
    };
    const double metres = grid.cellSize * (axes == Axes::Unreal ? 0.01 : 1);
    const double turnSine = std::sin(bearing * degree);
    const double turnCosine = std::cos(bearing * degree);
    const double east = (position.x * turnCosine - position.y * turnSine) * metres;
    const double north = (-position.y * turnCosine - position.x * turnSine) * metres;

    // From the Earth's centre, with the anchor's meridian as the first.
    const double sine = std::sin(anchor.latitude * degree);
    const double cosine = std::cos(anchor.latitude * degree);
    const double out = normalAt(sine) * cosine - north * sine;
    const double polar = normalAt(sine) * (1 - eccentricity2) * sine + north * cosine;
    double latitude = anchor.latitude * degree;
    for (int round = 0; round < 6; ++round) {
        const double guess = std::sin(latitude);
        latitude =
            std::atan2(polar + eccentricity2 * normalAt(guess) * guess, std::hypot(out, east));
    }
    return GeoPoint{latitude / degree,
                    std::remainder(anchor.longitude + std::atan2(east, out) / degree, 360)};
}

} // namespace waysmith
