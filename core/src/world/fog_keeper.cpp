#include "world/fog_keeper.hpp"

namespace waysmith {

FogKeeper::FogKeeper(World& world, std::span<const Watcher> watchers,
                     std::span<const ProviderSetting> settings,
                     std::span<const SightProvider* const> providers)
    : world_(world), watchers_(watchers) {
    for (std::size_t index = 0; index < settings.size(); ++index) {
        const ProviderSetting& setting = settings[index];
        const SightProvider* provider = findProvider(providers, setting.id);
        if (provider == nullptr || !setting.enabled) continue;
        sources_.push_back({provider, setting, parameterValues(provider->providerInfo(), setting),
                            static_cast<FogSource>(index)});
    }
    std::ranges::stable_sort(sources_, std::greater(),
                             [](const Source& source) { return source.setting.priority; });
    views_.assign(watchers.size(), {std::vector<std::vector<Cell>>(sources_.size())});
}

const Fog& FogKeeper::track(const FogOwner& owner, const Fog* remembered) {
    auto tracked = std::ranges::find(fogs_, owner, &Tracked::owner);
    if (tracked == fogs_.end()) {
        tracked = fogs_.insert(fogs_.end(), {owner, Fog(world_.grid())});
        for (std::size_t index = 0; index < watchers_.size(); ++index) {
            const Watcher& watcher = watchers_[index];
            if (owner == FogOwner(watcher.id) || owner == FogOwner(watcher.unit->team))
                tracked->members.push_back(index);
        }
    }
    Fog& fog = tracked->fog;
    if (remembered != nullptr && fog.merge(*remembered)) {
        tracked->isStale = true;
        for (int y = fog.touched().top; y < fog.touched().bottom; ++y) {
            for (int x = fog.touched().left; x < fog.touched().right; ++x)
                fog.leave({x, y});
        }
    }
    return fog;
}

std::optional<RevealRequest> FogKeeper::requestFor(std::size_t watcher,
                                                   const Source& source) const {
    const Watcher& own = watchers_[watcher];
    if (!source.setting.team.empty() && source.setting.team != own.unit->team) return std::nullopt;
    return RevealRequest{*world_.sight(), *own.unit,  world_.grid().cellAt(own.pose.at),
                         own.pose.facing, own.skills, source.parameters};
}

double FogKeeper::reachOf(std::size_t watcher) const {
    double reach = 0;
    for (const Source& source : sources_) {
        if (const auto request = requestFor(watcher, source))
            reach = std::max(reach, source.provider->reach(*request));
    }
    return reach;
}

void FogKeeper::inform(std::size_t watcher, const SightEvent& event) {
    std::vector<Cell> cells;
    appendDisc(*world_.sight(), event.at, event.radius, cells);
    for (Tracked& tracked : fogs_) {
        if (!std::ranges::binary_search(tracked.members, watcher)) continue;
        tracked.isStale = true; // A provider may tell of a withdrawn cell again.
        for (const Cell cell : cells) {
            if (event.kind == SightEvent::Kind::Tell) {
                tracked.fog.tell(cell, FogSource::Told);
            } else {
                tracked.fog.withdraw(cell);
            }
        }
    }
}

std::size_t FogKeeper::update(double time) {
    const auto isStale = [this](std::size_t watcher) { return views_[watcher].isStale; };
    for (Tracked& tracked : fogs_) {
        tracked.fog.advanceTo(time);
        tracked.isStale = tracked.isStale || std::ranges::any_of(tracked.members, isStale);
        if (tracked.isStale) hide(tracked);
    }
    std::size_t recomputed = 0;
    for (Tracked& tracked : fogs_) {
        if (!std::exchange(tracked.isStale, false)) continue;
        for (const std::size_t watcher : tracked.members) {
            if (!isStale(watcher)) continue;
            recompute(watcher);
            ++recomputed;
        }
        show(tracked);
    }
    return recomputed;
}

void FogKeeper::recompute(std::size_t watcher) {
    View& view = views_[watcher];
    WAYSMITH_ASSERT(view.isStale && view.cells.size() == sources_.size());
    view.isStale = false;
    CellRect area;
    for (std::size_t source = 0; source < sources_.size(); ++source) {
        std::vector<Cell>& cells = view.cells[source];
        cells.clear();
        if (const auto request = requestFor(watcher, sources_[source]))
            sources_[source].provider->reveal(*request, scratch_, cells);
        std::erase_if(cells, [&](Cell cell) { return !world_.grid().contains(cell); });
        for (const Cell cell : cells)
            area = area.joinedWith(CellRect::of(cell));
    }
    isClaimed_.assign(static_cast<std::size_t>(area.width()) * area.height(), false);
    for (std::vector<Cell>& cells : view.cells) {
        std::erase_if(cells, [&](Cell cell) {
            auto claim = isClaimed_[(cell.y - area.top) * area.width() + cell.x - area.left];
            const bool wasClaimed = claim;
            claim = true;
            return wasClaimed;
        });
    }
}

void FogKeeper::hide(Tracked& tracked) const {
    for (const std::size_t watcher : tracked.members) {
        if (!views_[watcher].isStale) continue;
        for (const std::vector<Cell>& cells : views_[watcher].cells) {
            for (const Cell cell : cells)
                tracked.fog.leave(cell);
        }
    }
}

/// The last to see a cell and the first to tell of it are its source, hence the two orders.
void FogKeeper::show(Tracked& tracked) const {
    const auto giveCells = [&](std::size_t source, auto give) {
        for (const std::size_t watcher : tracked.members) {
            for (const Cell cell : views_[watcher].cells[source])
                (tracked.fog.*give)(cell, sources_[source].index);
        }
    };
    for (std::size_t source = sources_.size(); source-- > 0;) {
        if (!sources_[source].setting.onlyTells) giveCells(source, &Fog::see);
    }
    for (std::size_t source = 0; source < sources_.size(); ++source) {
        if (sources_[source].setting.onlyTells) giveCells(source, &Fog::tell);
    }
}

} // namespace waysmith
