#include "host/sight_providers.hpp"
#include "support/catch_qt.hpp"
#include "support/reference_sight.hpp"

#include <waysmith/sight/sight_world.hpp>

namespace waysmith::test {
namespace {

Level darkCorridor(const std::string& provider) {
    Level level = levelFrom({"........#."});
    level.sight.conditions.daylight = 0;
    level.sight.providers.push_back({.id = provider, .parameters = {{"share", 0.5}}});
    place(level, {.at = {0.5, 0.5}, .body = Unit{}});
    return level;
}

Fog firstFog(const Level& level, const SightProviders& providers) {
    SightWorld world = valueOf(SightWorld::create(level, providers.extra()));
    const Fog& fog = world.trackFog("guards");
    world.update(0);
    return fog;
}

} // namespace

TEST_CASE("night vision comes from a plugin, and sees part of the range in the dark") {
    const Level level = darkCorridor("night-vision");
    const SightProviders providers(loadPlugins(pluginFolders()));
    const Fog fog = firstFog(level, providers);
    CHECK(fog.at({4, 0}) == FogCell{FogState::Visible, FogSource{2}});
    CHECK(fog.stateAt({5, 0}) == FogState::Unknown);
    CHECK(providers.warningsFor(level).isEmpty());

    CHECK(firstFog(level, SightProviders()).stateAt({4, 0}) == FogState::Unknown);
    CHECK_THAT(SightProviders().warningsFor(level).join(' ').toStdString(),
               has("no plugin offers the sight provider \"night-vision\""));
}

TEST_CASE("a provider that throws or strays off the map harms nothing, and is reported") {
    const Level level = darkCorridor("faulty");
    const SightProviders providers(loadPlugins({FAULTY_PLUGIN_DIR}));
    CHECK(firstFog(level, providers).touched() == CellRect{0, 0, 1, 1});
    CHECK_THAT(providers.warningsFor(level).join(' ').toStdString(),
               has("\"faulty\" failed: blinded"));
}

} // namespace waysmith::test
