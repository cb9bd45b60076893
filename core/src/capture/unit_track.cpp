#include "capture/unit_track.hpp"

#include <waysmith/geometry/vectors.hpp>
#include <waysmith/play/agent.hpp>

namespace waysmith::capture {
namespace {

constexpr double partsOfCell = 32;
constexpr int mostError = 7;
constexpr int errors = 2 * mostError + 1;
constexpr int furthest = 1 << 24;

int partsOf(double cells) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): lround is a call, and places are not negative.
    return static_cast<int>(std::clamp<double>(cells * partsOfCell, -furthest, furthest) + 0.5);
}

bool isWithinReach(Cell at) {
    return CellRect{-furthest, -furthest, furthest + 1, furthest + 1}.contains(at);
}

} // namespace

std::string UnitTrack::write(std::span<const UnitSample> units) {
    std::string codes;
    codes.reserve(units.size());
    Archive rest;
    next_.clear();
    auto old = last_.begin();
    for (const UnitSample& sample : units) {
        const double facing = sample.object != ObjectId::None ? wrappedAngle(sample.facing) : 0;
        Unit unit{sample.id,
                  {partsOf(sample.at.x), partsOf(sample.at.y)},
                  {},
                  static_cast<std::int16_t>(facing),
                  static_cast<std::int16_t>(partsOf(sample.radius)),
                  sample.state,
                  sample.duty,
                  sample.object};
        // Units keep their order, so one that has gone is followed closely by one that has not.
        const auto beyond = old + std::min<std::ptrdiff_t>(last_.end() - old, 8);
        const auto same = std::ranges::find(old, beyond, unit.id, &Unit::id);
        const bool isKnown = same != beyond;
        for (; isKnown && old != same; ++old)
            codes += static_cast<char>(Skip);
        if (!isKnown || std::tie(same->facing, same->radius, same->state, same->duty) !=
                            std::tie(unit.facing, unit.radius, unit.state, unit.duty)) {
            if (isKnown) codes += static_cast<char>(Skip);
            codes += static_cast<char>(Whole);
            rest(unit);
        } else {
            unit.step = unit.at - same->at;
            Cell error = unit.step - same->step;
            if (std::max(std::abs(error.x), std::abs(error.y)) <= mostError) {
                codes += static_cast<char>((error.y + mostError) * errors + error.x + mostError);
            } else {
                codes += static_cast<char>(Moved);
                rest(error);
            }
        }
        if (isKnown) ++old;
        next_.push_back(unit);
    }
    last_.swap(next_);
    Archive all;
    all(codes);
    return std::string(all.values()).append(rest.values());
}

bool UnitTrack::read(std::string_view bytes) {
    Archive archive(bytes);
    std::string codes;
    archive(codes);
    next_.clear();
    auto old = last_.begin();
    for (const char byte : codes) {
        const auto code = static_cast<std::uint8_t>(byte);
        if (!archive.expect(next_.size() < maxAgents && (code == Whole || old != last_.end())))
            return false;
        Unit unit = code == Whole ? Unit() : *old++;
        if (code == Skip) continue;
        Cell error{code % errors - mostError, code / errors - mostError};
        if (code == Moved) archive(error);
        if (code == Whole) {
            archive(unit);
        } else if (archive.expect(isWithinReach(error))) {
            unit.step = unit.step + error;
            unit.at = unit.at + unit.step;
        }
        archive.expect(isWithinReach(unit.at) &&
                       unit.state <= static_cast<std::uint8_t>(Agent::State::Dead) &&
                       unit.duty <= static_cast<std::uint8_t>(Agent::Duty::Exploring));
        next_.push_back(unit);
    }
    last_.swap(next_);
    return !archive.fault();
}

std::vector<UnitSample> UnitTrack::units() const {
    std::vector<UnitSample> units;
    units.reserve(last_.size());
    for (const Unit& own : last_)
        units.push_back({own.id,
                         own.object,
                         {own.at.x / partsOfCell, own.at.y / partsOfCell},
                         static_cast<double>(own.facing),
                         own.radius / partsOfCell,
                         own.state,
                         own.duty});
    return units;
}

} // namespace waysmith::capture
