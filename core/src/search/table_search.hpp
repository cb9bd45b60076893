// What the searches on a dissection and on tiles share: each end floods the patch that it is in,
// the tables find the way between their rims, and that way is then filled in with cells.
#pragma once

#include "search/estimate.hpp"
#include "search/patch_search.hpp"
#include "tables/path_tables.hpp"

#include <waysmith/search/path.hpp>

namespace waysmith {

class TableSearch {
public:
    virtual ~TableSearch() = default;

    /// The tables are of the field, or of one on which no step cost more. All must outlast the
    /// search.
    void begin(const CostField& costs, const PathTables& own, const Query& query,
               SearchObserver* observer);
    /// True once it has ended. An expansion is a cell of a flood, or a row of a table.
    bool run(std::size_t expansions);
    /// False if it found no way, or one that now costs more than the tables say.
    bool extract(Path& path);

    [[nodiscard]] std::size_t expanded() const { return expanded_; }
    [[nodiscard]] virtual std::size_t bytes() const;

protected:
    /// Forward, then backward.
    template <class T>
    using BothWays = std::array<T, 2>;

    /// Returns the patches of the two ends.
    virtual BothWays<const Patch*> locateEnds() = 0;
    /// Reads the floods.
    virtual void setOut() = 0;
    /// Takes what it expands off `expansions`. True once `best` is final.
    virtual bool search(std::size_t& expansions) = 0;
    virtual bool fillIn(Path& path) = 0;

    [[nodiscard]] Cell cellOf(CellIndex index) const { return field->numbering.cellOf(index); }
    /// The least that the rest of the way can measure, from a cell or, backwards, to it.
    [[nodiscard]] Length leastBeyond(Cell cell, std::size_t way) const;

    std::optional<TableField> field;
    const PathTables* tables = nullptr;
    BothWays<Cell> ends{};
    BothWays<PatchSearch> floods;
    PatchSearch crossing;
    TableWatch watch;
    Length best = unreached;

private:
    BothWays<Estimate> estimates_;
    std::size_t flooded_ = 0;
    std::size_t expanded_ = 0;
    Length direct_ = unreached; ///< Within one patch.
    bool sharesPatch_ = false;
};

} // namespace waysmith
