// What lies behind a FieldOfView: shadows of the walls that have no top, then lines for the rest.
#pragma once

#include "sight/shadow_caster.hpp"

#include <waysmith/sight/cones.hpp>
#include <waysmith/sight/field_of_view.hpp>

#include <cstring>

namespace waysmith {

/// Where a cell of a sector lies, from the eye. Steps need not be whole.
Point offsetIn(const Grid& grid, Sector sector, double depth, double side);

class ViewCaster {
public:
    /// The observer also hears `onSector(sector)`.
    template <class Observer>
    void compute(const SightData& sight, const ViewQuery& query, Observer& observer) {
        if (!begin(sight, query)) return;
        if (!holdsLayer(query.obstacles, 0)) {
            listInRange(sight, query, Listing::Everything);
        } else if (sight.grid().isHex()) {
            cast<3>(sight, query, hexSectors, observer);
        } else {
            cast<2>(sight, query, squareSectors, observer);
        }
        if (!sight.isPlain() || query.cone.angle < 360) finish(sight, query);
        if (sight.grid().hasFloors()) lookAcrossFloors(sight, query);
    }

    [[nodiscard]] std::uint8_t clarity(Cell cell) const {
        if (!acrossFloors_.empty()) return clarityAcrossFloors(cell);
        return window_.contains(cell) ? seen_[lattice_.indexOf(cell)] : 0;
    }

    /// Calls `visit(cell, clarity)`, which may change the clarity.
    template <class Visit>
    void forEachSeen(const Visit& visit) {
        for (auto& [cell, clarity] : acrossFloors_)
            visit(cell, clarity);
        if (!acrossFloors_.empty()) return;
        lattice_.forEachLine([&](Cell first, Cell step, std::ptrdiff_t index, int count) {
            constexpr int block = sizeof(std::uint64_t);
            for (int done = 0; done < count; done += block) {
                std::uint64_t any = 0;
                std::memcpy(&any, &seen_[index + done], block);
                for (int at = done; any != 0 && at < std::min(done + block, count); ++at) {
                    if (seen_[index + at] != 0)
                        visit(first + Cell{step.x * at, step.y * at}, seen_[index + at]);
                }
            }
        });
    }

private:
    enum class Listing : std::uint8_t { Everything, WallsWithTops };

    template <int parts, class Observer>
    void cast(const SightData& sight, const ViewQuery& query, std::span<const Sector> sectors,
              Observer& observer) {
        for (const Sector sector : sectors) {
            if (query.cone.angle < 360 && !mayReachCone(sight.grid(), sector, query.cone)) continue;
            observer.onSector(sector);
            SectorCast<parts, Observer>({sight.opacityAt(query.from), sight.lattice(), sector},
                                        {&seen_[lattice_.indexOf(query.from)], lattice_, sector},
                                        lastSides_, observer)
                .run(beams_);
        }
    }

    /// False if there is nothing to see.
    bool begin(const SightData& sight, const ViewQuery& query);
    void measureRange(bool isHex, double range);
    static bool mayReachCone(const Grid& grid, Sector sector, Cone cone);
    void listInRange(const SightData& sight, const ViewQuery& query, Listing listing);
    void finish(const SightData& sight, const ViewQuery& query);
    void traceLines(const SightData& sight, const ViewQuery& query, bool hasObstacles);
    /// A line for each open cell of each floor. The shadows have told only of the own floor's
    /// walls.
    void lookAcrossFloors(const SightData& sight, const ViewQuery& query);
    [[nodiscard]] std::uint8_t clarityAcrossFloors(Cell cell) const;

    /// On a level with floors: all that is seen, in reading order.
    std::vector<std::pair<Cell, std::uint8_t>> acrossFloors_;
    CellRect window_;
    Lattice lattice_;
    std::vector<std::uint8_t> seen_;
    std::vector<Beam> beams_;
    std::vector<int> lastSides_;
    std::pair<bool, double> measured_{false, -1};
};

} // namespace waysmith
