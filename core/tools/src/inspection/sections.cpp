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
            add("landmarks", fast->landmarks());
            if (const wsnav::Tiles* tiles = fast->tiles())
                add("tiles", tiles->patterns(), tiles->digests(), tiles->first_arc(), tiles->arcs(),
                    tiles->trees());
            add("hierarchy", fast->open(), fast->subgoals(), fast->first_arc(), fast->arcs(),
                fast->halves());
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
    if (!level.bake.speedsUp || SpeedUp::fits(level)) return std::nullopt;
    return "the level is too large for a speed-up, so paths use a plain search; the limit is "
           "2048 x 2048 cells, and 8 times that over all profiles";
}

} // namespace waysmith
