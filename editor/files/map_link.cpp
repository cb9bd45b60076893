#include "files/map_link.hpp"

#include "host/import/shared_rules.hpp"
#include "host/map_import.hpp"
#include "importing/import_steps.hpp"
#include "inspect/long_task.hpp"
#include "inspect/notice_bar.hpp"
#include "overlays/ink.hpp"

#include <waysmith/plugin/map_art.hpp>

#include <QInputDialog>

namespace waysmith::editor {
namespace {

struct SourceLook {
    QImage art{};
    std::optional<ArtOverlay::Placing> placing{};
    QStringList warnings{};
    std::map<QString, FileStamp> stamps{};
    bool hasChanged = false; ///< Whether it would import differently now.
};

SourceLook lookAtSource(const Formats& formats, const Level& level) {
    SourceLook look;
    if (!level.art.image.empty())
        look.art = readImage(QString::fromStdString(level.art.image), look.warnings);
    if (level.import.source.empty()) return look;
    const QString source = QString::fromStdString(level.import.source);
    const auto map = formats.readSource(level.import, level.art.image.empty());
    if (!map) {
        look.warnings << MapLink::tr("%1; the level stays as it was last imported")
                             .arg(QString::fromStdString(map.error().text()));
        return look;
    }
    for (const QString& file : map->files)
        look.stamps[file] = FileStamp::of(file);
    for (const QString& warning : map->warnings)
        look.warnings << QFileInfo(source).fileName() + ": " + warning;
    if (level.art.image.empty())
        std::tie(look.art, look.placing) = std::pair(map->art, std::pair(map->grid, map->origin));
    const auto again = importedAgain(*map, level);
    const auto gave = [](const ImportLink& link) {
        return std::tie(link.cells, link.markers, link.objects, link.walls, link.ledges);
    };
    // A failure is told when it is tried.
    look.hasChanged = !again || gave(again->level.import) != gave(level.import) ||
                      again->level.world != level.world;
    return look;
}

} // namespace

MapLink::MapLink(Workspace& workspace, LevelFiles& files, QWidget* window)
    : workspace_(workspace),
      files_(files),
      window_(window),
      bar_(new NoticeBar),
      changed_({}, ink::withAlpha(ink::coarse, 120)) {
    bar_->setAccessibleName(tr("Source map"));
    connect(&workspace, &Workspace::closing, bar_, [this] {
        followed_ = {};
        forgetChanges();
    });
    connect(&workspace, &Workspace::levelChanged, bar_, [this] {
        forgetChanges();
        follow();
    });
    connect(&poll_, &QTimer::timeout, bar_, [this] {
        const auto isStale = [](const auto& file) {
            return FileStamp::of(file.first) != file.second;
        };
        if (!job_.isRunning() && std::ranges::any_of(stamps_, isStale)) loadArt();
    });
    connect(bar_, &NoticeBar::dismissed, this, &MapLink::forgetChanges);
    poll_.start(std::chrono::seconds(1));
}

void MapLink::paint(QPainter& painter, const Scene& scene) const {
    painter.save();
    art_.paint(painter, scene);
    painter.restore();
    changed_.paint(painter, scene);
}

void MapLink::showChanges(const ImportChanges& changes, qsizetype warnings) {
    std::vector<NoticeBar::Answer> answers;
    if (warnings > 0) answers.push_back({tr("Review Guesses…"), [this] { changeMapping(); }});
    if (!changes.text.isEmpty())
        answers.push_back({tr("Undo"), [this] { workspace_.document().undo(); }});
    QString words = changes.text.isEmpty() ? tr("Importing changed nothing.")
                                           : tr("After importing, %1.").arg(changes.text);
    if (!changes.cells.empty()) words += ' ' + tr("The changes are marked in orange.");
    bar_->offer(words, answers, tr("OK"));
    changed_.mark(changes.cells);
    showsChanges_ = true;
    emit artChanged();
}

void MapLink::forgetChanges() {
    if (!std::exchange(showsChanges_, false)) return;
    changed_.mark({});
    bar_->dismiss();
    emit artChanged();
}

QWidget* MapLink::bar() const {
    return bar_;
}

void MapLink::offerImport() {
    const QString name =
        QFileInfo(QString::fromStdString(workspace_.level().import.source)).fileName();
    forgetChanges();
    bar_->offer(tr("%1 would now import differently. Importing it again keeps what was added here.")
                    .arg(name),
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
    stamps_.clear();
    workspace_.state<SourceState>().hasChanged = false;
    if (const QString source = QString::fromStdString(level.import.source); !source.isEmpty())
        stamps_[source] = FileStamp::of(source);
    if (level.import.source.empty() && level.art.image.empty()) return;
    job_.start([formats = files_.formats(),
                level](const KeepGoing&) { return lookAtSource(formats, level); },
               [this](const SourceLook& look) {
                   art_.setPicture(look.art, look.placing);
                   stamps_.insert(look.stamps.begin(), look.stamps.end());
                   for (const QString& warning : look.warnings) {
                       if (warned_.insert(warning).second) emit files_.warned(warning);
                   }
                   workspace_.state<SourceState>().hasChanged = look.hasChanged;
                   if (look.hasChanged) offerImport();
                   emit artChanged();
               });
}

std::shared_ptr<const SourceMap> MapLink::readSource(bool withArt) {
    const ImportLink& link = workspace_.level().import;
    auto read = readWithProgress(files_.formats(), link, withArt, window_);
    if (read && !*read)
        files_.prompts().fail(tr("The map could not be imported. The level is as it was."),
                              read->error());
    return read && *read ? std::make_shared<const SourceMap>(*std::move(*read)) : nullptr;
}

void MapLink::apply(const std::shared_ptr<const SourceMap>& map, Level level,
                    const QString& editName) {
    const std::string source = level.import.source;
    const auto done = runLongTask(
        window_, tr("Importing…"), [map, level = std::move(level), before = workspace_.level()] {
            auto imported = importedAgain(*map, level);
            const ImportChanges changes =
                imported ? changesOfImport(before, imported->level) : ImportChanges();
            return std::pair(std::move(imported), changes);
        });
    if (!done) return;
    const auto& [imported, changes] = *done;
    if (!imported) {
        files_.prompts().fail(tr("The map could not be imported. The level is as it was."),
                              imported.error());
        return;
    }
    workspace_.document().replace(editName, imported->level);
    emit files_.done(tr("Imported %1").arg(QString::fromStdString(source)));
    loadArt();
    showChanges(changes, imported->warnings.size());
}

void MapLink::importAgain() {
    if (const auto map = readSource(false)) apply(map, workspace_.level(), tr("Import Again"));
}

void MapLink::changeMapping() {
    const auto map = readSource(true);
    if (!map) return;
    const auto shared = withSharedRules(*map, workspace_.level());
    auto mapped =
        shared ? askForMapping(files_.formats(), {map, *shared}, window_) : shared.error();
    if (!mapped)
        files_.prompts().fail(tr("The map could not be imported. The level is as it was."),
                              mapped.error());
    if (!mapped || !*mapped) return;
    for (const QString& warning : (*mapped)->warnings)
        emit files_.warned(warning);
    apply((*mapped)->map, (*mapped)->level, tr("Change Mapping"));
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
