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
    explicit AgentOverlay(const PlaySession& session) : session_(session) {}

    void paint(QPainter& painter, const Scene& scene) const override;
    [[nodiscard]] const Tint* tint(const Scene& scene) const override;
    [[nodiscard]] Legend legend(const Level& level) const override;

    bool showsCones = true;
    bool showsJams = true;

private:
    void paintLaterCells(QPainter& painter, const Scene& scene) const;
    void paintCrowd(QPainter& painter, const Scene& scene) const;
    void paintSelection(QPainter& painter, const Scene& scene) const;
    void paintStory(QPainter& painter, const Scene& scene) const;
    void paintSigns(QPainter& painter, const Scene& scene) const;
    /// In the order that they first appear.
    [[nodiscard]] std::vector<std::string> crowdTeams() const;

    const PlaySession& session_;

    mutable SightStage stage_;
    ConeOverlay cones_{stage_};
    ObjectOverlay fixtures_;
    FigureOverlay figures_;
};

/// In pixels.
double screenRadiusOf(const Agent& agent, const Scene& scene);

} // namespace waysmith::editor
