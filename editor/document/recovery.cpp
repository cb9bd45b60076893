#include "document/recovery.hpp"

#include "host/atomic_write.hpp"
#include "host/formats.hpp"

#include <waysmith/level/level_file.hpp>

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

namespace waysmith::editor {
namespace {

/// A copy is a level like any other, with its origin under this key.
constexpr std::string_view originKey = "recoveredFrom";

std::unique_ptr<QLockFile> lockOn(const QString& folder) {
    auto lock = std::make_unique<QLockFile>(folder + ".lock");
    lock->setStaleLockTime(0); // Only its owner's death frees it, never its age.
    return lock->tryLock() ? std::move(lock) : nullptr;
}

std::string originText(const Origin& origin) {
    return QJsonDocument(QJsonObject{{"name", origin.name},
                                     {"path", origin.path},
                                     {"writable", origin.isWritable},
                                     {"size", origin.stamp.size},
                                     {"written", origin.stamp.written}})
        .toJson(QJsonDocument::Compact)
        .toStdString();
}

} // namespace

Recovery::Recovery(Workspace& workspace, const QString& home)
    : workspace_(workspace),
      folder_(QDir(home).filePath(QUuid::createUuid().toString(QUuid::Id128))) {
    QDir().mkpath(home);
    findLeftBehind(home);
    locks_.push_back(lockOn(folder_));
    QDir().mkpath(folder_);
    writer_.setMaxThreadCount(1);
    connect(&timer_, &QTimer::timeout, this, &Recovery::keepCopies);
    timer_.start(interval);
}

Recovery::~Recovery() {
    writer_.waitForDone();
    QDir(folder_).removeRecursively();
    for (const QString& folder : abandoned_) {
        if (QDir(folder).entryList({"*.wslevel"}).isEmpty()) QDir(folder).removeRecursively();
    }
}

QString Recovery::usualHome() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

void Recovery::findLeftBehind(const QString& home) {
    for (const QFileInfo& folder :
         QDir(home).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks)) {
        auto lock = lockOn(folder.filePath());
        if (!lock) continue;
        locks_.push_back(std::move(lock));
        abandoned_ << folder.filePath();
        for (const QFileInfo& file : QDir(folder.filePath()).entryInfoList({"*.wslevel"}))
            leftBehind_.push_back(
                {file.filePath(), file.completeBaseName().section(' ', 1), file.lastModified()});
    }
}

Result<Recovery::Recovered> Recovery::read(const Copy& copy) {
    auto level = loadLevel(toFilePath(copy.file));
    if (!level) return level.error();
    if (level->unknown.empty() || level->unknown.back().name != originKey)
        return Recovered{*std::move(level), {copy.name}};
    const QJsonDocument origin =
        QJsonDocument::fromJson(QByteArray::fromStdString(level->unknown.back().json));
    level->unknown.pop_back();
    return Recovered{*std::move(level),
                     {origin["name"].toString(),
                      origin["path"].toString(),
                      origin["writable"].toBool(),
                      {origin["size"].toInteger(), origin["written"].toInteger()}}};
}

void Recovery::adopt(const Copy& copy, Recovered recovered) {
    for (std::size_t index = 0; index < workspace_.count(); ++index) {
        const Document& open = workspace_.documentAt(index);
        if (open.isModified() || open.origin().path != recovered.origin.path ||
            open.origin().name != recovered.origin.name)
            continue;
        workspace_.bringToFront(index);
        workspace_.closeFront();
        break;
    }
    const QString file = newFileFor(recovered.origin);
    QFile::rename(copy.file, file);
    workspace_.add(std::move(recovered.level), std::move(recovered.origin));
    workspace_.document().markUnsaved();
    kept_[workspace_.document().id()] = {file};
    std::erase_if(leftBehind_, [gone = copy.file](const Copy& each) { return each.file == gone; });
}

void Recovery::discardLeftBehind() {
    for (const Copy& copy : std::exchange(leftBehind_, {}))
        QFile::remove(copy.file);
}

QString Recovery::newFileFor(const Origin& origin) {
    return QString("%1/%2 %3.wslevel")
        .arg(folder_, QString::number(++copies_),
             QFileInfo(origin.name).completeBaseName().left(40));
}

void Recovery::keepCopies() {
    if (writer_.activeThreadCount() > 0) return; // A huge level must not pile up writes.
    std::map<DocumentId, Kept> earlier = std::exchange(kept_, {});
    for (std::size_t index = 0; index < workspace_.count(); ++index) {
        const Document& document = workspace_.documentAt(index);
        if (!document.isModified() && !document.isInGesture()) continue;
        auto known = earlier.extract(document.id());
        Kept& kept = kept_[document.id()] =
            known ? known.mapped() : Kept{newFileFor(document.origin())};
        if (kept.revision != document.revision()) write(document, kept);
    }
    for (const auto& [id, kept] : earlier)
        QFile::remove(kept.file);
}

void Recovery::write(const Document& document, Kept& kept) {
    kept.revision = document.revision();
    Level level = document.level();
    level.unknown.push_back({std::string(originKey), originText(document.origin())});
    writer_.start([this, level = std::move(level), file = kept.file, id = document.id()] {
        yieldToTheWindow();
        const auto text = levelText(level);
        const auto fault =
            text ? writeAtomically(file, std::as_bytes(std::span(*text))) : text.error();
        if (!fault) return;
        QMetaObject::invokeMethod(this, [this, id, cause = QString::fromStdString(fault->text())] {
            if (kept_.contains(id)) kept_[id].revision.reset();
            if (!std::exchange(hasWarned_, true))
                emit failed(tr("Unsaved changes would not survive a crash: %1").arg(cause));
        });
    });
}

} // namespace waysmith::editor
