// Timing every kind of index on the same bodies.
#pragma once

#include <waysmith/spatial/bounds.hpp>

namespace waysmith::spatial {

/// Past this many, brute force takes too long to wait for.
inline constexpr std::size_t mostBodiesForBruteForce = 30'000;

/// As `--index` spells it.
std::string_view nameOf(IndexKind kind, int dimensions);

/// The bodies are valid. Each gets its place in the list as its id.
template <int N>
void insertAll(SpatialIndex<N>& index, std::span<const Body<N>> bodies) {
    for (const Body<N>& body : bodies)
        std::ignore = index.insert(body);
    index.update();
}

/// Times are in milliseconds: the best of a few tries.
struct RaceResult {
    static constexpr int queryCount = 200;

    IndexSettings settings{};
    double build = 0;
    double update = 0; ///< After every moving body has moved a fifth of its size.
    double pairs = 0;
    double queries = 0;    ///< `queryCount` of them: balls, rays and nearest eights in turn.
    std::size_t tests = 0; ///< In finding the pairs.
    std::size_t bytes = 0;

    [[nodiscard]] double frame() const { return update + pairs + queries; }
};

/// Each kind in a few settings.
template <int N>
std::vector<IndexSettings> contenders(std::span<const Body<N>> bodies);

template <int N>
RaceResult race(std::span<const Body<N>> bodies, const IndexSettings& settings);

/// The median of their longest sides.
template <int N>
double typicalSize(std::span<const Body<N>> bodies) {
    std::vector<double> sizes;
    sizes.reserve(bodies.size());
    for (const Body<N>& body : bodies)
        sizes.push_back(2 * std::ranges::max(body.shape.half));
    if (sizes.empty()) return 0;
    std::ranges::nth_element(sizes, sizes.begin() + std::ssize(sizes) / 2);
    return sizes[sizes.size() / 2];
}

} // namespace waysmith::spatial
