// Usage: game FILE.wsnav PROFILE. Prints the path between the file's first two markers.
#include <waysmith/bake/navigation.hpp>
#include <waysmith/search/path_finder.hpp>

#include <iostream>

// NOLINTNEXTLINE(bugprone-exception-escape): every result is tested before it is used.
int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const auto navigation = waysmith::Navigation::open(argv[1]);
    const auto map = navigation ? navigation->costMap(argv[2]) : navigation.error();
    if (!map) {
        std::cerr << map.error().text() << '\n';
        return 2;
    }
    const auto& markers = navigation->markers();
    if (markers.size() < 2) return 2;

    waysmith::PathFinder finder;
    const waysmith::Path& path = finder.find(*map, {markers[0].at, markers[1].at});
    for (const waysmith::Cell cell : path.cells)
        std::cout << cell.x << ',' << cell.y << ' ';
    std::cout << "cost " << path.cost << '\n';
    return path.found() ? 0 : 1;
}
