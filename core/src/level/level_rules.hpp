// The rules that every level keeps, shared by the file reader, the editor and the bake.
#pragma once

#include <waysmith/level/level.hpp>

#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>

namespace waysmith {

inline constexpr int levelFormatVersion = 1;
inline constexpr std::size_t maxProfiles = 64;
inline constexpr std::size_t maxMarkers = 100'000;
inline constexpr std::size_t maxLinks = 100'000;
inline constexpr std::size_t maxBarriers = 100'000;
inline constexpr std::size_t maxSearches = 10'000;
inline constexpr std::size_t maxSavedExpansions = 999'999'999;
inline constexpr std::size_t maxNameBytes = 1000;
inline constexpr double maxLinkCost = 1e6;

struct BrokenRule {
    std::string cause{};
    std::string_view list{}; ///< The level file's key for the part at fault.
    std::size_t index = 0;   ///< The entry in that list.
};

std::optional<BrokenRule> firstBrokenRule(const Level& level);

using Cause = std::optional<std::string>;

/// Checks that names are there, short, valid and different. They must outlive it.
class NameList {
public:
    explicit NameList(std::string kind) : kind_(std::move(kind)) {}

    Cause add(const std::string& name);

private:
    std::string kind_;
    std::set<std::string_view> names_;
};

template <class Entry, class Check>
std::optional<BrokenRule> checkList(const std::vector<Entry>& entries, std::string_view list,
                                    std::size_t limit, Check check) {
    if (entries.size() > limit) {
        return BrokenRule{"there are " + std::to_string(entries.size()) + " " + std::string(list) +
                              "; the limit is " + std::to_string(limit),
                          list, limit};
    }
    for (std::size_t index = 0; index < entries.size(); ++index) {
        if (Cause cause = check(entries[index])) return BrokenRule{*cause, list, index};
    }
    return std::nullopt;
}

Cause profileFault(const Level& level, const std::string& name, const std::string& owner);

} // namespace waysmith
