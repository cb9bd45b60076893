#include "cli/search_options.hpp"

#include <waysmith/tools/explain/route_reasons.hpp>

#include <QJsonArray>

#include <cmath>
#include <ostream>

namespace waysmith::cli {
namespace {

QJsonArray jsonRow(std::span<const double> costs) {
    QJsonArray row;
    for (const double cost : costs)
        row << (std::isfinite(cost) ? QJsonValue(cost) : QJsonValue());
    return row;
}

std::string textRow(std::span<const double> costs) {
    QStringList row;
    for (const double cost : costs)
        row << (std::isfinite(cost) ? QString::number(cost, 'f', 1) : "-").rightJustified(6);
    return row.join(' ').toStdString() + '\n';
}

class FlowCommand final : public Command {
public:
    FlowCommand() : Command("flow", "Give the cost from every cell to a goal") {}
    std::vector<Argument> arguments() override {
        return allOf({map_.arguments(),
                      {{"--to", "X,Y", "A goal; give it again for the nearest of several", &goals_,
                        Need::Required}}});
    }

    [[nodiscard]] Result<Report> run(const Toolkit& toolkit) const override {
        const auto map = map_.load(toolkit.formats);
        if (!map) return map.error();
        const auto goals = cellsFrom("--to", goals_, *map);
        if (!goals) return goals.error();
        PathFinder finder;
        finder.beginFlow(map->costs, *goals);
        const std::size_t reached = runWhile(finder, withProgress("Searching")).expanded;

        Report report{.json = {{"reached", static_cast<qint64>(reached)}}};
        if (reached == 0) {
            const bool isNarrow = map->costs.isTooNarrow(goals->front());
            const std::string reason(
                describe(isNarrow ? Outcome::GoalTooNarrow : Outcome::GoalBlocked));
            report.json["reason"] = QString::fromStdString(reason);
            report.text = "No path: " + reason + "\n";
            report.status = ExitStatus::AnswerIsNo;
        }
        const std::vector<double> costs = flowCosts(finder, map->costs);
        const Grid& grid = map->costs.grid();
        QJsonArray floors;
        for (int floor = 0; floor < grid.floors.count; ++floor) {
            const CellRect area = grid.floorBounds(floor);
            if (grid.hasFloors()) report.text += "Floor " + std::to_string(floor) + ":\n";
            QJsonArray rows;
            for (int y = area.top; y < area.bottom; ++y) {
                const auto row = std::span(costs).subspan(y * grid.width + area.left, area.width());
                if (toolkit.wantsJson) rows << jsonRow(row);
                if (!toolkit.wantsJson) report.text += textRow(row);
            }
            floors.append(rows);
        }
        report.json["costs"] = floors.first();
        if (grid.hasFloors()) report.json["floorCosts"] = floors;
        return report;
    }

private:
    MapOptions map_;
    std::vector<std::string> goals_;
};

} // namespace

std::unique_ptr<Command> flowCommand() {
    return std::make_unique<FlowCommand>();
}

} // namespace waysmith::cli
