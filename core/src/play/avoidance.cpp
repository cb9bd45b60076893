#include "play/avoidance.hpp"

namespace waysmith {
namespace {

using BodyKind = CrowdBody::Kind;

/// Turns a walker by what it sees coming, and towards the way that its companions go.
class Lookahead {
public:
    static constexpr double reach = 1.9; ///< Between outlines.

    Lookahead(const CrowdBody& body, double speed)
        : body_(body), heading_(body.wanted * (1 / speed)) {}

    void consider(const CrowdBody& other) {
        if (body_.company != 0 && other.company == body_.company) {
            alongside_ = alongside_ + other.velocity;
            ++companions_;
            return;
        }
        const Point offset = other.at - body_.at;
        if (dot(offset, heading_) <= 0) return;
        const double against = -dot(other.wanted, heading_);
        const bool isOncoming = other.kind == BodyKind::Walking && against > 0 &&
                                4 * against * against > dot(other.wanted, other.wanted);
        const Point closing = body_.wanted - (isOncoming ? other.wanted : other.velocity);
        const double approach = dot(offset, closing);
        if (approach <= 0 || dot(closing, closing) < 0.1) return;
        const double slowness = 1 / lengthOf(closing);
        const double needed = body_.radius + other.radius + 0.1;
        // Above 0 when the other would pass on the right.
        const double miss = cross(closing, offset) * slowness;
        const double time = (approach * slowness - needed) * slowness;
        // Everyone keeps right of those who come the other way, and so lanes form.
        const bool mustPassRight = isOncoming && miss > -needed && miss < needed + 0.3;
        if (time >= soonest_ || (!mustPassRight && std::abs(miss) >= needed)) return;
        soonest_ = time;
        const double side = mustPassRight || miss < 0.05 ? 1 : -1;
        swerve_ = side * std::min((needed + side * miss) / needed, 1.0) *
                  std::min(1.5 * (1 - time / horizon), 1.2);
    }

    [[nodiscard]] double swerve() const {
        constexpr double alignment = 0.15;
        return swerve_ +
               alignment * cross(heading_, alongside_) / std::max(companions_, 1) / body_.topSpeed;
    }

private:
    static constexpr double horizon = 1; ///< Seconds.

