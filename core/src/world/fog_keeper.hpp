// Keeps fogs up to date from each watcher's last view, and works out only the stale views again.
#pragma once

#include "world/perception.hpp"

#include <waysmith/sight/sight_world.hpp>

#include <deque>

namespace waysmith {

class FogKeeper {
public:
    /// It keeps both references. Watchers are known by their indexes.
    FogKeeper(World& world, std::span<const Watcher> watchers,
              std::span<const ProviderSetting> settings,
              std::span<const SightProvider* const> providers);

    const Fog& track(const FogOwner& owner, const Fog* remembered);
    void markStale(std::size_t watcher) { views_[watcher].isStale = true; }
    /// How many cells from the watcher a change can alter its view.
    [[nodiscard]] double reachOf(std::size_t watcher) const;
    /// A `Tell` or a `Withdraw`, for every fog that the watcher has a part in.
    void inform(std::size_t watcher, const SightEvent& event);
    /// Returns how many views were worked out.
    std::size_t update(double time);

private:
    struct Source {
        const SightProvider* provider = nullptr;
        ProviderSetting setting{};
        std::vector<double> parameters{};
        FogSource index{};
    };
    struct View {
        std::vector<std::vector<Cell>> cells{}; ///< For each source; no cell is in two.
        bool isStale = true;
    };
    struct Tracked {
        FogOwner owner;
        Fog fog;
        std::vector<std::size_t> members{};
        bool isStale = true;
    };

    [[nodiscard]] std::optional<RevealRequest> requestFor(std::size_t watcher,
                                                          const Source& source) const;
    void recompute(std::size_t watcher);
    void hide(Tracked& tracked) const;
    void show(Tracked& tracked) const;

    World& world_;
    std::span<const Watcher> watchers_;
    std::vector<Source> sources_; ///< The highest priority first.
    std::vector<View> views_;
    std::deque<Tracked> fogs_;
    FieldOfView scratch_;
    std::vector<bool> isClaimed_;
};

} // namespace waysmith
