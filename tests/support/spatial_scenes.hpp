// Spatial indexes against plain loops, on seeded random scenes. Both return "" if all agree.
#pragma once

#include "support/levels.hpp"

#include <waysmith/spatial/spatial_index.hpp>

namespace waysmith::test {

/// Every kind, in several settings.
std::vector<spatial::IndexSettings> everyIndex();

/// Piled, huge, tiny, touching, negative and far-away bodies, edited and asked every kind of query.
template <int N>
std::string firstDisagreement(int seed);

/// The tests of two shapes, a sector, a ray and a distance, against many points of each shape.
template <int N>
std::string firstWrongExactTest(int seed);

} // namespace waysmith::test
