#include "importing/import_steps.hpp"

#include "host/import/shared_rules.hpp"
#include "host/map_import.hpp"
#include "importing/import_dialog.hpp"
#include "importing/stand_in_art.hpp"
#include "inspect/long_task.hpp"

#include <QFileInfo>
#include <QInputDialog>

namespace waysmith::editor {
namespace {

/// Of a file that holds several levels, it asks which.
std::unique_ptr<Result<SourceMap>> readChosenLevel(const Formats& formats, const QString& path,
                                                   QWidget* window) {
    auto read = readWithProgress(formats, {path.toStdString()}, true, window);
    if (!read || !*read || (*read)->levels.size() < 2) return read;
    QStringList names;
    for (const std::string& name : (*read)->levels)
        names << QString::fromStdString(name);
    bool isChosen = false;
    const QString name =
        QInputDialog::getItem(window, ImportDialog::tr("Import Map"),
                              ImportDialog::tr("Which level?"), names, 0, false, &isChosen);
    return isChosen
               ? readWithProgress(formats, {path.toStdString(), name.toStdString()}, true, window)
               : nullptr;
}

} // namespace

std::unique_ptr<Result<SourceMap>> readWithProgress(const Formats& formats, const ImportLink& link,
                                                    bool withArt, QWidget* window) {
    const QString name = QFileInfo(QString::fromStdString(link.source)).fileName();
    return runLongTask(window, ImportDialog::tr("Reading %1…").arg(name), [=] {
        auto map = formats.readSource(link, withArt);
        if (map) standInForMissingArt(*map);
        return map;
    });
}

Result<std::optional<MapAndLevel>> askForMapping(const Formats& formats, MapAndLevel start,
                                                 QWidget* window) {
    using Answer = std::optional<MapAndLevel>;
    const std::vector<ImportRule> before = start.level.import.rules;
    start.level.import.level = start.map->level;
    while (true) {
        ImportDialog dialog(start.map, start.level, window);
        const int answer = dialog.exec();
        if (answer == QDialog::Rejected) return Answer();
        start.level = dialog.level();
        if (answer == QDialog::Accepted) {
            if (const auto fault =
                    dialog.shares() ? shareRules(*start.map, before, start.level) : std::nullopt)
                start.warnings << ImportDialog::tr("%1; your choices hold for this level alone")
                                      .arg(QString::fromStdString(fault->text()));
            return Answer(std::move(start));
        }
        auto read = readWithProgress(formats, start.level.import, true, window);
        if (!read) return Answer();
        if (!*read) return read->error();
        start.map = std::make_shared<const SourceMap>(*std::move(*read));
    }
}

std::unique_ptr<Result<ImportedLevel>> importWithDialog(const Formats& formats, const QString& path,
                                                        QWidget* window) {
    const auto failure = [](const Error& error) {
        return std::make_unique<Result<ImportedLevel>>(error);
    };
    auto read = readChosenLevel(formats, path, window);
    if (!read) return nullptr;
    if (!*read) return failure(read->error());
    const auto map = std::make_shared<const SourceMap>(*std::move(*read));
    const auto start = startOfImport(*map, path);
    if (!start) return failure(start.error());
    // What Waysmith exported needs no questions.
    if (!map->carried.empty())
        return runLongTask(window, ImportDialog::tr("Importing…"),
                           [map, start = *start] { return finishImport(*map, start); });
    const auto answer = askForMapping(formats, {map, start->level}, window);
    if (!answer) return failure(answer.error());
    if (!*answer) return nullptr;
    return runLongTask(window, ImportDialog::tr("Importing…"), [chosen = **answer] {
        auto imported = importedAgain(*chosen.map, chosen.level);
        if (imported) imported->warnings = chosen.warnings;
        return imported;
    });
}

} // namespace waysmith::editor
