#include "bench/mesh_rays.hpp"

#include <waysmith/tools/mesh/mesh_bvh.hpp>

#include <embree3/rtcore.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <random>
#include <sstream>

namespace waysmith::bench {
namespace {

constexpr double meshLeastRate = 0.6;
constexpr double meshMostBuildTime = 2;
constexpr std::size_t meshRayCount = 400'000;

struct MeshModel {
    std::vector<MeshPoint> vertices;
    std::vector<std::array<std::uint32_t, 3>> faces;

    [[nodiscard]] std::vector<MeshTriangle> triangles() const {
        std::vector<MeshTriangle> all;
        all.reserve(faces.size());
        for (const auto& [a, b, c] : faces)
            all.push_back({vertices.at(a), vertices.at(b), vertices.at(c)});
        return all;
    }
};

/// Empty if the file is absent.
MeshModel meshFromObj(const std::string& path) {
    MeshModel model;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        std::istringstream words(line);
        std::string word;
        words >> word;
        if (word == "v") {
            MeshPoint& vertex = model.vertices.emplace_back();
            words >> vertex[0] >> vertex[1] >> vertex[2];
        } else if (word == "f") {
            std::vector<std::uint32_t> fan;
            while (words >> word)
                fan.push_back(static_cast<std::uint32_t>(std::stoi(word) - 1));
            for (std::size_t last = 2; last < fan.size(); ++last)
                model.faces.push_back({fan[0], fan[last - 1], fan[last]});
        }
    }
    return model;
}

MeshModel meshOfHills() {
    constexpr std::uint32_t side = 709;
    MeshModel model;
    for (std::uint32_t row = 0; row < side; ++row) {
        for (std::uint32_t column = 0; column < side; ++column) {
            const auto x = static_cast<float>(column);
            const auto z = static_cast<float>(row);
            const float height = 30 * std::sin(x * 0.021F) * std::cos(z * 0.017F) +
                                 6 * std::sin(x * 0.11F + z * 0.07F) +
                                 std::sin(x * 0.7F - z * 0.9F);
            model.vertices.push_back({x, height, z});
            if (row == 0 || column == 0) continue;
            const std::uint32_t here = row * side + column;
            model.faces.push_back({here, here - 1, here - side});
            model.faces.push_back({here - 1, here - side - 1, here - side});
        }
    }
    return model;
}

/// From anywhere in the model's box, in any direction.
std::vector<MeshRay> meshRaysThrough(const MeshModel& model) {
    MeshBox box;
    for (const MeshPoint& vertex : model.vertices)
        box = box.joinedWith({vertex, vertex});
    std::mt19937 engine(1);
    const auto fraction = [&] { return static_cast<float>(engine() >> 8U) * 0x1p-24F; };
    std::vector<MeshRay> rays(meshRayCount);
    for (MeshRay& ray : rays) {
        for (int axis = 0; axis < 3; ++axis)
            ray.origin[axis] = std::lerp(box.low[axis], box.high[axis], fraction());
        const float up = 2 * fraction() - 1;
        const float turn = 6.2831853F * fraction();
        const float level = std::sqrt(1 - up * up);
        ray.direction = {level * std::cos(turn), up, level * std::sin(turn)};
    }
    return rays;
}

class MeshEmbreeScene {
public:
    MeshEmbreeScene(RTCDevice device, const MeshModel& model)
        : scene_(rtcNewScene(device), rtcReleaseScene) {
        RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
        const auto fill = [&]<class Item>(RTCBufferType type, RTCFormat format,
                                          const std::vector<Item>& items) {
            std::ranges::copy(items, static_cast<Item*>(rtcSetNewGeometryBuffer(
                                         geometry, type, 0, format, sizeof(Item), items.size())));
        };
        fill(RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, model.vertices);
        fill(RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, model.faces);
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene_.get(), geometry);
        rtcReleaseGeometry(geometry);
        rtcInitIntersectContext(&context_);
    }

    void build() { rtcCommitScene(scene_.get()); }

    /// Infinite for a miss.
    float distanceOf(const MeshRay& ray) {
        const auto& [from, along, limit] = ray;
        RTCRayHit query;
        query.ray = {from[0],  from[1], from[2], 0,   along[0], along[1],
                     along[2], 0,       limit,   ~0U, 0,        0};
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        rtcIntersect1(scene_.get(), &context_, &query);
        return query.ray.tfar;
    }

private:
    std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene_;
    RTCIntersectContext context_{};
};

/// The best of each over the rounds, and the last round's answers.
struct MeshScore {
    double buildSeconds = meshInfinity;
    double raySeconds = meshInfinity;
    std::vector<float> distances = std::vector<float>(meshRayCount);

