// The numbers that are read here are those that the guides quote.
#include "guides.hpp"

#include "modes/search/search_session.hpp"
#include "modes/sight/sight_session.hpp"
#include "modes/spatial/spatial_session.hpp"
#include "modes/volume/volume_session.hpp"
#include "modes/volume/volume_view.hpp"
#include "support/levels.hpp"
#include "support/other_pathfinder.hpp"
#include "tour.hpp"

#include <QDialog>
#include <QTemporaryDir>
#include <QTest>

namespace waysmith::screenshots {
namespace {

using editor::SearchSession;
using editor::SightSession;
using editor::SpatialSession;
using editor::VolumeSession;

constexpr Cell postern{44, 15};

// docs/README.md

QImage steppedSearch(Reader& reader) {
    reader.resize({1600, 900});
    reader.openSample("riverside-keep");
    reader.press("Ctrl+2");
    reader.await<SearchSession>();
    reader.pressTimes("F10", 568);
    reader.read("Search state", "A*, step 568");
    reader.lookAt({0, 6}, {63, 42}); // Near enough for the arrows to parents.
    reader.click({41, 24});
    reader.read("Selected: State", "closed");
    return reader.photograph();
}

// docs/why-that-way.md

void debugTheLongWayRound(Reader& reader) {
    reader.openSample("riverside-keep");
    reader.press("Ctrl+2");
    reader.openTab("Queries");
    reader.clickRowWith("Saved searches", "the long way round");
    reader.await<SearchSession>();
}

void askWhyNot(Reader& reader) {
    debugTheLongWayRound(reader);
    reader.press("Y");
    reader.click(postern);
    reader.read("Why", "No path is cheaper");
    reader.read("Why", "9.39, is for road");
    reader.read("Why not", "0.82 more");
}

QImage whyNot(Reader& reader) {
    askWhyNot(reader);
    reader.lookAt({25, 4}, {63, 32});
    return reader.photograph();
}

QImage theMoment(Reader& reader) {
    askWhyNot(reader);
    reader.click({51, 16});
    expect(reader.rowsIn("History").at(0).starts_with("245 | opened"), "it to open at step 245");
    reader.clickRowWith("History", "improved");
    reader.press("Z");
    reader.read("Search state", "step 273");
    reader.read("This step", "parent changed");
    return reader.photograph();
}

QImage twoProfiles(Reader& reader) {
    debugTheLongWayRound(reader);
    reader.openTab("Compare");
    reader.pick("Second search", "A*");
    reader.pick("Second profile", "default");
    reader.await<SearchSession>();
    reader.press("F8");
    reader.read("Search state", "found the path");
    const auto& session = *reader.window().findChild<SearchSession*>();
    expect(std::ranges::count(session.main().run()->path.cells, postern) == 0 &&
               std::ranges::count(session.compared().run()->path.cells, postern) == 1,
           "only the unit on foot to take the postern");
    reader.lookAt({33, 8}, {62, 34});
    return reader.photograph();
}

// docs/debugger.md

QImage traceBesideOurs(Reader& reader) {
    reader.show(test::levelFrom({"..........", "..........", ".....#....", "......#...",
                                 "......#...", "......#...", "......#...", ".........."}));
    const QTemporaryDir folder;
    QFile trace(folder.filePath("mine.trace.yaml"));
    const std::string text = test::OtherPathfinder{.cutsCorners = true}.trace(
        *CostMap::build(reader.level()), {2, 3}, {9, 2});
    expect(trace.open(QIODevice::WriteOnly) && trace.write(text.c_str()) > 0 && trace.flush(),
           "to write the trace");
    reader.window().files().open(trace.fileName());
    reader.read("Trace verdict", "first real difference");
    reader.await<SearchSession>();
    return reader.photograph();
}

// docs/guards-and-scouts.md

void watch(Reader& reader, const QString& sample, const QString& tab) {
    reader.openSample(sample);
    reader.press("Ctrl+3");
    reader.openTab(tab);
    reader.await<SightSession>();
}

QImage guardsCone(Reader& reader) {
    watch(reader, "manor-at-dusk", "Why");
    reader.lookAt({9, 1}, {33, 19});
    reader.drag({19, 17}, {26, 13});
    reader.await<SightSession>();
    reader.click({19, 11});
    reader.read("Verdict", "yard guard does not see thief");
    reader.read("Tests", "blocked by");
    return reader.photograph();
}

QImage watchedCells(Reader& reader) {
    watch(reader, "manor-at-dusk", "Stealth");
    reader.read("Least-seen path", "The least-seen path from thief to G takes");
    expect(reader.rowsIn("Safe moments").size() == 1, "one safe moment");
    return reader.photograph();
}

QImage fogOfWar(Reader& reader) {
    watch(reader, "uncharted-isle", "Fog");
    reader.pressTimes("F10", 9); // Seconds, so that the skill still reveals the crag.
    reader.await<SightSession>();
    reader.moveTo({5, 11});
    reader.read("Fog under the mouse", "s ago");
    return reader.photograph();
}

// docs/choosing-an-index.md

QImage steppedQuery(Reader& reader) {
    reader.openSample("riverside-keep");
    reader.press("Ctrl+4");
    reader.pick("Index", "Quadtree");
    reader.openTab("Scene");
    reader.pick("Pattern", "Clustered");
    reader.choose("Scatter Test Objects");
    reader.await<SpatialSession>();
    reader.lookAt({19, 16}, {53, 41});
    reader.press("Q");
    reader.pick("Ask for", "Circle");
    reader.drag({36, 29}, {42, 29});
    reader.await<SpatialSession>();
    reader.press("Shift+F5");
    reader.pressTimes("F10", 150);
    expect(reader.rowsIn("Work so far").back() != "Hits | 0", "some hits");
    return reader.photograph();
}

// docs/flight.md

QImage flight(Reader& reader) {
    reader.openSample("drone-harbour");
    reader.press("Ctrl+5");
    reader.await<VolumeSession>();
    expect(!reader.window().findChild<editor::VolumeView*>()->showsOnlySlices(), "OpenGL");
    reader.read("This step in 3D", "Found a path");
    return reader.photograph();
}

QImage octreeSlice(Reader& reader) {
    flight(reader);
    reader.openTab("Octree");
    reader.read("Slice place", "z = 4.2");
    return reader.photograph();
}

// docs/play.md

QImage jamAtTheGate(Reader& reader) {
    reader.openSample("market-gate");
    reader.press("Ctrl+6");
    reader.pressTimes("F10", 9); // Seconds. F5 would stop on a different tick each time.
    reader.read("This moment of play", "walking");
    return reader.photograph();
}

// docs/floors.md

QImage upstairs(Reader& reader) {
    reader.openSample("bridge-inn");
    reader.press("Ctrl+2");
    reader.await<SearchSession>();
    reader.pressTimes("F10", 700);
    reader.read("Current: Cell", "31,6,1");
    expect(reader.window().view().camera().floor() == 1, "the view to follow the search upstairs");
    return reader.photograph();
}

// docs/tactics.md

QImage ogresRange(Reader& reader) {
    reader.openSample("ogre-ford");
    reader.pick("Profile", "ogre");
    reader.press("Shift+M");
    reader.read("Range summary", "It gets to G in turn 4");
    return reader.photograph();
}

// docs/shipping.md

QImage speedUp(Reader& reader) {
    reader.openSample("fen-country");
    reader.press("Ctrl+7");
    reader.read("Speed of the bake", "as fast as A*");
    return reader.photograph();
}

// docs/importing.md

void markTheTrees(Reader& reader) {
    static constexpr Cell tree{5, 13};
    auto& preview = reader.showing<editor::MapView>("Preview");
    const auto trees = [&] {
        const Level& level = preview.scene().level;
        return level.grid.contains(tree) ? level.terrainAt(tree)->name : std::string();
    };
    test::waitUntil([&] { return !trees().empty(); });
    reader.tick("Use my tile choices in other maps"); // Off, or it would write beside the tileset.
    reader.pick("Terrain for clicked tiles", "forest");
    QTest::mouseClick(&preview, Qt::LeftButton, {}, preview.scene().centreOf(tree).toPoint());
    test::waitUntil([&] { return trees() == "forest"; });
}

QImage importDialog(Reader& reader) {
    QImage picture;
    std::exception_ptr fault;
    reader.onDialog([&](QDialog& dialog) {
        try {
            markTheTrees(reader);
            picture = reader.photograph(dialog);
            Reader::acceptWhenReady(dialog);
        } catch (const std::exception&) {
            fault = std::current_exception(); // It must not pass through Qt's event loop.
        }
    });
    const bool isImported =
        reader.window().files().open(WAYSMITH_SOURCE_DIR "/tools/screenshots/village/village.tmx");
    if (fault) std::rethrow_exception(fault);
    expect(isImported && !picture.isNull(), "the dialog to import the map");
    return picture;
}

} // namespace

std::span<const Picture> pictures() {
    static constexpr auto all = std::to_array<Picture>({{"tour", tour},
                                                        {"editor", steppedSearch},
                                                        {"why-not", whyNot},
                                                        {"the-moment", theMoment},
                                                        {"compare", twoProfiles},
                                                        {"trace", traceBesideOurs},
                                                        {"sight", guardsCone, true},
                                                        {"stealth", watchedCells},
                                                        {"fog", fogOfWar},
                                                        {"spatial", steppedQuery},
                                                        {"volume", flight},
                                                        {"octree", octreeSlice},
                                                        {"play", jamAtTheGate},
                                                        {"floors", upstairs},
                                                        {"tactics", ogresRange},
                                                        {"ship", speedUp},
                                                        {"import", importDialog},
                                                        {"attach", debugRunningGame}});
    return all;
}

} // namespace waysmith::screenshots
