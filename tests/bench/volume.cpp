// The octree beside OctoMap, its flights beside A* on voxels, and a local update beside a rebuild.
#include "support/public_data.hpp"
#include "support/reference_volume.hpp"
#include "volume/octree_data.hpp"
#include "volume/volume_regions.hpp"

#include <octomap/OcTree.h>

#include <chrono>
#include <cstdio>
#include <queue>

namespace waysmith::bench {
namespace {

template <class Work>
double millisecondsOf(const Work& work) {
    const auto began = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began)
        .count();
}

/// Textbook A*: 26 neighbours, no cut corners, a binary heap, and the exact open-space heuristic.
class VoxelSearch {
public:
    explicit VoxelSearch(const Octree& octree)
        : side_(dataOf(octree).frame.root().side() + 2),
          isFree_(side_ * side_ * side_),
          g_(isFree_.size(), HUGE_VALF) {
        OctreeCursor cursor(dataOf(octree));
        for (int index = 0; index < std::ssize(isFree_); ++index) {
            const Voxel voxel = voxelOf(index);
            isFree_[index] = cursor.at(voxel).fill == Fill::Free ? 1 : 0;
            if (isFree_[index] == 0 && dataOf(octree).frame.holds(voxel)) blocked.push_back(voxel);
        }
        for (int code = 0; code < 27; ++code) {
            const Voxel step{code % 3 - 1, code / 3 % 3 - 1, code / 9 - 1};
            Move& move = moves_.at(code);
            move = {indexOf(step) - indexOf({}), openCost(step, {})};
            for (int corner = 0; corner < 8; ++corner)
                move.needs |= 1U << (13 + step[0] * (corner & 1) + 3 * step[1] * (corner >> 1 & 1) +
                                     9 * step[2] * (corner >> 2));
        }
    }

    /// In voxels.
    double length(const Voxel& start, const Voxel& goal) {
        for (const int index : std::exchange(touched_, {indexOf(start)}))
            g_[index] = HUGE_VALF;
        std::priority_queue<std::tuple<float, float, int>> open;
        g_[indexOf(start)] = 0;
        for (open.emplace(0, 0, indexOf(start)); !open.empty();) {
            const auto [negatedF, g, at] = open.top();
            open.pop();
            if (at == indexOf(goal)) return g;
            if (g > g_[at]) continue;
            unsigned free = 0;
            for (unsigned code = 0; code < moves_.size(); ++code)
                free |= static_cast<unsigned>(isFree_[at + moves_[code].offset]) << code;
            for (const Move& move : moves_) {
                const int next = at + move.offset;
                if ((free & move.needs) != move.needs || g + move.cost >= g_[next]) continue;
                if (g_[next] == HUGE_VALF) touched_.push_back(next);
                g_[next] = g + move.cost;
                open.emplace(-g_[next] - openCost(voxelOf(next), goal), g_[next], next);
            }
        }
        throw std::runtime_error("A* on voxels finds no path where the octree does");
    }

    std::vector<Voxel> blocked;

private:
    struct Move {
        int offset = 0;
        float cost = 0;
        unsigned needs = 0;
    };

    /// In 256ths, which floats add exactly, so that equal costs tie.
    static float openCost(const Voxel& a, const Voxel& b) {
        const auto gaps = {std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])};
        const auto [least, most] = std::minmax(gaps);
        const int middle = std::accumulate(gaps.begin(), gaps.end(), -least - most);
        return static_cast<float>(256 * most + 106 * middle + 81 * least) / 256;
    }
    [[nodiscard]] int indexOf(const Voxel& voxel) const {
        return voxel[0] + 1 + side_ * (voxel[1] + 1 + side_ * (voxel[2] + 1));
    }
    [[nodiscard]] Voxel voxelOf(int index) const {
        return {index % side_ - 1, index / side_ % side_ - 1, index / side_ / side_ - 1};
    }

    int side_;
    std::vector<std::uint8_t> isFree_;
    std::vector<float> g_;
    std::vector<int> touched_;
    std::array<Move, 27> moves_;
};

bool verdictOn(const char* what, double value, bool isMet) {
    std::printf("%-62s %7.2f%s\n", what, value, isMet ? "" : "  MISSED");
    return isMet;
}

