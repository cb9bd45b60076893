#include "level/lookup.hpp"

#include "base/text.hpp"

namespace waysmith {

Result<Profile> profileOrDefault(const Level& level, std::string_view name) {
    return level.findProfile(name.empty() ? defaultProfile : name);
}

Result<std::size_t> findProfileName(std::span<const std::string> names, std::string_view name) {
    if (const auto index = findName(names, name)) return *index;
    std::vector<std::string> shown;
    for (const std::string& known : names)
        shown.push_back(inQuotes(known));
    return Error{"there is no profile named " + inQuotes(name) + "; the profiles are " +
                 joined(shown, ", ")};
}

std::optional<Cell> markerNamed(std::span<const Marker> markers, std::string_view name) {
    std::vector<std::string> names;
    std::ranges::transform(markers, std::back_inserter(names), &Marker::name);
    const auto index = findName(names, name);
    return index ? std::optional(markers[*index].at) : std::nullopt;
}

} // namespace waysmith
