#include "walkable/columns.hpp"

#include <waysmith/geometry/vectors.hpp>
#include <waysmith/volume/points.hpp>

#include <deque>
#include <numeric>

namespace waysmith {
namespace {

constexpr std::size_t mostPieces = 40'000'000;

/// A triangle that has been cut along at most four lines.
struct Outline {
    std::array<Point3, 8> corners{};
    std::size_t count = 0;

    void add(const Point3& corner) { corners[std::min(count++, corners.size() - 1)] = corner; }

    [[nodiscard]] std::pair<double, double> reachAlong(int axis) const {
        std::pair reach(HUGE_VAL, -HUGE_VAL);
        for (std::size_t index = 0; index < count; ++index)
            reach = {std::min(reach.first, corners[index][axis]),
                     std::max(reach.second, corners[index][axis])};
        return reach;
    }

    /// The columns or rows that it is in. One whose edge it only touches does not count.
    [[nodiscard]] std::pair<int, int> linesAlong(int axis, int lines) const {
        const auto [low, high] = reachAlong(axis);
        const int first = std::clamp(static_cast<int>(low + 1e-4), 0, lines - 1);
        return {first, std::clamp(static_cast<int>(high - 1e-4), first, lines - 1)};
    }

    /// Moves the part that lies before a place on an axis to `before`, and keeps the rest.
    void cutOff(int axis, double place, Outline& before) {
        const Outline whole = *this;
        before.count = count = 0;
        for (std::size_t index = 0, last = whole.count - 1; index < whole.count; last = index++) {
            const Point3& a = whole.corners[last];
            const Point3& b = whole.corners[index];
            if ((a[axis] - place) * (b[axis] - place) < 0) {
                Point3 between = partWay(a, b, (place - a[axis]) / (b[axis] - a[axis]));
                between[axis] = place;
                before.add(between);
                add(between);
            }
            if (b[axis] <= place) before.add(b);
            if (b[axis] >= place) add(b);
        }
        before.count = std::min(before.count, corners.size());
        count = std::min(count, corners.size());
    }
};

/// A slanted wall's box is mostly air, so its middle stands for it.
std::array<std::uint8_t, 4> wallOf(const Outline& piece, Cell column) {
    auto [left, right] = piece.reachAlong(0);
    auto [top, bottom] = piece.reachAlong(1);
    if (std::min(right - left, bottom - top) > 0.05) {
        left = right = (left + right) / 2;
        top = bottom = (top + bottom) / 2;
    }
    const auto packed = [](double share) {
        return static_cast<std::uint8_t>(std::clamp(share * 255 + 0.5, 0.0, 255.0));
    };
    return {packed(left - column.x), packed(top - column.y), packed(right - column.x),
            packed(bottom - column.y)};
}

void widen(std::array<std::uint8_t, 4>& wall, const std::array<std::uint8_t, 4>& other) {
    wall = {std::min(wall[0], other[0]), std::min(wall[1], other[1]), std::max(wall[2], other[2]),
            std::max(wall[3], other[3])};
}

float squaredGap(Cell column, const std::array<float, 4>& box) {
    const float x = static_cast<float>(column.x) + 0.5F;
    const float y = static_cast<float>(column.y) + 0.5F;
    const float across = std::max({box[0] - x, x - box[2], 0.0F});
    const float down = std::max({box[1] - y, y - box[3], 0.0F});
    return across * across + down * down;
}

} // namespace

Columns::Columns(Cell size, double width, const FloorSettings& settings)
    : bounds_{0, 0, size.x, size.y},
      width_(width),
      settings_(settings),
      rise_(std::max(settings.stepHeight,
                     width * headingOf(settings.maxSlope).y / headingOf(settings.maxSlope).x) +
            1e-3) {}

bool Columns::add(const std::array<Point3, 3>& corners, TerrainId terrain, bool isGentle) {
    Outline rest{{corners[0], corners[1], corners[2]}, 3};
    Outline row;
    Outline part;
    const auto [top, bottom] = rest.linesAlong(1, bounds_.bottom);
    for (int y = top; y <= bottom && pieces_.size() <= mostPieces; ++y) {
        rest.cutOff(1, y < bottom ? y + 1 : HUGE_VAL, row);
        if (row.count == 0) continue;
        const auto [left, right] = row.linesAlong(0, bounds_.right);
        for (int x = left; x <= right; ++x) {
            row.cutOff(0, x < right ? x + 1 : HUGE_VAL, part);
            if (part.count == 0) continue;
            const auto [low, high] = part.reachAlong(2);
            Solid solid{.bottom = static_cast<float>(low),
                        .top = static_cast<float>(high),
                        .terrain = terrain,
                        .isGround = isGentle};
            if (!isGentle) solid.wall = wallOf(part, {x, y});
            pieces_.push_back({static_cast<std::uint32_t>(indexOf({x, y})), solid});
        }
    }
    return pieces_.size() <= mostPieces;
}

void Columns::settle() {
    const std::size_t count = indexOf({0, bounds_.bottom});
    std::vector<SolidId> ends(count + 1);
    for (const Piece& piece : pieces_)
        ++ends[piece.column + 1];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<Solid> sorted(pieces_.size());
    for (const Piece& piece : std::exchange(pieces_, {}))
        sorted[ends[piece.column]++] = piece.solid;
    firsts_.reserve(count + 1);
    firsts_.push_back(0);
    for (std::size_t column = 0, first = 0; column < count; first = ends[column++]) {
        merge(std::span(sorted).subspan(first, ends[column] - first));
        firsts_.push_back(static_cast<SolidId>(solids_.size()));
    }
    keepRadius();
}

void Columns::merge(std::span<Solid> pieces) {
    std::ranges::sort(pieces, {}, [](const Solid& own) {
        return std::tuple(own.bottom, own.top, own.terrain, own.isGround);
    });
    for (auto next = pieces.begin(); next != pieces.end();) {
        Solid whole = *next;
        const Solid* tread = nullptr;
        for (; next != pieces.end() && next->bottom <= whole.top + 1e-3F; ++next) {
            whole.top = std::max(whole.top, next->top);
            widen(whole.wall, next->wall);
            if (next->isGround && (tread == nullptr || next->top >= tread->top)) tread = &*next;
        }
        const float ceiling = next != pieces.end() ? next->bottom : HUGE_VALF;
        whole.hasRoom = whole.isGround = tread != nullptr &&
                                         whole.top - tread->top <= settings_.stepHeight &&
                                         ceiling - whole.top >= settings_.headroom - 1e-3;
        if (tread != nullptr) whole.terrain = tread->terrain;
        solids_.push_back(whole);
    }
}

Columns::SolidId Columns::groundBeside(SolidId ground, Cell column, Cell step) const {
    const float top = solids_[ground].top;
    const auto [first, end] = solidsIn(column + step);
    for (SolidId id = first; id < end; ++id) {
        const Solid& other = solids_[id];
        if (!other.isGround || std::abs(other.top - top) > rise_) continue;
        const float ceiling =
            std::min(ceilingOver(ground, solidsIn(column).second), ceilingOver(id, end));
        if (ceiling - std::max(top, other.top) >= settings_.headroom - 1e-3) return id;
    }
    return noSolid;
}

std::array<float, 4> Columns::obstacleIn(Cell column, float height) const {
    std::array<std::uint8_t, 4> wall = Solid().wall;
    const auto [first, end] = solidsIn(column);
    for (SolidId id = first; id < end; ++id) {
        if (solids_[id].top > height + settings_.stepHeight &&
            solids_[id].bottom < height + settings_.headroom)
            widen(wall, solids_[id].wall);
    }
    if (wall[0] > wall[2]) wall = {0, 0, 255, 255};
    const auto placed = [](int line, std::uint8_t share) {
        return static_cast<float>(line) + static_cast<float>(share) / 255;
    };
    return {placed(column.x, wall[0]), placed(column.y, wall[1]), placed(column.x, wall[2]),
            placed(column.y, wall[3])};
}

void Columns::keepRadius() {
    // The centres of columns miss the very middle of a gap by up to this much.
    constexpr double lenience = 0.6;
    const auto needed = static_cast<float>(settings_.agentRadius / width_ - lenience);
    if (needed <= 0) return;
    struct Spread {
        SolidId ground = 0;
        Cell column{};
        std::array<float, 4> obstacle{};
    };
    std::vector<float> gaps(solids_.size(), needed * needed);
    std::deque<Spread> pending;
    const auto reach = [&](const Spread& spread) {
        const float gap = squaredGap(spread.column, spread.obstacle);
        if (gap >= gaps[spread.ground]) return;
        gaps[spread.ground] = gap;
        solids_[spread.ground].hasRoom = false;
        pending.push_back(spread);
    };
    forEachCell(bounds_, [&](Cell column) {
        for (auto [id, end] = solidsIn(column); id < end; ++id) {
            for (const Cell step : solids_[id].isGround ? std::span<const Cell>(besideCell)
                                                        : std::span<const Cell>()) {
                if (groundBeside(id, column, step) == noSolid)
                    reach({id, column, obstacleIn(column + step, solids_[id].top)});
            }
        }
    });
    for (; !pending.empty(); pending.pop_front()) {
        const Spread from = pending.front();
        if (squaredGap(from.column, from.obstacle) > gaps[from.ground]) continue;
        for (const Cell step : besideCell) {
            if (const SolidId next = groundBeside(from.ground, from.column, step); next != noSolid)
                reach({next, from.column + step, from.obstacle});
        }
    }
}

Columns::Filling Columns::fillingOf(CellRect columns, double height) const {
    Filling filling = Filling::Air;
    forEachCell(columns, [&](Cell column) {
        for (auto [id, end] = solidsIn(column); id < end; ++id) {
            if (solids_[id].top >= height - settings_.stepHeight &&
                solids_[id].bottom < height + settings_.headroom)
                filling = std::max(filling, solids_[id].top > height + settings_.stepHeight
                                                ? Filling::Wall
                                                : Filling::Ground);
        }
    });
    return filling;
}

} // namespace waysmith
