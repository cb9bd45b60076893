#include "host/formats.hpp"

#include "host/atomic_write.hpp"
#include "host/import/import_changes.hpp"
#include "host/import/map_guess.hpp"
#include "host/import/shared_rules.hpp"
#include "host/map_import.hpp"
#include "host/trace/trace.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/base/files.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/plugin/map_art.hpp>
#include <waysmith/tools/authoring/floor_edits.hpp>
#include <waysmith/tools/authoring/floor_plan.hpp>
#include <waysmith/tools/checks/checks.hpp>
#include <waysmith/volume/level_scene.hpp>

#include <QDir>

namespace waysmith {
namespace {

class NativeFormat final : public LevelFormat {
public:
    [[nodiscard]] FormatInfo levelFormatInfo() const override {
        return {Formats::tr("Waysmith level"), {levelExtension}, true};
    }
    [[nodiscard]] Result<ImportedLevel> readLevel(const SourceFile& file) const override {
        auto level = parseLevel(file.contents);
        if (!level) return level.error();
        QStringList warnings;
        for (const std::string& report : unknownKeyReports(*level))
            warnings << QString::fromStdString(report);
        return ImportedLevel{*std::move(level), warnings};
    }
    [[nodiscard]] Result<ExportedLevel> writeLevel(const Level& level) const override {
        auto text = levelText(level);
        if (!text) return text.error();
        return ExportedLevel{*std::move(text)};
    }
};

const NativeFormat nativeFormat;

/// Runs a plugin's code, turning what it throws into an error and naming the file on any error.
template <class Work>
auto guarded(const QString& path, const Work& work) -> decltype(work()) {
    Error error;
    try {
        auto result = work();
        if (result) return result;
        error = result.error();
    } catch (const std::bad_alloc&) {
        error.cause = Formats::tr("there is not enough memory").toStdString();
    } catch (const std::exception& fault) {
        error.cause = Formats::tr("its format plugin failed: %1").arg(fault.what()).toStdString();
    } catch (...) {
        error.cause = Formats::tr("its format plugin failed").toStdString();
    }
    if (error.file.empty()) error.file = path.toStdString();
    return error;
}

Result<std::string> readNamedText(const QString& path) {
    // A file must not be able to make its reader wait on a pipe or a device.
    if (QFileInfo::exists(path) && !QFileInfo(path).isFile())
        return Error{Formats::tr("it is not a plain file").toStdString(), path.toStdString()};
    return readTextFile(toFilePath(path));
}

/// `named` gathers the files that this one names, if it is not null.
template <class Read>
auto readWith(const FormatInfo& info, const QString& path, const Read& read,
              const QVariantMap& options = {}, QStringList* named = nullptr)
    -> decltype(read(SourceFile{})) {
    SourceFile file{path, {}, options};
    if (named != nullptr) file.noteNamedFile = [named](const QString& other) { *named << other; };
    file.readText = [&file](const QString& other) {
        file.noteNamedFile(other);
        return readNamedText(other);
    };
    if (info.isText) {
        const auto text = readTextFile(toFilePath(path));
        if (!text) return text.error();
        file.contents = *text;
        return read(file);
    }
    const auto bytes = readBinaryFile(toFilePath(path), maxTextFileBytes);
    if (!bytes) return bytes.error();
    file.contents = {reinterpret_cast<const char*>(bytes->data()), bytes->size()};
    return read(file);
}

/// Nothing is written that its own format would refuse.
template <class Read>
Result<ExportedLevel> ifReadable(ExportedLevel made, const QString& path, const Read& read) {
    const auto refusal = [](const std::string& cause) {
        return Error{Formats::tr("it would not open again once written: %1")
                         .arg(QString::fromStdString(cause))
                         .toStdString()};
    };
    if (made.bytes.size() > maxTextFileBytes) return refusal("it passes the limit of 512 MB");
    const auto again = read(SourceFile{path, made.bytes, {}, readNamedText});
    if (!again) return refusal(again.error().cause);
    return made;
}

Error noFormatAmong(const std::vector<FormatInfo>& formats, bool toWrite = false) {
    QStringList known;
    for (const FormatInfo& format : formats) {
        if (format.canWrite || !toWrite) known << format.extensions;
    }
    const QString cause =
        toWrite ? Formats::tr("no format writes this kind of file; the known ones are: %1")
                : Formats::tr("no format reads this kind of file; the known ones are: %1");
    return {
        cause.arg(known.isEmpty() ? Formats::tr("none") : '.' + known.join(", .")).toStdString()};
}

Error traceIsNoMap() {
    return {Formats::tr("it is the trace of a search, not a map; open it in the editor with its "
                        "map in front, or give it to `waysmith trace LEVEL --against`")
                .toStdString()};
}

template <class Entries>
std::vector<FormatInfo> infosOf(const Entries& entries) {
    std::vector<FormatInfo> infos;
    infos.reserve(entries.size());
    for (const auto& entry : entries)
        infos.push_back(entry.info);
    return infos;
}

} // namespace

bool hasExtension(const QString& path, const QString& extension) {
    return path.endsWith('.' + extension, Qt::CaseInsensitive);
}

std::filesystem::path toFilePath(const QString& path) {
    return path.toStdU16String();
}

std::optional<Error> writeCompanions(const ExportedLevel& made, const QString& path) {
    for (const auto& [ending, bytes] : made.companions) {
        if (auto fault = writeAtomically(path + ending, std::as_bytes(std::span(bytes))))
            return fault;
    }
    return std::nullopt;
}

Formats::Formats(const Plugins& plugins, ImportOptions options)
    : options_(std::move(options)), levels_{{&nativeFormat, nativeFormat.levelFormatInfo()}} {
    for (const auto* format : plugins.offering<LevelFormat>()) {
        levels_.push_back({format, format->levelFormatInfo()});
    }
    for (const auto* format : plugins.offering<MapFormat>()) {
        for (const FormatInfo& info : format->mapFormatInfos())
            maps_.push_back({format, info});
    }
    for (const auto* format : plugins.offering<ScenarioFormat>()) {
        scenarios_.push_back({format, format->scenarioFormatInfo()});
    }
    for (const auto* format : plugins.offering<SceneFormat>())
        scenes_.push_back({format, format->sceneFormatInfo()});
    for (const auto* format : plugins.offering<FlightListFormat>())
        flightLists_.push_back({format, format->flightListFormatInfo()});
}

template <class Format>
const Formats::Entry<Format>* Formats::entryFor(const std::vector<Entry<Format>>& entries,
                                                const QString& path, bool toWrite) {
    for (const Entry<Format>& entry : entries) {
        for (const QString& extension : entry.info.extensions) {
            if (hasExtension(path, extension) && (entry.info.canWrite || !toWrite)) return &entry;
        }
    }
    return nullptr;
}

std::vector<FormatInfo> Formats::levelFormats() const {
    std::vector<FormatInfo> formats = infosOf(levels_);
    std::ranges::copy(infosOf(maps_), std::back_inserter(formats));
    return formats;
}

std::vector<FormatInfo> Formats::sceneFormats() const {
    return infosOf(scenes_);
}

bool Formats::isMap(const QString& path) const {
    return entryFor(maps_, path) != nullptr;
}

bool Formats::isScene(const QString& path) const {
    return entryFor(scenes_, path) != nullptr;
}

bool Formats::isFlightList(const QString& path) const {
    return entryFor(flightLists_, path) != nullptr;
}

VolumeSettings Formats::volumeNaming(const QString& path) {
    return {.scene = path.toStdString(), .usesFileUnits = hasExtension(path, "fbx")};
}

Result<ImportedLevel> Formats::levelFromScene(const QString& path) const {
    const auto scene = readScene(path);
    if (!scene) return scene.error();
    const MeshOptions& mesh = options_.mesh;
    std::vector<std::string> warnings;
    const auto plan = floorPlanOf(scaledBy(*scene, mesh.scale), mesh.floors, &warnings);
    if (!plan && mesh.areGiven) return plan.error();
    ImportedLevel imported{plan ? *plan : *Level::create({.width = 64, .height = 48})};
    std::ranges::transform(warnings, std::back_inserter(imported.warnings), QString::fromStdString);
    if (!plan)
        imported.warnings << tr("the painted map is blank, because %1")
                                 .arg(QString::fromStdString(plan.error().cause));
    VolumeSettings& volume = imported.level.volume =
        volumeNaming(QFileInfo(path).absoluteFilePath());
    volume.scale = mesh.scale;
    volume.zIsUp = mesh.floors.zIsUp;
    volume.isBaked = true;
    return imported;
}

Result<SourceMap> Formats::readMap(const QString& path, const std::string& level, bool withArt,
                                   const std::map<std::string, std::string>& located) const {
    return guarded(path, [&]() -> Result<SourceMap> {
        const auto* entry = entryFor(maps_, path);
        if (entry == nullptr) return noFormatAmong(infosOf(maps_));
        if (isTraceFile(path)) return traceIsNoMap();
        QVariantMap others;
        for (const auto& [name, file] : located)
            others[QString::fromStdString(name)] = QString::fromStdString(file);
        QStringList named;
        auto map = readWith(
            entry->info, path, [&](const SourceFile& file) { return entry->format->readMap(file); },
            {{"level", QString::fromStdString(level)}, {"art", withArt}, {"located", others}},
            &named);
        named.removeDuplicates();
        if (map) tellTilesApart(*map, path);
        if (map) map->files = named + sharedRuleFiles(*map);
        if (auto fault = map ? sourceMapFault(*map) : std::nullopt) return *fault;
        if (map && !level.empty() && map->levels.empty())
            return Error{tr("it holds one level, which has no name").toStdString()};
        return map;
    });
}

Result<ImportedLevel> Formats::levelFromMap(const QString& path) const {
    const auto model = options_.mapping.empty()
                           ? ImportedLevel()
                           : guarded(QString::fromStdString(options_.mapping), [this] {
                                 return levelFromFile(QString::fromStdString(options_.mapping));
                             });
    if (!model) return model.error();
    const ImportLink& link = model->level.import;
    if (!options_.mapping.empty() && link.source.empty())
        return Error{tr("it was not imported, so it has no mapping").toStdString(),
                     options_.mapping};
    const auto map = readMap(path, options_.level, false, link.located);
    auto start = map ? startOfImport(*map, path, options_.mapping.empty() ? nullptr : &model->level)
                     : map.error();
    if (!start) return start;
    auto level = withSubdivision(
        *map, start->level, options_.subdivision > 0 ? options_.subdivision : link.subdivision);
    if (!level) return level.error();
    if (!options_.walls.empty()) {
        const auto rules = wallsMapping(*map, options_.walls);
        if (!rules) return rules.error();
        level->import.rules = *rules;
        level->import.guesses = false;
    }
    return finishImport(*map, {*std::move(level), start->warnings});
}

Result<ImportedLevel> Formats::levelFromFile(const QString& path) const {
    if (hasExtension(path, bakeExtension))
        return Error{
            tr("a baked file is not a level; use the level that it was baked from").toStdString()};
    const auto* entry = entryFor(levels_, path);
    if (entry == nullptr && isTraceFile(path)) return traceIsNoMap();
    if (entry == nullptr)
        return isScene(path) ? levelFromScene(path) : noFormatAmong(levelFormats());
    auto imported = readWith(
        entry->info, path, [&](const SourceFile& file) { return entry->format->readLevel(file); });
    if (!imported) return imported;
    changeNamedFiles(imported->level,
                     [&](const QString& named) { return pathBeside(path, named); });
    if (auto fault = imported->level.fault()) return *fault;
    return imported;
}

Result<ImportedLevel> Formats::followingSource(const Level& level) const {
    if (level.import.source.empty())
        return Error{tr("it was not imported, so it has no source to follow").toStdString()};
    const auto map = readSource(level.import, false);
    auto again = map ? importedAgain(*map, level) : map.error();
    if (const QString changes = again ? changesOfImport(level, again->level).text : "";
        !changes.isEmpty())
        again->warnings << tr("after importing again, %1").arg(changes);
    return again;
}

Result<ImportedLevel> Formats::readLevel(const QString& path) const {
    return guarded(path, [&]() -> Result<ImportedLevel> {
        if (options_.mesh.areGiven && !isScene(path))
            return Error{
                tr("only a mesh takes a cell size, an agent, a scale or an up axis").toStdString()};
        if (isMap(path)) return levelFromMap(path);
        if (!options_.walls.empty() || options_.subdivision > 0 ||
            !(options_.level + options_.mapping).empty())
            return Error{tr("only another editor's map has layers, levels, tiles to subdivide or a "
                            "mapping to choose")
                             .toStdString()};
        auto imported = levelFromFile(path);
        if (!imported || !options_.isAgain) return imported;
        auto again = followingSource(imported->level);
        if (again) again->warnings = imported->warnings + again->warnings;
        return again;
    });
}

Result<ExportedLevel> Formats::exported(const Level& level, const QString& path) const {
    if (const auto* entry = entryFor(levels_, path, true)) {
        auto made = entry->format->writeLevel(level);
        if (!made || entry->format == &nativeFormat) return made; // `levelText` has made sure.
        return ifReadable(*std::move(made), path,
                          [&](const SourceFile& file) { return entry->format->readLevel(file); });
    }
    const auto* entry = entryFor(maps_, path, true);
    if (entry == nullptr) return noFormatAmong(levelFormats(), true);
    const auto map = mapExportOf(level, path);
    auto made = map ? entry->format->writeMap(*map) : map.error();
    if (!made) return made;
    return ifReadable(*std::move(made), path, [&](const SourceFile& file) -> Result<SourceMap> {
        auto read = entry->format->readMap(file);
        if (read && (read->grid.bounds() != level.grid.bounds() ||
                     (!read->carried.empty() && !parseLevel(read->carried))))
            return Error{tr("it would come back as another level").toStdString()};
        return read;
    });
}

Result<ExportedLevel> Formats::encodeLevel(const Level& level, const QString& path) const {
    return guarded(path, [&]() -> Result<ExportedLevel> {
        if (auto fault = level.fault()) return *fault;
        Level portable = level;
        changeNamedFiles(portable, [&](const QString& file) {
            return QFileInfo(path).absoluteDir().relativeFilePath(file);
        });
        if (portable.floors.empty() || hasExtension(path, levelExtension))
            return exported(portable, path);
        auto made = exported(withFloorsSideBySide(portable), path);
        if (made && level.grid.hasFloors())
            made->warnings << tr(
                "the format has no floors, so they are written side by side as one map");
        return made;
    });
}

Result<QStringList> Formats::writeLevel(const Level& level, const QString& path) const {
    const auto made = encodeLevel(level, path);
    if (!made) return made.error();
    if (auto fault = writeCompanions(*made, path)) return *fault;
    if (auto fault = writeAtomically(path, std::as_bytes(std::span(made->bytes)))) return *fault;
    return made->warnings;
}

QStringList Formats::filesNamedBy(const QString& path) const {
    QStringList named;
    // One that cannot be read is reported by whoever needs it.
    std::ignore = guarded(path, [&]() -> Result<bool> {
        const auto skim = [&](const auto* entry, auto read) {
            return readWith(
                entry->info, path,
                [&](const SourceFile& file) { return (entry->format->*read)(file); }, {}, &named);
        };
        if (const auto* map = entryFor(maps_, path))
            return static_cast<bool>(skim(map, &MapFormat::readMap));
        if (const auto* level = entryFor(levels_, path)) {
            const auto read = skim(level, &LevelFormat::readLevel);
            for (const QString& other : read ? namedFiles(read->level) : QStringList())
                named << pathBeside(path, other);
            return true;
        }
        const auto* scene = entryFor(scenes_, path);
        return scene != nullptr && skim(scene, &SceneFormat::readScene);
    });
    return named;
}

Result<Scenario> Formats::readScenario(const QString& path) const {
    return guarded(path, [&]() -> Result<Scenario> {
        const auto* entry = entryFor(scenarios_, path);
        if (entry == nullptr) return noFormatAmong(infosOf(scenarios_));
        return readWith(entry->info, path,
                        [&](const SourceFile& file) { return entry->format->readScenario(file); });
    });
}

Result<VolumeScene> Formats::readScene(const QString& path, bool usesFileUnits) const {
    return guarded(path, [&]() -> Result<VolumeScene> {
        const auto* entry = entryFor(scenes_, path);
        if (entry == nullptr) return noFormatAmong(infosOf(scenes_));
        auto scene =
            readWith(entry->info, path,
                     [&](const SourceFile& file) { return entry->format->readScene(file); },
                     {{"fileUnits", usesFileUnits}});
        if (auto fault = scene ? sceneFault(*scene) : std::nullopt) return *fault;
        return scene;
    });
}

Result<std::vector<FlightRow>> Formats::readFlights(const QString& path) const {
    return guarded(path, [&]() -> Result<std::vector<FlightRow>> {
        const auto* entry = entryFor(flightLists_, path);
        if (entry == nullptr) return noFormatAmong(infosOf(flightLists_));
        return readWith(entry->info, path,
                        [&](const SourceFile& file) { return entry->format->readFlights(file); });
    });
}

Result<VolumeScene> Formats::sceneOf(const Level& level) const {
    if (level.volume.scene.empty()) return raisedScene(level);
    auto scene = readScene(QString::fromStdString(level.volume.scene), level.volume.usesFileUnits);
    if (!scene) return scene;
    return scaledBy(*std::move(scene), level.volume.scale);
}

Result<std::vector<std::byte>>
Formats::bakeWhole(const Level& level, const std::function<bool(double)>& progress) const {
    ThreadExecutor threads;
    if (!level.volume.isBaked) return bake(level, nullptr, {&threads, progress});
    const auto scene = sceneOf(level);
    if (!scene) return scene.error();
    const auto octree = octreeOf(level, *scene, {&threads});
    if (!octree) return octree.error();
    return bake(level, &*octree, {&threads, progress});
}

} // namespace waysmith
