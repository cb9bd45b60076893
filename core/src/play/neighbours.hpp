// The bodies of one tick, sorted so that those near a place lie together in memory.
//
// Buckets of one cell are laid row after row round a table that is a few times the number of
// bodies, so the cost follows the bodies and not the map, and buckets side by side are one run.
#pragma once

#include <waysmith/base/hints.hpp>
#include <waysmith/geometry/vectors.hpp>

#include <bit>
#include <numeric>
#include <span>
#include <vector>

namespace waysmith {

struct CrowdBody {
    enum class Kind : std::uint8_t {
        Absent,
        Walking,
        Standing, ///< It makes way for those who walk.
        Rigid,    ///< It keeps to its line, and stops rather than crush anyone.
    };

    Point at{};
    Point velocity{};
    Point wanted{};
    double radius = 0;
    double topSpeed = 0;
    Kind kind = Kind::Absent;
    bool shoves = false; ///< Whether those who stand at its goal make way for it too.
    bool looks = false;  ///< Whether it is its turn to look ahead.
    std::int8_t whim = 0; ///< From −2 to 2, and another now and then: the way it tries to back out.
    std::uint32_t company = 0; ///< The same for all with one goal; 0 for none.
    std::uint32_t index = 0;   ///< Among the agents, and after them the movers.
    float rank = 0;            ///< Of two that meet, the higher gives way.
    float swerve = 0;          ///< To the right, as a slope, since it last looked ahead.
    std::uint32_t ground = 0;
    Cell cell{};
};

class Neighbours {
public:
    /// Leaves out the absent. The order afterwards depends only on the bodies and their order.
    void sort(std::span<const CrowdBody> bodies) {
        // The widest query must not wrap round onto itself.
        const std::size_t buckets = std::bit_ceil(std::max<std::size_t>(4 * bodies.size(), 1024));
        mask_ = buckets - 1;
        stride_ = static_cast<std::size_t>(std::sqrt(static_cast<double>(buckets))) | 1U;
        starts_.assign(buckets + 2, 0);
        largestRadius_ = 0;
        filed_.clear();
        for (const CrowdBody& body : bodies) {
            if (body.kind == CrowdBody::Kind::Absent) continue;
            filed_.push_back({body.index, static_cast<std::uint32_t>(bucketOf(body.at))});
            ++starts_[filed_.back().bucket + 2];
            largestRadius_ = std::max(largestRadius_, body.radius);
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        order_.resize(filed_.size());
        for (const auto [index, bucket] : filed_)
            order_[starts_[bucket + 1]++] = index;
        bodies_.resize(order_.size());
        places_.resize(order_.size());
        for (std::size_t slot = 0; slot < order_.size(); ++slot) {
            detail::prefetchEntry(bodies, order_[std::min(slot + 12, order_.size() - 1)]);
            bodies_[slot] = bodies[order_[slot]];
            places_[slot] = bodies_[slot].at;
        }
    }

    [[nodiscard]] std::span<const CrowdBody> bodies() const { return bodies_; }
    [[nodiscard]] double largestRadius() const { return largestRadius_; }

    /// The indexes into `bodies` of those within `reach`, at most 12, of the place. They lie in
    /// `scratch`.
    std::span<const std::uint32_t> find(Point place, double reach,
                                        std::vector<std::uint32_t>& scratch) const {
        if (scratch.size() <= bodies_.size()) scratch.resize(bodies_.size() + 1);
        std::uint32_t* next = scratch.data();
        const auto scan = [&](std::size_t first, std::size_t last) {
            for (std::uint32_t slot = starts_[first], end = starts_[last + 1]; slot < end; ++slot) {
                const Point offset = places_[slot] - place;
                *next = slot;
                next += static_cast<std::ptrdiff_t>(dot(offset, offset) <= reach * reach);
            }
        };
        const std::size_t left = lineOf(place.x - reach);
        const std::size_t right = lineOf(place.x + reach);
        const std::size_t bottom = lineOf(place.y + reach);
        for (std::size_t row = lineOf(place.y - reach); row <= bottom; ++row) {
            const std::size_t first = (row * stride_ + left) & mask_;
            const std::size_t last = (row * stride_ + right) & mask_;
            if (last < first) scan(first, mask_);
            scan(last < first ? 0 : first, last);
        }
        return {scratch.data(), next};
    }

private:
    static std::size_t lineOf(double value) {
        return static_cast<std::size_t>(std::max(static_cast<int>(value), 0));
    }
    [[nodiscard]] std::size_t bucketOf(Point place) const {
        return (lineOf(place.y) * stride_ + lineOf(place.x)) & mask_;
    }

    struct Filed {
        std::uint32_t index = 0;
        std::uint32_t bucket = 0;
    };

    std::vector<Filed> filed_;
    std::vector<std::uint32_t> order_;
    std::vector<CrowdBody> bodies_;
    std::vector<Point> places_;
    std::vector<std::uint32_t> starts_;
    double largestRadius_ = 0;
    std::size_t mask_ = 0;
    std::size_t stride_ = 0;
};

} // namespace waysmith
