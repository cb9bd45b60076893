// The clusters and portals of hierarchical search.
#pragma once

#include "canvas/overlay.hpp"

#include <waysmith/level/cost_map.hpp>
#include <waysmith/tools/inspection/cost_maps.hpp>

#include <unordered_map>

namespace waysmith::editor {

/// It remembers the portals that it has drawn, so it serves one map.
class ClusterDrawing {
public:
    /// Borders and then portals appear as the clusters grow large enough to hold them.
    void paint(QPainter& painter, const Scene& scene, const CostMap& map);

private:
    std::unordered_map<std::size_t, std::vector<CellPair>> exits_;
};

} // namespace waysmith::editor
