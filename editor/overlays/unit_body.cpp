#include "overlays/unit_body.hpp"

#include <waysmith/grid/compass.hpp>

#include <cmath>

namespace waysmith::editor {

UnitBody::UnitBody(const Grid& grid, const Profile& profile)
    : layout_(grid.layout),
      reach_(profile.size + static_cast<int>(std::ceil(1.2 * profile.radius))) {
    for (const int parity : {0, 1}) {
        const Cell own{parity, parity};
        std::vector<Span>& offsets = offsets_.at(parity);
        forEachCell(CellRect::of({}).grown(reach_), [&](Cell offset) {
            // The radius counts from each cell of the block.
            const Cell nearest{std::clamp(offset.x, 0, profile.size - 1),
                               std::clamp(offset.y, 0, profile.size - 1)};
            if (offset != nearest && distanceToCell(grid, grid.centre(own + nearest),
                                                    own + offset) >= clearanceFor(profile.radius))
                return;
            if (offsets.empty() || offsets.back().y != offset.y || offsets.back().right != offset.x)
                offsets.push_back({offset.y, offset.x, offset.x});
            ++offsets.back().right;
        });
    }
}

void UnitBody::addTo(std::vector<Span>& spans, Cell place) const {
    for (const Span offset : offsets_.at(parityOf(layout_, place)))
        spans.push_back({place.y + offset.y, place.x + offset.left, place.x + offset.right});
}

} // namespace waysmith::editor
