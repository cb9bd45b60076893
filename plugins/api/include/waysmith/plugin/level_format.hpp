// The interface of a plugin that reads, and perhaps writes, a kind of map file.
#pragma once

#include <waysmith/level/level.hpp>
#include <waysmith/plugin/file_format.hpp>
#include <waysmith/plugin/version.hpp>

#include <QtPlugin>

#include <string>

namespace waysmith {

struct ImportedLevel {
    Level level{};
    QStringList warnings{};
};

struct ExportedLevel {
    std::string bytes{};    ///< The host writes them atomically.
    QStringList warnings{}; ///< What the format could not hold.
    /// More files that belong to it. Each is named by the file's own name and this ending.
    std::map<QString, std::string> companions{};
};

/// Called on any thread, and on several at once.
class LevelFormat {
public:
    virtual ~LevelFormat() = default;

    [[nodiscard]] virtual FormatInfo levelFormatInfo() const = 0;
    [[nodiscard]] virtual Result<ImportedLevel> readLevel(const SourceFile& file) const = 0;
    /// Called only when `canWrite` is set, and only with a level that has no fault.
    [[nodiscard]] virtual Result<ExportedLevel> writeLevel(const Level& /*level*/) const {
        return Error{"this format cannot be written"};
    }
};

} // namespace waysmith

#define WAYSMITH_LEVEL_FORMAT_IID "waysmith.LevelFormat/" WAYSMITH_PLUGIN_VERSION
Q_DECLARE_INTERFACE(waysmith::LevelFormat, WAYSMITH_LEVEL_FORMAT_IID)
