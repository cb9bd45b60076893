#include "cli/volume_options.hpp"

#include "cli/console.hpp"
#include "cli/search_options.hpp"

#include <waysmith/bake/navigation.hpp>
#include <waysmith/volume/level_scene.hpp>
#include <waysmith/volume/points.hpp>

namespace waysmith::cli {
namespace {

Result<LoadedVolume> bakedVolume(const VolumeOptions& options, const std::string& file) {
    const auto navigation = Navigation::open(toFilePath(QString::fromStdString(file)));
    if (!navigation) return navigation.error();
    const auto octree = navigation->octree();
    if (!octree) return Error{octree.error().cause + "; bake it with --volume", file};
    const auto agrees = [](const std::string& text, double baked) {
        return text.empty() ||
               std::abs(QString::fromStdString(text).toDouble() - baked) <= 1e-6 * baked;
    };
    if (!agrees(options.radius, octree->radius()) ||
        !agrees(options.minSize, octree->voxelSize()) || !(options.depth + options.scale).empty())
        return Error{"it was baked for a radius of " + shortNumber(octree->radius()) +
                         " with voxels of " + shortNumber(octree->voxelSize()) +
                         "; bake it again to change them",
                     file};
    return LoadedVolume{*octree, navigation->minOpening()};
}

} // namespace

Result<Point3> point3From(const std::string& flag, const std::string& text) {
    const QStringList parts = QString::fromStdString(text).split(',');
    Point3 point{};
    bool isValid = parts.size() == 3;
    for (int axis = 0; axis < 3 && isValid; ++axis)
        point[axis] = parts[axis].toDouble(&isValid);
    if (isValid && isInSceneRange(point)) return point;
    return Error{flag + ": " + inQuotes(text) + " is not X,Y,Z, with each from -1e9 to 1e9"};
}

std::vector<Argument> VolumeOptions::arguments() {
    return {{"--radius", "R", "The flying agent's radius", &radius},
            {"--min-size", "S", "The side of the octree's smallest leaves", &minSize},
            {"--depth", "N", "The octree's depth limit, from 3 to 12", &depth},
            {"--scale", "F", "Multiplies the coordinates of a mesh", &scale}};
}

Result<Octree> VolumeOptions::build(const Formats& formats, Level level, const std::string& file,
                                    const std::vector<Point3>& reach) const {
    VolumeSettings& volume = level.volume;
    double depthLimit = minSize.empty() ? volume.depthLimit : 0;
    for (const auto& [flag, text, lowest, highest, value] :
         {std::tuple{"--radius", radius, 0.0, 1e6, &volume.radius},
          {"--min-size", minSize, 1e-9, 1e6, &volume.minSize},
          {"--depth", depth, 3, maxOctreeDepth, &depthLimit},
          {"--scale", scale, 1e-4, 1e4, &volume.scale}}) {
        const auto number = text.empty() ? *value : numberFrom(flag, text, lowest, highest);
        if (!number) return number.error();
        *value = *number;
    }
    volume.depthLimit = static_cast<int>(depthLimit);
    if (!scale.empty() && volume.scene.empty())
        return Error{"--scale applies to a mesh, not to a painted level", file};
    const auto scene = formats.sceneOf(level);
    if (!scene)
        return Error{scene.error().cause, scene.error().file.empty() ? file : scene.error().file,
                     scene.error().line};

    OctreeSettings settings = octreeSettingsOf(level);
    settings.reach.insert(settings.reach.end(), reach.begin(), reach.end());
    ProgressLine line("Building the octree");
    ThreadExecutor threads;
    const auto progress = [&](double share) {
        line.update(static_cast<std::size_t>(100 * share), 100);
        return true;
    };
    const auto fixed = Octree::build(*scene, settings, {&threads, progress});
    auto octree = fixed ? OctreeUpdater(*fixed).update(obstaclesOf(level)) : fixed;
    return octree ? octree : Error{octree.error().cause, file};
}

Result<LoadedVolume> VolumeOptions::load(const Formats& formats, const std::string& file,
                                         const std::vector<Point3>& reach) const {
    const QString path = QString::fromStdString(file);
    if (hasExtension(path, bakeExtension)) return bakedVolume(*this, file);
    const bool isScene = formats.isScene(path);
    const auto level =
        isScene ? Level{.volume = Formats::volumeNaming(path)} : readLevel(formats, file);
    if (!level) return level.error();
    const auto octree = build(formats, *level, file, reach);
    if (!octree) return octree.error();
    return LoadedVolume{*octree, level->volume.minOpening};
}

std::optional<std::string> beyondFault(const LoadedVolume& volume, const std::string& role,
                                       const Point3& point) {
    if (volume.octree.leafAt(point)) return std::nullopt;
    const Box3 root = volume.octree.bounds();
    return role + " " + pointName(point) + " is outside the octree, which reaches from " +
           pointName(root.low) + " to " + pointName(root.high);
}

} // namespace waysmith::cli
