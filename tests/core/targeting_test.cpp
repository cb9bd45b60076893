#include "support/catch.hpp"
#include "support/levels.hpp"

#include <waysmith/play/targeting.hpp>

#include <complex>
#include <numbers>

using namespace waysmith;
using namespace waysmith::test;

namespace {

/// Looks at every target, in a frame where the caster is at 0 and aims along the real axis.
class SlowTargeting {
public:
    SlowTargeting(const std::vector<Target>& targets, const Skill& skill, const Aim& aim,
                  const SightMap& sight)
        : targets_(targets), skill_(skill), aim_(aim), sight_(sight) {}

    [[nodiscard]] std::vector<std::size_t> hits() const {
        const bool isSingle = skill_.area == Skill::Area::Single;
        const bool hops = isSingle || skill_.area == Skill::Area::Chain;
        const int limit = isSingle ? 1 : skill_.limit;
        std::vector<std::size_t> hit;
        while (limit == 0 || std::ssize(hit) < limit) {
            const Point eye = hops && !hit.empty() ? targets_[hit.back()].at : aim_.from;
            const Plane from = hit.empty() ? middle() : local(eye);
            std::optional<std::pair<double, std::size_t>> best;
            for (std::size_t index = 0; index < targets_.size(); ++index) {
                const Target& target = targets_[index];
                const double hop = std::abs(local(target.at) - from);
                const double gap = hops ? hop - skill_.radius : gapToArea(local(target.at));
                if (gap > target.radius || std::ranges::count(hit, index) > 0 ||
                    verdictOn(index, eye) != Verdict::Hit)
                    continue;
                const std::pair own(hops ? hop : key(target), index);
                best = std::min(best.value_or(own), own);
            }
            if (!best) break;
            hit.push_back(best->second);
        }
        return hit;
    }

    [[nodiscard]] Verdict verdictOn(std::size_t index, Point eye) const {
        const Target& target = targets_[index];
        if (index == aim_.caster) return Verdict::Caster;
        if (skill_.faction ==
            (target.team == aim_.team ? Skill::Faction::Enemies : Skill::Faction::Allies))
            return Verdict::Faction;
        if (skill_.skipsDead && target.vitals.health <= 0) return Verdict::Dead;
        if (skill_.skipsInvulnerable && target.vitals.invulnerable) return Verdict::Invulnerable;
        return skill_.needsSight && !sight_.look({eye}, {target.at}).isClear() ? Verdict::Hidden
                                                                               : Verdict::Hit;
    }

    [[nodiscard]] bool isInArea(const Target& target) const {
        return gapToArea(local(target.at)) <= target.radius;
    }

private:
    using Plane = std::complex<double>;

    [[nodiscard]] Plane local(Point point) const {
        const Plane axis(aim_.at.x - aim_.from.x, aim_.at.y - aim_.from.y);
        return Plane(point.x - aim_.from.x, point.y - aim_.from.y) / (axis / std::abs(axis));
    }
    [[nodiscard]] Plane middle() const { return std::min(local(aim_.at).real(), skill_.range); }

    static double gapToBox(Plane offset, double length, double width) {
        return std::hypot(std::max(std::abs(offset.real()) - length / 2, 0.0),
                          std::max(std::abs(offset.imag()) - width / 2, 0.0));
    }

    [[nodiscard]] double gapToArea(Plane place) const {
        const double range = skill_.range;
        if (skill_.area == Skill::Area::Rectangle)
            return gapToBox(place - middle(), skill_.length, skill_.width);
        if (skill_.area == Skill::Area::Line)
            return gapToBox(place - range / 2, range, skill_.width);
        if (skill_.area != Skill::Area::Sector) return std::abs(place - middle()) - skill_.radius;
        const double past = std::abs(std::arg(place)) - skill_.angle / 360 * std::numbers::pi;
        if (past <= 0) return std::abs(place) - range;
        return gapToBox(std::polar(std::abs(place), past) - range / 2, range, 0);
    }

    [[nodiscard]] double key(const Target& target) const {
        return std::array{std::abs(local(target.at)), target.vitals.health, -target.vitals.threat,
                          -1.0 * target.vitals.priority}
            .at(static_cast<std::size_t>(skill_.order));
    }

    const std::vector<Target>& targets_;
    const Skill& skill_;
    const Aim& aim_;
    const SightMap& sight_;
};

} // namespace

TEST_CASE("targeting equals a brute-force filter on random scenes", "[targeting]") {
    std::set<Verdict> met;
    std::size_t hits = 0;
    for (std::uint64_t seed = 0; seed < 16; ++seed) {
        Dice dice(seed);
        const auto number = [&](int highest) {
            return dice.between(1, highest * 100'003) / 100'003.0;
        };
        const SightMap sight =
            valueOf(SightMap::build(roomyLevel(dice, sized(gridKinds[seed % 8], 30, 30))));
        std::vector<Target> targets(80);
        for (Target& target : targets)
            target = {{number(25), number(25)},
                      number(1) / 2,
                      dice.chance(50) ? "red" : "blue",
                      {dice.between(0, 5) * 20.0, number(9), dice.between(0, 3), dice.chance(15)}};
        const Targeting targeting = valueOf(Targeting::create(targets));
        for (int round = 0; round < 60; ++round) {
            const Skill skill{"",
                              static_cast<Skill::Area>(round % 6),
                              number(15),
                              number(6),
                              number(360),
                              number(12),
                              number(6),
                              static_cast<Skill::Faction>(dice.between(0, 2)),
                              dice.chance(70),
                              dice.chance(70),
                              dice.chance(70),
                              static_cast<Skill::Order>(dice.between(0, 3)),
                              dice.between(0, 4)};
            const Aim aim{targets[round].at, {number(25), number(25)}, targets[round].team, round};
            const SlowTargeting slow(targets, skill, aim, sight);
            const Targets found = targeting.select(skill, aim, &sight);
            CAPTURE(seed, round);
            REQUIRE(found.hits == slow.hits());
            hits += found.hits.size();
            for (std::size_t index = 0; index < targets.size() && round % 6 < 4; ++index) {
                Verdict expected = slow.isInArea(targets[index]) ? slow.verdictOn(index, aim.from)
                                                                 : Verdict::Outside;
                if (expected == Verdict::Hit && std::ranges::count(found.hits, index) == 0)
                    expected = Verdict::OverLimit;
                REQUIRE(found.verdictOn(index) == expected);
                met.insert(expected);
            }
        }
    }
    CHECK(met.size() == 8);
    CHECK(hits > 500);
}
