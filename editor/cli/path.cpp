#include "cli/path_report.hpp"
#include "cli/volume_options.hpp"
#include "host/atomic_write.hpp"

#include <waysmith/grid/names.hpp>
#include <waysmith/level/floors.hpp>
#include <waysmith/tools/exchange/plain_export.hpp>
#include <waysmith/tools/explain/route_reasons.hpp>

#include <QJsonArray>

namespace waysmith::cli {
namespace {

/// Each leg alone, so that the smoothed path still passes `via`.
SmoothPath smoothLegs(const CostMap& map, std::span<const Cell> cells, std::optional<Cell> via,
                      Smoothing stage) {
    const auto split = via ? std::ranges::find(cells, *via) : cells.begin();
    SmoothPath whole = smooth(map, {cells.begin(), split + 1}, stage);
    const SmoothPath rest = smooth(map, {split, cells.end()}, stage);
    whole.points.insert(whole.points.end(), rest.points.begin() + 1, rest.points.end());
    whole.cost += rest.cost;
    return whole;
}

class PathCommand final : public Command {
public:
    PathCommand() : Command("path", "Find the cheapest path") {}
    std::vector<Argument> arguments() override {
        return allOf(
            {map_.arguments(),
             search_.endArguments(Need::Optional),
             search_.arguments(),
             {{"--from-world", "X,Y,Z", "In place of --from: a place in the world", &fromWorld_},
              {"--to-world", "X,Y,Z", "In place of --to, likewise", &toWorld_},
              {"--via", "X,Y", "A cell that the path must pass", &via_},
              {"--geojson", "OUT", "Also write the path as GeoJSON; the level needs an anchor",
               &geoJson_, Need::Optional, Role::Output}},
             smoothing_.arguments("Pull the path straight, and give its points")});
    }

    [[nodiscard]] Result<Report> run(const Toolkit& toolkit) const override {
        const auto stage = smoothing_.choose();
        if (!stage) return stage.error();
        if (search_.from.empty() == fromWorld_.empty())
            return Error{"give --from or --from-world; see waysmith path --help"};
        if (search_.to.empty() == toWorld_.empty())
            return Error{"give --to or --to-world; see waysmith path --help"};
        const auto map = map_.load(toolkit.formats, search_.algorithm);
        if (!map) return map.error();
        const bool isInWorld = !fromWorld_.empty() || !toWorld_.empty();
        const auto level = isInWorld ? inFile(map->level(), map->file) : Level();
        const auto options = level ? withEndsOn(*level, map->file) : level.error();
        if (!options) return options.error();
        auto search = options->chooseWithEnds(toolkit.algorithms, *map);
        if (!search) return search.error();
        std::optional<Cell> via;
        if (!via_.empty()) {
            const auto cell = cellFrom("--via", via_, *map);
            if (!cell) return cell.error();
            via = *cell;
        }

        if (!smoothing_.stage.empty() && search->query.algorithm == Algorithm::Theta)
            return Error{"--smoothing does not apply to theta, whose path is already off the grid"};
        const Path path = find(*search, map->costs, via);
        auto report = via && path.cells.empty() && path.outcome != Outcome::LimitReached
                          ? reportOfFailedLeg(*search, *map, *via)
                          : reportOf(path, *search, *map);
        if (!report || path.cells.empty()) return report;
        if (isInWorld) addWorld(*report, *level, path.cells);
        std::vector<Waypoint> points = path.points;
        if (points.empty() && smoothing_.areGiven()) {
            const SmoothPath smoothed = smoothLegs(map->costs, path.cells, via, *stage);
            addSmoothing(*report, map->costs.grid(), smoothed,
                         smooth(map->costs, path.cells, Smoothing::None).cost);
            points = smoothed.points;
        }
        if (auto fault = writeGeoJson(*map, path, points)) return *fault;
        return report;
    }

private:
    /// With each end that is given in the world as its cell.
    [[nodiscard]] Result<SearchOptions> withEndsOn(const Level& level,
                                                   const std::string& file) const {
        SearchOptions options = search_;
        for (const auto& [flag, text, end] :
             {std::tuple{std::string("--from-world"), fromWorld_, &options.from},
              {"--to-world", toWorld_, &options.to}}) {
            if (text.empty()) continue;
            const auto place = point3From(flag, text);
            if (!place) return place.error();
            const auto cell = cellAtWorld(level, *place);
            if (!cell)
                return Error{
                    (flag + ": ")
                        .append(text)
                        .append(" is outside the map, or more than a step under every surface"),
                    file};
            *end = nameOf(*cell, level.grid);
        }
        return options;
    }

    static void addWorld(Report& report, const Level& level, std::span<const Cell> cells) {
        QJsonArray places;
        report.text += "In the world:";
        for (const Cell cell : cells) {
            const auto [x, y, z] = worldPlaceOf(level, cell);
            places << QJsonArray{x, y, z};
            report.text += " " + numberText(x) + "," + numberText(y) + "," + numberText(z);
        }
        report.text += '\n';
        report.json["world"] = places;
    }

    static void addSmoothing(Report& report, const Grid& grid, const SmoothPath& smoothed,
                             double unsmoothed) {
        addPoints(report, smoothed.points, grid);
        report.json["smoothedCost"] = smoothed.cost;
        report.json["unsmoothedCost"] = unsmoothed;
        report.text += "Measured as lines, smoothing takes the cost from " +
                       numberText(unsmoothed) + " to " + numberText(smoothed.cost) + "\n";
    }

    /// Through the points, if there are any, or else through the cells.
    [[nodiscard]] std::optional<Error> writeGeoJson(const LoadedMap& map, const Path& path,
                                                    std::span<const Waypoint> points) const {
        if (geoJson_.empty()) return std::nullopt;
        const auto text = pathGeoJson(map.costs.grid(), map.placement, path, points);
        if (!text) return Error{text.error().cause, map.file};
        return writeAtomically(QString::fromStdString(geoJson_), std::as_bytes(std::span(*text)));
    }

    static Path find(const ChosenSearch& search, const CostMap& map, std::optional<Cell> via) {
        const KeepGoing progress = withProgress("Searching");
        const auto finder = search.algorithm.makeSearch();
        if (via) return pathVia(*finder, map, search.query, *via, progress);
        finder->begin(map, search.query, nullptr);
        return runWhile(*finder, progress);
    }

    static Result<Report> reportOfFailedLeg(const ChosenSearch& search, const LoadedMap& map,
                                            Cell via) {
        ChosenSearch leg = search;
        leg.query.goal = via;
        leg.query.orClosest = false;
        Path path = find(leg, map.costs, std::nullopt);
        const bool firstFails = !path.found();
        if (!firstFails) {
            leg = search;
            leg.query.start = via;
            path = find(leg, map.costs, std::nullopt);
        }
        auto report = reportOf(path, leg, map);
        if (!report) return report;
        const QString reason = report->json["reason"].toString().replace(
            firstFails ? "the goal" : "the start", "the --via cell");
        report->json["reason"] = reason;
        report->text = "No path: " + reason.toStdString() + "\n";
        return report;
    }

    MapOptions map_;
    SearchOptions search_;
    std::string fromWorld_;
    std::string toWorld_;
    std::string via_;
    std::string geoJson_;
    SmoothingOptions smoothing_;
};

} // namespace

std::unique_ptr<Command> pathCommand() {
    return std::make_unique<PathCommand>();
}

} // namespace waysmith::cli
