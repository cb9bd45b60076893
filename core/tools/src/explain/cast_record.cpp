#include "sight/view_caster.hpp"

#include <waysmith/tools/explain/cast_record.hpp>

namespace waysmith {
namespace {

class CastRecorder {
public:
    CastRecorder(const Grid& grid, CastRecord& record) : grid_(grid), record_(record) {}

    void onSector(Sector sector) {
        sector_ = sector;
        record_.sectors.push_back({offsetIn(grid_, sector, 1, 0), offsetIn(grid_, sector, 1, 1)});
    }
    void onBeam(int depth, Beam beam) {
        const auto leaving = [&](Slope slope) {
            const double far = depth + 1 / parts();
            return placeOf(far, far * slope.rise / slope.run);
        };
        record_.steps.push_back(
            {record_.sectors.size() - 1, depth, {leaving(beam.low), leaving(beam.high)}});
    }
    void onCell(int depth, int side, bool isListed) {
        CastStep& step = record_.steps.back();
        (isListed ? step.listed : step.missed).push_back(grid_.cellAt(placeOf(depth, side)));
    }
    void onCorner(Slope corner) {
        record_.steps.back().corners.push_back(
            placeOf(corner.run / parts(), corner.rise / parts()));
    }

private:
    [[nodiscard]] double parts() const { return grid_.isHex() ? 3 : 2; }
    [[nodiscard]] Point placeOf(double depth, double side) const {
        return grid_.centre(record_.query.from) + offsetIn(grid_, sector_, depth, side);
    }

    const Grid& grid_;
    CastRecord& record_;
    Sector sector_;
};

} // namespace

CastRecord CastRecord::of(const SightMap& map, const ViewQuery& query) {
    CastRecord record{query};
    CastRecorder recorder(map.grid(), record);
    ViewCaster caster;
    caster.compute(dataOf(map), query, recorder);
    caster.forEachSeen([&](Cell cell, std::uint8_t clarity) {
        record.seen.emplace_back(cell, static_cast<double>(clarity) / fullClarity);
    });
    return record;
}

} // namespace waysmith
