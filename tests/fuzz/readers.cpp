// libFuzzer's way into each reader. WAYSMITH_READER names one, as in tools/fuzz.sh.
#include "bake/envelope.hpp"
#include "costs/cost_field.hpp"
#include "fuzz/captures.hpp"
#include "host/formats.hpp"
#include "host/map_import.hpp"
#include "host/trace/trace_comparison.hpp"
#include "search/path_measure.hpp"

#include <waysmith/bake/live_navigation.hpp>
#include <waysmith/base/text.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/search/path_finder.hpp>
#include <waysmith/search/smoothing.hpp>
#include <waysmith/sight/field_of_view.hpp>
#include <waysmith/sight/fog.hpp>
#include <waysmith/tools/exchange/body_csv.hpp>
#include <waysmith/volume/flight.hpp>

#include <QDir>
#include <QTemporaryDir>

#include <iostream>

namespace waysmith {
namespace {

/// Larger maps are only slower to go on with.
constexpr std::size_t mostCellsUsed = 20'000;

void require(bool holds, const std::string& what) {
    if (holds) return;
    std::cerr << what << '\n';
    std::abort();
}

/// The host turns what a plugin throws into an error, which would hide it.
template <class T>
bool isRead(const Result<T>& result) {
    if (!result)
        require(!result.error().cause.starts_with("its format plugin"), result.error().cause);
    return static_cast<bool>(result);
}

void saveAndLoad(const Result<ImportedLevel>& imported) {
    if (!isRead(imported) || imported->level.grid.cellCount() > mostCellsUsed) return;
    const auto text = levelText(imported->level);
    const auto again = text ? parseLevel(*text) : text.error();
    require(static_cast<bool>(again),
            again ? "" : "what was read cannot be saved and read: " + again.error().text());
}

void searchAcross(const Result<CostMap>& map) {
    if (!map) return;
    const Cell last{map->grid().width - 1, map->grid().height - 1};
    PathFinder finder;
    for (const Query& query :
         {Query{{}, last}, Query{.start = {last.x, 0}, .goal = {1, last.y}, .orClosest = true}}) {
        const Path& path = finder.find(*map, query);
        require(PathMeasure(fieldOf(*map)).costAlong(path.cells).has_value(),
                "a path cannot be walked");
        smooth(*map, path.cells, Smoothing::Pulled);
    }
    finder.beginFlow(*map, std::array{last});
    finder.finish();
}

void useBake(std::vector<std::byte> bytes) {
    const auto navigation = Navigation::fromBytes(std::move(bytes));
    if (!navigation) return;
    for (const std::string& profile : navigation->profileNames()) {
        searchAcross(navigation->costMap(profile));
        isRead(navigation->clearance({1, 1}, profile));
    }
    if (const auto octree = navigation->octree())
        FlightFinder().find(*octree, {{0.5, 0.5, 1}, {4.5, 2.5, 2}});
    auto live = LiveNavigation::create(*navigation);
    if (!live) return;
    live->setDoor(ObjectId{1}, false);
    isRead(live->addObstacle({}, {2.5, 1.5}));
    for (const std::string& profile : navigation->profileNames())
        searchAcross(live->costMap(profile));
    FieldOfView().compute(*live->sight(), {{}, {12}});
}

void useTrace(const Result<Trace>& trace) {
    if (!trace) return;
    Level level = *Level::create({.width = 6, .height = 4}); // That of the samples.
    level.cells.set({2, 1}, TerrainId{1});
    level.cells.set({2, 2}, TerrainId{1});
    const CostMap map = *CostMap::build(level);
    const auto ends = endsOnMap(*trace, map);
    const Query query = ends ? Query{ends->start, ends->goal.value_or(Cell{5, 2})} : Query();
    likeliestAlgorithm(*trace, map, query, alwaysGoOn);
}

class Readers {
public:
    Readers() {
        require(plugins_.problems.empty() && formats_.isMap("a.tmx"),
                "a plugin did not load, so its reader would not be tried");
        // Tilesets and templates lie beside the file, as they do beside the samples.
        for (const QFileInfo& file :
             QDir(WAYSMITH_SOURCE_DIR "/tests/data/maps").entryInfoList(QDir::Files))
            QFile::copy(file.filePath(), folder_.filePath(file.fileName()));
    }

    void read(std::span<const std::byte> input) const {
        std::vector bytes(input.begin(), input.end());
        const std::string text(reinterpret_cast<const char*>(input.data()), input.size());
        if (name_ == "wsnav" || name_ == "wsfog") {
            // No mutation would get past the checksum.
            if (bytes.size() > checksumBytes) writeChecksum(bytes);
            if (name_ == "wsnav") useBake(bytes);
            if (name_ == "wsfog")
                isRead(Fog::fromBytes(bytes, {.width = fogWidth, .height = fogHeight}));
        } else if (name_ == "wscapture") {
            readCapture(text);
        } else if (name_ == "edits") {
            listenTo(text);
        } else if (name_ == "objects") {
            isRead(spatial::parseBodies(toUtf8(text), "input.csv"));
        } else {
            readFile(text);
        }
    }

private:
    static constexpr int fogWidth = 4; ///< Of the sample.
    static constexpr int fogHeight = 2;

    void readFile(const std::string& contents) const {
        // These two are only read for a map that names them.
        const std::map<QString, std::pair<QString, QString>> named{
            {"tres", {"dock.tres", "dock.tscn"}}, {"wstiles", {"mill.tsx.wstiles", "mill.tmx"}}};
        const auto [written, opened] =
            named.contains(name_) ? named.at(name_)
                                  : std::pair<QString, QString>("input." + name_, "input." + name_);
        QFile file(folder_.filePath(written));
        require(file.open(QIODevice::WriteOnly) &&
                    file.write(QByteArray::fromStdString(contents)) >= 0 && file.flush(),
                "the input cannot be written");
        const QString path = folder_.filePath(opened);
        if (name_.startsWith("trace.")) {
            useTrace(readTrace(path));
        } else if (name_ == "scen") {
            isRead(formats_.readScenario(path));
        } else if (formats_.isScene(path)) {
            isRead(formats_.readScene(path));
        } else if (formats_.isFlightList(path)) {
            isRead(formats_.readFlights(path));
        } else if (!formats_.isMap(path)) {
            saveAndLoad(formats_.readLevel(path));
        } else if (const auto map = formats_.readMap(
                       path, name_ == "ldtk" && contents.size() % 3 == 0 ? "all" : "",
                       contents.size() % 4 == 0);
                   isRead(map) && map->grid.cellCount() <= mostCellsUsed) {
            const auto start = startOfImport(*map, path);
            const auto fine = isRead(start) ? withSubdivision(*map, start->level,
                                                              contents.size() % 5 == 0 ? 2 : 1)
                                            : start.error();
            if (isRead(fine)) saveAndLoad(finishImport(*map, {*fine}));
        }
    }

    QString name_ = qEnvironmentVariable("WAYSMITH_READER");
    QTemporaryDir folder_;
    Plugins plugins_ = loadPlugins(pluginFolders());
    Formats formats_{plugins_};
};

const Readers& readers() {
    static const Readers all;
    return all;
}

} // namespace
} // namespace waysmith

// NOLINTBEGIN(readability-identifier-naming): libFuzzer asks for these names.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    static const auto* application = new QCoreApplication(*argc, *argv);
    waysmith::readers(); // The plugins' code must be loaded before it can be followed.
    return application != nullptr ? 0 : 1;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    waysmith::readers().read(std::as_bytes(std::span(data, size)));
    return 0;
}
// NOLINTEND(readability-identifier-naming)
