#include "cli/console.hpp"
#include "cli/path_report.hpp"
#include "cli/volume_options.hpp"

#include <QJsonArray>

#include <chrono>
#include <cmath>

namespace waysmith::cli {
namespace {

std::string answerText(bool found, double cost) {
    return found ? numberText(cost) : "no path";
}

class ScenCommand final : public Command {
public:
    ScenCommand() : Command("scen", "Check and time the queries of a scenario file") {}
    std::vector<Argument> arguments() override {
        return allOf({map_.arguments(),
                      {{"SCENARIO", "FILE.scen", "Queries with their optimal lengths", &file_,
                        Need::Required}},
                      search_.arguments(),
                      volume_.arguments()});
    }

    [[nodiscard]] Result<Report> run(const Toolkit& toolkit) const override {
        if (toolkit.formats.isFlightList(QString::fromStdString(file_)))
            return runFlights(toolkit, volume_, map_.file, file_);
        if (volume_.areGiven())
            return Error{"--radius, --min-size, --depth and --scale are for lists of flights"};
        const auto search = search_.choose(toolkit.algorithms);
        if (!search) return search.error();
        const auto map = map_.load(toolkit.formats, search_.algorithm);
        if (!map) return map.error();
        const auto scenario = toolkit.formats.readScenario(QString::fromStdString(file_));
        if (!scenario) return scenario.error();
        for (const ScenarioRow& row : *scenario) {
            for (const auto& [role, cell] :
                 {std::pair{"the start", row.start}, {"the goal", row.goal}}) {
                if (auto cause = outsideFault(map->costs, role, cell))
                    return Error{*cause, file_, row.line};
            }
        }
        return runRows(map->costs, *scenario, *search);
    }

private:
    [[nodiscard]] Result<Report> runRows(const CostMap& map, const Scenario& rows,
                                         const ChosenSearch& search) const {
        constexpr qsizetype mismatchesToList = 20;
        Report report;
        QJsonArray mismatchLines;
        std::chrono::duration<double, std::micro> searching{};
        ProgressLine progress("Running queries");
        const auto finder = search.algorithm.makeSearch();
        Query query = search.query;
        std::size_t done = 0;
        double excess = 0;
        for (const ScenarioRow& row : rows) {
            query.start = row.start;
            query.goal = row.goal;
            // Bit maps are made on first use, which belongs with loading.
            if (done == 0) finder->begin(map, query, nullptr);
            const auto began = std::chrono::steady_clock::now();
            const Path& path = finder->find(map, query);
            searching += std::chrono::steady_clock::now() - began;
            if (path.outcome == Outcome::Refused) return Error{path.refusal, map_.file};
            progress.update(++done, rows.size());
            if (matchesScenario(row, path)) continue;
            if (path.found() && row.cost > 0.0) excess += path.cost / *row.cost - 1;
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
                       {"meanExcess", excess / static_cast<double>(std::max<std::size_t>(done, 1))},
                       {"meanMicroseconds", mean}};
        report.status = mismatchLines.isEmpty() ? ExitStatus::Done : ExitStatus::AnswerIsNo;
        return report;
    }

    MapOptions map_;
    SearchOptions search_;
    VolumeOptions volume_;
    std::string file_;
};

} // namespace

std::unique_ptr<Command> scenCommand() {
    return std::make_unique<ScenCommand>();
}

} // namespace waysmith::cli
