// Nested dissection with dense tables. For each piece of a map, they hold the cheapest ways within
// it between the cells of its cut, and between those and its rim. After Dibbelt, Strasser and
// Wagner, "Customizable Contraction Hierarchies" (2014).
#pragma once

#include "tables/min_plus.hpp"
#include "tables/piece.hpp"

#include <waysmith/base/hints.hpp>

namespace waysmith {

/// A piece's front is its cut and then its rim. A place is an index into that.
class CutTables {
public:
    using Place = std::uint32_t;
    static constexpr Place nowhere = ~Place{0};

    CutTables() = default;
    /// It has no lengths yet. Copies share all that it holds.
    explicit CutTables(const Piece& piece);
    /// As many as `Piece::tableSize` says: a row from each cell of the cut to the whole front, and
    /// then a row for each from the rim to it. `owner` keeps them alive.
    void adopt(std::span<const Length> lengths, std::shared_ptr<const void> owner);
    /// Takes how the cut's cells lead to each other from rows that are so far apart.
    void readSteps(const Length* within, std::size_t stride);

    [[nodiscard]] std::size_t cut() const { return cut_; }
    [[nodiscard]] std::size_t rim() const { return front_ - cut_; }
    [[nodiscard]] std::size_t front() const { return front_; }
    [[nodiscard]] std::span<const Length> lengths() const { return lengths_; }
    [[nodiscard]] const Length* outOf(std::size_t own) const {
        return lengths_.data() + own * front_;
    }
    [[nodiscard]] const Length* into(std::size_t own) const {
        return lengths_.data() + cut_ * front_ + own * rim();
    }
    /// One of them is on the cut.
    [[nodiscard]] Length between(Place from, Place to) const {
        return from < cut_ ? outOf(from)[to] : into(to)[from - cut_];
    }
    [[nodiscard]] CellIndex cellAt(std::size_t place) const { return lists_[place]; }
    /// From a cell of the cut to the next, and back.
    [[nodiscard]] Length thereAndBack(std::size_t own) const {
        return steps()[2 * own] + steps()[2 * own + 1];
    }
    /// Of each cell of a half's rim.
    [[nodiscard]] std::span<const Place> placesOf(std::size_t half) const {
        return {steps() + 2 * cut_ + half * halfRims_[0], halfRims_[half]};
    }
    /// The other way round, or `nowhere`.
    [[nodiscard]] Place inHalf(std::size_t half, std::size_t place) const {
        return lists_[front_ + 2 * place + half];
    }
    void prefetch() const {
        detail::prefetch(steps(), (2 * cut_ + halfRims_[0] + halfRims_[1] + 1) * sizeof(Place));
    }

    /// Lists the cells of the cut whose rows can matter, given a length to each, or from each if
    /// it goes backwards. A cell does not if it is as cheap to come along the cut from another.
    void listUseful(std::span<const Length> known, bool forwards, std::vector<Place>& useful) const;

private:
    [[nodiscard]] std::size_t listSize() const {
        return 3 * front_ + 2 * cut_ + halfRims_[0] + halfRims_[1] + 1;
    }
    [[nodiscard]] Length* steps() const { return lists_.get() + 3 * std::size_t{front_}; }

    std::uint32_t cut_ = 0;
    std::uint32_t front_ = 0;
    std::array<std::uint32_t, 2> halfRims_{};
    std::span<const Length> lengths_;
    /// One block, as a search mostly waits for memory: the front's cells, its places in the halves,
    /// the steps along the cut, and the places of each half's rim.
    std::shared_ptr<std::uint32_t[]> lists_; // NOLINT(modernize-avoid-c-arrays)
    std::shared_ptr<const void> owner_;
};

struct Dissection {
    using Pointer = std::shared_ptr<const Dissection>;

    /// It has no halves or tables yet.
    static Dissection of(const Piece::Pointer& piece);

    [[nodiscard]] bool isLeaf() const { return halves[0] == nullptr; }
    /// The first whose area or ring has the cell.
    [[nodiscard]] std::size_t halfAt(Cell cell) const {
        return cell.x <= lastOfFirst.x && cell.y <= lastOfFirst.y ? 0 : 1;
    }

    std::array<Pointer, 2> halves{};
    Cell lastOfFirst{}; ///< The bottom right corner of the first half's ring.
    bool partsLinks = false;
    Factor cheapest = plainFactor; ///< Only of a leaf.
    CutTables tables{};            ///< Empty in a leaf.
    Piece::Pointer piece{};
    /// From each cell of the rim to each other. Only a repair reads them, so a file has none.
    std::shared_ptr<const std::vector<Length>> crossings{};
};

/// Makes a piece's tables and crossings from the crossings of its halves, a row at a time.
class Elimination {
public:
    /// `node` has its piece and its halves.
    Elimination(const CostField& field, Dissection node);

    [[nodiscard]] bool isDone() const { return stage_ == Stage::Done; }
    /// Returns its work, in expansions.
    std::size_t step();
    [[nodiscard]] Dissection take();

private:
    using Place = CutTables::Place;
    enum class Stage : std::uint8_t { Gather, Close, Leave, Cross, Done };
    struct Shortcut {
        Place from = 0;
        Place to = 0;
        Length length = 0;
    };

    void skipEmptyStages();
    /// The ways from one place that pass no cell of the cut, into `row_`.
    void gather(std::size_t from);
    /// These return how many sums they took.
    std::size_t passThrough(std::size_t own);
    std::size_t leave(std::size_t own);
    std::size_t cross(std::size_t place);

    Dissection node_;
    CutTables tables_;
    std::vector<Shortcut> links_; ///< Sorted by their starts.
    Stage stage_ = Stage::Gather;
    std::size_t next_ = 0;
    std::vector<Length> within_; ///< From the cut to the cut.
    std::vector<Length> exits_;  ///< From the cut straight to the rim.
    std::vector<Length> lengths_;
    std::vector<Length> crossings_;
    std::vector<Length> row_;
    std::vector<TableRow> rows_;
    std::vector<Place> useful_;
};

} // namespace waysmith