    const CrowdBody& body_;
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

/// The share of the gap to its full distance that a body closes, or opens, in a tick.
constexpr double courtesyRate = 0.4;

/// A limit that keeps a body at its full distance, and may have it step back.
StepLimit courtesyTo(const CrowdBody& body, const CrowdBody& other, Point toward, double distance,
                     double seconds) {
    const bool bothStand = body.kind == BodyKind::Standing && other.kind == BodyKind::Standing;
    const double gap = distance - (body.radius + other.radius) * (bothStand ? 0.85 : 1);
    const double receding = std::max(dot(other.velocity, toward), 0.0) * seconds;
    return {toward, gap * courtesyRate + receding};
}

Point slidAlong(Point step, std::span<const StepLimit> limits) {
    for (const StepLimit& limit : limits) {
        if (const double excess = dot(step, limit.toward) - limit.room; excess > 0)
            step = step - limit.toward * excess;
    }
    return step;
}

Point shortenedTo(Point step, std::span<const StepLimit> limits) {
    for (const StepLimit& limit : limits) {
        if (const double used = dot(step, limit.toward); used > limit.room + 1e-12)
            step = step * (limit.room / used);
    }
    return step;
}

/// The nearest step that keeps to every limit. Sliding along one at a time would wedge in a funnel.
Point nearestWithin(Point wish, std::span<const StepLimit> limits) {
    Point step = wish;
    for (std::size_t index = 0; index < limits.size(); ++index) {
        const auto [toward, room] = limits[index];
        if (dot(step, toward) <= room) continue;
        const Point along = perpendicular(toward);
        double least = -HUGE_VAL;
        double most = HUGE_VAL;
        for (const StepLimit& earlier : limits.first(index)) {
            const double rate = dot(along, earlier.toward);
            const double left = earlier.room - room * dot(toward, earlier.toward);
            if (rate > 1e-9) most = std::min(most, left / rate);
            if (rate < -1e-9) least = std::max(least, left / rate);
        }
        step = toward * room + along * std::min(std::max(dot(wish, along), least), most);
    }
    return step;
}

Point cappedAt(Point step, double longest) {
    return dot(step, step) > longest * longest ? step * (longest / lengthOf(step)) : step;
}

} // namespace

template <class Visit>
void Avoider::forEachNear(const CrowdBody& body, double reach, const Neighbours& neighbours,
                          const Ground* ground, const Visit& visit) {
    const bool hasJoins = ground != nullptr && ground->view.joins != nullptr;
    for (const std::uint32_t slot : neighbours.find(body.at, reach, near_)) {
        // One who steps onto a bridge comes within reach of those under its end.
        const CrowdBody& other = neighbours.bodies()[slot];
        if (!hasJoins || !ground->areWalledOff(body.cell, other.cell)) visit(other);
    }
    if (!hasJoins) return;
    const CostView& map = ground->view;
    for (const LinkEdge& join : map.joins->from(map.indexOf(body.cell))) {
        if (!join.joinEdge) continue;
        const Point here = map.grid.centre(body.cell);
        const Point there = map.grid.centre(map.cellOf(join.to));
        const Point normal = map.grid.offsetBetween(here, there);
        const Point shift = there - normal - here;
        for (const std::uint32_t slot : neighbours.find(body.at + shift, reach, near_)) {
            CrowdBody other = neighbours.bodies()[slot];
            other.at = other.at - shift;
            if (dot(other.at - here, normal) >= 0.5) visit(other);
        }
    }
}

float Avoider::swerveOf(const CrowdBody& body, const Neighbours& neighbours, const Ground* ground) {
    if (body.kind != BodyKind::Walking || body.wanted == Point{}) return 0;
    if (!body.looks) return body.swerve;
    Lookahead lookahead(body, lengthOf(body.wanted));
    const double reach = body.radius + neighbours.largestRadius() + Lookahead::reach;
    forEachNear(body, reach, neighbours, ground,
                [&](const CrowdBody& other) { lookahead.consider(other); });
    return static_cast<float>(lookahead.swerve());
}

Avoider::Contacts Avoider::feelRound(const CrowdBody& body, const Neighbours& neighbours,
                                     const Ground* ground) {
    Contacts contacts;
    limits_.clear();
    courtesies_.clear();
    const double margin = std::max(body.topSpeed * seconds_ / courtesyRate, 0.1);
    const double reach = body.radius + neighbours.largestRadius() + margin;
    forEachNear(body, reach, neighbours, ground, [&](const CrowdBody& other) {
        if (&other == &body) return;
        const Point offset = other.at - body.at;
        const double touching = body.radius + other.radius;
        const double distance = lengthOf(offset);
        const Point toward = distance > 1e-9 ? offset * (1 / distance)
                                             : Point{other.index > body.index ? 1.0 : -1.0, 0};
        if (const double room = std::max(distance - touching * tightestSqueeze, 0.0) / 2;
            room < body.topSpeed * seconds_)
            limits_.push_back({toward, room});
        if (givesWay(body, other)) {
            courtesies_.push_back(courtesyTo(body, other, toward, distance, seconds_));
            if (other.kind == BodyKind::Walking && distance < 0.85 * touching)
                contacts.isPinched = true;
        }
        if (other.kind == BodyKind::Standing && body.company != 0 &&
            other.company == body.company && distance < touching + 0.1)
            contacts.touchesArrived = true;
    });
    return contacts;
}

BodyStep Avoider::stepOf(const CrowdBody& body, const Neighbours& neighbours,
                         const Ground* ground) {
    const Contacts contacts = feelRound(body, neighbours, ground);
    if (body.kind == BodyKind::Rigid)
        return {shortenedTo(body.wanted * seconds_, limits_), body.cell};

    const float swerve = swerveOf(body, neighbours, ground);
    Point wish = turned(body.wanted, Point{1, swerve} * (1 / lengthOf({1, swerve})));
    // Two abreast can wedge each other in a gap. The one that gives way backs out.
    if (contacts.isPinched && dot(body.velocity, body.wanted) < 0.1 * dot(body.wanted, body.wanted))
        wish = turned(body.wanted, {-0.4, 0.3 * body.whim});
    const double agility = std::min(0.4 * (seconds_ / tickSeconds), 1.0);
    const bool walks = body.kind == BodyKind::Walking;
    const Point velocity = walks ? body.velocity + (wish - body.velocity) * agility : wish;
    const Point step = slidAlong(velocity * seconds_, courtesies_);
    const BodyStep stays{{}, body.cell, swerve, contacts.touchesArrived};
    if (ground == nullptr)
        return {nearestWithin(cappedAt(step, body.topSpeed * seconds_), limits_), body.cell,
                swerve};
    if (ground->view.size == 1) return stepOnGround(body, step, *ground, stays);
    CrowdBody corner = body;
    const double offset = (ground->view.size - 1) / 2.0;
    corner.at = body.at - Point{offset, offset};
    corner.radius = std::max(body.radius - offset, 0.05);
    return stepOnGround(corner, step, *ground, stays);
}

std::optional<BodyStep> Avoider::stepNearJoin(const CrowdBody& body, Point step,
                                              const Ground& ground, BodyStep stays) {
    if (ground.view.joins == nullptr ||
        ground.view.joins->from(ground.view.indexOf(body.cell)).empty())
        return std::nullopt;
    // One who heads through a corner must not slip onto the join beside it.
    constexpr double nearCorner = 0.15;
    const Point own = body.at - ground.view.grid.centre(body.cell);
    const Point corner{std::copysign(0.5, step.x), std::copysign(0.5, step.y)};
    if (distanceBetween(own, corner) < nearCorner + lengthOf(step) &&
        ground.throughCorner(body.cell, body.at, step))
        return std::nullopt;
    // A step past the cell's corner is taken one edge at a time.
    for (const Point part : {step, Point{step.x, 0}, Point{0, step.y}}) {
        if (const auto cell = ground.joinedCell(body.cell, ground.view.grid.cellAt(body.at + part)))
            return BodyStep{part, *cell, stays.swerve, stays.touchesArrived, true};
    }
    return std::nullopt;
}

BodyStep Avoider::stepOnGround(const CrowdBody& body, Point step, const Ground& ground,
                               BodyStep stays) {
    const double stride = body.topSpeed * seconds_;
    if (ground.view.factorAt(body.cell) > 0)
        step = step + ground.addWalls(body, step, stride, limits_) * 0.3;
    step = nearestWithin(cappedAt(step, stride), limits_);

    constexpr double stillness = 2e-3;
    if (body.kind != BodyKind::Walking && dot(step, step) < stillness * stillness) return stays;
    Cell cell = ground.view.grid.cellAt(body.at + step);
    if (!ground.allowsStep(body.cell, cell, body.at, step)) {
        if (const auto across = stepNearJoin(body, step, ground, stays)) return *across;
        step =
            shortenedTo(ground.throughCorner(body.cell, body.at, step).value_or(Point{}), limits_);
        cell = ground.view.grid.cellAt(body.at + step);
        if (!ground.allowsStep(body.cell, cell, body.at, step)) return stays;
    }
    return {step, cell, stays.swerve, stays.touchesArrived};
}

} // namespace waysmith
