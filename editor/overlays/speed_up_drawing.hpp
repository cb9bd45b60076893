// What a bake adds to a map: its subgoals and the arcs between them, or the cuts of its tables.
#pragma once

#include "canvas/overlay.hpp"

#include <waysmith/level/cost_map.hpp>

#include <QCoreApplication>

namespace waysmith::editor {

class SpeedUpDrawing {
    Q_DECLARE_TR_FUNCTIONS(SpeedUpDrawing)

public:
    /// Of many subgoals in view, only the highest are drawn.
    static void paint(QPainter& painter, const Scene& scene, const CostMap& map);
    static Legend legendOf(const CostMap& map);
};

} // namespace waysmith::editor
