#include "tour.hpp"

#include "modes/search/search_session.hpp"
#include "modes/sight/sight_session.hpp"

namespace waysmith::screenshots {
namespace {

using namespace std::chrono_literals;

void paintAWall(Reader& reader, Film& film) {
    reader.openSample("riverside-keep");
    reader.press("B");
    const std::vector<Cell> before = reader.livePath().cells;
    film.push_back({reader.photograph(), 1000ms});
    Cell cell{22, 32};
    reader.mouseDown(cell);
    for (; cell.y > 16; --cell.y) {
        reader.moveTo(cell);
        reader.livePath();
        film.push_back({reader.photograph(), 160ms});
    }
    reader.mouseUp(cell);
    expect(reader.livePath().cells != before, "the path to go round the new wall");
    film.push_back({reader.photograph(), 900ms});
}

void stepThroughTheSearch(Reader& reader, Film& film) {
    reader.press("Ctrl+2");
    reader.await<editor::SearchSession>();
    constexpr int frames = 16;
    const auto steps = static_cast<int>(reader.livePath().expanded) / frames;
    for (int frame = 1; frame < frames; ++frame) {
        reader.pressTimes("F10", steps);
        film.push_back({reader.photograph(), 220ms});
    }
    reader.press("F8");
    reader.read("Search state", "found the path");
    film.push_back({reader.photograph(), 1200ms});
}

void watchThePatrols(Reader& reader, Film& film) {
    reader.openSample("manor-at-dusk");
    reader.press("Ctrl+3");
    for (int frame = 0; frame < 20; ++frame) {
        reader.await<editor::SightSession>();
        film.push_back({reader.photograph(), 200ms});
        reader.pressTimes("F11", 25); // Half a second.
    }
    film.back().duration = 1000ms;
}

} // namespace

Film tour(Reader& reader) {
    reader.resize({1366, 768});
    Film film;
    paintAWall(reader, film);
    stepThroughTheSearch(reader, film);
    watchThePatrols(reader, film);
    return film;
}

} // namespace waysmith::screenshots
