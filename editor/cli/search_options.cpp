#include "cli/search_options.hpp"

#include "cli/console.hpp"

#include <waysmith/grid/names.hpp>
#include <waysmith/level/choices.hpp>

namespace waysmith::cli {

Result<Cell> cellOn(const Grid& grid, Cell place, int floor) {
    if (const auto cell = grid.cellOn(place, floor)) return *cell;
    const std::string name =
        nameOf(place) + (grid.hasFloors() || floor != 0 ? "," + std::to_string(floor) : "");
    if (floor >= 0 && floor < grid.floors.count)
        return Error{name + " is outside the " + sizeOf(grid) + " map"};
    return Error{name + " is on no floor: the level's last is floor " +
                 std::to_string(grid.floors.count - 1)};
}

Result<Cell> cellFrom(const std::string& flag, const std::string& text, const LoadedMap& map) {
    const QStringList parts = QString::fromStdString(text).split(',');
    bool validX = false;
    bool validY = false;
    Cell cell{parts.value(0).toInt(&validX), parts.value(1).toInt(&validY)};
    bool validFloor = true;
    const int floor = parts.size() == 3 ? parts[2].toInt(&validFloor) : 0;
    const Grid& grid = map.costs.grid();
    std::string role = "the " + flag + " cell";
    if (flag == "--from" || flag == "--to") role = flag == "--from" ? "the start" : "the goal";
    if (parts.size() <= 3 && validX && validY && validFloor) {
        const auto own = cellOn(grid, cell, floor);
        if (!own) return Error{role + " " + own.error().cause, map.file};
        cell = *own;
    } else {
        std::vector<std::string> names;
        std::ranges::transform(map.markers, std::back_inserter(names), &Marker::name);
        const auto index = findName(names, text);
        if (!index)
            return Error{flag + ": " + inQuotes(text) +
                         " is neither a cell, such as 3,4, nor a marker"};
        cell = map.markers[*index].at;
    }
    if (auto cause = outsideFault(map.costs, role, cell)) return Error{*cause, map.file};
    return cell;
}

Result<std::vector<Cell>> cellsFrom(const std::string& flag, std::span<const std::string> texts,
                                    const LoadedMap& map) {
    std::vector<Cell> cells;
    for (const std::string& text : texts) {
        const auto cell = cellFrom(flag, text, map);
        if (!cell) return cell.error();
        cells.push_back(*cell);
    }
    return cells;
}

Result<double> numberFrom(const std::string& flag, const std::string& text, double lowest,
                          double highest) {
    bool valid = false;
    const double value = QString::fromStdString(text).toDouble(&valid);
    if (valid && value >= lowest && value <= highest) return value;
    return Error{flag + ": " + inQuotes(text) +
                 QString(" is not a number from %1 to %2")
                     .arg(lowest, 0, 'g', 12)
                     .arg(highest, 0, 'g', 12)
                     .toStdString()};
}

Result<std::size_t> choiceFrom(const std::string& flag, const std::string& text,
                               const std::vector<std::string>& names) {
    auto index = parseName(names, text);
    if (!index) return Error{flag + ": " + index.error().cause};
    return index;
}

std::optional<std::string> outsideFault(const CostMap& map, const std::string& role, Cell cell) {
    if (map.isOnMap(cell)) return std::nullopt;
    return role + " " + nameOf(cell, map.grid()) + " is outside the " +
           (map.grid().contains(cell) ? "map's outline" : sizeOf(map.grid()) + " map");
}

std::vector<Argument> SearchOptions::arguments() {
    return {{"--algo", "NAME", joined(namesOf<Algorithm>(), ", ") + ", or a plugin's", &algorithm},
            {"--heuristic", "NAME", joined(namesOf<Heuristic>(), ", "), &heuristic},
            {"--tie-break", "NAME", joined(namesOf<TieBreak>(), ", "), &tieBreak},
            {"--weight", "W", "For --algo weighted: from 1 to 100, and 1.5 unless given", &weight},
            {"--limit", "N", "Give up after this many expansions; 0 for no limit", &limit},
            {"--closest", "", "If the goal is out of reach, go as near as possible", &closest}};
}

std::vector<Argument> SearchOptions::endArguments(Need need) {
    return {{"--from", "X,Y", "The start: a cell, X,Y,FLOOR or a marker's name", &from, need},
            {"--to", "X,Y", "The goal, likewise", &to, need}};
}

Result<ChosenSearch> SearchOptions::choose(const Algorithms& algorithms) const {
    auto chosen = algorithms.find(algorithm);
    if (!chosen) return Error{"--algo: " + chosen.error().cause};
    const auto estimate = choiceFrom("--heuristic", heuristic, namesOf<Heuristic>());
    if (!estimate) return estimate.error();
    const auto ties = choiceFrom("--tie-break", tieBreak, namesOf<TieBreak>());
    if (!ties) return ties.error();
    const auto times = numberFrom("--weight", weight.empty() ? "1.5" : weight, 1, maxWeight);
    if (!times) return times.error();
    const auto most = numberFrom("--limit", limit, 0, 1e9);
    if (!most) return most.error();
    if (*most != std::floor(*most))
        return Error{"--limit: " + inQuotes(limit) + " is not a whole number"};
    if (!weight.empty() && chosen->builtIn != Algorithm::Weighted)
        return Error{"--weight needs --algo weighted"};
    // `auto` would ignore these two, so asking for either means A*.
    if (chosen->builtIn == Algorithm::Auto && (*estimate != 0 || *ties != 0))
        chosen = AlgorithmChoice::of(Algorithm::AStar);
    return ChosenSearch{*chosen,
                        {{},
                         {},
                         chosen->builtIn,
                         static_cast<Heuristic>(*estimate),
                         static_cast<TieBreak>(*ties),
                         *times,
                         static_cast<std::size_t>(*most),
                         closest}};
}

Result<ChosenSearch> SearchOptions::chooseWithEnds(const Algorithms& algorithms,
                                                   const LoadedMap& map) const {
    auto search = choose(algorithms);
    if (!search) return search;
    const auto start = cellFrom("--from", from, map);
    if (!start) return start.error();
    const auto goal = cellFrom("--to", to, map);
    if (!goal) return goal.error();
    search->query.start = *start;
    search->query.goal = *goal;
    if (search->query.algorithm == Algorithm::AStar &&
        canOverestimate(map.costs.grid(), search->query)) {
        printWarnings(
            map.file,
            {"this heuristic can overestimate here, so the path may not be the cheapest"});
    }
    return search;
}

std::vector<Argument> SmoothingOptions::arguments(const std::string& help) {
    return {{"--smooth", "", help, &pulls},
            {"--smoothing", "STAGE", "Like --smooth: corners, pulled or spline", &stage}};
}

Result<Smoothing> SmoothingOptions::choose() const {
    if (stage.empty()) return pulls ? Smoothing::Pulled : Smoothing::None;
    const auto index = choiceFrom("--smoothing", stage, {"none", "corners", "pulled", "spline"});
    if (!index) return index.error();
    return static_cast<Smoothing>(*index);
}

KeepGoing withProgress(const std::string& activity) {
    return [line = std::make_shared<ProgressLine>(activity)] {
        line->pulse();
        return true;
    };
}

} // namespace waysmith::cli
