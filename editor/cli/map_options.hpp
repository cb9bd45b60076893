// The arguments that name a map and a profile, shared by the commands that take them.
#pragma once

#include "cli/command.hpp"

#include <waysmith/bake/live_navigation.hpp>

namespace waysmith::cli {

/// Prints the import's warnings, and lists them in `warnings` unless that is null.
Result<Level> readLevel(const Formats& formats, const std::string& file,
                        QStringList* warnings = nullptr);

/// A level that has doors for which a profile has no key.
struct Locks {
    Level level;
    Profile profile;
};
std::optional<Locks> locksOf(const Level& level, const Profile& profile);
/// Whether anything stops the profile that would not stop another.
bool isChoosy(const Level& level, const Profile& profile);

struct LoadedMap {
    CostMap costs;
    std::vector<std::string> profileNames{};
    std::vector<Marker> markers{};
    std::string file{};
    std::string profile{};
    std::vector<Link> links{}; ///< Empty for a baked file.
    Placement placement{};
    std::optional<Locks> locks{};
    bool explains = true;                   ///< Whether a report looks into why there is no path.
    std::function<Result<Level>()> level{}; ///< That of a baked file takes a while to unpack.
    QStringList warnings{};
};

struct MapOptions {
    std::string file;
    std::string profile{defaultProfile};
    std::string diagonals;

    Argument fileArgument();
    Argument profileArgument();
    /// Those two and --diagonals.
    std::vector<Argument> arguments();

    /// From a level or from a baked file. For the algorithm `baked`, a level gets its speed-up.
    [[nodiscard]] Result<LoadedMap> load(const Formats& formats,
                                         std::string_view algorithm = {}) const;
    [[nodiscard]] Result<LiveNavigation> openWorld(const Formats& formats) const;
    [[nodiscard]] Result<LoadedMap> prepare(const Level& level) const;
};

} // namespace waysmith::cli
