// What a level says about sight: its light and weather, what lifts its fog, and what happens when.
#pragma once

#include <waysmith/level/objects.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace waysmith {

struct Conditions {
    double daylight = 1;   ///< From 0, pitch dark, to 1.
    double visibility = 1; ///< From 0 to 1. It scales every range but that of the near zone.

    friend bool operator==(Conditions, Conditions) = default;
};

/// How a level uses one `SightProvider`.
struct ProviderSetting {
    std::string id{};
    bool enabled = true;
    int priority = 0;       ///< Where two providers give a unit the same cell, the higher counts.
    bool onlyTells = false; ///< Whether its cells become Known instead of Visible.
    std::string team{};     ///< The team that has it; empty for all.
    std::map<std::string, double> parameters{}; ///< Those that differ from the provider's own.
    UnknownKeys unknown{};

    friend bool operator==(const ProviderSetting&, const ProviderSetting&) = default;
};

/// Times are in seconds, lengths in cells and angles in degrees. `object` is the unit or the door.
struct SightEvent {
    enum class Kind : std::uint8_t {
        Move,     ///< The unit is `at`, `facing`.
        Skill,    ///< The unit reveals `radius` round `at` for `duration`.
        Door,     ///< The door is `open`, or not.
        Weather,  ///< `amount` is the new visibility.
        Daylight, ///< `amount` is the new daylight: nightfall or dawn.
        Tell,     ///< The unit is told about `radius` round `at`.
        Withdraw, ///< The unit forgets what it was told there.
    };

    double time = 0;
    Kind kind = Kind::Move;
    ObjectId object{};
    Point at{};
    double facing = 0;
    double radius = 4;
    double duration = 5;
    double amount = 1;
    bool open = true;
    UnknownKeys unknown{};

    friend bool operator==(const SightEvent&, const SightEvent&) = default;
};

/// Whether it is of a door, the weather or the daylight, and not of a unit.
inline bool changesWorld(const SightEvent& event) {
    using Kind = SightEvent::Kind;
    return event.kind == Kind::Door || event.kind == Kind::Weather || event.kind == Kind::Daylight;
}

struct SightSettings {
    double heightStep = 1; ///< Cells of height for each step of `Level::heights`.
    Conditions conditions{};
    std::vector<ProviderSetting> providers{{.id = "line-of-sight", .priority = 20},
                                           {.id = "skill", .priority = 30}};
    UnknownKeys unknown{};

    friend bool operator==(const SightSettings&, const SightSettings&) = default;
};

} // namespace waysmith
