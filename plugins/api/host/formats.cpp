#include "host/formats.hpp"

#include "base/files.hpp"
#include "host/atomic_write.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/level/level_file.hpp>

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
    std::vector<FormatInfo> infos;
    infos.reserve(levels_.size());
    for (const auto& entry : levels_)
        infos.push_back(entry.info);
    return infos;
}

Result<ImportedLevel> Formats::readLevel(const QString& path) const {
    return guarded(path, [&]() -> Result<ImportedLevel> {
        if (hasExtension(path, bakeExtension)) {
            return Error{tr("a baked file is not a level; use the level that it was baked from")
                             .toStdString()};
        }
        const auto entry = entryFor(levels_, path, false);
        if (!entry) return entry.error();
        auto imported = readWith((*entry)->info, path, [&](const SourceFile& file) {
            return (*entry)->format->readLevel(file);
        });
        if (!imported) return imported;
        if (auto fault = imported->level.fault()) return *fault;
        return imported;
    });
}

Result<QStringList> Formats::writeLevel(const Level& level, const QString& path) const {
    return guarded(path, [&]() -> Result<QStringList> {
        const auto entry = entryFor(levels_, path, true);
        if (!entry) return entry.error();
        if (auto fault = level.fault()) return *fault;
        const auto exported = (*entry)->format->writeLevel(level);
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

Result<std::size_t> writeBake(const Level& level, const QString& path) {
    return guarded(path, [&]() -> Result<std::size_t> {
        const auto bytes = bake(level);
        if (!bytes) return bytes.error();
        if (auto fault = writeAtomically(path, *bytes)) return *fault;
        return bytes->size();
    });
}

} // namespace waysmith
