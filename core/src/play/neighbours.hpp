// The bodies of one tick, sorted so that those near a place lie together in memory.
//
// Square buckets are laid row after row round a table that is a few times the number of bodies, so
// the cost follows the bodies and not the map, and three buckets side by side are one run.
#pragma once

#include "geometry/vectors.hpp"

#include <bit>
#include <numeric>
#include <span>
#include <vector>

namespace waysmith {

struct CrowdBody {
    enum class Kind : std::uint8_t {
        Walking,
        Standing, ///< It makes way for those who walk.
        Rigid,    ///< It keeps to its line, and stops rather than crush anyone.
    };

    Point at{};
    Point velocity{};
    Point wanted{};
    double radius = 0;
    double topSpeed = 0;
    float rank = 0;            ///< Of two that touch, the higher gives way.
    std::uint32_t index = 0;   ///< Of the agent, or of the mover if it is rigid.
    std::uint32_t company = 0; ///< The same for all with one goal; 0 for none.
    Kind kind = Kind::Standing;
    std::int8_t whim =
        0; ///< From −2 to 2, and another now and then: which way it tries to back out.
    bool shoves = false; ///< Whether those who stand at its goal make way for it too.
};

class Neighbours {
public:
    /// The order afterwards depends only on the bodies and their order.
    void sort(std::span<const CrowdBody> bodies, double reach) {
        reach_ = reach;
        perCell_ = 1 / reach;
        const std::size_t buckets = std::bit_ceil(std::max<std::size_t>(2 * bodies.size(), 64));
        mask_ = buckets - 1;
        stride_ = static_cast<std::size_t>(std::sqrt(static_cast<double>(buckets))) | 1U;
        starts_.assign(buckets + 2, 0);
        for (const CrowdBody& body : bodies)
            ++starts_[bucketOf(body.at) + 2];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        bodies_.resize(bodies.size());
        places_.resize(bodies.size());
        for (const CrowdBody& body : bodies) {
            const std::uint32_t slot = starts_[bucketOf(body.at) + 1]++;
            bodies_[slot] = body;
            places_[slot] = body.at;
        }
    }

    [[nodiscard]] std::span<const CrowdBody> bodies() const { return bodies_; }

    /// Replaces `near` with the indexes into `bodies` of those within the reach of the place.
    void find(Point place, std::vector<std::uint32_t>& near) const {
        near.clear();
        if (bodies_.empty()) return;
        const auto scan = [&](std::size_t first, std::size_t last) {
            std::size_t count = near.size();
            near.resize(count + starts_[last + 1] - starts_[first]);
            for (std::uint32_t slot = starts_[first]; slot < starts_[last + 1]; ++slot) {
                const Point offset = places_[slot] - place;
                near[count] = slot;
                count += static_cast<std::size_t>(dot(offset, offset) <= reach_ * reach_);
            }
            near.resize(count);
        };
        const std::size_t middle = bucketOf(place);
        for (const std::size_t row : {middle - stride_, middle, middle + stride_}) {
            const std::size_t first = (row - 1) & mask_;
            const std::size_t last = (row + 1) & mask_;
            if (last < first) scan(first, mask_);
            scan(last < first ? 0 : first, last);
        }
    }

private:
    [[nodiscard]] std::size_t bucketOf(Point place) const {
        const auto line = [this](double value) {
            return static_cast<std::size_t>(std::max(value, 0.0) * perCell_);
        };
        return (line(place.y) * stride_ + line(place.x)) & mask_;
    }

    std::vector<CrowdBody> bodies_;
    std::vector<Point> places_;
    std::vector<std::uint32_t> starts_;
    double reach_ = 1;
    double perCell_ = 1;
    std::size_t mask_ = 0;
    std::size_t stride_ = 0;
};

} // namespace waysmith
