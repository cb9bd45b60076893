#include "bake/baked_arrays.hpp"
#include "bake/baked_parts.hpp"
#include "bake/envelope.hpp"
#include "level/level_rules.hpp"
#include "level_file/level_outline.hpp"

#include <waysmith/level/members.hpp>

namespace waysmith {
namespace {

template <class T>
std::vector<T> inReadingOrder(const Layer<T>& layer) {
    const CellRect bounds = layer.bounds();
    const auto width = static_cast<std::size_t>(bounds.width());
    std::vector<T> values(width * static_cast<std::size_t>(bounds.height()));
    for (int y = 0; y < bounds.height(); ++y)
        layer.readRow({0, y}, std::span(values).subspan(y * width, width));
    return values;
}

/// One that is all zeros is left out.
template <class T>
flatbuffers::Offset<flatbuffers::Vector<std::uint8_t>>
addLayer(flatbuffers::FlatBufferBuilder& builder, const Layer<T>& layer) {
    const std::vector<T> values = inReadingOrder(layer);
    if (std::ranges::all_of(values, [](T value) { return value == T{}; })) return 0;
    return addArray<std::uint8_t>(builder, std::span(values));
}

template <class T>
bool fillLayer(Layer<T>& layer, const flatbuffers::Vector<std::uint8_t>* stored) {
    if (stored == nullptr) return true;
    const auto values = spanOf<T>(stored);
    const auto width = static_cast<std::size_t>(layer.bounds().width());
    if (values.size() != width * static_cast<std::size_t>(layer.bounds().height())) return false;
    for (int y = 0; y < layer.bounds().height(); ++y)
        layer.writeRow({0, y}, values.subspan(y * width, width));
    return true;
}

} // namespace

Result<flatbuffers::Offset<wsnav::Level>> addLevel(flatbuffers::FlatBufferBuilder& builder,
                                                   const Level& level, bool hasOctree) {
    Level shipped;
    // So that an octree that was raised from the map can follow it.
    if (hasOctree && level.volume.scene.empty())
        std::tie(shipped.volume, shipped.obstacles) = std::tie(level.volume, level.obstacles);
    forEachMember([&](const auto& member) {
        if ((member.traits & IsBaked) != 0) shipped.*member.part = level.*member.part;
    });
    // A world makes and repairs its speed-ups as the bake did.
    shipped.bake = {.speedsUp = level.bake.speedsUp, .megabytes = level.bake.megabytes};
    const auto text = outlineText(shipped);
    if (!text) return text.error();
    if (builder.GetSize() + text->size() + 3 * level.grid.cellCount() > maxBakeBytes)
        return bakeTooLarge();
    const auto outline = builder.CreateString(*text);
    const auto terrains = addLayer(builder, level.cells);
    const auto heights = addLayer(builder, level.heights);
    const auto penalties = addLayer(builder, level.penalties);
    return wsnav::CreateLevel(builder, outline, terrains, heights, penalties);
}

Result<Level> bakedLevel(const Grid& grid, const wsnav::Level& stored) {
    auto level = parseOutline({stored.outline()->c_str(), stored.outline()->size()}, grid);
    if (!level) return level;
    const auto isUnknown = [&](TerrainId id) {
        return id != TerrainId::Outside && static_cast<std::size_t>(id) >= level->terrains.size();
    };
    if (!haveSameCells(level->grid, grid) ||
        std::ranges::any_of(spanOf<TerrainId>(stored.terrains()), isUnknown) ||
        !fillLayer(level->cells, stored.terrains()) ||
        !fillLayer(level->heights, stored.heights()) ||
        !fillLayer(level->penalties, stored.extra_penalties()))
        return Error{"its cells do not fit the map"};
    return level;
}

flatbuffers::Offset<wsnav::World> addPlacement(flatbuffers::FlatBufferBuilder& builder,
                                               const Placement& placement) {
    const auto& [origin, axes, isAnchored, anchor, bearing, unknown, step, snap] = placement;
    return wsnav::CreateWorld(builder, origin[0], origin[1], origin[2],
                              static_cast<wsnav::Axes>(axes), isAnchored, anchor.latitude,
                              anchor.longitude, bearing, step, snap);
}

Result<Placement> bakedPlacement(const wsnav::World* stored) {
    if (stored == nullptr) return Placement();
    Placement placement{{stored->x(), stored->y(), stored->z()},
                        static_cast<Placement::Axes>(stored->axes()),
                        stored->anchored(),
                        {stored->latitude(), stored->longitude()},
                        stored->bearing(),
                        {},
                        stored->step(),
                        stored->snap()};
    if (Cause cause = propertiesFault({}, placement)) return Error{*cause};
    return placement;
}

} // namespace waysmith
