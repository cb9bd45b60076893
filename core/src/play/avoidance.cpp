#include "play/avoidance.hpp"

namespace waysmith {
namespace {

using BodyKind = CrowdBody::Kind;

/// Turns a walker's wish by what it sees coming, and by those who walk with it.
class Lookahead {
public:
    explicit Lookahead(const CrowdBody& body)
        : body_(body),
          speed_(body.kind == BodyKind::Walking ? lengthOf(body.wanted) : 0),
          heading_(speed_ > 0 ? body.wanted * (1 / speed_) : Point{}) {}

    void consider(const CrowdBody& other, Point offset) {
        if (speed_ == 0) return;
        if (body_.company != 0 && other.company == body_.company) {
            if (other.kind != BodyKind::Walking) return;
            alongside_ = alongside_ + other.velocity;
            ++companions_;
            return;
        }
        if (dot(offset, heading_) <= 0) return;
        const bool isOncoming = other.kind == BodyKind::Walking &&
                                dot(other.wanted, heading_) < -0.5 * lengthOf(other.wanted);
        const Point closing = body_.wanted - (isOncoming ? other.wanted : other.velocity);
        const double rate = dot(closing, closing);
        const double approach = dot(offset, closing);
        const double needed = body_.radius + other.radius + 0.1;
        if (approach <= 0 || rate < 0.1) return;
        // Above 0 when the other would pass on the right.
        const double miss = cross(closing, offset) / std::sqrt(rate);
        const double time = approach / rate - needed / std::sqrt(rate);
        // Everyone keeps right of those who come the other way, and so lanes form.
        const bool mustPassRight = isOncoming && miss > -needed && miss < needed + 0.3;
        if (time >= soonest_ || (!mustPassRight && std::abs(miss) >= needed)) return;
        soonest_ = time;
        const double side = mustPassRight || miss < 0.05 ? 1 : -1;
        swerve_ = side * std::min((needed + side * miss) / needed, 1.0) *
                  std::min(1.5 * (1 - time / horizon), 1.2);
    }

    [[nodiscard]] Point wish() const {
        constexpr double alignment = 0.15;
        if (speed_ == 0) return body_.wanted;
        Point heading = heading_ + perpendicular(heading_) * swerve_;
        if (companions_ > 0)
            heading = heading + alongside_ * (alignment / companions_ / body_.topSpeed);
        return heading * (speed_ / std::max(lengthOf(heading), 0.1));
    }

private:
    static constexpr double horizon = 1;

    const CrowdBody& body_;
    double speed_;
    Point heading_;
    Point alongside_;
    int companions_ = 0;
    double soonest_ = horizon;
    double swerve_ = 0;
};

bool givesWay(const CrowdBody& body, const CrowdBody& other) {
    if (other.kind == BodyKind::Rigid) return true;
    if (body.kind != other.kind) {
        const bool holdsItsPlace =
            body.company != 0 && body.company == other.company && !body.shoves && !other.shoves;
        return (body.kind == BodyKind::Standing) != holdsItsPlace;
    }
    if (body.kind == BodyKind::Standing) return true;
    // Of two who go the same way, the one in front goes first.
    const double lead = dot(other.at - body.at, body.wanted + other.wanted);
    if (dot(body.wanted, other.wanted) > 0 && lead != 0) return lead > 0;
    return std::pair(body.rank, body.index) > std::pair(other.rank, other.index);
}

/// A limit that keeps a body at its full distance, and may have it step back.
StepLimit courtesyTo(const CrowdBody& body, const CrowdBody& other, Point toward, double distance) {
    const bool bothStand = body.kind == BodyKind::Standing && other.kind == BodyKind::Standing;
    const double gap = distance - (body.radius + other.radius) * (bothStand ? 0.85 : 1);
    const double receding = std::max(dot(other.velocity, toward), 0.0) * tickSeconds;
    return {toward, gap * 0.4 + receding};
}

Point slidAlong(Point step, std::span<const StepLimit> limits) {
    for (const StepLimit& limit : limits)
        step = step - limit.toward * std::max(dot(step, limit.toward) - limit.room, 0.0);
    return step;
}

Point shortenedTo(Point step, std::span<const StepLimit> limits) {
    for (const StepLimit& limit : limits) {
        if (const double used = dot(step, limit.toward); used > limit.room + 1e-12)
            step = step * (limit.room / used);
    }
    return step;
}

Point cappedAt(Point step, double longest) {
    const double length = lengthOf(step);
    return length > longest ? step * (longest / length) : step;
}

} // namespace

BodyStep Avoider::stepOf(const CrowdBody& body, const Neighbours& neighbours,
                         const Ground* ground) {
    const double stride = body.topSpeed * tickSeconds;
    BodyStep result;
    Lookahead lookahead(body);
    bool isPinched = false;
    limits_.clear();
    courtesies_.clear();
    neighbours.find(body.at, near_);
    for (const std::uint32_t slot : near_) {
        const CrowdBody& other = neighbours.bodies()[slot];
        if (&other == &body) continue;
        const Point offset = other.at - body.at;
        lookahead.consider(other, offset);
        const double touching = body.radius + other.radius;
        const double close = touching + 2.5 * stride + 0.1;
        if (dot(offset, offset) >= close * close) continue;
        const double distance = lengthOf(offset);
        const Point toward =
            distance > 1e-9 ? offset * (1 / distance) : Point{&other > &body ? 1.0 : -1.0, 0};
        limits_.push_back({toward, std::max(distance - touching * tightestSqueeze, 0.0) / 2});
        if (givesWay(body, other)) {
            courtesies_.push_back(courtesyTo(body, other, toward, distance));
            isPinched =
                isPinched || (other.kind == BodyKind::Walking && distance < 0.85 * touching);
        }
        result.touchesArrived =
            result.touchesArrived || (other.kind == BodyKind::Standing && body.company != 0 &&
                                      other.company == body.company && distance < touching + 0.1);
    }
    if (ground == nullptr) return {shortenedTo(body.wanted * tickSeconds, limits_)};

    constexpr double agility = 0.4;
    // Two abreast can wedge each other in a gap. The one that gives way backs out.
    const bool backsOut =
        isPinched && dot(body.velocity, body.wanted) < 0.1 * dot(body.wanted, body.wanted);
    const Point wish = backsOut ? turned(body.wanted, {-0.4, 0.3 * body.whim}) : lookahead.wish();
    const bool walks = body.kind == BodyKind::Walking;
    Point step = (walks ? body.velocity + (wish - body.velocity) * agility : wish) * tickSeconds;
    step = slidAlong(step, courtesies_);
    const Cell cell = ground->view.grid.cellAt(body.at);
    const bool isInTheOpen = ground->view.factorAt(cell) > 0;
    if (isInTheOpen)
        step = step + ground->addWalls(cell, body.at, body.radius, stride, limits_) * 0.3;
    step = cappedAt(step, stride);
    for (int pass = 0; pass < 3; ++pass)
        step = slidAlong(step, limits_);
    step = shortenedTo(cappedAt(step, stride), limits_);

    constexpr double stillness = 2e-3;
    const bool isCreeping = !walks && lengthOf(step) < stillness;
    if (!isCreeping &&
        (!isInTheOpen || ground->allowsStep(cell, ground->view.grid.cellAt(body.at + step))))
        result.step = step;
    return result;
}

} // namespace waysmith
