// Usage: walk-cpp FILE.wsnav DOOR
// Walks a unit from the marker "start" to "goal". After its third step, the door shuts.
#include <waysmith/bake/live_navigation.hpp>
#include <waysmith/search/path_finder.hpp>

#include <cstdio>

namespace {

template <class T>
T orQuit(waysmith::Result<T> result) {
    if (result) return *std::move(result);
    std::fprintf(stderr, "%s\n", result.error().text().c_str());
    std::exit(2);
}

waysmith::ObjectId objectOf(const waysmith::Level& level, const std::string& name) {
    for (const waysmith::LevelObject& object : level.objects) {
        if (object.name == name) return object.id;
    }
    return orQuit<waysmith::ObjectId>(waysmith::Error{"there is no door named " + name});
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): every result is tested before it is used.
int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const auto file = orQuit(waysmith::Navigation::open(argv[1]));
    auto world = orQuit(waysmith::LiveNavigation::create(file));
    waysmith::PathFinder finder; // owns its scratch memory: keep one for each thread

    waysmith::Cell unit = orQuit(file.marker("start"));
    const waysmith::Cell goal = orQuit(file.marker("goal"));
    for (int step = 0; unit != goal; ++step) {
        if (step == 3) world.setDoor(objectOf(world.level(), argv[2]), false);
        const waysmith::Path& path = finder.find(orQuit(world.costMap()), {unit, goal});
        if (!path.found()) return 1;
        unit = path.cells[1];
        const auto [x, y, z] = file.placement().toWorld(file.grid(), file.grid().centre(unit));
        std::printf("%.1f %.1f %.1f\n", x, y, z);
    }
    return 0;
}
