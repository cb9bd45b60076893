#include "walkable/strays.hpp"

#include <waysmith/volume/points.hpp>

#include <numeric>

namespace waysmith {
namespace {

/// Triangles whose shadows on one axis touch.
struct Clump {
    std::span<const std::uint32_t> members{};
    Box3 box{};
    double area = 0;
};

Box3 boxRound(const Triangle& triangle) {
    Box3 box{widened(triangle[0]), widened(triangle[0])};
    for (const auto& corner : triangle)
        box = joinedBox(box, {widened(corner), widened(corner)});
    return box;
}

std::vector<Clump> clumpsAlong(int axis, std::span<const Triangle> triangles,
                               std::span<std::uint32_t> kept) {
    std::ranges::sort(kept, {}, [&](std::uint32_t index) {
        const Triangle& own = triangles[index];
        return std::pair(std::min({own[0][axis], own[1][axis], own[2][axis]}), index);
    });
    std::vector<Clump> clumps;
    for (std::size_t place = 0; place < kept.size(); ++place) {
        const Triangle& triangle = triangles[kept[place]];
        const Box3 box = boxRound(triangle);
        if (clumps.empty() || box.low[axis] > clumps.back().box.high[axis])
            clumps.push_back({kept.subspan(place, 0), box});
        Clump& last = clumps.back();
        last = {{last.members.data(), last.members.size() + 1},
                joinedBox(last.box, box),
                last.area + normOf(normalOf(triangle))};
    }
    return clumps;
}

} // namespace

std::vector<bool> straysAmong(std::span<const Triangle> triangles) {
    constexpr double farAway = 3;
    constexpr double smallShare = 0.05;
    std::vector<bool> isStray(triangles.size());
    std::vector<std::uint32_t> kept(triangles.size());
    std::iota(kept.begin(), kept.end(), 0U);
    // A stray along one axis makes the main clump look large along the others, so they are tried
    // again.
    for (int turn = 0, quiet = 0; quiet < 3 && !kept.empty(); ++turn) {
        const int axis = turn % 3;
        const std::vector<Clump> clumps = clumpsAlong(axis, triangles, kept);
        const auto main = std::ranges::max_element(
            clumps, {}, [](const Clump& own) { return std::pair(own.members.size(), own.area); });
        Box3 near = main->box;
        const auto judge = [&](const Clump& clump) {
            const double gap = std::max(clump.box.low[axis] - near.high[axis],
                                        near.low[axis] - clump.box.high[axis]);
            const bool isSmall =
                clump.area <= smallShare * main->area ||
                clump.members.size() <= std::min<std::size_t>(2, main->members.size() - 1);
            if (!isSmall || gap <= farAway * longestSideOf(near)) {
                near = joinedBox(near, clump.box);
                return;
            }
            for (const std::uint32_t member : clump.members)
                isStray[member] = true;
        };
        std::for_each(std::next(main), clumps.end(), judge);
        std::for_each(std::make_reverse_iterator(main), clumps.rend(), judge);
        quiet = std::erase_if(kept, [&](std::uint32_t index) { return isStray[index]; }) > 0
                    ? 0
                    : quiet + 1;
    }
    return isStray;
}

} // namespace waysmith
