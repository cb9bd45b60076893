// The bodies and the index's nodes, and what is chosen among them.
#pragma once

#include "modes/spatial/spatial_session.hpp"

#include <QCoreApplication>

namespace waysmith::editor {

class BoxSheet;

class IndexOverlay final : public Overlay {
    Q_DECLARE_TR_FUNCTIONS(IndexOverlay)

public:
    enum class Nodes : std::uint8_t { Coloured, Faint, Hidden };

    explicit IndexOverlay(const SpatialSession& session) : session_(session) {}

    void setNodes(Nodes nodes) { nodes_ = nodes; }
    void paint(QPainter& painter, const Scene& scene) const override;
    [[nodiscard]] Legend legend(const Level& level) const override;

private:
    using Inputs =
        std::tuple<std::shared_ptr<const IndexSnapshot>, IndexView, Nodes, Viewport, double, QRgb>;

    [[nodiscard]] QImage draw(const QPainter& painter, const Viewport& viewport) const;
    void frameNodes(BoxSheet& sheet, const Viewport& viewport) const;

    const SpatialSession& session_;
    Nodes nodes_ = Nodes::Coloured;
    mutable Inputs drawnFrom_;
    mutable QImage picture_;
};

class ChoiceOverlay final : public Overlay {
    Q_DECLARE_TR_FUNCTIONS(ChoiceOverlay)

public:
    explicit ChoiceOverlay(const SpatialSession& session) : session_(session) {}

    void paint(QPainter& painter, const Scene& scene) const override;
    [[nodiscard]] Legend legend(const Level& level) const override;

    bool coloursBodies = true; ///< Off where their colours tell how a query met them.

private:
    const SpatialSession& session_;
};

} // namespace waysmith::editor
