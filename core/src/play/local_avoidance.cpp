#include "play/avoidance.hpp"

#include <waysmith/play/local_avoidance.hpp>

namespace waysmith {
namespace {

bool isSound(const MovingBody& body) {
    constexpr double furthest = 1e8;
    return lengthOf(body.at) + lengthOf(body.velocity) + lengthOf(body.wanted) < furthest &&
           body.radius >= 0.05 && body.radius <= 4 && body.topSpeed > 0;
}

} // namespace

struct LocalAvoidance::Scratch {
    std::vector<CrowdBody> bodies;
    Neighbours neighbours;
    std::vector<Point> velocities;
    double time = 0;
};

LocalAvoidance::LocalAvoidance() : scratch_(std::make_unique<Scratch>()) {}
LocalAvoidance::LocalAvoidance(LocalAvoidance&& other) noexcept = default;
LocalAvoidance& LocalAvoidance::operator=(LocalAvoidance&& other) noexcept = default;
LocalAvoidance::~LocalAvoidance() = default;

Result<std::span<const Point>> LocalAvoidance::velocities(std::span<const MovingBody> bodies,
                                                          double seconds, const CostMap* map) {
    if (!(seconds >= 1e-6) || seconds > 1)
        return Error{"a step takes from a millionth of a second to one second"};
    if (const auto bad = std::ranges::find_if_not(bodies, isSound); bad != bodies.end())
        return Error{"body " + std::to_string(bad - bodies.begin()) +
                     " needs a finite position and velocities, a top speed above 0 and a radius "
                     "from 0.05 to 4"};
    // Neighbours are filed from 0,0.
    Point origin;
    for (const MovingBody& body : map == nullptr ? bodies : std::span<const MovingBody>())
        origin = {std::min(origin.x, body.at.x), std::min(origin.y, body.at.y)};
    const std::optional<Ground> ground =
        map != nullptr ? std::optional<Ground>(*map) : std::nullopt;
    const double offset = map != nullptr ? (map->unitSize() - 1) / 2.0 : 0;

    Scratch& own = *scratch_;
    own.time = std::fmod(own.time + seconds, 5);
    own.bodies.clear();
    for (const MovingBody& body : bodies) {
        using Kind = CrowdBody::Kind;
        const auto index = static_cast<std::uint32_t>(own.bodies.size());
        const double topSpeed = std::min(body.topSpeed, longestStep / seconds);
        const Kind kind = body.wanted != Point{} ? Kind::Walking : Kind::Standing;
        own.bodies.push_back(
            {.at = body.at - origin,
             .velocity = body.velocity,
             .wanted = body.wanted * std::min(topSpeed / lengthOf(body.wanted), 1.0),
             .radius = body.radius,
             .topSpeed = topSpeed,
             .kind = body.isRigid ? Kind::Rigid : kind,
             .looks = true,
             .whim = static_cast<std::int8_t>(
                 static_cast<int>((index + static_cast<unsigned>(own.time * 3)) * 2 % 5) - 2),
             .index = index,
             .cell =
                 map != nullptr ? map->grid().cellAt(body.at - Point{offset, offset}) : Cell{}});
    }
    own.neighbours.sort(own.bodies);
    own.velocities.resize(bodies.size());
    Avoider avoider(seconds);
    for (const CrowdBody& body : own.neighbours.bodies())
        own.velocities[body.index] =
            avoider.stepOf(body, own.neighbours, ground ? &*ground : nullptr).step * (1 / seconds);
    return std::span<const Point>(own.velocities);
}

} // namespace waysmith
