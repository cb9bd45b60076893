// The fixture of the tests of importing.
#pragma once

#include "host/formats.hpp"
#include "support/catch_qt.hpp"
#include "support/levels.hpp"
#include "support/scratch_folder.hpp"

#include <QDir>

namespace waysmith::test {

using MapRows = std::vector<std::string>;

/// A folder with a copy of the project's own maps.
struct MapFiles {
    MapFiles() {
        for (const QFileInfo& file :
             QDir(WAYSMITH_SOURCE_DIR "/tests/data/maps").entryInfoList(QDir::Files))
            QFile::copy(file.filePath(), folder.pathOf(file.fileName()));
    }

    [[nodiscard]] Result<ImportedLevel> read(const QString& name,
                                             const ImportOptions& options = {}) const {
        return Formats(plugins, options).readLevel(folder.pathOf(name));
    }
    [[nodiscard]] Level levelIn(const QString& name, const ImportOptions& options = {}) const {
        return valueOf(read(name, options)).level;
    }
    void change(const QString& name, const QString& from, const QString& to) const {
        const QString text = QString::fromStdString(folder.read(name));
        REQUIRE(text.contains(from));
        folder.write(name, QString(text).replace(from, to).toStdString());
    }
    [[nodiscard]] std::string warningsOf(const QString& name,
                                         const ImportOptions& options = {}) const {
        return valueOf(read(name, options)).warnings.join('\n').toStdString();
    }
    void write(const QString& name, const QString& text) const {
        folder.write(name, text.toStdString());
    }

    ScratchFolder folder;
    Plugins plugins = loadPlugins(pluginFolders());
    Formats formats{plugins};
};

/// "1,0|2,0" for each thin wall, and "1,0>2,0" for each ledge.
inline std::string barriersOf(const Level& level) {
    QStringList all;
    for (const auto& [from, to, kind, unknown] : level.barriers)
        all << QString("%1,%2%3%4,%5")
                   .arg(from.x)
                   .arg(from.y)
                   .arg(kind == Barrier::Kind::Wall ? '|' : '>')
                   .arg(to.x)
                   .arg(to.y);
    all.sort();
    return all.join(' ').toStdString();
}

} // namespace waysmith::test