    template <class Work>
    static void keepBest(double& seconds, const Work& work) {
        const auto start = std::chrono::steady_clock::now();
        work();
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        seconds = std::min(seconds, taken.count());
    }

    template <class Cast>
    void timeRays(const std::vector<MeshRay>& rays, const Cast& cast) {
        keepBest(raySeconds, [&] { std::ranges::transform(rays, distances.begin(), cast); });
    }

    [[nodiscard]] double millionsASecond() const { return meshRayCount / raySeconds / 1e6; }
};

std::size_t meshDisagreements(const MeshScore& ours, const MeshScore& theirs) {
    std::size_t count = 0;
    for (std::size_t ray = 0; ray < meshRayCount; ++ray) {
        const float a = ours.distances[ray];
        const float b = theirs.distances[ray];
        if (a != b && std::abs(a - b) > 1e-3F * (1 + std::min(a, b))) ++count;
    }
    return count;
}

bool meshContest(RTCDevice device, const char* name, const MeshModel& model, int rounds) {
    const std::vector<MeshTriangle> triangles = model.triangles();
    const std::vector<MeshRay> rays = meshRaysThrough(model);
    MeshScore embree;
    MeshScore fastest;
    MeshScore portable;
    std::size_t bytes = 0;
    for (int round = 0; round < rounds; ++round) {
        MeshEmbreeScene scene(device, model);
        MeshScore::keepBest(embree.buildSeconds, [&] { scene.build(); });
        embree.timeRays(rays, [&](const MeshRay& ray) { return scene.distanceOf(ray); });

        Result<MeshBvh> built = Error{};
        MeshScore::keepBest(fastest.buildSeconds, [&] { built = MeshBvh::build(triangles); });
        if (!built) {
            std::printf("%s: %s\n", name, built.error().text().c_str());
            return false;
        }
        const auto by = [&bvh = *built](MeshPath path) {
            return [&bvh, path](const MeshRay& ray) {
                return bvh.firstHit(ray, path).value_or(MeshHit{0, meshInfinity}).distance;
            };
        };
        fastest.timeRays(rays, by(MeshPath::Fastest));
        portable.timeRays(rays, by(MeshPath::Portable));
        bytes = built->bytes();
    }

    const double buildTime = fastest.buildSeconds / embree.buildSeconds;
    const double rate = embree.raySeconds / fastest.raySeconds;
    const std::size_t differing = meshDisagreements(fastest, embree);
    // Embree's default test is not watertight, so a rare ray at an edge may differ.
    const bool agree =
        differing <= meshRayCount / 20'000 && fastest.distances == portable.distances;
    const bool met = rate >= meshLeastRate && buildTime <= meshMostBuildTime;
    std::printf(
        "%-8s %9zu %6.1f | %8.2f %7.2f %5.2fx | %7.2f %6.2f %5.2fx %8.2f | %6zu%s%s\n", name,
        triangles.size(), static_cast<double>(bytes) / 1e6, fastest.buildSeconds * 1e3,
        embree.buildSeconds * 1e3, buildTime, fastest.millionsASecond(), embree.millionsASecond(),
        rate, portable.millionsASecond(), differing, met ? "" : "  MISSED", agree ? "" : "  WRONG");
    return met && agree;
}

} // namespace

bool compareRaysWithEmbree() {
    const std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device(
        rtcNewDevice("threads=1"), rtcReleaseDevice);
    if (!device) {
        std::puts("Embree did not start");
        return false;
    }
    std::printf("Triangle BVH (%s), %zu random rays. Targets: build %.1fx Embree's time or less, "
                "rays %.1fx its rate or more.\n",
                MeshBvh::hasAvx2() ? "AVX2" : "portable", meshRayCount, meshMostBuildTime,
                meshLeastRate);
    std::puts(
        "mesh     triangles     MB | build ms  Embree  ratio | Mrays/s Embree  ratio portable "
        "| differ");

    const char* folder = std::getenv("WAYSMITH_TEST_DATA");
    const std::string path =
        std::string(folder != nullptr ? folder : WAYSMITH_SOURCE_DIR "/../shared/data") +
        "/editors/recast/dungeon.obj";
    const MeshModel dungeon = meshFromObj(path);
    if (dungeon.faces.empty()) std::printf("dungeon  skipped: no mesh at %s\n", path.c_str());
    const bool dungeonMet =
        dungeon.faces.empty() || meshContest(device.get(), "dungeon", dungeon, 7);
    return meshContest(device.get(), "terrain", meshOfHills(), 4) && dungeonMet;
}

} // namespace waysmith::bench
