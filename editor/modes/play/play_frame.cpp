#include "modes/play/play_frame.hpp"

#include "overlays/ink.hpp"
#include "overlays/sight_tints.hpp"

namespace waysmith::editor {
namespace {

constexpr int trafficShades = 100;

/// The shade grows with the root of the count, so that thin trails show beside a door.
Tint trafficTint(const Traffic& traffic) {
    Tint tint{Layer(traffic.bounds().width(), traffic.bounds().height(), Shade::None)};
    for (int shade = 1; shade <= trafficShades; ++shade)
        tint.colours[shade] = trafficColour(1.0 * shade / trafficShades).rgba();
    double most = 1;
    for (std::size_t chunk = 0; chunk < traffic.chunkCount(); ++chunk) {
        if (!traffic.isUntouched(chunk))
            most = std::max<double>(most, std::ranges::max(traffic.chunk(chunk)));
    }
    for (std::size_t chunk = 0; chunk < traffic.chunkCount(); ++chunk) {
        const CellRect area = traffic.chunkBounds(chunk);
        std::array<Shade, chunkSide> row{};
        for (int y = area.top; y < area.bottom && !traffic.isUntouched(chunk); ++y) {
            for (int x = 0; x < area.width(); ++x)
                row[x] = static_cast<Shade>(static_cast<int>(
                    std::ceil(trafficShades * std::sqrt(traffic.at({area.left + x, y}) / most))));
            tint.shades.writeRow({area.left, y}, std::span(row).first(area.width()));
        }
    }
    return tint;
}

std::optional<Tint> tintOf(const Playback& playback, Shading shading) {
    if (shading == Shading::Traffic) return trafficTint(playback.traffic());
    for (const Agent& agent : playback.simulation().agents()) {
        if (shading != Shading::Fog || agent.object == ObjectId::None) break;
        if (const Fog* fog = playback.simulation().fogOf(agent.team)) return fogTint(*fog);
    }
    return std::nullopt;
}

} // namespace

QColor trafficColour(double share) {
    return ink::withAlpha(ink::ramp(1 - 0.75 * share), 70 + 150 * share);
}

Aim Aiming::among(std::span<const Agent> agents) const {
    const auto index = caster ? static_cast<std::size_t>(*caster) : agents.size();
    if (index >= agents.size()) return {from, at};
    return {agents[index].at, at, agents[index].team, index};
}

const Incident* PlayFrame::outcome() const {
    const auto found = std::ranges::find_if(incidents, &Incident::isOutcome);
    return found != incidents.end() && found->tick <= tick ? &*found : nullptr;
}

PlayFrame PlayFrame::of(const Playback& playback, const PlayQuestions& asked) {
    const Simulation& run = playback.simulation();
    const auto copyOf = [](auto items) { return std::vector(items.begin(), items.end()); };
    PlayFrame frame{.tick = playback.tick(),
                    .records = copyOf(playback.records()),
                    .cells = playback.level().cells,
                    .agents = copyOf(run.agents()),
                    .movers = run.movers(),
                    .conditions = run.conditions(),
                    .drops = copyOf(run.drops()),
                    .stuckMarks = copyOf(run.stuckMarks()),
                    .incidents = copyOf(playback.incidents()),
                    .hasFreshOrders = playback.hasFreshOrders(),
                    .asked = asked,
                    .shading = tintOf(playback, asked.shading)};
    for (const LevelObject& object : playback.level().objects) {
        if ((object.as<Door>() != nullptr || object.as<DoorKey>() != nullptr) &&
            run.isOpen(object.id))
            frame.opened.insert(object.id);
    }
    if (asked.agent) {
        frame.way = run.pathOf(*asked.agent);
        frame.search = run.searchOf(*asked.agent);
        std::ranges::copy(run.keysOf(*asked.agent), std::back_inserter(frame.keys));
    }
    if (asked.aiming)
        frame.targets = run.targets(asked.aiming->skill, asked.aiming->among(frame.agents));
    return frame;
}

} // namespace waysmith::editor
