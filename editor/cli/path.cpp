#include "base/text.hpp"
#include "cli/console.hpp"
#include "cli/map_options.hpp"
#include "grid/names.hpp"

#include <QJsonArray>

namespace waysmith::cli {
namespace {

/// "X,Y", or the name of a marker.
Result<Cell> cellFrom(const std::string& flag, const std::string& text,
                      const std::vector<Marker>& markers) {
    const QStringList parts = QString::fromStdString(text).split(',');
    bool validX = false;
    bool validY = false;
    const Cell cell{parts.value(0).toInt(&validX), parts.value(1).toInt(&validY)};
    if (parts.size() == 2 && validX && validY) return cell;

    std::vector<std::string> names;
    names.reserve(markers.size());
    for (const Marker& marker : markers)
        names.push_back(marker.name);
    if (const auto index = findName(names, text)) return markers[*index].at;
    return Error{flag + ": " + inQuotes(text) + " is neither a cell, such as 3,4, nor a marker"};
}

Report reportOf(const Path& path) {
    Report report;
    report.json = {{"found", path.found()},
                   {"algorithm", QString::fromStdString(nameOf(path.algorithm))},
                   {"cost", path.found() ? QJsonValue(path.cost) : QJsonValue()},
                   {"cells", QJsonArray()},
                   {"expanded", static_cast<qint64>(path.expanded)}};
    if (!path.found()) {
        const std::string reason(describe(path.outcome));
        report.json["reason"] = QString::fromStdString(reason);
        report.text = "No path: " + reason + "\n";
        report.status = ExitStatus::AnswerIsNo;
        return report;
    }
    QJsonArray cells;
    std::vector<std::string> names;
    for (const Cell cell : path.cells) {
        cells << QJsonArray{cell.x, cell.y};
        names.push_back(waysmith::nameOf(cell));
    }
    report.json["cells"] = cells;
    report.text = "Cost " + QString::number(path.cost, 'g', 10).toStdString() + " in " +
                  std::to_string(path.cells.size() - 1) + " steps; " + nameOf(path.algorithm) +
                  " expanded " + std::to_string(path.expanded) + " cells\n" + joined(names, " ") +
                  "\n";
    return report;
}

class PathCommand final : public Command {
public:
    [[nodiscard]] std::string name() const override { return "path"; }
    [[nodiscard]] std::string summary() const override { return "Find the cheapest path"; }
    std::vector<Argument> arguments() override {
        std::vector<Argument> list{
            options_.fileArgument(),
            {"--from", "X,Y", "The start: a cell, or a marker's name", &from_, Need::Required},
            {"--to", "X,Y", "The goal: a cell, or a marker's name", &to_, Need::Required}};
        std::ranges::move(options_.searchArguments(), std::back_inserter(list));
        return list;
    }

    [[nodiscard]] Result<Report> run(const Formats& formats) const override {
        const auto algorithm = options_.chosenAlgorithm();
        if (!algorithm) return algorithm.error();
        const auto map = options_.load(formats);
        if (!map) return map.error();
        const auto start = cellFrom("--from", from_, map->markers);
        if (!start) return start.error();
        const auto goal = cellFrom("--to", to_, map->markers);
        if (!goal) return goal.error();
        const Query query{*start, *goal, *algorithm};
        if (auto cause = endOutsideMap(map->costs, query)) return Error{*cause, options_.file};

        constexpr std::size_t expansionsPerSlice = 100'000;
        ProgressLine progress("Expanding cells");
        PathFinder finder;
        finder.begin(map->costs, query);
        while (finder.run(expansionsPerSlice).outcome == Outcome::Searching) {
            progress.update(finder.path().expanded, map->costs.grid().cellCount());
        }
        return reportOf(finder.path());
    }

private:
    MapOptions options_;
    std::string from_;
    std::string to_;
};

} // namespace

std::unique_ptr<Command> pathCommand() {
    return std::make_unique<PathCommand>();
}

} // namespace waysmith::cli
