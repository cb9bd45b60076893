// What a spatial index holds and is asked, in 2 or 3 dimensions. Touching always counts.
#pragma once

#include <waysmith/base/layer_mask.hpp>
#include <waysmith/grid/cell.hpp>

#include <array>
#include <cstdint>
#include <limits>
#include <variant>
#include <vector>

namespace waysmith::spatial {

/// No coordinate or size may be larger.
inline constexpr double maxCoordinate = 1e15;

template <int N>
using Vector = std::array<double, N>;

enum class Form : std::uint8_t { Ball, Box, Polygon };

template <int N>
struct Shape {
    Form form = Form::Ball;
    Vector<N> centre{};
    Vector<N> half{};             ///< Half its size along each axis.
    std::vector<Point> corners{}; ///< Of a polygon, from the centre. Two make a segment.

    /// A circle or a sphere; with no radius, a point.
    static Shape ball(Vector<N> centre, double radius = 0) {
        Shape shape{Form::Ball, centre};
        shape.half.fill(radius);
        return shape;
    }
    static Shape box(Vector<N> centre, Vector<N> half) { return {Form::Box, centre, half}; }
};

/// It may be concave. Its centre is that of its bounding box.
Shape<2> polygon(std::vector<Point> corners);

template <int N>
struct Body {
    Shape<N> shape{};
    LayerMask layers = onlyLayer(0);
    LayerMask meets = LayerMask::All; ///< Two bodies pair only if each meets the other's layers.
    /// Fixed bodies have an index of their own, and never pair with each other.
    bool isFixed = false;
};

/// All within `range` of the apex and within half of `angle` of the direction: in 3D, a cone.
template <int N>
struct Sector {
    Vector<N> apex{};
    Vector<N> direction{};
    double range = 0;
    double angle = 360; ///< The whole width, in degrees.
};

/// It holds a body unless the body is wholly outside one plane.
template <int N>
struct Frustum {
    /// Inside is where `normal · point <= offset`.
    struct Plane {
        Vector<N> normal{};
        double offset = 0;
    };

    std::vector<Plane> planes{};
};

template <int N>
using Region = std::variant<Shape<N>, Sector<N>, Frustum<N>>;

template <int N>
struct Ray {
    Vector<N> origin{};
    Vector<N> direction{}; ///< Of any length above 0.
    double length = std::numeric_limits<double>::infinity();
};

} // namespace waysmith::spatial
