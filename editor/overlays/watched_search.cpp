#include "overlays/watched_search.hpp"

#include "overlays/ink.hpp"

namespace waysmith::editor {
namespace {

constexpr Shade openShade{1};
constexpr Shade closedShade{2};

QRgb translucent(const QColor& colour, int alpha) {
    return qRgba(colour.red(), colour.green(), colour.blue(), alpha);
}

} // namespace

void WatchedSearch::begin(const CostMap& map, const Query& query) {
    clear();
    tint_ = Tint{Layer(map.grid().width, map.grid().height, Shade::None)};
    tint_->colours[static_cast<std::size_t>(openShade)] = translucent(ink::open, 220);
    tint_->colours[static_cast<std::size_t>(closedShade)] = translucent(ink::closed, 150);
    finder_.begin(map, query, this);
}

void WatchedSearch::clear() {
    finder_.cancel();
    tint_.reset();
    current_.reset();
    reached_ = 0;
}

std::vector<Cell> WatchedSearch::routeBackFrom(Cell cell) const {
    std::vector<Cell> cells;
    for (auto known = visit(cell); known; known = visit(cell)) {
        cells.push_back(cell);
        if (known->parent == cell) break;
        cell = known->parent;
    }
    return cells;
}

void WatchedSearch::onEvent(const SearchEvent& event) {
    if (!tint_) return;
    if (event.kind == SearchEvent::Kind::Expanded) {
        tint_->shades.set(event.cell, closedShade);
        current_ = event.cell;
    } else if (event.kind == SearchEvent::Kind::Opened) {
        tint_->shades.set(event.cell, openShade);
        ++reached_;
    }
}

} // namespace waysmith::editor
