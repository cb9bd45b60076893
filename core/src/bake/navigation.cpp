#include "bake/baked_arrays.hpp"
#include "bake/baked_parts.hpp"
#include "bake/envelope.hpp"
#include "level/level_rules.hpp"
#include "level_file/level_outline.hpp"

#include <waysmith/bake/navigation.hpp>
#include <waysmith/base/files.hpp>
#include <waysmith/base/text.hpp>
#include <waysmith/grid/names.hpp>

#include <wsnav_generated.h>

namespace waysmith {
namespace {

Result<Grid> gridOf(const wsnav::Navigation& root) {
    const wsnav::Grid* stored = root.grid();
    if (stored == nullptr) return Error{"grid: it is missing"};
    Grid grid{stored->width(), stored->height(), static_cast<Layout>(stored->layout()),
              static_cast<Diagonals>(stored->diagonals()), stored->cell_size()};
    if (stored->floors() != 1)
        grid.floors =
            Grid{stored->floor_width(), stored->floor_height()}.withFloors(stored->floors()).floors;
    if (auto cause = gridFault(grid)) return Error{"grid: " + *cause};
    return grid;
}

Result<std::vector<Marker>> markersOf(const wsnav::Navigation& root, const Grid& grid) {
    std::vector<Marker> markers;
    if (root.markers() == nullptr) return markers;
    if (root.markers()->size() > maxMarkers) return Error{"markers: there are too many"};
    for (const wsnav::Marker* marker : *root.markers()) {
        const Cell at{marker->x(), marker->y()};
        if (marker->name()->size() > maxNameBytes || !grid.isOnAFloor(at)) {
            return Error{"marker " + std::to_string(markers.size()) + ": it is impossible"};
        }
        markers.push_back({marker->name()->str(), at});
    }
    return markers;
}

/// For each profile. The first bakes of format 1 hold them only in their outline, or not at all.
std::vector<double> radiiOf(const wsnav::Navigation& root, const Grid& grid) {
    std::optional<Result<Level>> outline;
    std::vector<double> radii;
    for (const wsnav::Profile* profile : *root.profiles()) {
        radii.push_back(profile->radius());
        if (radii.back() != -1) continue;
        if (!outline && root.level() != nullptr)
            outline = parseOutline(root.level()->outline()->string_view(), grid);
        const auto listed = outline && *outline ? (*outline)->findProfile(profile->name()->str())
                                                : Result(Profile());
        radii.back() = listed ? listed->radius : 0;
    }
    return radii;
}

Result<CostMap> mapFromLevel(const BakedBytes& bytes, const Result<Level>& level,
                             const wsnav::Profile& profile) {
    auto map = level ? CostMap::build(*level, profile.name()->string_view()) : level.error();
    return map ? withBakedSpeedUp(*map, bytes, profile.speed_up()) : map;
}

} // namespace

Result<Navigation> Navigation::open(const std::filesystem::path& file) {
    auto bytes = readBinaryFile(file, maxBakeBytes);
    if (!bytes) return bytes.error();
    return fromBytes(*std::move(bytes), displayName(file));
}

Result<Navigation> Navigation::fromBytes(std::vector<std::byte> bytes,
                                         const std::string& fileName) {
    const auto owner = std::make_shared<const std::vector<std::byte>>(std::move(bytes));
    return inFile(read(*owner, owner), fileName);
}

Result<Navigation> Navigation::inPlace(std::span<const std::byte> bytes,
                                       const std::string& fileName) {
    return inFile(read(bytes, nullptr), fileName);
}

Result<Navigation> Navigation::read(std::span<const std::byte> bytes,
                                    const std::shared_ptr<const void>& owner) {
    const auto opened = openEnvelope(bytes);
    if (!opened) return opened.error();
    const wsnav::Navigation& root = **opened;
    Navigation navigation;
    navigation.bytes_ = bytes;
    navigation.owner_ = owner;
    auto placement = bakedPlacement(root.world());
    if (!placement) return Error{"world: " + placement.error().cause};
    navigation.placement_ = *std::move(placement);
    if (root.octree() != nullptr) {
        auto octree = bakedOctree(owner, *root.octree());
        if (!octree) return Error{"octree: " + octree.error().cause};
        navigation.octree_ = *std::move(octree);
        if (root.grid() == nullptr) return navigation;
    }
    const auto grid = gridOf(root);
    if (!grid) return grid.error();
    auto markers = markersOf(root, *grid);
    if (!markers) return markers.error();

    const auto* profiles = root.profiles();
    if (profiles == nullptr || profiles->size() == 0 || profiles->size() > maxProfiles + 1) {
        return Error{"profiles: there are none, or too many"};
    }
    const std::vector<double> radii = radiiOf(root, *grid);
    navigation.grid_ = *grid;
    navigation.markers_ = *std::move(markers);
    std::optional<Result<Level>> level;
    for (const wsnav::Profile* profile : *profiles) {
        if (profile->name()->size() > maxNameBytes) return Error{"profiles: a name is too long"};
        const std::string name = profile->name()->str();
        if (profile->has_step_rules() && !level)
            level = root.level() != nullptr ? bakedLevel(*grid, *root.level())
                                            : Error{"its level is missing"};
        auto map = profile->has_step_rules()
                       ? mapFromLevel(owner, *level, *profile)
                       : bakedCostMap(owner, *grid, *profile, radii[navigation.maps_.size()]);
        if (!map) return Error{"profile " + inQuotes(name) + ": " + map.error().cause};
        navigation.profileNames_.push_back(name);
        navigation.maps_.push_back(*std::move(map));
    }
    return navigation;
}

Result<double> Navigation::clearance(Cell cell, std::string_view profile) const {
    const auto index = findProfileName(profileNames_, profile);
    if (!index) return index.error();
    const auto* profiles = wsnav::GetNavigation(bytes_.data())->profiles();
    const auto steps =
        spanOf<std::uint8_t>(profiles->Get(static_cast<std::uint32_t>(*index))->clearance());
    if (steps.size() != grid_.cellCount()) return Error{"this baked file holds no clearance"};
    if (!grid_.contains(cell)) return 0.0;
    return static_cast<double>(steps[cell.y * grid_.width + cell.x]) / clearanceSteps;
}

Result<Level> Navigation::level() const {
    const wsnav::Level* stored = wsnav::GetNavigation(bytes_.data())->level();
    if (stored == nullptr || maps_.empty())
        return Error{"this baked file holds no terrains or objects"};
    auto level = bakedLevel(grid_, *stored);
    if (!level) return Error{"the baked level: " + level.error().cause};
    level->markers = markers_;
    level->world = placement_;
    if (auto fault = level->fault()) return Error{"the baked level: " + fault->cause};
    return level;
}

Result<Octree> Navigation::octree() const {
    if (!octree_) return Error{"this baked file holds no octree"};
    return *octree_;
}

double Navigation::minOpening() const {
    const wsnav::Octree* stored = wsnav::GetNavigation(bytes_.data())->octree();
    return stored != nullptr ? stored->min_opening() : 0;
}

Result<Cell> Navigation::marker(std::string_view name) const {
    if (const auto cell = markerNamed(markers_, name)) return *cell;
    return Error{"there is no marker named " + inQuotes(name)};
}

Result<CostMap> Navigation::costMap(std::string_view profile) const {
    if (maps_.empty()) return Error{"this baked file holds only an octree, and no map of cells"};
    const auto index = findProfileName(profileNames_, profile);
    if (!index) return index.error();
    return maps_[*index];
}

} // namespace waysmith
