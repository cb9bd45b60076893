// All that Volume mode works out from a level. Each stage is kept until what it depends on changes.
#pragma once

#include "document/route_ends.hpp"
#include "host/formats.hpp"
#include "modes/volume/guessed_ends.hpp"
#include "modes/volume/scene_model.hpp"

#include <waysmith/tools/explain/flight_record.hpp>
#include <waysmith/tools/inspection/octrees.hpp>
#include <waysmith/tools/jobs/keep_going.hpp>
#include <waysmith/tools/mesh/mesh_bvh.hpp>

namespace waysmith::editor {

struct LoadedScene {
    VolumeScene scene;
    Box3 extent;
    SceneModel model;
    MeshBvh bvh; ///< Of the model.
    std::vector<MeshNode> bvhNodes;
};

struct BuiltOctree {
    Octree octree;
    double milliseconds = 0;
    std::optional<double> updateMilliseconds{}; ///< If only obstacles have changed since.
    OctreeCounts counts{};
};

/// After an error, the stages that failed are null.
struct VolumeState {
    SceneAxes axes = SceneAxes::Painted;
    std::shared_ptr<const LoadedScene> loaded{};
    std::shared_ptr<const BuiltOctree> built{};
    std::shared_ptr<const FlightRecord> record{};
    std::optional<Error> error{};
};

class VolumeWorker {
public:
    explicit VolumeWorker(Formats formats) : formats_(std::move(formats)) {}

    /// `query` gives the settings of the flight. Its ends are those that the level has, or else
    /// over `onFoot`. The scene is loaded again for another `sceneEdition`.
    VolumeState work(const Level& level, std::optional<Ends> onFoot, int sceneEdition,
                     FlightQuery query, const KeepGoing& keepGoing);

    /// Of the octree's build. It may be read from any thread.
    std::atomic<double> progress = 0;

private:
    std::optional<Error> load(const Level& level);
    std::optional<Error> build(const Level& level, const KeepGoing& keepGoing);
    FlightEnds usualEnds(const Level& level, std::optional<Ends> onFoot);

    Formats formats_;
    int sceneEdition_ = 0;
    VolumeState state_;
    std::optional<Octree> fixed_;
    std::optional<OctreeUpdater> updater_;
    std::optional<std::pair<SceneAxes, FlightEnds>> guess_;
    double buildMilliseconds_ = 0;
};

} // namespace waysmith::editor
