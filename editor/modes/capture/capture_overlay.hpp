// A captured frame on the map: its agents, whom guards saw, and where the search time went.
#pragma once

#include "canvas/tool.hpp"
#include "modes/capture/capture_session.hpp"

namespace waysmith::editor {

/// Over the level's own units, which the document has where they stood.
class CaptureOverlay final : public Overlay {
    Q_DECLARE_TR_FUNCTIONS(CaptureOverlay)

public:
    explicit CaptureOverlay(const CaptureSession& session) : session_(session) {}

    void paint(QPainter& painter, const Scene& scene) const override;
    [[nodiscard]] Legend legend(const Level& level) const override;

private:
    void paintAgents(QPainter& painter, const Scene& scene) const;
    void paintSightings(QPainter& painter, const Scene& scene) const;
    [[nodiscard]] const CapturedUnit* chosenAgent() const;

    const CaptureSession& session_;
};

/// The heat, and the key to the terrains under it.
class HeatOverlay final : public Overlay {
    Q_DECLARE_TR_FUNCTIONS(HeatOverlay)

public:
    explicit HeatOverlay(const CaptureSession& session) : session_(session) {}

    void paint(QPainter& /*painter*/, const Scene& /*scene*/) const override {}
    [[nodiscard]] const Tint* tint(const Scene& scene) const override;
    [[nodiscard]] Legend legend(const Level& level) const override;

private:
    const CaptureSession& session_;
};

Tint tintOf(const SearchHeat& heat);

/// A click on an agent lists its questions alone.
class AgentPicker final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(AgentPicker)

public:
    explicit AgentPicker(CaptureSession& session) : session_(session) {}

    void press(const Pointer& pointer, const Scene& scene) override;
    [[nodiscard]] QString hint() const override;

private:
    CaptureSession& session_;
};

} // namespace waysmith::editor
