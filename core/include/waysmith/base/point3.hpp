// Places in a 3D scene, in the scene's own units.
#pragma once

#include <array>

namespace waysmith {

using Point3 = std::array<double, 3>;

/// Along the axes. Its faces belong to it.
struct Box3 {
    Point3 low{};
    Point3 high{};

    friend bool operator==(const Box3&, const Box3&) = default;
};

} // namespace waysmith
