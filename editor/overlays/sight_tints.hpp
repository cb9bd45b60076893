// Fog, and how much each cell is watched, as colours over the cells.
#pragma once

#include "canvas/overlay.hpp"

#include <waysmith/tools/replay/fog_replay.hpp>
#include <waysmith/tools/stealth/stealth.hpp>

#include <QCoreApplication>

namespace waysmith::editor {

Tint fogTint(const Fog& fog);
Tint watchTint(const WatchMap& watch, const CostMap& map);

class TintOverlay final : public Overlay {
    Q_DECLARE_TR_FUNCTIONS(TintOverlay)

public:
    void showFog(Tint tint);
    void showWatch(Tint tint);
    void clear();

    void paint(QPainter& /*painter*/, const Scene& /*scene*/) const override {}
    [[nodiscard]] const Tint* tint(const Scene& scene) const override;
    [[nodiscard]] Legend legend(const Level& /*level*/) const override { return legend_; }

private:
    /// As it looks on plain ground.
    [[nodiscard]] QColor sample(int shade) const;

    Tint tint_;
    Legend legend_;
};

} // namespace waysmith::editor
