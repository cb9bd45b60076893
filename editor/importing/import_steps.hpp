// Importing a map in the editor: reading it, and asking which level and which mapping.
#pragma once

#include "host/formats.hpp"

class QWidget;

namespace waysmith::editor {

/// Null if the user gives up.
std::unique_ptr<Result<SourceMap>> readWithProgress(const Formats& formats, const ImportLink& link,
                                                    bool withArt, QWidget* window);

struct MapAndLevel {
    std::shared_ptr<const SourceMap> map{};
    Level level{}; ///< With the link to it.
    QStringList warnings{};
};

/// Shows the dialog, and saves the choices that are shared. Nothing if the user gives up.
Result<std::optional<MapAndLevel>> askForMapping(const Formats& formats, MapAndLevel start,
                                                 QWidget* window);

/// Null if the user gives up. The warnings leave out those that the dialog has shown.
std::unique_ptr<Result<ImportedLevel>> importWithDialog(const Formats& formats, const QString& path,
                                                        QWidget* window);

} // namespace waysmith::editor
