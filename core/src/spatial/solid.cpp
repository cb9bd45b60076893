#include "spatial/solid.hpp"

namespace waysmith::spatial {
namespace {

template <std::size_t N>
Point flat(const std::array<double, N>& vector) {
    return {vector[0], vector[1]};
}

/// Where `origin + t × along` first is in a box round 0, for t from 0 to `most`.
template <std::size_t N>
double entryIntoBox(const std::array<double, N>& origin, const std::array<double, N>& along,
                    double most, const std::array<double, N>& half) {
    double enters = 0;
    for (std::size_t axis = 0; axis < N; ++axis) {
        // Dividing by 0 or −0 would give NaN on the box's own face.
        if (along[axis] == 0) {
            if (std::abs(origin[axis]) > half[axis]) return HUGE_VAL;
            continue;
        }
        const double side = std::copysign(half[axis], along[axis]);
        enters = std::max(enters, (-side - origin[axis]) / along[axis]);
        most = std::min(most, (side - origin[axis]) / along[axis]);
    }
    return enters <= most ? enters : HUGE_VAL;
}

/// The first t from 0 at which `t × along` is on the segment.
double entryIntoSegment(Point along, Point a, Point b) {
    const double sideOfA = cross(along, a);
    const double sideOfB = cross(along, b);
    if ((sideOfA > 0 && sideOfB > 0) || (sideOfA < 0 && sideOfB < 0)) return HUGE_VAL;
    const double squared = dot(along, along);
    if (squared == 0) return distanceToSegment({}, a, b) == 0 ? 0 : HUGE_VAL;
    if (sideOfA == sideOfB) {
        const auto [nearer, farther] = std::minmax({dot(a, along), dot(b, along)});
        return farther < 0 ? HUGE_VAL : std::max(nearer, 0.0) / squared;
    }
    const double t = dot(a + (b - a) * (sideOfA / (sideOfA - sideOfB)), along) / squared;
    return t >= 0 ? t : HUGE_VAL;
}

template <class Test>
bool anyEdge(const Figure& outline, const Test& test) {
    bool any = false;
    outline.forEachEdge([&](Point a, Point b) { any = any || test(a, b); });
    return any;
}

/// `offset` leads from the polygon's centre to the other's.
template <int N>
bool polygonOverlaps(const Figure& outline, const Solid<N>& other, Point offset) {
    if (other.form == Form::Box) {
        return outline.contains(offset) || anyEdge(outline, [&](Point a, Point b) {
                   return entryIntoBox<2>({a.x - offset.x, a.y - offset.y}, {b.x - a.x, b.y - a.y},
                                          1, {other.half[0], other.half[1]}) <= 1;
               });
    }
    return outline.contains(other.outline->corners[0] + offset) ||
           other.outline->contains(outline.corners[0] - offset) ||
           anyEdge(outline, [&](Point a, Point b) {
               return anyEdge(*other.outline, [&](Point c, Point d) {
                   return entryIntoSegment(b - a, c + offset - a, d + offset - a) <= 1;
               });
           });
}

/// A sector with its apex at 0.
template <int N>
class SectorTest {
public:
    explicit SectorTest(const Sector<N>& sector)
        : axis_(sector.direction),
          range_(sector.range),
          rim_(headingOf(std::clamp(sector.angle, 0.0, 360.0) / 2)) {}

    [[nodiscard]] double distanceTo(const Vector<N>& point) const {
        const Point seen = folded(point);
        if (isInCone(seen)) return std::max(lengthOf(seen) - range_, 0.0);
        return distanceToSegment(seen, {}, rim_ * range_);
    }

