// A query on a dissection. Each end carries its lengths up from its leaf, from one piece's rim to
// the next, and the two meet on the cut of each piece that holds both. It needs no open list.
#pragma once

#include "search/table_search.hpp"

namespace waysmith {

class DissectionSearch final : public TableSearch {
public:
    [[nodiscard]] std::size_t bytes() const override;

private:
    using Place = CutTables::Place;

    /// A piece above an end's leaf.
    struct Storey {
        const Dissection* node = nullptr;
        std::size_t half = 0;  ///< That the end is in.
        std::size_t first = 0; ///< Of its front's lengths.
    };
    enum class Job : std::uint8_t { Meet, Forward, Backward, Done };
    /// A way within a piece, between two places of its front.
    struct Stretch {
        const Dissection* node = nullptr;
        Place from = 0;
        Place to = 0;
        Length length = 0;
    };
    /// A cell of a cut on such a way.
    struct Stop {
        Length length = 0;
        Place place = 0;

        friend auto operator<=>(const Stop&, const Stop&) = default;
    };

    BothWays<const Patch*> locateEnds() override;
    void setOut() override;
    bool search(std::size_t& expansions) override;
    bool fillIn(Path& path) override;

    [[nodiscard]] std::span<Length> frontOf(std::size_t way, std::size_t depth);
    /// What an end brings to a piece: the lengths at the rim of the half that it is in.
    [[nodiscard]] std::span<const Length> rimBelow(std::size_t way, std::size_t depth);
    void enter(std::size_t way, std::size_t depth);
    void beginJob(Job job);
    void nextJob();
    void relax(std::span<const Place> places);
    void meet();

    /// Follows an end's lengths from a place down to its leaf. Returns the cell of the leaf's rim.
    Cell traceDown(std::size_t way, Place place);
    [[nodiscard]] Cell cellAt(const Dissection& node, Place place) const;
    /// Adds the cells of the cut that lie on any cheapest way.
    void findStops(const Stretch& stretch);
    /// Each adds the cells after the first, or fails. This one tries two straight runs.
    bool walk(const Stretch& stretch, std::vector<Cell>& cells) const;
    bool fill(const Stretch& stretch, std::vector<Cell>& cells);
    /// For one that passes no cell of the cut.
    bool fillHop(const Stretch& hop, std::vector<Cell>& cells);

    BothWays<std::vector<Storey>> storeys_; ///< From the whole map down.
    BothWays<const Dissection*> leaves_{};
    BothWays<std::vector<Length>> lengths_; ///< Each storey's front, and then the leaf's rim.
    std::size_t shared_ = 0;                ///< How many storeys hold both ends.

    Job job_ = Job::Done;
    BothWays<std::size_t> depths_{}; ///< The storey that each end has got to.
    std::vector<Place> useful_;      ///< The job's rows.
    std::size_t next_ = 0;
    std::vector<TableRow> rows_;
    std::vector<Length> across_; ///< The start's lengths, after any way along and round the cut.
    std::size_t meetingDepth_ = 0;
    Place meeting_ = 0;

    std::vector<Stretch> stretches_;
    std::vector<Stop> stops_;
};

} // namespace waysmith
