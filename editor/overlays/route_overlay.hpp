// The live path, and the handles at its ends.
#pragma once

#include "canvas/overlay.hpp"
#include "document/workspace.hpp"

namespace waysmith::editor {

class PathOverlay final : public Overlay {
    Q_DECLARE_TR_FUNCTIONS(PathOverlay)

public:
    explicit PathOverlay(const Workspace& workspace) : workspace_(workspace) {}

    void paint(QPainter& painter, const Scene& scene) const override;
    [[nodiscard]] Legend legend(const Level& level) const override;

private:
    const Workspace& workspace_;
};

class EndsOverlay final : public Overlay {
    Q_DECLARE_TR_FUNCTIONS(EndsOverlay)

public:
    explicit EndsOverlay(const Workspace& workspace) : workspace_(workspace) {}

    void paint(QPainter& painter, const Scene& scene) const override;
    [[nodiscard]] Legend legend(const Level& level) const override;
    /// The end whose handle lies at a screen position.
    [[nodiscard]] std::optional<End> endAt(QPointF screen, const Scene& scene) const;

private:
    const Workspace& workspace_;
};

} // namespace waysmith::editor
