// A run on the map: cones, agents, objects, the selection with its way, jams, traffic or fog.
#pragma once

#include "modes/play/play_session.hpp"
#include "overlays/cone_overlay.hpp"
#include "overlays/figure_overlay.hpp"
#include "overlays/object_overlay.hpp"
#include "overlays/sight_tints.hpp"

namespace waysmith::editor {

class AgentOverlay final : public Overlay {
    Q_DECLARE_TR_FUNCTIONS(AgentOverlay)

public:
    enum class Wash : std::uint8_t { None, Traffic, Fog };

    explicit AgentOverlay(const PlaySession& session) : session_(session) {}

    void setWash(Wash wash);
    [[nodiscard]] Wash wash() const { return wash_; }
    /// Call when the run has moved.
    void outdate() { isTinted_ = false; }

    void paint(QPainter& painter, const Scene& scene) const override;
    [[nodiscard]] const Tint* tint(const Scene& scene) const override;
    [[nodiscard]] Legend legend(const Level& level) const override;

    bool showsCones = true;
    bool showsJams = true;

private:
    void paintLaterCells(QPainter& painter, const Scene& scene) const;
    void paintCrowd(QPainter& painter, const Scene& scene) const;
    void paintSelection(QPainter& painter, const Scene& scene) const;
    void paintSigns(QPainter& painter, const Scene& scene) const;
    /// In the order that they first appear.
    [[nodiscard]] std::vector<std::string> crowdTeams() const;

    const PlaySession& session_;
    Wash wash_ = Wash::None;
    mutable SightStage stage_;
    ConeOverlay cones_{stage_};
    ObjectOverlay fixtures_;
    FigureOverlay figures_;
    mutable Tint traffic_;
    mutable TintOverlay fog_;
    mutable bool isTinted_ = false;
};

/// In pixels.
double screenRadiusOf(const Agent& agent, const Scene& scene);

} // namespace waysmith::editor
