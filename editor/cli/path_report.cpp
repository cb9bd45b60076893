#include "cli/path_report.hpp"

#include "cli/places.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/grid/names.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/search/questions.hpp>
#include <waysmith/tools/explain/no_path.hpp>
#include <waysmith/tools/inspection/cost_maps.hpp>

#include <QJsonArray>

namespace waysmith::cli {

std::string reasonFor(const Path& path, const ChosenSearch& search, const LoadedMap& map) {
    const Query& query = search.query;
    if (path.outcome == Outcome::Closest) {
        ChosenSearch strict = search;
        strict.query.orClosest = false;
        return reasonFor(strict.algorithm.makeSearch()->find(map.costs, strict.query), strict,
                         map) +
               "; " + std::string(describe(path.outcome));
    }
    const bool isUnreachable = map.explains && (path.outcome == Outcome::SeparateRegions ||
                                                path.outcome == Outcome::Exhausted);
    if (isUnreachable && map.locks) {
        const auto doors = lockedDoorsOn(map.locks->level, map.locks->profile, query, alwaysGoOn);
        if (!doors.empty())
            return "the door " + inQuotes(labelOf(*doors.front())) +
                   " is locked, and needs the key " + inQuotes(doors.front()->as<Door>()->key);
    }
    switch (isUnreachable ? obstacleOf(map.costs, query, map.links, map.profile, alwaysGoOn)
                          : Hindrance::SealedOff) {
    case Hindrance::TooSteep: return "the way is too steep for this profile";
    case Hindrance::TooBig:
    case Hindrance::TooNarrow: return "the way is too narrow for this profile";
    case Hindrance::Barred:
        return "the goal is sealed off by terrain or links that are barred to this profile";
    default: return std::string(describe(path.outcome));
    }
}

std::string numberText(double value) {
    return QString::number(value, 'g', 10).toStdString();
}

Result<Report> reportOf(const Path& path, const ChosenSearch& search, const LoadedMap& map) {
    if (path.outcome == Outcome::Refused) return Error{path.refusal, map.file};
    const std::string algorithm = search.algorithm.behind(path).id;
    QJsonArray cells;
    std::vector<std::string> names;
    for (const Cell cell : path.cells) {
        cells << jsonOf(cell, map.costs.grid());
        names.push_back(nameOf(cell, map.costs.grid()));
    }
    Report report;
    report.json = {{"found", path.found()},
                   {"algorithm", QString::fromStdString(algorithm)},
                   {"cost", path.cells.empty() ? QJsonValue() : QJsonValue(path.cost)},
                   {"cells", cells},
                   {"expanded", static_cast<qint64>(path.expanded)}};
    if (!path.found()) {
        const std::string reason = reasonFor(path, search, map);
        report.json["reason"] = QString::fromStdString(reason);
        report.text = "No path: " + reason + "\n";
        report.status = ExitStatus::AnswerIsNo;
    }
    if (path.cells.empty()) return report;
    report.text += "Cost " + numberText(path.cost) + " in " +
                   std::to_string(path.cells.size() - 1) + " steps; " + algorithm + " expanded " +
                   std::to_string(path.expanded) + " cells\n" + joined(names, " ") + "\n";
    if (path.points.empty()) return report;
    addPoints(report, path.points, map.costs.grid());
    report.json["cellsCost"] = pathCost(map.costs, path.cells).value_or(0);
    return report;
}

void addPoints(Report& report, std::span<const Waypoint> points, const Grid& grid) {
    QJsonArray places;
    QJsonArray linked;
    report.text += "Points:";
    for (const Waypoint& point : points) {
        if (point.byLink) linked << places.size();
        const QJsonArray place = jsonOf(point.at, grid);
        places << place;
        QStringList parts;
        for (const auto& part : place)
            parts << QString::number(part.toDouble(), 'g', 8);
        report.text += ' ' + parts.join(',').toStdString();
    }
    report.text += '\n';
    report.json["points"] = places;
    report.json["linkedPoints"] = linked;
}

} // namespace waysmith::cli
