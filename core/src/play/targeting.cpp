#include <waysmith/geometry/vectors.hpp>
#include <waysmith/play/targeting.hpp>

namespace waysmith {
namespace {

Point directionOf(const Aim& aim) {
    const double distance = distanceBetween(aim.from, aim.at);
    return distance > 0 ? (aim.at - aim.from) * (1 / distance) : Point{1, 0};
}

Point aimWithinRange(const Skill& skill, const Aim& aim) {
    return distanceBetween(aim.from, aim.at) <= skill.range
               ? aim.at
               : aim.from + directionOf(aim) * skill.range;
}

spatial::Shape<2> strip(Point middle, Point direction, double length, double width) {
    const Point along = direction * (length / 2);
    const Point across = perpendicular(direction) * (width / 2);
    return spatial::polygon({middle - along - across, middle + along - across,
                             middle + along + across, middle - along + across});
}

/// Lower comes first.
double sortKey(Skill::Order order, const Target& target, Point from) {
    switch (order) {
    case Skill::Order::Health: return target.vitals.health;
    case Skill::Order::Threat: return -target.vitals.threat;
    case Skill::Order::Priority: return -static_cast<double>(target.vitals.priority);
    default: return distanceBetween(from, target.at);
    }
}

/// Every test but the area and the limit.
Verdict filtered(const Skill& skill, const Aim& aim, const Target& target, Point eye,
                 const SightMap* sight) {
    if (skill.faction != Skill::Faction::All &&
        (target.team == aim.team) != (skill.faction == Skill::Faction::Allies))
        return Verdict::Faction;
    if (skill.skipsDead && !target.vitals.isAlive()) return Verdict::Dead;
    if (skill.skipsInvulnerable && target.vitals.invulnerable) return Verdict::Invulnerable;
    if (skill.needsSight && sight != nullptr && !sight->look({eye}, {target.at}).isClear())
        return Verdict::Hidden;
    return Verdict::Hit;
}

} // namespace

spatial::Region<2> areaOf(const Skill& skill, const Aim& aim) {
    const Point direction = directionOf(aim);
    const Point middle = aimWithinRange(skill, aim);
    switch (skill.area) {
    case Skill::Area::Sector:
        return spatial::Sector<2>{
            {aim.from.x, aim.from.y}, {direction.x, direction.y}, skill.range, skill.angle};
    case Skill::Area::Rectangle: return strip(middle, direction, skill.length, skill.width);
    case Skill::Area::Line:
        return strip(aim.from + direction * (skill.range / 2), direction, skill.range, skill.width);
    default: return spatial::Shape<2>::ball({middle.x, middle.y}, skill.radius);
    }
}

Result<Targeting> Targeting::create(std::vector<Target> targets) {
    Targeting targeting;
    for (const Target& target : targets) {
        const auto id = targeting.places_.insert(
            {spatial::Shape<2>::ball({target.at.x, target.at.y}, target.radius)});
        if (!id) return id.error();
    }
    targeting.targets_ = std::move(targets);
    return targeting;
}

Targets Targeting::select(const Skill& skill, const Aim& aim, const SightMap* sight) const {
    Targets found;
    std::vector<spatial::BodyId> candidates;
    const auto verdictOf = [&](std::size_t index, Point eye) {
        return index == aim.caster ? Verdict::Caster
                                   : filtered(skill, aim, targets_[index], eye, sight);
    };
    // Those in the area that pass every filter, the best first. For now they are over the limit.
    const auto ranked = [&](const spatial::Region<2>& area, Point eye, Skill::Order order,
                            Point from) {
        std::vector<std::pair<double, std::size_t>> passed;
        places_.overlapping(area, candidates);
        for (const spatial::BodyId candidate : candidates) {
            const auto index = static_cast<std::size_t>(candidate);
            if (found.verdictOn(index) == Verdict::Hit) continue;
            const Verdict verdict = verdictOf(index, eye);
            found.verdicts[index] = verdict == Verdict::Hit ? Verdict::OverLimit : verdict;
            // NaN has no order, and goes last.
            if (verdict == Verdict::Hit)
                passed.emplace_back(std::fmin(sortKey(order, targets_[index], from), HUGE_VAL),
                                    index);
        }
        std::ranges::sort(passed);
        return passed;
    };
    const int limit = skill.area == Skill::Area::Single ? 1 : skill.limit;
    const auto hitAndGoOn = [&](std::size_t index) {
        found.hits.push_back(index);
        found.verdicts[index] = Verdict::Hit;
        return std::ssize(found.hits) != limit;
    };

    if (skill.area != Skill::Area::Single && skill.area != Skill::Area::Chain) {
        for (const auto& [key, index] :
             ranked(areaOf(skill, aim), aim.from, skill.order, aim.from)) {
            if (!hitAndGoOn(index)) break;
        }
        return found;
    }
    Point eye = aim.from;
    for (Point from = aimWithinRange(skill, aim);; from = eye) {
        const auto nearby = ranked(spatial::Shape<2>::ball({from.x, from.y}, skill.radius), eye,
                                   Skill::Order::Distance, from);
        if (nearby.empty() || !hitAndGoOn(nearby.front().second)) return found;
        eye = targets_[nearby.front().second].at;
    }
}

} // namespace waysmith
