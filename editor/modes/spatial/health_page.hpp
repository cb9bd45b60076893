// How well the index fits the scene: warnings, memory and histograms.
#pragma once

#include "inspect/bar_chart.hpp"
#include "modes/spatial/spatial_page.hpp"

class QLabel;

namespace waysmith::editor {

class HealthPage final : public SpatialPage {
    Q_OBJECT

public:
    explicit HealthPage(SpatialSession& session);

private:
    void refresh() override;

    QLabel* warnings_;
    QLabel* figures_;
    BarChart* depths_;
    BarChart* loads_;
};

} // namespace waysmith::editor
