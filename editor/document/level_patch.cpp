#include "document/level_patch.hpp"

namespace waysmith::editor {

LevelPatch::LevelPatch(const Level& other, const Level& now)
    : change_(LevelChange::between(other, now)) {
    forEachMember([&]<class Part>(const Member<Part>& member) {
        const auto part = member.part;
        if (!change_.touches(part)) return;
        if constexpr (CellLayer<Part>) {
            if (!change_.isReshaped()) {
                for (const std::size_t index : (other.*part).chunksUnlike(now.*part))
                    swaps_.emplace_back(
                        [=, kept = (other.*part).share(index)](Level& level) mutable {
                            (level.*part).swapChunk(index, kept);
                        });
                return;
            }
        }
        swaps_.emplace_back(
            [part, kept = other.*part](Level& level) mutable { std::swap(level.*part, kept); });
    });
}

void LevelPatch::swapWith(Level& level) {
    for (const auto& swap : swaps_)
        swap(level);
}

} // namespace waysmith::editor
