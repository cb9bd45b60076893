#include "cli/map_options.hpp"
#include "cli/places.hpp"

#include <waysmith/base/files.hpp>
#include <waysmith/base/text.hpp>
#include <waysmith/grid/names.hpp>
#include <waysmith/tools/inspection/cost_maps.hpp>

#include <QJsonArray>

#include <sstream>

namespace waysmith::cli {
namespace {

class InfoCommand final : public Command {
public:
    InfoCommand() : Command("info", "Describe a level or a bake") {}
    std::vector<Argument> arguments() override {
        return {options_.fileArgument(), options_.profileArgument()};
    }

    [[nodiscard]] Result<Report> run(const Toolkit& toolkit) const override {
        const auto map = options_.load(toolkit.formats);
        if (!map) return map.error();
        const Grid& grid = map->costs.grid();
        const CellCounts counts = countsOf(map->costs);
        const auto passable = static_cast<qint64>(counts.passable);
        const auto blocked =
            static_cast<qint64>(grid.oneFloor().cellCount() * grid.floors.count - counts.passable);
        const auto outside = static_cast<qint64>(counts.outside);
        const std::string rule(grid.isHex() ? nameOf(grid.layout) : nameOf(grid.diagonals));

        std::ostringstream text;
        text << sizeOf(grid) << (grid.isHex() ? " hexes, layout " : " squares, diagonals ") << rule
             << ", cell size " << grid.cellSize << '\n'
             << passable << " cells passable, " << blocked << " blocked";
        if (outside > 0) text << " (" << outside << " of them outside the map)";
        text << '\n';
        const Point3 origin = map->placement.origin;
        if (origin != Point3{})
            text << "world origin " << origin[0] << ',' << origin[1] << ',' << origin[2] << '\n';
        const auto level = grid.hasFloors() ? inFile(map->level(), map->file) : Level();
        if (!level) return level.error();
        QJsonArray floors;
        for (const Floor& floor : level->floors) {
            text << "floor " << floors.size() << ' ' << inQuotes(floor.name) << " at elevation "
                 << floor.elevation << '\n';
            floors << QJsonObject{{"name", QString::fromStdString(floor.name)},
                                  {"elevation", floor.elevation}};
        }
        QJsonArray profiles;
        for (const std::string& profile : map->profileNames) {
            profiles << QString::fromStdString(profile);
            text << "profile " << inQuotes(profile) << '\n';
        }
        QJsonArray markers;
        for (const Marker& marker : map->markers) {
            markers << QJsonObject{{"name", QString::fromStdString(marker.name)},
                                   {"at", jsonOf(marker.at, grid)}};
            text << "marker " << inQuotes(marker.name) << " at " << nameOf(marker.at, grid) << '\n';
        }
        Report report{text.str(),
                      {{"shape", grid.isHex() ? "hex" : "square"},
                       {grid.isHex() ? "layout" : "diagonals", QString::fromStdString(rule)},
                       {"width", grid.oneFloor().width},
                       {"height", grid.oneFloor().height},
                       {"cellSize", grid.cellSize},
                       {"passable", passable},
                       {"blocked", blocked},
                       {"outside", outside},
                       {"profiles", profiles},
                       {"markers", markers},
                       {"origin", QJsonArray{origin[0], origin[1], origin[2]}},
                       {"warnings", QJsonArray::fromStringList(map->warnings)}}};
        if (grid.hasFloors()) report.json["floors"] = floors;
        return report;
    }

private:
    MapOptions options_;
};

} // namespace

std::unique_ptr<Command> infoCommand() {
    return std::make_unique<InfoCommand>();
}

} // namespace waysmith::cli
