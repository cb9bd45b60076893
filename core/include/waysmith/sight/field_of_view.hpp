// The cells that can be seen from a cell.
#pragma once

#include <waysmith/sight/sight_map.hpp>

#include <memory>
#include <vector>

namespace waysmith {

class ViewCaster;

/// Heights are in cells above the ground.
struct ViewQuery {
    Cell from{};
    Cone cone{}; ///< It holds a cell if it holds the cell's centre.
    double eyeHeight = usualEyeHeight;
    double targetHeight = usualEyeHeight;
    LayerMask obstacles = LayerMask::All;
};

/// An open cell is seen if the line between the two centres is clear, and an opaque one if light
/// reaches its outline. It owns its scratch memory: keep one for each thread.
class FieldOfView {
public:
    FieldOfView();
    FieldOfView(FieldOfView&& other) noexcept;
    FieldOfView& operator=(FieldOfView&& other) noexcept;
    ~FieldOfView();

    /// The time depends on the range, not on the map. Heights, cover, props and thin walls in range
    /// add a line of sight for each cell, and so does each floor of a level that has several.
    /// Nothing is seen from off the map.
    void compute(const SightMap& map, const ViewQuery& query);

    /// In steps of 1/255; 0 for a cell that is not seen.
    [[nodiscard]] double clarity(Cell cell) const;
    [[nodiscard]] bool sees(Cell cell) const { return clarity(cell) > 0; }
    /// In reading order.
    [[nodiscard]] std::vector<Cell> cells() const;

private:
    std::unique_ptr<ViewCaster> caster_;
};

} // namespace waysmith
