#include "files/map_link.hpp"

#include "host/map_import.hpp"
#include "importing/import_dialog.hpp"
#include "inspect/long_task.hpp"
#include "inspect/notice_bar.hpp"

#include <waysmith/plugin/map_art.hpp>

#include <QInputDialog>

namespace waysmith::editor {
namespace {

struct SourceLook {
    QImage art{};
    std::optional<ArtOverlay::Placing> placing{};
    QStringList warnings{};
    bool hasChanged = false; ///< Whether it would import differently now.
};

SourceLook lookAtSource(const Formats& formats, const Level& level) {
    SourceLook look;
    if (!level.art.image.empty())
        look.art = readImage(QString::fromStdString(level.art.image), look.warnings);
    if (level.import.source.empty()) return look;
    const QString source = QString::fromStdString(level.import.source);
    const auto map = formats.readMap(source, level.import.level, level.art.image.empty());
    if (!map) {
        look.warnings << MapLink::tr("%1; the level stays as it was last imported")
                             .arg(QString::fromStdString(map.error().text()));
        return look;
    }
    for (const QString& warning : map->warnings)
        look.warnings << QFileInfo(source).fileName() + ": " + warning;
    if (level.art.image.empty())
        std::tie(look.art, look.placing) = std::pair(map->art, std::pair(map->grid, map->origin));
    const auto again = applyMapping(*map, level);
    look.hasChanged = again && (again->level.import.cells != level.import.cells ||
                                again->level.import.markers != level.import.markers ||
                                again->level.import.objects != level.import.objects);
    return look;
}

} // namespace

MapLink::MapLink(Workspace& workspace, LevelFiles& files, QWidget* window)
    : workspace_(workspace), files_(files), window_(window), bar_(new NoticeBar) {
    bar_->setAccessibleName(tr("Source map"));
    connect(&workspace, &Workspace::closing, bar_, [this] { followed_ = {}; });
    connect(&workspace, &Workspace::levelChanged, bar_, [this] { follow(); });
    connect(&poll_, &QTimer::timeout, bar_, [this] {
        const QString source = QString::fromStdString(workspace_.level().import.source);
        if (source.isEmpty() || FileStamp::of(source) == stamp_) return;
        loadArt();
        if (stamp_.exists()) offerImport();
    });
    poll_.start(std::chrono::seconds(1));
}

QWidget* MapLink::bar() const {
    return bar_;
}

void MapLink::offerImport() {
    const QString name =
        QFileInfo(QString::fromStdString(workspace_.level().import.source)).fileName();
    bar_->offer(tr("%1 has changed. Importing it again keeps what was added here.").arg(name),
                {{tr("Import Again"), [this] { importAgain(); }}}, tr("Not Now"));
}

void MapLink::follow() {
    const Level& level = workspace_.level();
    const decltype(followed_) now{{level.import.source, level.import.level, level.art.image}};
    if (std::exchange(followed_, now) == now) return;
    bar_->dismiss();
    art_.setPicture({});
    loadArt();
}

void MapLink::loadArt() {
    const Level& level = workspace_.level();
    job_.cancel();
    stamp_ = FileStamp::of(QString::fromStdString(level.import.source));
    if (level.import.source.empty() && level.art.image.empty()) return;
    job_.start([formats = files_.formats(),
                level](const KeepGoing&) { return lookAtSource(formats, level); },
               [this](const SourceLook& look) {
                   art_.setPicture(look.art, look.placing);
                   for (const QString& warning : look.warnings) {
                       if (warned_.insert(warning).second) emit files_.warned(warning);
                   }
                   if (look.hasChanged) offerImport();
                   emit artChanged();
               });
}

std::shared_ptr<const SourceMap> MapLink::readSource(bool withArt) {
    const ImportLink& link = workspace_.level().import;
    auto read = readWithProgress(files_.formats(), QString::fromStdString(link.source), link.level,
                                 withArt, window_);
    if (read && !*read)
        files_.prompts().fail(tr("The map could not be imported. The level is as it was."),
                              read->error());
    return read && *read ? std::make_shared<const SourceMap>(*std::move(*read)) : nullptr;
}

void MapLink::apply(const std::shared_ptr<const SourceMap>& map, Level level,
                    const QString& editName) {
    const std::string source = level.import.source;
    const auto imported = runLongTask(window_, tr("Importing…"), [map, level = std::move(level)] {
        return applyMapping(*map, level);
    });
    if (!imported) return;
    if (!*imported) {
        files_.prompts().fail(tr("The map could not be imported. The level is as it was."),
                              {imported->error().cause, source});
        return;
    }
    bar_->dismiss();
    workspace_.document().replace(editName, (*imported)->level);
    for (const QString& warning : (*imported)->warnings)
        emit files_.warned(warning);
    emit files_.done(tr("Imported %1").arg(QString::fromStdString(source)));
    loadArt();
}

void MapLink::importAgain() {
    if (const auto map = readSource(false)) apply(map, workspace_.level(), tr("Import Again"));
}

void MapLink::changeMapping() {
    const auto map = readSource(true);
    if (!map) return;
    Level level = workspace_.level();
    ImportDialog dialog(map, level, window_);
    if (dialog.exec() != QDialog::Accepted) return;
    level.import.rules = dialog.rules();
    apply(map, std::move(level), tr("Change Mapping"));
}

void MapLink::chooseArt() {
    const QString path = files_.prompts().askWhatToOpen(
        tr("Show an Image with the Map"), {{tr("Image"), {"png", "jpg", "jpeg", "bmp", "gif"}}});
    if (path.isEmpty()) return;
    workspace_.document().edit(tr("Choose Art"), [&](Level& level) {
        level.art.image = path.toStdString();
        if (level.art.opacity == 0) level.art.opacity = Art().opacity;
    });
}

} // namespace waysmith::editor