    [[nodiscard]] bool touchesSegment(const Vector<N>& from, const Vector<N>& to) const {
        const Vector<N> along = minus(to, from);
        const double squared = dotOf(along, along);
        if (squared == 0) return distanceTo(from) == 0;
        const double nearest = -dotOf(from, along) / squared;
        const Vector<N> foot = stepped(from, along, nearest);
        const double room = range_ * range_ - dotOf(foot, foot);
        if (room < 0) return false;
        const double first = std::max(nearest - std::sqrt(room / squared), 0.0);
        const double last = std::min(nearest + std::sqrt(room / squared), 1.0);
        if (first > last) return false;
        // Between the ends of the part in range, the angle to the axis has at most one turning
        // point.
        const double facing = dotOf(axis_, foot);
        const double turning =
            facing != 0 ? nearest + dotOf(axis_, along) * dotOf(foot, foot) / (facing * squared)
                        : nearest;
        return std::ranges::any_of(
            std::array{first, last, std::clamp(turning, first, last)},
            [&](double t) { return isInCone(folded(stepped(from, along, t))); });
    }

    /// The sector's farthest point in a direction of length 1.
    [[nodiscard]] Vector<N> farthestAlong(const Vector<N>& direction) const {
        const Point seen = folded(direction);
        if (isInCone(seen)) return stepped({}, direction, range_);
        Vector<N> aside = stepped(direction, axis_, -seen.x);
        if (seen.y < 1e-9) {
            // Straight behind, all of the rim is as far.
            const int across = std::abs(axis_[0]) < 0.5 ? 0 : 1;
            aside = stepped({}, axis_, -axis_[across]);
            aside[across] += 1;
        }
        return stepped(stepped({}, axis_, rim_.x * range_), aside, rim_.y * range_ / normOf(aside));
    }

private:
    /// Along the axis, and away from it.
    [[nodiscard]] Point folded(const Vector<N>& point) const {
        const double along = dotOf(point, axis_);
        return {along, normOf(stepped(point, axis_, -along))};
    }
    [[nodiscard]] bool isInCone(Point seen) const {
        return cross(rim_, seen) <= 1e-12 * lengthOf(seen) && (rim_.x <= 0 || seen.x >= 0);
    }

