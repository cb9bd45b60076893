// What a bake adds to a map: its subgoals and the arcs between them, or its landmarks.
#pragma once

#include "canvas/overlay.hpp"

#include <waysmith/level/cost_map.hpp>

#include <QCoreApplication>

namespace waysmith::editor {

/// It remembers the landmarks that it has found, so it serves one map.
class SpeedUpDrawing {
    Q_DECLARE_TR_FUNCTIONS(SpeedUpDrawing)

public:
    /// Of many subgoals in view, only the highest are drawn.
    void paint(QPainter& painter, const Scene& scene, const CostMap& map);
    static Legend legendOf(const CostMap& map);

private:
    std::optional<std::vector<Cell>> landmarks_;
};

} // namespace waysmith::editor
