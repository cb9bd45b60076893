// The way to one goal from each cell round it, written down as a flood closes the cells.
#pragma once

#include <waysmith/grid/grid.hpp>
#include <waysmith/level/layer.hpp>
#include <waysmith/search/observer.hpp>

namespace waysmith {

struct FlowCell {
    float cost = -1;
    std::int16_t nextX = 0;
    std::int16_t nextY = 0;

    [[nodiscard]] bool isReached() const { return cost >= 0; }
    /// The cell itself at the goal.
    [[nodiscard]] Cell next() const { return {nextX, nextY}; }

    friend bool operator==(FlowCell, FlowCell) = default;
};

class FlowField final : public SearchObserver {
public:
    FlowField() = default;
    explicit FlowField(const Grid& grid) : cells_(grid.width, grid.height, {}) {}

    void onEvent(const SearchEvent& event) override {
        if (event.kind != SearchEvent::Kind::Expanded) return;
        const auto [x, y] = event.cell;
        cells_.set(event.cell,
                   {static_cast<float>(event.g), static_cast<std::int16_t>(event.from.x),
                    static_cast<std::int16_t>(event.from.y)});
        reached_ = reached_.joinedWith({x, y, x + 1, y + 1});
        frontier_ = event.g;
    }

    [[nodiscard]] FlowCell at(Cell cell) const {
        return reached_.contains(cell) ? cells_.at(cell) : FlowCell{};
    }
    [[nodiscard]] CellRect reached() const { return reached_; }
    /// The cost of the dearest cell so far.
    [[nodiscard]] double frontier() const { return frontier_; }

    void describe(auto& archive) {
        CellRect map = cells_.bounds();
        archive(map, reached_, frontier_);
        if (archive.isLoading()) cells_ = {map.right, map.bottom, {}};
        if (archive.expect(reached_.clippedTo(cells_.bounds()) == reached_ &&
                           reached_.width() >= 0))
            archive.keepCells(cells_, reached_, FlowCell{});
    }

private:
    Layer<FlowCell> cells_;
    CellRect reached_;
    double frontier_ = 0;
};

} // namespace waysmith
