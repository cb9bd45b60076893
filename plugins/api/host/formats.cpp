#include "host/formats.hpp"

#include "base/files.hpp"
#include "host/atomic_write.hpp"
#include "volume/floor_plan.hpp"
#include "volume/level_scene.hpp"
#include "volume/scene_rules.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/level/level_file.hpp>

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
        return ImportedLevel{*std::move(level)};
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

template <class Read>
auto readWith(const FormatInfo& info, const QString& path, const Read& read)
    -> decltype(read(SourceFile{})) {
    if (info.isText) {
        const auto text = readTextFile(toFilePath(path));
        if (!text) return text.error();
        return read(SourceFile{path, *text});
    }
    const auto bytes = readBinaryFile(toFilePath(path), maxTextFileBytes);
    if (!bytes) return bytes.error();
    return read(SourceFile{path, {reinterpret_cast<const char*>(bytes->data()), bytes->size()}});
}

template <class Change>
void changeNamedFiles(Level& level, const Change& change) {
    for (std::string* file : {&level.volume.scene}) {
        if (!file->empty()) *file = change(QString::fromStdString(*file)).toStdString();
    }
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

Formats::Formats(const Plugins& plugins)
    : levels_{{&nativeFormat, nativeFormat.levelFormatInfo()}} {
    for (const auto* format : plugins.offering<LevelFormat>()) {
        levels_.push_back({format, format->levelFormatInfo()});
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
Result<const Formats::Entry<Format>*> Formats::entryFor(const std::vector<Entry<Format>>& entries,
                                                        const QString& path, bool toWrite) {
    QStringList known;
    for (const Entry<Format>& entry : entries) {
        if (toWrite && !entry.info.canWrite) continue;
        for (const QString& extension : entry.info.extensions) {
            if (hasExtension(path, extension)) return &entry;
            known << '.' + extension;
        }
    }
    const QString cause = toWrite ? tr("no format writes this kind of file; the known ones are: %1")
                                  : tr("no format reads this kind of file; the known ones are: %1");
    return Error{cause.arg(known.isEmpty() ? tr("none") : known.join(", ")).toStdString()};
}

std::vector<FormatInfo> Formats::levelFormats() const {
    return infosOf(levels_);
}

std::vector<FormatInfo> Formats::sceneFormats() const {
    return infosOf(scenes_);
}

bool Formats::isScene(const QString& path) const {
    return static_cast<bool>(entryFor(scenes_, path, false));
}

bool Formats::isFlightList(const QString& path) const {
    return static_cast<bool>(entryFor(flightLists_, path, false));
}

Result<ImportedLevel> Formats::levelFromScene(const QString& path) const {
    const auto scene = readScene(path);
    if (!scene) return scene.error();
    const auto plan = floorPlanOf(*scene, {});
    ImportedLevel imported{plan ? *plan : *Level::create({.width = 64, .height = 48})};
    if (!plan)
        imported.warnings << tr("the painted map is blank, because %1")
                                 .arg(QString::fromStdString(plan.error().cause));
    imported.level.volume = {.scene = QFileInfo(path).absoluteFilePath().toStdString(),
                             .isBaked = true};
    return imported;
}

Result<ImportedLevel> Formats::readLevel(const QString& path) const {
    return guarded(path, [&]() -> Result<ImportedLevel> {
        if (hasExtension(path, bakeExtension)) {
            return Error{tr("a baked file is not a level; use the level that it was baked from")
                             .toStdString()};
        }
        const auto entry = entryFor(levels_, path, false);
        if (!entry) return isScene(path) ? levelFromScene(path) : entry.error();
        auto imported = readWith((*entry)->info, path, [&](const SourceFile& file) {
            return (*entry)->format->readLevel(file);
        });
        if (!imported) return imported;
        changeNamedFiles(imported->level, [&](QString file) {
            return QDir::cleanPath(QFileInfo(path).absoluteDir().filePath(file.replace('\\', '/')));
        });
        if (auto fault = imported->level.fault()) return *fault;
        return imported;
    });
}

Result<QStringList> Formats::writeLevel(const Level& level, const QString& path) const {
    return guarded(path, [&]() -> Result<QStringList> {
        const auto entry = entryFor(levels_, path, true);
        if (!entry) return entry.error();
        if (auto fault = level.fault()) return *fault;
        Level portable = level;
        changeNamedFiles(portable, [&](const QString& file) {
            return QFileInfo(path).absoluteDir().relativeFilePath(file);
        });
        const auto exported = (*entry)->format->writeLevel(portable);
        if (!exported) return exported.error();
        if (auto fault = writeAtomically(path, std::as_bytes(std::span(exported->bytes)))) {
            return *fault;
        }
        return exported->warnings;
    });
}

Result<Scenario> Formats::readScenario(const QString& path) const {
    return guarded(path, [&]() -> Result<Scenario> {
        const auto entry = entryFor(scenarios_, path, false);
        if (!entry) return entry.error();
        return readWith((*entry)->info, path, [&](const SourceFile& file) {
            return (*entry)->format->readScenario(file);
        });
    });
}

Result<VolumeScene> Formats::readScene(const QString& path) const {
    return guarded(path, [&]() -> Result<VolumeScene> {
        const auto entry = entryFor(scenes_, path, false);
        if (!entry) return entry.error();
        auto scene = readWith((*entry)->info, path, [&](const SourceFile& file) {
            return (*entry)->format->readScene(file);
        });
        if (auto fault = scene ? sceneFault(*scene) : std::nullopt) return *fault;
        return scene;
    });
}

Result<std::vector<FlightRow>> Formats::readFlights(const QString& path) const {
    return guarded(path, [&]() -> Result<std::vector<FlightRow>> {
        const auto entry = entryFor(flightLists_, path, false);
        if (!entry) return entry.error();
        return readWith((*entry)->info, path, [&](const SourceFile& file) {
            return (*entry)->format->readFlights(file);
        });
    });
}

Result<VolumeScene> Formats::sceneOf(const Level& level) const {
    if (level.volume.scene.empty()) return raisedScene(level);
    auto scene = readScene(QString::fromStdString(level.volume.scene));
    if (!scene) return scene;
    return scaledBy(*std::move(scene), level.volume.scale);
}

Result<std::vector<std::byte>> Formats::bakeWhole(const Level& level) const {
    if (!level.volume.isBaked) return bake(level);
    const auto scene = sceneOf(level);
    if (!scene) return scene.error();
    ThreadExecutor threads;
    const auto octree = octreeOf(level, *scene, {&threads});
    if (!octree) return octree.error();
    return bake(level, &*octree);
}

} // namespace waysmith
