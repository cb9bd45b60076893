// The sight providers of plugins, kept from harming the program when they throw.
#pragma once

#include "host/plugin_loader.hpp"

#include <waysmith/plugin/sight_provider.hpp>

#include <QCoreApplication>

namespace waysmith {

/// Cheap to copy, and safe on any thread.
class SightProviders {
    Q_DECLARE_TR_FUNCTIONS(SightProviders)

public:
    explicit SightProviders(const Plugins& plugins = {});

    /// For `SightWorld::create`. They last as long as any copy of this.
    [[nodiscard]] std::span<const SightProvider* const> extra() const { return extra_; }
    /// The level's providers that no plugin offers, and those that have thrown.
    [[nodiscard]] QStringList warningsFor(const Level& level) const;

private:
    class Guarded;

    std::vector<std::shared_ptr<Guarded>> guarded_;
    std::vector<const SightProvider*> extra_;
};

} // namespace waysmith
