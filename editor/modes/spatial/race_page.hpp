// Every index timed on this scene, and the one to use.
#pragma once

#include "inspect/bar_chart.hpp"
#include "inspect/controls.hpp"
#include "inspect/row_table.hpp"
#include "modes/spatial/spatial_page.hpp"

#include <waysmith/tools/inspection/race.hpp>

class QLabel;

namespace waysmith::editor {

class RacePage final : public SpatialPage {
    Q_OBJECT

public:
    explicit RacePage(SpatialSession& session);

    /// It is too wide for the panel, so the mode places it.
    [[nodiscard]] RowTable* table() const { return table_; }
    [[nodiscard]] QList<QAction*> commands() const override { return {start_}; }

private:
    void refresh() override;
    void start();
    void stop();
    void raceNext();
    void showResults();
    void showChart();
    void use(std::size_t row);

    QAction* start_;
    QAction* stop_;
    QAction* useBest_;
    QLabel* verdict_;
    QComboBox* measure_ = nullptr;
    BarChart* chart_;
    RowTable* table_;
    std::shared_ptr<const IndexSnapshot> raced_;
    std::vector<spatial::IndexSettings> contenders_;
    std::vector<spatial::RaceResult> results_; ///< The quickest first.
    bool isWanted_ =
        true; ///< Whether to race as soon as the page is in use and the index is ready.
    BackgroundJob job_;
};

} // namespace waysmith::editor
