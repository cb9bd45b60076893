#include "modes/spatial/health_page.hpp"

#include "inspect/actions.hpp"

namespace waysmith::editor {
namespace {

BarChart::Bar histogramBar(std::size_t first, std::size_t last, std::size_t count) {
    return {first == last ? countText(first)
                          : QString("%1–%2").arg(countText(first), countText(last)),
            {static_cast<double>(count)},
            countText(count)};
}

} // namespace

HealthPage::HealthPage(SpatialSession& session)
    : SpatialPage(session, tr("Health")),
      warnings_(wrappedLabel(tr("Warnings"))),
      figures_(wrappedLabel(tr("Index figures"))),
      depths_(new BarChart(tr("Objects at each depth"))),
      loads_(new BarChart(tr("Leaves by their load"))) {
    QBoxLayout* column = columnOf(this, {warnings_, figures_});
    for (BarChart* chart : {depths_, loads_}) {
        column->addWidget(headingLabel(chart->accessibleName()));
        column->addWidget(chart);
    }
    column->addStretch();
    connect(&session, &SpatialSession::indexed, this, &HealthPage::refresh);
}

void HealthPage::refresh() {
    if (!isInUse()) return;
    const auto& [scene, map, warnings, overlapsAnother, search, pairs] = *session().snapshot();
    QStringList lines;
    for (const std::string& warning : warnings)
        lines << "⚠ " + QString::fromStdString(warning);
    warnings_->setText(lines.isEmpty() ? tr("No warnings.") : lines.join("\n\n"));
    lines = {tr("Objects: %1. Nodes: %2")
                 .arg(countText(scene.bodies.size()), countText(map.nodes.size())),
             tr("Memory: %1").arg(bytesText(map.bytes))};
    if (search.isCutShort) {
        lines << tr("Overlapping pairs: too many to find.");
    } else {
        lines << tr("Overlapping pairs: %1").arg(countText(pairs))
              << tr("Box tests for them: %1").arg(countText(search.tests))
              << tr("Exact tests: %1").arg(countText(search.candidates));
    }
    figures_->setText(lines.join('\n'));

    constexpr std::size_t mostBars = 12;
    const std::vector<std::size_t> byDepth = map.bodiesByDepth();
    const std::size_t stride = byDepth.size() / (mostBars + 1) + 1;
    std::vector<BarChart::Bar> bars;
    for (std::size_t first = 0; first < byDepth.size(); first += stride) {
        const auto bin =
            std::span(byDepth).subspan(first, std::min(stride, byDepth.size() - first));
        bars.push_back(
            histogramBar(first, first + bin.size() - 1, std::reduce(bin.begin(), bin.end())));
    }
    depths_->setBars(std::exchange(bars, {}));
    for (const std::size_t leaves : map.leavesByLoad()) {
        const std::size_t most = std::size_t{1} << bars.size();
        bars.push_back(histogramBar(most / 2 + 1, most, leaves));
    }
    loads_->setBars(std::move(bars));
}

} // namespace waysmith::editor
