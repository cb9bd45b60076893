#include "spatial/ball_lanes.hpp"

#include <bit>

#ifdef WAYSMITH_BALL_LANES

namespace waysmith::spatial {
namespace {

/// For each mask, the numbers of its set bits, a byte each.
constexpr auto packedLanes = [] {
    std::array<std::uint64_t, 256> table{};
    for (unsigned mask = 0; mask < table.size(); ++mask) {
        for (unsigned lane = ballLanes; lane-- > 0;)
            table[mask] = (mask >> lane & 1U) != 0 ? table[mask] << 8U | lane : table[mask];
    }
    return table;
}();

/// Writes eight pairs, of which the first are those of the set lanes.
[[gnu::target("avx2")]] inline void writePairs(unsigned lanes, BodyId asker, const BodyId* others,
                                               BodyPair* pairs) {
    const __m256i order =
        _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(static_cast<long long>(packedLanes[lanes])));
    const __m256i packed = _mm256_permutevar8x32_epi32(
        _mm256_loadu_si256(reinterpret_cast<const __m256i*>(others)), order);
    const __m256i spread = _mm256_permute4x64_epi64(packed, 0b11'01'10'00);
    const __m256i own = _mm256_set1_epi32(static_cast<int>(asker));
    const __m256i lower = _mm256_min_epu32(spread, own);
    const __m256i higher = _mm256_max_epu32(spread, own);
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(pairs), _mm256_unpacklo_epi32(lower, higher));
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(pairs + 4),
                        _mm256_unpackhi_epi32(lower, higher));
}

[[gnu::target("avx2,popcnt")]] void appendPairsAvx2(std::span<const HitLanes> batch,
                                                    const BodyId* bodies,
                                                    std::vector<BodyPair>& pairs) {
    std::size_t count = pairs.size();
    for (const HitLanes& hit : batch)
        count += std::popcount(hit.lanes);
    const std::size_t before = pairs.size();
    pairs.resize(count + ballLanes);
    BodyPair* end = &pairs[before];
    for (const HitLanes hit : batch) {
        writePairs(hit.lanes, BodyId{hit.asker}, bodies + hit.first, end);
        end += std::popcount(hit.lanes);
    }
    pairs.resize(count);
}

} // namespace

bool hasBallLanes() {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}

unsigned lanesOverlapping(unsigned lanes, BodyId asker, const BodyId* others,
                          const ExactTest& overlap) {
    for (unsigned lane = 0; lane < ballLanes; ++lane) {
        if ((lanes >> lane & 1U) != 0 &&
            !overlap({std::min(asker, others[lane]), std::max(asker, others[lane])}))
            lanes -= 1U << lane;
    }
    return lanes;
}

void appendPairs(const HitBatch& batch, std::size_t count, const BodyId* bodies,
                 std::vector<BodyPair>& pairs) {
    appendPairsAvx2(std::span(batch).first(count), bodies, pairs);
}

} // namespace waysmith::spatial

#endif
