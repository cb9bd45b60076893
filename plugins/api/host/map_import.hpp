// Turning another editor's map into a level, for the first time or again.
#pragma once

#include "host/import/map_cells.hpp"

#include <waysmith/plugin/level_format.hpp>
#include <waysmith/plugin/map_format.hpp>

namespace waysmith {

/// If what a plugin read does not hang together.
std::optional<Error> sourceMapFault(const SourceMap& map);

/// Where two tilesets have a tile of one name, each gets its tileset's path after the name.
void tellTilesApart(SourceMap& map, const QString& path);

/// What a first import of the map starts from: the level that it carries, or else a new one, with
/// a link to the file and the rules that its tilesets share. With a `model`, it takes that level's
/// terrains, profiles and mapping.
Result<ImportedLevel> startOfImport(const SourceMap& map, const QString& path,
                                    const Level* model = nullptr);
/// That level, with so many cells along each side of a tile.
Result<Level> withSubdivision(const SourceMap& map, const Level& level, int subdivision);
/// Applies the mapping of `start`, and joins the warnings. A level that the map carried comes back
/// with no link.
Result<ImportedLevel> finishImport(const SourceMap& map, const ImportedLevel& start);

/// Applies `level.import.rules` to the map. If the level was imported before, it keeps what was
/// painted, placed and cropped since, and grows with the map.
Result<ImportedLevel> applyMapping(const SourceMap& map, Level level,
                                   ImportReasons* reasons = nullptr);
/// The same with the shared rules as they are now, and with the map's own warnings.
Result<ImportedLevel> importedAgain(const SourceMap& map, const Level& level);

/// A cell, a thin wall, a prop or a door that blocks movement.
bool hasAnythingInTheWay(const Level& level);

inline bool wasImported(const Level& level) {
    return level.import.cells.bounds() == level.grid.bounds();
}

/// Replaces the path of each file that the level names.
template <class Change>
void changeNamedFiles(Level& level, const Change& change) {
    for (std::string* file : {&level.volume.scene, &level.import.source, &level.art.image}) {
        if (!file->empty()) *file = change(QString::fromStdString(*file)).toStdString();
    }
    for (auto& [name, file] : level.import.located)
        file = change(QString::fromStdString(file)).toStdString();
}

inline QStringList namedFiles(Level level) {
    QStringList files;
    changeNamedFiles(level, [&](const QString& file) { return files.emplace_back(file); });
    return files;
}

Result<MapExport> mapExportOf(const Level& level, const QString& path);

} // namespace waysmith
