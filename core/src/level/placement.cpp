#include <waysmith/geometry/vectors.hpp>
#include <waysmith/level/ship_settings.hpp>

namespace waysmith {

Point3 Placement::toWorld(const Grid& grid, Point position, double height) const {
    position = grid.pointOnFloor(position, 0);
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

double Placement::heightOf(const Grid& grid, const Point3& place) const {
    const std::size_t up = axes == Axes::Unity || axes == Axes::Godot ? 1 : 2;
    return (place[up] - origin[up]) / grid.cellSize;
}

std::optional<GeoPoint> Placement::toEarth(const Grid& grid, Point position) const {
    if (!isAnchored) return std::nullopt;
    position = grid.pointOnFloor(position, 0);
    constexpr double equatorRadius = 6'378'137;
    constexpr double flattening = 1 / 298.257'223'563;
    constexpr double eccentricity2 = flattening * (2 - flattening);
    const auto normalAt = [](double sine) {
        return equatorRadius / std::sqrt(1 - eccentricity2 * sine * sine);
    };
    const double metres = grid.cellSize * (axes == Axes::Unreal ? 0.01 : 1);
    const auto [turnCosine, turnSine] = headingOf(bearing);
    const double east = (position.x * turnCosine - position.y * turnSine) * metres;
    const double north = (-position.y * turnCosine - position.x * turnSine) * metres;

    // From the Earth's centre, with the anchor's meridian as the first.
    const auto [cosine, sine] = headingOf(anchor.latitude);
    const double out = normalAt(sine) * cosine - north * sine;
    const double polar = normalAt(sine) * (1 - eccentricity2) * sine + north * cosine;
    double latitude = anchor.latitude;
    for (int round = 0; round < 6; ++round) {
        const double guess = headingOf(latitude).y;
        latitude =
            signedAngleOf({lengthOf({out, east}), polar + eccentricity2 * normalAt(guess) * guess});
    }
    return GeoPoint{latitude, std::remainder(anchor.longitude + signedAngleOf({out, east}), 360)};
}

} // namespace waysmith
