#include "cli/path_report.hpp"
#include "host/atomic_write.hpp"

#include <waysmith/tools/exchange/plain_export.hpp>
#include <waysmith/tools/explain/route_reasons.hpp>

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
             search_.endArguments(Need::Required),
             search_.arguments(),
             {{"--via", "X,Y", "A cell that the path must pass", &via_},
              {"--geojson", "OUT", "Also write the path as GeoJSON; the level needs an anchor",
               &geoJson_, Need::Optional, Role::Output}},
             smoothing_.arguments("Pull the path straight, and give its points")});
    }

    [[nodiscard]] Result<Report> run(const Toolkit& toolkit) const override {
        const auto stage = smoothing_.choose();
        if (!stage) return stage.error();
        const auto map = map_.load(toolkit.formats, search_.algorithm);
        if (!map) return map.error();
        auto search = search_.chooseWithEnds(toolkit.algorithms, *map);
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
        std::vector<Waypoint> points = path.points;
        if (points.empty() && smoothing_.areGiven()) {
            const SmoothPath smoothed = smoothLegs(map->costs, path.cells, via, *stage);
            addSmoothing(*report, smoothed, smooth(map->costs, path.cells, Smoothing::None).cost);
            points = smoothed.points;
        }
        if (auto fault = writeGeoJson(*map, path, points)) return *fault;
        return report;
    }

private:
    static void addSmoothing(Report& report, const SmoothPath& smoothed, double unsmoothed) {
        addPoints(report, smoothed.points);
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
    std::string via_;
    std::string geoJson_;
    SmoothingOptions smoothing_;
};

} // namespace

std::unique_ptr<Command> pathCommand() {
    return std::make_unique<PathCommand>();
}

} // namespace waysmith::cli