    Vector<N> axis_;
    double range_;
    Point rim_;
};

/// Either an edge of the box touches the sector, or the sector's tip or a bulge of it pokes in.
template <int N>
bool sectorTouchesBox(const SectorTest<N>& test, const Vector<N>& centre, const Vector<N>& half) {
    for (int axis = 0; axis < N; ++axis) {
        for (const double sign : {-1.0, 1.0}) {
            Vector<N> outwards{};
            outwards[axis] = sign;
            if (entryIntoBox(minus({}, centre), test.farthestAlong(outwards), 1, half) <= 1)
                return true;
        }
        for (unsigned corner = 0; corner < 1U << N; ++corner) {
            if ((corner >> axis & 1U) != 0) continue;
            Vector<N> from = centre;
            for (int other = 0; other < N; ++other)
                from[other] += (corner >> other & 1U) != 0 ? half[other] : -half[other];
            Vector<N> to = from;
            to[axis] = centre[axis] + half[axis];
            if (test.touchesSegment(from, to)) return true;
        }
    }
    return false;
}

} // namespace

Shape<2> polygon(std::vector<Point> corners) {
    const Extent extent = Figure{.corners = corners}.extent();
    const Point centre = (extent.low + extent.high) * 0.5;
    for (Point& corner : corners)
        corner = corner - centre;
    return {Form::Polygon,
            {centre.x, centre.y},
            {extent.high.x - centre.x, extent.high.y - centre.y},
            std::move(corners)};
}

template <int N>
double distanceTo(const Solid<N>& solid, const std::type_identity_t<Vector<N>>& point) {
    Vector<N> gap = minus(point, solid.centre);
    if (solid.form == Form::Ball) return std::max(normOf(gap) - solid.half[0], 0.0);
    if (solid.form == Form::Polygon) return solid.outline->distanceTo(flat(gap));
    for (int axis = 0; axis < N; ++axis)
        gap[axis] = std::max(std::abs(gap[axis]) - solid.half[axis], 0.0);
    return normOf(gap);
}

template <int N>
bool overlap(const Solid<N>& a, const Solid<N>& b) {
    if (a.form < b.form) return overlap(b, a);
    if (a.form == Form::Ball) return ballsOverlap(a.centre, b.centre, a.half[0] + b.half[0]);
    if (b.form == Form::Ball)
        return distanceTo(a, b.centre) <=
               b.half[0] + roundingAt(b.centre, b.half[0] + normOf(a.half));
    if (a.form == Form::Polygon)
        return polygonOverlaps(*a.outline, b, flat(minus(b.centre, a.centre)));
    for (int axis = 0; axis < N; ++axis) {
        const double reach = a.half[axis] + b.half[axis];
        if (std::abs(a.centre[axis] - b.centre[axis]) >
            reach + roundingAt<1>({a.centre[axis]}, reach))
            return false;
    }
    return true;
}

template <int N>
double distanceAlong(const Ray<N>& ray, const Solid<N>& solid) {
    const Vector<N> origin = minus(ray.origin, solid.centre);
    if (solid.form == Form::Box) return entryIntoBox(origin, ray.direction, ray.length, solid.half);
    double enters = HUGE_VAL;
    if (solid.form == Form::Polygon) {
        if (solid.outline->contains(flat(origin))) return 0;
        solid.outline->forEachEdge([&](Point a, Point b) {
            enters = std::min(
                enters, entryIntoSegment(flat(ray.direction), a - flat(origin), b - flat(origin)));
        });
    } else {
        const double nearest = -dotOf(origin, ray.direction);
        const Vector<N> foot = stepped(origin, ray.direction, nearest);
        const double room = solid.half[0] * solid.half[0] - dotOf(foot, foot);
        if (room >= 0 && nearest + std::sqrt(room) >= 0)
            enters = std::max(nearest - std::sqrt(room), 0.0);
    }
    return enters <= ray.length ? enters : HUGE_VAL;
}

template <int N>
bool touches(const Sector<N>& sector, const Solid<N>& solid) {
    const SectorTest<N> test(sector);
    const Vector<N> centre = minus(solid.centre, sector.apex);
    if (solid.form == Form::Ball)
        return test.distanceTo(centre) <= solid.half[0] + roundingAt(centre, solid.half[0]);
    if (solid.form == Form::Box) return sectorTouchesBox<N>(test, centre, solid.half);
    return solid.outline->contains(Point{} - flat(centre)) ||
           anyEdge(*solid.outline, [&](Point a, Point b) {
               return test.touchesSegment({centre[0] + a.x, centre[1] + a.y},
                                          {centre[0] + b.x, centre[1] + b.y});
           });
}

template <int N>
bool touches(const Frustum<N>& frustum, const Solid<N>& solid) {
    return std::ranges::all_of(frustum.planes, [&](const typename Frustum<N>::Plane& plane) {
        double reach = solid.form == Form::Ball ? solid.half[0] * normOf(plane.normal) : 0;
        for (int axis = 0; axis < N && solid.form == Form::Box; ++axis)
            reach += solid.half[axis] * std::abs(plane.normal[axis]);
        if (solid.form == Form::Polygon) {
            const auto along = [&](Point corner) { return dot(corner, flat(plane.normal)); };
            reach = -along(std::ranges::min(solid.outline->corners, {}, along));
        }
        return dotOf(plane.normal, solid.centre) - reach <= plane.offset;
    });
}

template bool overlap(const Solid<2>&, const Solid<2>&);
template bool overlap(const Solid<3>&, const Solid<3>&);
template double distanceTo<2>(const Solid<2>&, const Vector<2>&);
template double distanceTo<3>(const Solid<3>&, const Vector<3>&);
template double distanceAlong(const Ray<2>&, const Solid<2>&);
template double distanceAlong(const Ray<3>&, const Solid<3>&);
template bool touches(const Sector<2>&, const Solid<2>&);
template bool touches(const Sector<3>&, const Solid<3>&);
template bool touches(const Frustum<2>&, const Solid<2>&);
template bool touches(const Frustum<3>&, const Solid<3>&);

} // namespace waysmith::spatial
