#include "cli/console.hpp"
#include "cli/path_report.hpp"
#include "cli/volume_options.hpp"

#include <waysmith/tools/explain/flight_record.hpp>
#include <waysmith/volume/points.hpp>

#include <QJsonArray>

namespace waysmith::cli {
namespace {

class FlyCommand final : public Command {
public:
    FlyCommand() : Command("fly", "Find a flight path through a 3D scene") {}
    std::vector<Argument> arguments() override {
        return allOf(
            {{{"SCENE", "FILE", "A mesh, a .3dmap, a level or a .wsnav", &file_, Need::Required,
               Role::Input},
              {"--from", "X,Y,Z", "The start", &from_, Need::Required},
              {"--to", "X,Y,Z", "The goal", &to_, Need::Required},
              {"--algo", "NAME", "theta (any-angle; the default) or astar", &algorithm_},
              {"--raw", "", "Leave the path as the search found it", &isRaw_},
              {"--min-opening", "AREA", "Do not link leaves that share less area", &minOpening_}},
             volume_.arguments()});
    }

    [[nodiscard]] bool makesFloors() const override { return false; }

    [[nodiscard]] Result<Report> run(const Toolkit& toolkit) const override {
        const auto start = point3From("--from", from_);
        const auto goal = point3From("--to", to_);
        if (!start || !goal) return (start ? goal : start).error();
        const auto algorithm = choiceFrom("--algo", algorithm_, {"astar", "theta", "auto"});
        if (!algorithm) return algorithm.error();
        const auto volume = volume_.load(toolkit.formats, file_, {*start, *goal});
        if (!volume) return volume.error();
        const auto opening = minOpening_.empty()
                                 ? volume->minOpening
                                 : numberFrom("--min-opening", minOpening_, 0, 1e12);
        if (!opening) return opening.error();
        for (const auto& [role, point] : {std::pair{"the start", *start}, {"the goal", *goal}}) {
            if (auto cause = beyondFault(*volume, role, point)) return Error{*cause, file_};
        }

        const FlightQuery query{*start, *goal,
                                *algorithm == 0 ? FlightQuery::Algorithm::AStar
                                                : FlightQuery::Algorithm::AnyAngle,
                                !isRaw_, *opening};
        FlightFinder finder;
        finder.begin(volume->octree, query);
        const KeepGoing pulse = withProgress("Searching");
        while (finder.run(expansionsPerSlice).outcome == Flight::Outcome::Searching)
            pulse();
        return reportOfFlight(volume->octree, query, finder.run(0));
    }

private:
    static Report reportOfFlight(const Octree& octree, const FlightQuery& query,
                                 const Flight& flight) {
        Report report{"Length " + numberText(flight.length) + ", " +
                      std::to_string(flight.expanded) + " leaves expanded\n"};
        QJsonArray points;
        for (const Point3& point : flight.points) {
            points << QJsonArray{point[0], point[1], point[2]};
            report.text += pointName(point) + "\n";
        }
        report.json = {{"found", flight.found()},
                       {"length", flight.found() ? QJsonValue(flight.length) : QJsonValue()},
                       {"points", points},
                       {"expanded", static_cast<qint64>(flight.expanded)},
                       {"voxelSize", octree.voxelSize()}};
        if (flight.found()) return report;
        const std::string reason = reasonFor(octree, query, flight);
        report.json["reason"] = QString::fromStdString(reason);
        return {"No path: " + reason + "\n", report.json, ExitStatus::AnswerIsNo};
    }

    std::string file_;
    std::string from_;
    std::string to_;
    std::string algorithm_ = "auto";
    std::string minOpening_;
    bool isRaw_ = false;
    VolumeOptions volume_;
};

} // namespace

std::unique_ptr<Command> flyCommand() {
    return std::make_unique<FlyCommand>();
}

} // namespace waysmith::cli
