#include "walkable/patches.hpp"

namespace waysmith {
namespace {

using SolidId = Columns::SolidId;

class PatchFinder {
public:
    PatchFinder(const Columns& columns, int side, const FloorSettings& settings)
        : columns_(columns),
          side_(side),
          settings_(settings),
          patchOf_(columns.solidCount(), noPatch) {}

    /// Cells come in reading order.
    void addCell(Cell cell) {
        const auto first = static_cast<PatchId>(patches.size());
        const CellRect area{cell.x * side_, cell.y * side_, (cell.x + 1) * side_,
                            (cell.y + 1) * side_};
        forEachCell(area, [&](Cell column) {
            for (auto [id, end] = columns_.solidsIn(column); id < end; ++id) {
                if (columns_.solid(id).hasRoom && patchOf_[id] == noPatch)
                    flood(cell, area, {id, column});
            }
        });
        // A thin wall can part a cell, which then belongs to the larger side.
        const auto own = std::span(patches).subspan(first);
        for (SurfacePatch& patch : own) {
            patch.isDropped = std::ranges::any_of(own, [&](const SurfacePatch& other) {
                return std::abs(other.height - patch.height) < settings_.headroom - 1e-2 &&
                       std::tuple(other.holdsCentre, other.columns, &other) >
                           std::tuple(patch.holdsCentre, patch.columns, &patch);
            });
        }
        for (const Contact contact : std::exchange(contacts_, {})) {
            SurfacePatch& patch = patches[contact.patch];
            SurfacePatch& earlier = patches[contact.earlier];
            if (patch.isDropped || earlier.isDropped || patch.beside[contact.side] != noPatch ||
                earlier.beside[contact.side ^ 2U] != noPatch)
                continue;
            patch.beside[contact.side] = contact.earlier;
            earlier.beside[contact.side ^ 2U] = contact.patch;
        }
    }

    void trimEdges() {
        std::vector<PatchId> edges;
        for (PatchId id = 0; id < patches.size(); ++id) {
            if (!patches[id].isDropped && !patches[id].holdsCentre && isNearCentre(id, 2))
                edges.push_back(id);
        }
        std::ranges::stable_sort(edges, {}, [this](PatchId id) { return patches[id].columns; });
        for (int pass = 0; pass < 2; ++pass) {
            for (const PatchId id : edges) {
                if (!patches[id].isDropped && hasWayRound(id)) drop(id);
            }
        }
    }

    void dropSpecks(std::size_t fewest) {
        std::vector<bool> isReached(patches.size());
        std::vector<PatchId> specks;
        bool hasMore = false;
        for (PatchId seed = 0; seed < patches.size(); ++seed) {
            if (patches[seed].isDropped || isReached[seed]) continue;
            isReached[seed] = true;
            std::vector<PatchId> island{seed};
            for (std::size_t done = 0; done < island.size(); ++done) {
                for (const PatchId next : patches[island[done]].beside) {
                    if (next == noPatch || isReached[next]) continue;
                    isReached[next] = true;
                    island.push_back(next);
                }
            }
            hasMore = hasMore || island.size() >= fewest;
            if (island.size() < fewest) specks.insert(specks.end(), island.begin(), island.end());
        }
        for (const PatchId id : specks)
            patches[id].isDropped = hasMore;
    }

    std::vector<SurfacePatch> patches;

private:
    struct Ground {
        SolidId solid = 0;
        Cell column{};
    };
    struct Contact {
        PatchId patch = 0;
        PatchId earlier = 0;
        std::size_t side = 0;
    };

    void flood(Cell cell, CellRect area, Ground seed) {
        const auto id = static_cast<PatchId>(patches.size());
        SurfacePatch patch{cell};
        int nearest = std::numeric_limits<int>::max();
        patchOf_[seed.solid] = id;
        for (pending_.push_back(seed); !pending_.empty(); ++patch.columns) {
            const auto [solid, column] = pending_.back();
            pending_.pop_back();
            // In half columns.
            const Cell offCentre =
                column + column + Cell{1 - area.left - area.right, 1 - area.top - area.bottom};
            if (const int gap = offCentre.x * offCentre.x + offCentre.y * offCentre.y;
                gap < nearest) {
                nearest = gap;
                patch.height = columns_.solid(solid).top;
                patch.terrain = columns_.solid(solid).terrain;
            }
            for (std::size_t side = 0; side < besideCell.size(); ++side) {
                const SolidId next = columns_.groundBeside(solid, column, besideCell[side]);
                if (next == Columns::noSolid || !columns_.solid(next).hasRoom ||
                    patchOf_[next] == id)
                    continue;
                if (!area.contains(column + besideCell[side])) {
                    if (patchOf_[next] != noPatch) contacts_.push_back({id, patchOf_[next], side});
                } else if (patchOf_[next] == noPatch) {
                    patchOf_[next] = id;
                    pending_.push_back({next, column + besideCell[side]});
                }
            }
        }
        patch.holdsCentre = nearest <= 2 && 2 * patch.columns >= side_ * side_;
        patches.push_back(patch);
    }

    [[nodiscard]] bool isNearCentre(PatchId id, int steps) const {
        return id != noPatch &&
               (patches[id].holdsCentre ||
                (steps > 0 && std::ranges::any_of(patches[id].beside, [&](PatchId next) {
                     return isNearCentre(next, steps - 1);
                 })));
    }

    /// Whether its neighbours stay joined nearby without it.
    [[nodiscard]] bool hasWayRound(PatchId id) const {
        const SurfacePatch& patch = patches[id];
        const CellRect near = CellRect::of(patch.cell).grown(1);
        std::vector<PatchId> reached{id, std::ranges::min(patch.beside)};
        const auto isReached = [&](PatchId other) {
            return other == noPatch || std::ranges::count(reached, other) > 0;
        };
        for (std::size_t done = 1; done < reached.size() && reached[1] != noPatch; ++done) {
            for (const PatchId next : patches[reached[done]].beside) {
                if (!isReached(next) && near.contains(patches[next].cell)) reached.push_back(next);
            }
        }
        return std::ranges::all_of(patch.beside, isReached);
    }

    void drop(PatchId id) {
        patches[id].isDropped = true;
        for (std::size_t side = 0; side < besideCell.size(); ++side) {
            if (const PatchId next = std::exchange(patches[id].beside[side], noPatch);
                next != noPatch)
                patches[next].beside[side ^ 2U] = noPatch;
        }
    }

    const Columns& columns_;
    int side_;
    const FloorSettings& settings_;
    std::vector<PatchId> patchOf_;
    std::vector<Ground> pending_;
    std::vector<Contact> contacts_;
};

} // namespace

std::vector<SurfacePatch> patchesOf(const Columns& columns, const Grid& grid, int columnsInCell,
                                    const FloorSettings& settings) {
    PatchFinder finder(columns, columnsInCell, settings);
    forEachCell(grid.bounds(), [&](Cell cell) { finder.addCell(cell); });
    finder.trimEdges();
    const double across = 2 * settings.agentRadius / grid.cellSize;
    finder.dropSpecks(static_cast<std::size_t>(across * across));
    return std::move(finder.patches);
}

} // namespace waysmith
