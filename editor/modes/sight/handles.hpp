// The grips on the chosen object and event, and how each changes the level when it is dragged.
#pragma once

#include "canvas/tool.hpp"
#include "modes/sight/sight_session.hpp"
#include "overlays/figure_overlay.hpp"

namespace waysmith::editor {

/// Values snap to cells and round numbers, unless Ctrl is held.
struct Snap {
    const Grid& grid;
    bool isFine = false;

    Snap(const Grid& on, const Pointer& pointer)
        : grid(on), isFine(pointer.holds(Qt::ControlModifier)) {}

    [[nodiscard]] Point place(Point position) const;
    /// Where cells meet, for the corner of an area.
    [[nodiscard]] Point corner(Point position) const;
    [[nodiscard]] double angle(double degrees) const;
    [[nodiscard]] double length(double cells, double lowest, double highest) const;
};

struct Handle {
    Q_DECLARE_TR_FUNCTIONS(Handle)

public:
    enum class Look : std::uint8_t { Knob, Square, Diamond, Stop };

    QString name{}; ///< Of the undo step.
    Point at{};
    Look look = Look::Square;
    std::function<void(Level&, Point, const Snap&)> drag{};
    /// Whether it sets where a unit starts, which shows only at the start of the time.
    bool rewinds = false;
    std::size_t number = 0;  ///< Of a stop.
    bool isTethered = false; ///< Whether a line joins it to the object.
    bool isCutOff = false;   ///< Of a stop that no path leads to.

    static std::vector<Handle> allOf(const SightSession& session, const Scene& scene);
};

class HandleOverlay final : public Overlay {
public:
    HandleOverlay(const SightSession& session, const FigureOverlay& figures)
        : session_(session), figures_(figures) {}

    void paint(QPainter& painter, const Scene& scene) const override;
    [[nodiscard]] bool holdsHandles() const override { return true; }

private:
    [[nodiscard]] QPainterPath frameOf(const LevelObject& object, const Scene& scene) const;
    void paintSelection(QPainter& painter, const Scene& scene) const;

    const SightSession& session_;
    const FigureOverlay& figures_;
};

} // namespace waysmith::editor
