#include "bake/baked_arrays.hpp"
#include "search/speed_up.hpp"

#include <waysmith/tools/inspection/sections.hpp>

#include <wsnav_generated.h>

namespace waysmith {

std::vector<BakeSection> sectionsOf(std::span<const std::byte> file) {
    std::vector<BakeSection> sections;
    std::size_t counted = 0;
    const auto add = [&](const std::string& name, const auto*... arrays) {
        const std::size_t bytes = (spanOf<std::byte>(arrays).size() + ...);
        if (bytes == 0) return;
        const auto known = std::ranges::find(sections, name, &BakeSection::name);
        (known != sections.end() ? *known : sections.emplace_back(BakeSection{name})).bytes +=
            bytes;
        counted += bytes;
    };
    const wsnav::Navigation& root = *wsnav::GetNavigation(file.data());
    for (std::uint32_t index = 0; root.profiles() != nullptr && index < root.profiles()->size();
         ++index) {
        const wsnav::Profile& profile = *root.profiles()->Get(index);
        add("costs", profile.factors(), profile.moves(), profile.jumps(), profile.shut_edges());
        add("regions", profile.regions());
        add("clearance", profile.clearance());
        if (const wsnav::SpeedUp* fast = profile.speed_up()) {
            if (const wsnav::Tables* tables = fast->tables()) add("tables", tables->words());
            add("hierarchy", fast->open(), fast->plain(), fast->subgoals(), fast->first_arc(),
                fast->arcs(), fast->halves(), fast->end_of_hubs(), fast->hubs(), fast->hops());
        }
    }
    if (const wsnav::Level* level = root.level()) {
        add("cells", level->terrains(), level->heights(), level->extra_penalties());
        add("objects", level->outline());
    }
    if (const wsnav::Octree* octree = root.octree())
        add("octree", octree->branches(), octree->bricks());
    sections.push_back({"other", file.size() - counted});
    return sections;
}

std::optional<std::string> speedUpWarning(const Level& level) {
    const std::uint64_t needed = level.grid.cellCount() * TableLimits::tileBytesPerCell;
    if (!level.bake.speedsUp || needed <= tableLimitsOf(level).bytes) return std::nullopt;
    constexpr std::size_t megabyte = 1'000'000;
    return "the level may be too large for a speed-up, and paths then use a plain search; its bake "
           "allows " +
           std::to_string(level.bake.megabytes) + " MB, and painted open ground needs " +
           std::to_string(needed * level.profileNames().size() / megabyte + 1);
}

} // namespace waysmith
