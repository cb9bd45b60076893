// Reading and writing files by their extension, through `.wslevel` and every format plugin.
#pragma once

#include "host/plugin_loader.hpp"

#include <waysmith/plugin/level_format.hpp>
#include <waysmith/plugin/scenario_format.hpp>

#include <QCoreApplication>

#include <filesystem>

namespace waysmith {

inline constexpr QLatin1StringView levelExtension{"wslevel"};
inline constexpr QLatin1StringView bakeExtension{"wsnav"};

bool hasExtension(const QString& path, const QString& extension);
std::filesystem::path toFilePath(const QString& path);

/// Cheap to copy and safe on any thread. Every error names the file.
class Formats {
    Q_DECLARE_TR_FUNCTIONS(Formats)

public:
    explicit Formats(const Plugins& plugins);

    /// `.wslevel` first.
    [[nodiscard]] std::vector<FormatInfo> levelFormats() const;

    [[nodiscard]] Result<ImportedLevel> readLevel(const QString& path) const;
    /// Atomic. The value lists what the format could not hold.
    [[nodiscard]] Result<QStringList> writeLevel(const Level& level, const QString& path) const;
    [[nodiscard]] Result<Scenario> readScenario(const QString& path) const;

private:
    template <class Format>
    struct Entry {
        const Format* format;
        FormatInfo info;
    };

    template <class Format>
    static Result<const Entry<Format>*> entryFor(const std::vector<Entry<Format>>& entries,
                                                 const QString& path, bool toWrite);

    std::vector<Entry<LevelFormat>> levels_;
    std::vector<Entry<ScenarioFormat>> scenarios_;
};

/// Bakes and writes atomically. The value is the size of the file.
Result<std::size_t> writeBake(const Level& level, const QString& path);

} // namespace waysmith
