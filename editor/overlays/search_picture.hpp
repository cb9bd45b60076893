// The colour of every cell at any moment of a recorded search.
#pragma once

#include "canvas/colour_pyramid.hpp"
#include "document/search_run.hpp"

#include <QCoreApplication>

namespace waysmith::editor {

/// The last two colour the whole map, whatever the moment.
enum class SearchColouring : std::uint8_t { State, G, H, F, Order, Region, Clearance };

/// Making it reads the whole recording, so do that off the window's thread. After that, a move
/// redraws only the tiles in view in which the search is under way at the new moment.
class SearchPicture {
    Q_DECLARE_TR_FUNCTIONS(SearchPicture)

public:
    SearchPicture(std::shared_ptr<const SearchRun> run, SearchColouring colouring,
                  const KeepGoing& keepGoing);

    /// Right for the cells in `area`; the rest may be of other moments.
    const Tint& tintAt(EventIndex position, CellRect area);

    [[nodiscard]] const std::shared_ptr<const SearchRun>& run() const { return run_; }
    /// A search that has not begun has coloured nothing but the cells under its ends.
    [[nodiscard]] Legend legend(bool hasBegun) const;

private:
    [[nodiscard]] bool isOfWholeMap() const { return colouring_ >= SearchColouring::Region; }
    void findRange();
    void drawTile(std::size_t tile, EventIndex position);
    void drawWholeMap(const KeepGoing& keepGoing);

    std::shared_ptr<const SearchRun> run_;
    SearchColouring colouring_;
    double lowest_ = 0;
    double highest_ = 1;
    bool hasBothSweeps_ = false;
    Tint tint_;
    Layer<Shade> blank_;
    Layer<Shade> finished_;
    std::vector<EventIndex> shownAt_; ///< For each tile.
};

} // namespace waysmith::editor
