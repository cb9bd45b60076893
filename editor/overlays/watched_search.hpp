// A search on the engine that ships, with what an onlooker needs to draw it at any step.
#pragma once

#include "canvas/colour_pyramid.hpp"

#include <waysmith/search/path_finder.hpp>

namespace waysmith::editor {

class WatchedSearch final : private SearchObserver {
public:
    void begin(const CostMap& map, const Query& query);
    void run(std::size_t expansions) { finder_.run(expansions); }
    /// Forgets the search and lets go of its map.
    void clear();

    [[nodiscard]] const Path& path() const { return finder_.path(); }
    [[nodiscard]] std::optional<Visit> visit(Cell cell) const { return finder_.visit(cell); }
    /// The cell expanded last.
    [[nodiscard]] std::optional<Cell> current() const { return current_; }
    [[nodiscard]] std::size_t openCount() const { return reached_ - path().expanded; }
    /// The best route known to a cell, from that cell back to the start.
    [[nodiscard]] std::vector<Cell> routeBackFrom(Cell cell) const;
    /// Open and closed cells. Null when there is no search.
    [[nodiscard]] const Tint* tint() const { return tint_ ? &*tint_ : nullptr; }

private:
    void onEvent(const SearchEvent& event) override;

    PathFinder finder_;
    std::optional<Tint> tint_;
    std::optional<Cell> current_;
    std::size_t reached_ = 0;
};

} // namespace waysmith::editor
