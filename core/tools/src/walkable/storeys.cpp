#include "walkable/storeys.hpp"

#include <queue>

namespace waysmith {
namespace {

/// What one floor, or one sheet of ground that is to go on a floor, has taken.
class Claims {
public:
    Claims(const Grid& grid, int margin, double apart)
        : claims_(grid.width, grid.height, {}), margin_(margin), apart_(apart) {}

    [[nodiscard]] bool leaveRoomFor(const SurfacePatch& patch) const {
        const Claim claim = claims_.at(patch.cell);
        return claim.kind == Kind::Free ||
               (claim.kind == Kind::Margin && std::abs(patch.height - claim.height) <= apart_);
    }

    [[nodiscard]] bool lieUnder(const SurfacePatch& patch) const {
        return !leaveRoomFor(patch) && claims_.at(patch.cell).height < patch.height;
    }

    void add(const SurfacePatch& patch) {
        claims_.set(patch.cell, {patch.height, Kind::Taken});
        if (std::ranges::count(patch.beside, noPatch) == 0) return;
        forEachCell(CellRect::of(patch.cell).grown(margin_), [&](Cell cell) {
            if (claims_.at(cell).kind == Kind::Free)
                claims_.set(cell, {patch.height, Kind::Margin});
        });
    }

private:
    enum class Kind : std::uint8_t { Free, Margin, Taken };
    struct Claim {
        float height = 0;
        Kind kind = Kind::Free;

        friend bool operator==(Claim, Claim) = default;
    };

    Layer<Claim> claims_;
    int margin_;
    double apart_;
};

/// As much as is joined to the seed and has no floor yet, from the lowest, without lying over
/// itself.
std::vector<PatchId> sheetFrom(PatchId seed, std::span<const SurfacePatch> patches,
                               std::span<int> floors, Claims claims) {
    using Entry = std::pair<float, PatchId>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> lowest;
    std::vector<PatchId> sheet;
    for (lowest.emplace(0.0F, seed); !lowest.empty();) {
        const PatchId id = lowest.top().second;
        lowest.pop();
        if (floors[id] >= 0 || !claims.leaveRoomFor(patches[id])) continue;
        floors[id] = 0;
        claims.add(patches[id]);
        sheet.push_back(id);
        for (const PatchId next : patches[id].beside) {
            if (next != noPatch && floors[next] < 0) lowest.emplace(patches[next].height, next);
        }
    }
    return sheet;
}

} // namespace

Result<std::vector<int>> floorsFor(std::span<const SurfacePatch> patches, const Grid& grid,
                                   int margin, double apart) {
    std::vector<PatchId> seeds;
    for (PatchId id = 0; id < patches.size(); ++id) {
        if (!patches[id].isDropped) seeds.push_back(id);
    }
    std::ranges::stable_sort(seeds, {}, [&](PatchId id) { return patches[id].height; });
    const Claims none(grid, margin, apart);
    std::vector<Claims> storeys;
    std::vector<int> floors(patches.size(), -1);
    for (const PatchId seed : seeds) {
        if (floors[seed] >= 0) continue;
        const std::vector<PatchId> sheet = sheetFrom(seed, patches, floors, none);
        const auto highestBelow =
            std::find_if(storeys.rbegin(), storeys.rend(), [&](const Claims& claims) {
                return std::ranges::any_of(
                    sheet, [&](PatchId id) { return claims.lieUnder(patches[id]); });
            });
        const auto floor = std::find_if(highestBelow.base(), storeys.end(),
                                        [&](const Claims& claims) {
                                            return std::ranges::all_of(sheet, [&](PatchId id) {
                                                return claims.leaveRoomFor(patches[id]);
                                            });
                                        }) -
                           storeys.begin();
        if (floor == maxFloors) return Error{"the scene has more than 64 floors over one another"};
        if (floor == std::ssize(storeys)) storeys.push_back(none);
        for (const PatchId id : sheet) {
            floors[id] = static_cast<int>(floor);
            storeys[floor].add(patches[id]);
        }
    }
    return floors;
}

} // namespace waysmith
