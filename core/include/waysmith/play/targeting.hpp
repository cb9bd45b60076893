// Which units a skill hits, and which test left each of the others out.
#pragma once

#include <waysmith/level/play_settings.hpp>
#include <waysmith/sight/sight_map.hpp>
#include <waysmith/spatial/spatial_index.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace waysmith {

/// Lengths are in cells. An area holds a target if it touches the target's circle.
struct Target {
    Point at{};
    double radius = 0;
    std::string team{};
    Vitals vitals{};
};

struct Aim {
    Point from{};
    Point at{};
    std::string team{};
    std::optional<std::size_t> caster{}; ///< A target that is never hit.
};

/// After `Hit`, the tests in the order that they are made.
enum class Verdict : std::uint8_t {
    Hit,
    Outside,
    Caster,
    Faction,
    Dead,
    Invulnerable,
    Hidden,
    OverLimit,
};

struct Targets {
    std::vector<std::size_t> hits{}; ///< In the skill's order; ties go to the lower index.
    std::map<std::size_t, Verdict> verdicts{}; ///< For all that are not `Outside`.

    [[nodiscard]] Verdict verdictOn(std::size_t target) const {
        const auto found = verdicts.find(target);
        return found != verdicts.end() ? found->second : Verdict::Outside;
    }
};

/// What the skill covers, in cells. For `Single` and `Chain`, where the first target is sought.
spatial::Region<2> areaOf(const Skill& skill, const Aim& aim);

/// Targets are known by their indexes. Threads may share one.
class Targeting {
public:
    /// Refuses a position or a radius that a spatial index would.
    static Result<Targeting> create(std::vector<Target> targets);

    /// Without a map, nothing is hidden.
    [[nodiscard]] Targets select(const Skill& skill, const Aim& aim,
                                 const SightMap* sight = nullptr) const;

private:
    Targeting() = default;

    std::vector<Target> targets_;
    spatial::SpatialIndex<2> places_;
};

} // namespace waysmith
