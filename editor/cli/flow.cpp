#include "cli/search_options.hpp"

#include <QJsonArray>

namespace waysmith::cli {
namespace {

class FlowCommand final : public Command {
public:
    [[nodiscard]] std::string name() const override { return "flow"; }
    [[nodiscard]] std::string summary() const override {
        return "Give the cost from every cell to a goal";
    }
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
            report.json["reason"] = "the goal is on a blocked cell";
            report.text = "No path: the goal is on a blocked cell\n";
            report.status = ExitStatus::AnswerIsNo;
        }
        // One form only: on a large map, each is hundreds of megabytes.
        QJsonArray rows;
        const Grid& grid = map->costs.grid();
        for (int y = 0; y < grid.height; ++y) {
            QJsonArray row;
            for (int x = 0; x < grid.width; ++x) {
                const auto visit = finder.visit({x, y});
                if (toolkit.wantsJson) {
                    row << (visit ? QJsonValue(visit->g) : QJsonValue());
                } else {
                    report.text += (visit ? QString::number(visit->g, 'f', 1) : "-")
                                       .rightJustified(6)
                                       .toStdString() +
                                   (x + 1 < grid.width ? ' ' : '\n');
                }
            }
            rows << row;
        }
        report.json["costs"] = rows;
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
