// Fog of war: what one unit or team knows of each cell, from what source, and since when.
#pragma once

#include <waysmith/base/result.hpp>
#include <waysmith/level/cost_map.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace waysmith {

enum class FogState : std::uint8_t {
    Unknown,
    Known,    ///< Told of but never seen. It can be withdrawn.
    Explored, ///< Seen before. It stays so.
    Visible,
};

/// An index into `SightSettings::providers`, below `Told`.
enum class FogSource : std::uint8_t { Told = 15 };

struct FogCell {
    FogState state = FogState::Unknown;
    FogSource source{};
    /// Seconds since it was last seen, or first told of. It is right to 1/16 s, or to 1/512 of
    /// `Fog::time` once that is more.
    double age = 0;

    friend bool operator==(const FogCell&, const FogCell&) = default;
};

/// Takes 2 bytes a cell. Cells off the map are ignored, and are always `Unknown`.
class Fog {
public:
    /// It has no cells if no map can be of that size.
    explicit Fog(const Grid& grid);

    [[nodiscard]] CellRect bounds() const { return bounds_; }
    /// Every cell outside this block is `Unknown`.
    [[nodiscard]] CellRect touched() const { return touched_; }
    [[nodiscard]] FogCell at(Cell cell) const;
    [[nodiscard]] FogState stateAt(Cell cell) const;

    /// In seconds.
    [[nodiscard]] double time() const { return time_; }
    /// It never goes back.
    void advanceTo(double time);

    /// The cell becomes Visible.
    void see(Cell cell, FogSource source);
    /// Visible becomes Explored.
    void leave(Cell cell);
    /// Unknown becomes Known.
    void tell(Cell cell, FogSource source);
    /// Known becomes Unknown.
    void withdraw(Cell cell);
    /// Each cell takes the better state, and of equal ones the fresher. False, with nothing done,
    /// if the sizes differ.
    bool merge(const Fog& other);

    /// The contents of a `.wsfog` file.
    [[nodiscard]] std::vector<std::byte> toBytes() const;
    /// Refuses fog of another size. `fileName` is used only in errors.
    static Result<Fog> fromBytes(std::span<const std::byte> bytes, const Grid& grid,
                                 const std::string& fileName = {});

    [[nodiscard]] std::size_t bytes() const { return cells_.capacity() * sizeof(Packed); }
    friend bool operator==(const Fog&, const Fog&) = default;

private:
    friend detail::Inside<Fog>;
    using Packed = std::uint16_t;

    [[nodiscard]] std::size_t indexOf(Cell cell) const;
    void put(Cell cell, FogState state, FogSource source, double time);

    CellRect bounds_;
    CellRect touched_;
    double time_ = 0;
    std::vector<Packed> cells_;
};

/// Of the cells that have never been seen, the cheapest to walk to. Nothing if none can be reached.
std::optional<Cell> nearestUnexplored(const Fog& fog, const CostMap& map, Cell from);

} // namespace waysmith
