// Testing one ball against eight at a time, with AVX2.
//
// The test is in floats, from the balls' boxes. The few pairs that are too close to call get the
// exact test, so the pairs and their order are those of the plain way.
#pragma once

#include "spatial/structure.hpp"

#if defined(__x86_64__) && defined(__GNUC__)
#define WAYSMITH_BALL_LANES
#include <immintrin.h>

namespace waysmith::spatial {

inline constexpr std::uint32_t ballLanes = 8;

/// An asker and up to eight entries, before and after their test.
struct HitLanes {
    std::uint32_t asker; ///< Its place among the askers; then its id.
    std::uint32_t first;
    std::uint32_t lanes; ///< How many entries are left in the run; then a bit for each hit.
};

using HitBatch = std::array<HitLanes, 256>;

bool hasBallLanes();
/// Those of the set lanes that pass the test.
unsigned lanesOverlapping(unsigned lanes, BodyId asker, const BodyId* others,
                          const ExactTest& overlap);
void appendPairs(const HitBatch& batch, std::size_t count, const BodyId* bodies,
                 std::vector<BodyPair>& pairs);

template <int N>
class BallLanes {
public:
    /// They are all balls.
    void assign(std::span<const Entry<N>> entries) {
        for (std::vector<float>& column : centres_)
            column.resize(entries.size() + ballLanes);
        radii_.resize(entries.size() + ballLanes);
        bodies_.resize(entries.size() + ballLanes);
        for (std::size_t index = 0; index < entries.size(); ++index) {
            const Entry<N> entry = entries[index];
            for (int axis = 0; axis < N; ++axis)
                centres_[axis][index] = entry.box.middle(axis);
            radii_[index] = entry.box.side(0) / 2;
            bodies_[index] = entry.body;
        }
    }

    /// `forEachRun(visit)` calls `visit(asker, first, end)` with stretches of the entries.
    template <class ForEachRun>
    [[gnu::target("avx2,bmi2"), gnu::flatten]] void
    pairUp(std::span<const Entry<N>> askers, const ForEachRun& forEachRun, const ExactTest& overlap,
           Candidates& found) const {
        std::array<Asking, mostAskers> asking;
        for (std::size_t index = 0; index < askers.size(); ++index) {
            const Bounds<N>& box = askers[index].box;
            asking[index] = {box.middle(), box.side(0) / 2, 1e-15F, askers[index].body};
            for (int axis = 0; axis < N; ++axis)
                asking[index].doubt += std::abs(box.middle(axis)) * roundingShare;
        }
        // Listing, testing and writing are three short loops, which a processor overlaps better
        // than one long one.
        HitBatch batch;
        std::size_t count = 0;
        std::size_t tests = 0;
        forEachRun([&](std::uint32_t asker, std::uint32_t next, std::uint32_t end) {
            tests += end - next;
            do {
                batch[count++] = {asker, next, end - next};
                if (count == batch.size()) [[unlikely]]
                    finish(asking.data(), batch, std::exchange(count, 0), overlap, found);
                next += ballLanes;
            } while (next < end);
        });
        finish(asking.data(), batch, count, overlap, found);
        found.tests += tests;
        found.exactTests += tests;
    }

    [[nodiscard]] std::size_t bytes() const { return bytesOf(radii_) * (N + 2); }

private:
    /// Several times the share of their size by which boxes and floats can be out.
    static constexpr float roundingShare = 4e-6F;

    struct Asking {
        std::array<float, N> centre;
        float radius;
        float doubt; ///< A length that rounding stays well under, this far from the origin.
        BodyId body;
    };

    [[gnu::target("avx2,bmi2"), gnu::noinline]] void finish(const Asking* askers, HitBatch& batch,
                                                            std::size_t count,
                                                            const ExactTest& overlap,
                                                            Candidates& found) const {
        const float* radii = radii_.data();
        std::array<const float*, N> centres{};
        for (int axis = 0; axis < N; ++axis)
            centres[axis] = centres_[axis].data();
        for (HitLanes& run : std::span(batch).first(count)) {
            const Asking& asker = askers[run.asker];
            const __m256 reach = _mm256_loadu_ps(radii + run.first) + asker.radius;
            __m256 excess = -reach * reach;
            for (int axis = 0; axis < N; ++axis) {
                const __m256 gap = _mm256_loadu_ps(centres[axis] + run.first) - asker.centre[axis];
                excess += gap * gap;
            }
            const __m256 span = reach + asker.doubt;
            const __m256 doubt = span * (span * roundingShare + asker.doubt);
            run.asker = static_cast<std::uint32_t>(asker.body);
            run.lanes = _bzhi_u32(_mm256_movemask_ps(_mm256_cmp_ps(excess, doubt, _CMP_LE_OQ)),
                                  std::min(run.lanes, ballLanes));
            const unsigned unsure =
                run.lanes & _mm256_movemask_ps(_mm256_cmp_ps(-doubt, excess, _CMP_LE_OQ));
            if (unsure != 0) [[unlikely]]
                run.lanes +=
                    lanesOverlapping(unsure, asker.body, &bodies_[run.first], overlap) - unsure;
        }
        appendPairs(batch, count, bodies_.data(), found.pairs);
    }

    std::array<std::vector<float>, N> centres_;
    std::vector<float> radii_;
    std::vector<BodyId> bodies_;
};

} // namespace waysmith::spatial

#endif
