// Makes a map's tables, or repairs those of an earlier one, a slice at a time or on many threads.
// Either way the result depends on the map alone.
#pragma once

#include "base/bake_work.hpp"
#include "tables/patch_crossings.hpp"
#include "tables/path_tables.hpp"

#include <variant>

namespace waysmith {

struct TableLimits {
    /// With no block left out they take 66, and painted ground leaves out over a third.
    static constexpr std::uint64_t tileBytesPerCell = 46;

    /// With what a repair needs.
    std::uint64_t bytes = 0;
    /// Below this much floor, a plain search is quick enough.
    std::size_t leastFloor = 4096;
    /// What searches read of a dissection may take so many bytes a cell, and always so many in all.
    std::uint64_t bytesPerCell = 92;
    std::uint64_t leastBytes = 16'000'000;
    int coarsestGrain = 11; ///< With larger leaves, tiles are quicker.
};

/// A link also comes and goes with the cell at its other end, so a change there does not show it.
void addEndsOfUnlikeLinks(std::span<const LinkEdge> before, const CostField& field,
                          std::vector<CellRect>& changes);

/// A copy goes on from the same place.
class TableBuilder {
public:
    /// `old` may be null. Otherwise it is of a map that differs from the field only within
    /// `changes`, which hold both ends of each link that differs.
    TableBuilder(std::shared_ptr<const CostField> field, const TableLimits& limits,
                 PathTables::Pointer old = nullptr, std::vector<CellRect> changes = {});

    [[nodiscard]] bool isDone() const { return isPlanned_ && next_ == tasks_.size(); }
    /// Works for as long as so many expansions take, or a step longer. Returns how long that was.
    std::size_t advance(std::size_t expansions);
    /// False if the work is given up. What was done is kept.
    bool finish(BakeWork& work);
    /// Once it is done. They are empty if none fit or would gain.
    [[nodiscard]] PathTables::Pointer result() const;

private:
    struct Task {
        Dissection node{}; ///< For a piece.
        const Dissection* old = nullptr;
        std::array<std::size_t, 2> halves{}; ///< Their tasks, where the node lacks them.
        int height = 0;
        bool isDone = false;
        std::size_t tile = 0; ///< These two are for a tile.
        Patch patch{};
        Dissection::Pointer made{};
    };
    using Work = std::variant<std::monostate, PatchCrossings, Elimination>;

    [[nodiscard]] bool fits(int grain) const;
    /// Cuts the map one grain finer, or else lists the tasks.
    void plan();
    /// The old node if it serves. Otherwise null, and the last task makes it.
    Dissection::Pointer planPiece(const Piece::Pointer& piece, const Dissection::Pointer& old,
                                  std::span<const CellRect> allChanges);
    void planTiles();
    /// Nothing if the task needs no work.
    Work begin(Task& task);
    void end(Task& task, Work& work);

    std::shared_ptr<const CostField> field_;
    TableLimits limits_;
    PathTables::Pointer old_;
    std::vector<CellRect> changes_;
    PathTables made_;
    int grain_ = 0; ///< That the pieces have been cut down to.
    bool isPlanned_ = false;
    std::vector<Task> tasks_; ///< Each after those that it needs.
    std::size_t next_ = 0;
    std::optional<Work> work_;
};

} // namespace waysmith
