// A mesh cut into thin upright columns, and the places in them where an agent can stand.
//
// Columns are several to a cell, so that whether the agent fits through a gap does not depend on
// where the cells happen to lie. x and y are in columns, and heights in the scene's units.
#pragma once

#include <waysmith/tools/authoring/floor_plan.hpp>

#include <cmath>

namespace waysmith {

inline constexpr std::array<Cell, 4> besideCell{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

class Columns {
public:
    using SolidId = std::uint32_t;
    static constexpr SolidId noSolid = ~SolidId{0};

    /// What one triangle, or several that meet, fill of a column.
    struct Solid {
        float bottom = 0;
        float top = 0;
        /// Where its steep faces are, in 255ths of the column. Left is past right if it has none.
        std::array<std::uint8_t, 4> wall{255, 255, 0, 0};
        TerrainId terrain{};
        bool isGround = false; ///< Whether its top is gentle and has headroom.
        bool hasRoom = false;  ///< Whether the agent's radius fits there too.
    };

    /// What is in the way of an agent at some height.
    enum class Filling : std::uint8_t { Air, Ground, Wall };

    /// `size` is in columns, each `width` across.
    Columns(Cell size, double width, const FloorSettings& settings);

    /// False once there is too much to hold.
    bool add(const std::array<Point3, 3>& corners, TerrainId terrain, bool isGentle);
    /// After the last triangle.
    void settle();

    [[nodiscard]] std::size_t solidCount() const { return solids_.size(); }
    [[nodiscard]] const Solid& solid(SolidId id) const { return solids_[id]; }
    /// From the lowest, as the first and one past the last. There are none off the grid.
    [[nodiscard]] std::pair<SolidId, SolidId> solidsIn(Cell column) const {
        if (!bounds_.contains(column)) return {};
        const std::size_t index = indexOf(column);
        return {firsts_[index], firsts_[index + 1]};
    }
    /// The ground in the next column that can be stepped onto, if there is any.
    [[nodiscard]] SolidId groundBeside(SolidId ground, Cell column, Cell step) const;
    [[nodiscard]] Filling fillingOf(CellRect columns, double height) const;

private:
    struct Piece {
        std::uint32_t column = 0;
        Solid solid{};
    };

    [[nodiscard]] std::size_t indexOf(Cell column) const {
        return static_cast<std::size_t>(column.y) * bounds_.right + column.x;
    }
    [[nodiscard]] float ceilingOver(SolidId id, SolidId end) const {
        return id + 1 < end ? solids_[id + 1].bottom : HUGE_VALF;
    }
    void merge(std::span<Solid> pieces);
    void keepRadius();
    /// In columns: what stops one who stands at that height from entering the column.
    [[nodiscard]] std::array<float, 4> obstacleIn(Cell column, float height) const;

    CellRect bounds_;
    double width_;
    const FloorSettings& settings_;
    double rise_; ///< The most from one column to the next.
    std::vector<Piece> pieces_;
    std::vector<Solid> solids_;
    std::vector<SolidId> firsts_;
};

} // namespace waysmith
