#include "cli/console.hpp"
#include "cli/map_options.hpp"

#include <QJsonArray>

#include <chrono>
#include <cmath>

namespace waysmith::cli {
namespace {

/// Scenario files print lengths to two decimals or to six digits.
bool matches(const ScenarioRow& row, const Path& path) {
    if (!row.cost) return !path.found();
    return path.found() && std::abs(path.cost - *row.cost) <= 0.0051 + *row.cost / 1e6;
}

std::string answerText(bool found, double cost) {
    return found ? QString::number(cost, 'g', 10).toStdString() : "no path";
}

class ScenCommand final : public Command {
public:
    [[nodiscard]] std::string name() const override { return "scen"; }
    [[nodiscard]] std::string summary() const override {
        return "Check and time the queries of a scenario file";
    }
    std::vector<Argument> arguments() override {
        std::vector<Argument> list{options_.fileArgument(),
                                   {"SCENARIO", "FILE.scen", "Queries with their optimal lengths",
                                    &file_, Need::Required}};
        std::ranges::move(options_.searchArguments(), std::back_inserter(list));
        return list;
    }

    [[nodiscard]] Result<Report> run(const Formats& formats) const override {
        const auto algorithm = options_.chosenAlgorithm();
        if (!algorithm) return algorithm.error();
        const auto map = options_.load(formats);
        if (!map) return map.error();
        const auto scenario = formats.readScenario(QString::fromStdString(file_));
        if (!scenario) return scenario.error();
        for (const ScenarioRow& row : *scenario) {
            if (auto cause = endOutsideMap(map->costs, {row.start, row.goal})) {
                return Error{*cause, file_, row.line};
            }
        }
        return runRows(map->costs, *scenario, *algorithm);
    }

private:
    [[nodiscard]] Report runRows(const CostMap& map, const Scenario& rows,
                                 Algorithm algorithm) const {
        constexpr qsizetype mismatchesToList = 20;
        Report report;
        QJsonArray mismatchLines;
        std::chrono::duration<double, std::micro> searching{};
        ProgressLine progress("Running queries");
        PathFinder finder;
        std::size_t done = 0;
        for (const ScenarioRow& row : rows) {
            const auto began = std::chrono::steady_clock::now();
            const Path& path = finder.find(map, {row.start, row.goal, algorithm});
            searching += std::chrono::steady_clock::now() - began;
            progress.update(++done, rows.size());
            if (matches(row, path)) continue;
            mismatchLines << row.line;
            if (mismatchLines.size() > mismatchesToList) continue;
            const std::string cause = "expected " +
                                      answerText(row.cost.has_value(), row.cost.value_or(0)) +
                                      ", found " + answerText(path.found(), path.cost);
            report.text += Error{cause, file_, row.line}.text() + "\n";
        }

        const double mean = searching.count() / static_cast<double>(std::max<std::size_t>(done, 1));
        report.text += std::to_string(done) + " queries, " + std::to_string(mismatchLines.size()) +
                       " mismatches, " + QString::number(mean, 'f', 1).toStdString() +
                       " microseconds a query\n";
        report.json = {{"queries", static_cast<qint64>(done)},
                       {"mismatches", mismatchLines.size()},
                       {"mismatchLines", mismatchLines},
                       {"meanMicroseconds", mean}};
        report.status = mismatchLines.isEmpty() ? ExitStatus::Done : ExitStatus::AnswerIsNo;
        return report;
    }

    MapOptions options_;
    std::string file_;
};

} // namespace

std::unique_ptr<Command> scenCommand() {
    return std::make_unique<ScenCommand>();
}

} // namespace waysmith::cli
