// A recorded search at one moment: its colours, parent arrows, numbers, and the current route.
#pragma once

#include "overlays/cell_numbers.hpp"
#include "overlays/cluster_drawing.hpp"
#include "overlays/search_picture.hpp"

namespace waysmith::editor {

class SearchOverlay final : public Overlay {
    Q_DECLARE_TR_FUNCTIONS(SearchOverlay)

public:
    /// Shows the end of the picture's search, or nothing.
    void setPicture(std::optional<SearchPicture> picture);
    /// Only while there is a search.
    void show(EventIndex position);

    void setShowsRoute(bool shows) { showsRoute_ = shows; }

    /// Both are null while there is no search.
    [[nodiscard]] std::shared_ptr<const SearchRun> run() const {
        return picture_ ? picture_->run() : nullptr;
    }
    [[nodiscard]] const Moment* moment() const { return moment_ ? &*moment_ : nullptr; }
    /// The cells that a unit would pass, from a reached cell back to where the search began.
    [[nodiscard]] std::vector<Cell> routeFrom(const SeenCell& cell) const;

    void paint(QPainter& painter, const Scene& scene) const override;
    [[nodiscard]] const Tint* tint(const Scene& scene) const override;
    [[nodiscard]] bool writesInCells(const Viewport& viewport) const override;
    [[nodiscard]] Legend legend(const Level& level) const override;

private:
    [[nodiscard]] bool isAtEnd() const;
    /// The neighbour that is being looked at, in the middle of a step.
    [[nodiscard]] std::optional<Cell> triedCell() const;
    void paintRoute(QPainter& painter, const Scene& scene) const;

    mutable std::optional<SearchPicture> picture_;
    std::optional<Moment> moment_;
    bool showsRoute_ = true;
    mutable CellNumbers numbers_;
    mutable ClusterDrawing clusters_;
};

} // namespace waysmith::editor
