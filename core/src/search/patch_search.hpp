// Searches cell by cell within one patch: from an end of a query to the rim, or along a way across
// whose length the tables have given.
#pragma once

#include "search/open_list.hpp"
#include "search/table_watch.hpp"
#include "tables/piece.hpp"

namespace waysmith {

/// A field as a search on its tables reads it.
struct TableField : StepLengths {
    explicit TableField(const CostField& own)
        : StepLengths(own), field(&own), numbering(map.grid.width) {}

    /// Adds the cells after `from` of two straight runs to `to`, if those measure so much.
    bool walkStraight(Cell from, Cell to, Length length, std::vector<Cell>& cells) const;
    /// Likewise for a link.
    bool takeLink(Cell from, Cell to, Length length, std::vector<Cell>& cells) const;

    const CostField* field;
    Numbering numbering;
};

class PatchSearch {
public:
    /// The patch has `end` in its area or its ring. A flood reaches the ring, and stops there.
    void beginFlood(const TableField& field, const Patch& patch, Cell end, Sweep sweep,
                    TableWatch& watch);
    /// Takes what it expands off `expansions`. True once it has ended.
    bool flood(const TableField& field, std::size_t& expansions, TableWatch& watch);
    /// For a cell of the area or the ring.
    [[nodiscard]] Length lengthAt(Cell cell) const { return lengths_[placeOf(cell)]; }
    /// Adds the cells between a reached one and the end, in the order of travel: both of them
    /// after a forward flood, and all but the first after a backward one.
    void trace(Cell reached, std::vector<Cell>& cells) const;

    /// Adds the cells after `from` of a way that measures at most `length`, if there is one.
    bool cross(const TableField& field, const Patch& patch, Factor cheapest,
               std::array<Cell, 2> ends, Length length, std::vector<Cell>& cells);

    [[nodiscard]] std::size_t bytes() const;

private:
    static constexpr NodeId closedBit = 1U << 31U;

    [[nodiscard]] NodeId placeOf(Cell cell) const { return places_.nodeOf(cell - corner_); }
    [[nodiscard]] Cell cellAt(NodeId place) const { return places_.cellOf(place) + corner_; }
    void reset(const TableField& field, const Patch& patch, Cell end, Sweep sweep);
    bool closeNext(NodeId& place);
    /// Calls `open(place, cell, length)` for each shorter way that it finds.
    template <Sweep sweep, class Open>
    void expand(const TableField& field, NodeId place, const Open& open) const;
    template <Sweep sweep, class Open>
    void followLinks(const TableField& field, Cell cell, const Open& open) const;
    template <Sweep sweep>
    bool floodOneWay(const TableField& field, std::size_t& expansions, TableWatch& watch);

    CellRect area_;
    Cell corner_; ///< Of a border round the ring, whose lengths are 0 and so never drop.
    Numbering places_;
    Sweep sweep_ = Sweep::Forward;
    bool hasLinks_ = false;
    std::vector<Length> lengths_;
    std::vector<NodeId> parents_;
    OpenList open_;
};

} // namespace waysmith
