#include "captured/unit_history.hpp"

#include <waysmith/geometry/vectors.hpp>

#include <unordered_map>

namespace waysmith {
namespace {

/// Nothing for a unit that is not there, or got there by a link or a teleport.
std::optional<Point> stepTo(const std::unordered_map<std::uint64_t, Point>& places,
                            const UnitSample& unit, double longest) {
    const auto other = places.find(unit.id);
    if (other == places.end() || distanceBetween(other->second, unit.at) > longest)
        return std::nullopt;
    return other->second - unit.at;
}

} // namespace

bool UnitHistory::add(std::size_t frame, capture::UnitsEvent event) {
    constexpr std::size_t samplesBetweenCopies = 128;
    if (isRestarted_) latest_ = {};
    if (std::exchange(isRestarted_, false) || samples_.size() % samplesBetweenCopies == 0)
        tracksBefore_[samples_.size()] = latest_;
    if (!latest_.read(event.track)) return false;
    samples_.push_back({frame, std::move(event.track), std::move(event.seen)});
    return true;
}

std::vector<UnitSample> UnitHistory::decode(std::size_t sample) const {
    auto [next, track] =
        std::pair<std::size_t, capture::UnitTrack>(*std::prev(tracksBefore_.upper_bound(sample)));
    for (; next <= sample; ++next)
        track.read(samples_[next].track);
    return track.units();
}

void UnitHistory::addUnitsAt(std::size_t frame, const Grid& grid,
                             std::vector<CapturedUnit>& units) const {
    // Not every frame has a tick, and the first of a capture should not be empty for that.
    constexpr std::size_t framesToTick = 8;
    if (!samples_.empty() && samples_[0].frame <= framesToTick)
        frame = std::max(frame, samples_[0].frame);
    const auto after = std::ranges::upper_bound(samples_, frame, {}, &Sample::frame);
    if (after == samples_.begin() || frame >= end_) return;
    const auto index = static_cast<std::size_t>(after - samples_.begin()) - 1;
    const Sample& sample = samples_[index];

    // At the end of the capture, the sample before still tells which way each is going.
    const bool isLast = after == samples_.end();
    const std::size_t other = isLast ? index - std::min<std::size_t>(index, 1) : index + 1;
    std::unordered_map<std::uint64_t, Point> places;
    for (const UnitSample& unit : decode(other))
        places[unit.id] = unit.at;
    const double frames =
        std::abs(static_cast<double>(samples_[other].frame) - static_cast<double>(sample.frame));
    const std::vector<UnitSample> sampled = decode(index);
    // A few are sampled at every tick, and then stand still between ticks.
    const double share = isLast || sampled.size() <= capture::unitsInTick
                             ? 0
                             : static_cast<double>(frame - sample.frame) / frames;

    const std::size_t first = units.size();
    for (const UnitSample& unit : sampled) {
        const Point step = stepTo(places, unit, std::max(frames / 2, 1.0)).value_or(Point());
        const Point at = unit.at + step * share;
        const bool facesItsWay = unit.object == ObjectId::None && lengthOf(step) > 0;
        units.push_back({unit.id, unit.object, grid.isOnAFloor(grid.cellAt(at)) ? at : unit.at,
                         facesItsWay ? angleOf(isLast ? step * -1 : step) : unit.facing,
                         unit.radius, static_cast<Agent::State>(unit.state),
                         static_cast<Agent::Duty>(unit.duty)});
    }
    for (const auto& [watcher, target] : sample.seen) {
        if (std::max(watcher, target) < sampled.size())
            units[first + watcher].sees.push_back(first + target);
    }
}

} // namespace waysmith