bool compareBuilds(const VolumeScene& scene, const Octree& octree,
                   const std::vector<Voxel>& blocked) {
    std::array<double, 5> best{};
    best.fill(HUGE_VAL);
    const auto time = [&](int which, const auto& work) {
        best.at(which) = std::min(best.at(which), millisecondsOf(work));
    };
    std::size_t peerBytes = 0;
    OctreeUpdater updater(octree);
    ThreadExecutor threads;
    for (int round = 0; round < 7; ++round) {
        time(0, [&] { std::ignore = Octree::build(scene); });
        time(1, [&] { std::ignore = Octree::build(scene, {}, {&threads}); });
        octomap::OcTree peer(1);
        time(2, [&] {
            const auto key = [](int place) {
                return static_cast<octomap::key_type>(32'768 + place);
            };
            for (const auto& [x, y, z] : blocked)
                peer.updateNode(octomap::OcTreeKey(key(x), key(y), key(z)), true, true);
            peer.updateInnerOccupancy();
        });
        peerBytes = peer.memoryUsage();
        const std::array obstacle{Solid3::ball({20.0 + round, 12, -40}, 1)};
        time(3, [&] { std::ignore = updater.update(obstacle); });
        time(4, [&] { std::ignore = VolumeRegions(dataOf(octree)); });
    }
    const auto bytes = static_cast<double>(octree.bytes() + dataOf(octree).regions().bytes());
    std::printf("%zu blocked voxels. Build: %.1f ms on one thread, %.1f on all; OctoMap %.1f. "
                "Regions: %.1f ms.\n",
                blocked.size(), best[0], best[1], best[2], best[4]);
    std::printf("Memory: %.2f MB, or %.2f with regions; OctoMap %.2f. Moving a ball: %.2f ms.\n",
                static_cast<double>(octree.bytes()) / 1e6, bytes / 1e6,
                static_cast<double>(peerBytes) / 1e6, best[3]);
    const double memory = bytes / static_cast<double>(peerBytes);
    const std::array met{verdictOn("one thread's build over OctoMap's inserts (under 1)",
                                   best[0] / best[2], best[0] < best[2]),
                         verdictOn("memory over OctoMap's (at most 0.25)", memory, memory <= 0.25),
                         verdictOn("an update, in percent of a rebuild (under 5)",
                                   100 * best[3] / best[0], best[3] < 0.05 * best[0])};
    return std::ranges::count(met, false) == 0;
}

bool compareFlights(const VolumeScene& scene, const Octree& octree, VoxelSearch& plain) {
    constexpr int queries = 12;
    const OctreeFrame& frame = dataOf(octree).frame;
    test::Dice dice(1);
    FlightFinder finder;
    std::array<double, 3> times{};
    std::array<double, 3> lengths{};
    for (int done = 0; done < queries;) {
        const auto anyVoxel = [&] {
            return *frame.voxelAt(frame.toVoxels(test::pointIn(dice, extentOf(scene))));
        };
        const std::array ends{anyVoxel(), anyVoxel()};
        FlightQuery query{middleOf(frame.toScene(Cube{ends[0]})),
                          middleOf(frame.toScene(Cube{ends[1]}))};
        // A straight line would flatter the octree.
        if (!finder.find(octree, query).found() || !octree.firstBlocked(query.start, query.goal))
            continue;
        ++done;
        for (int algorithm = 0; algorithm < 2; ++algorithm) {
            query.algorithm = static_cast<FlightQuery::Algorithm>(algorithm);
            times.at(algorithm) +=
                millisecondsOf([&] { lengths.at(algorithm) += finder.find(octree, query).length; });
        }
        times[2] +=
            millisecondsOf([&] { lengths[2] += plain.length(ends[0], ends[1]) * frame.voxel; });
    }
    std::printf("\nA flight, ms: A* %.1f, any-angle %.1f, A* on voxels %.1f. Lengths over those on "
                "voxels: %.3f, %.3f.\n",
                times[0] / queries, times[1] / queries, times[2] / queries, lengths[0] / lengths[2],
                lengths[1] / lengths[2]);
    const double gain = times[2] / std::max(times[0], times[1]);
    return verdictOn("the slower of the two over A* on voxels (at least 10)", gain, gain >= 10);
}

} // namespace
} // namespace waysmith::bench

int main(int argc, char** argv) {
    using namespace waysmith;
    const QCoreApplication application(argc, argv);
    try {
        const auto scene = Formats(loadPlugins(pluginFolders()))
                               .readScene(test::publicDataFolder() + "/editors/recast/dungeon.obj");
        if (!scene) throw std::runtime_error(scene.error().text());
        const Octree octree = *Octree::build(*scene);
        bench::VoxelSearch plain(octree);
        const bool buildsFast = bench::compareBuilds(*scene, octree, plain.blocked);
        std::fflush(stdout);
        const bool isMet = bench::compareFlights(*scene, octree, plain) && buildsFast;
        std::printf("The targets are %s\n", isMet ? "met" : "MISSED");
        return isMet ? 0 : 1;
    } catch (const std::exception& fault) {
        std::fprintf(stderr, "%s\n", fault.what());
        return 2;
    }
}
