#include "shell/level_files.hpp"

#include "bake/sections.hpp"
#include "base/files.hpp"
#include "host/atomic_write.hpp"
#include "inspect/plain_label.hpp"
#include "shell/grid_dialog.hpp"
#include "shell/import_dialog.hpp"
#include "shell/long_task.hpp"

#include <waysmith/level/level_file.hpp>

#include <QFileDialog>
#include <QMessageBox>
#include <QSettings>

namespace waysmith::editor {
namespace {

constexpr QLatin1StringView recentKey{"files/recent"};
constexpr QLatin1StringView sampleFolder{":/samples/"};

void remember(const QString& path) {
    constexpr qsizetype mostRecent = 10;
    QStringList recent = LevelFiles::recentFiles();
    recent.removeAll(path);
    recent.prepend(path);
    QSettings().setValue(recentKey, recent.mid(0, mostRecent));
}

QString filterFor(const FormatInfo& format) {
    return format.name + " (*." + format.extensions.join(" *.") + ')';
}

QString fileNameOf(const QString& path) {
    return QFileInfo(path).fileName();
}

int ask(QWidget* window, const QString& question, QMessageBox::StandardButtons answers) {
    QMessageBox box(QMessageBox::Question, {}, question, answers, window);
    box.setTextFormat(Qt::PlainText);
    return box.exec();
}

} // namespace

LevelFiles::LevelFiles(Workspace& workspace, Formats formats, QWidget* window)
    : workspace_(workspace), formats_(std::move(formats)), window_(window) {}

bool LevelFiles::createLevel() {
    GridDialog dialog({.width = 64, .height = 48}, GridDialog::Purpose::NewLevel, window_);
    if (dialog.exec() != QDialog::Accepted) return false;
    auto level = Level::create(dialog.grid());
    if (!level) return fail(tr("The level could not be made."), level.error());
    workspace_.add(*std::move(level), {tr("Untitled")});
    emit shown();
    return true;
}

QString LevelFiles::askWhatToOpen(const QString& title, const std::vector<FormatInfo>& formats) {
    FormatInfo every{tr("All known files")};
    QStringList filters;
    for (const FormatInfo& format : formats) {
        every.extensions << format.extensions;
        filters << filterFor(format);
    }
    if (formats.size() > 1) filters.prepend(filterFor(every));
    filters << tr("All files (*)");
    return QFileDialog::getOpenFileName(window_, title, startFolder(), filters.join(";;"));
}

bool LevelFiles::chooseAndOpen() {
    std::vector<FormatInfo> formats = formats_.levelFormats();
    std::ranges::copy(formats_.sceneFormats(), std::back_inserter(formats));
    const QString path = askWhatToOpen(tr("Open Level"), formats);
    return !path.isEmpty() && open(path);
}

bool LevelFiles::chooseAndImport() {
    std::vector<FormatInfo> formats = formats_.levelFormats();
    formats.erase(formats.begin());
    const QString path = askWhatToOpen(tr("Import Map"), formats);
    return !path.isEmpty() && open(path);
}

std::unique_ptr<Result<ImportedLevel>> LevelFiles::read(const QString& path) {
    auto imported =
        formats_.isMap(path)
            ? importWithDialog(formats_, path, window_)
            : runLongTask(window_, tr("Opening %1…").arg(fileNameOf(path)), Cancellable::Yes,
                          [formats = formats_, path] { return formats.readLevel(path); });
    if (!imported || *imported) return imported;
    fail(tr("The file could not be opened."), imported->error());
    return nullptr;
}

bool LevelFiles::open(const QString& path) {
    const QString fullPath = QFileInfo(path).absoluteFilePath();
    for (std::size_t index = 0; index < workspace_.count(); ++index) {
        const Origin& origin = workspace_.documentAt(index).origin();
        if (!origin.isWritable || !QFileInfo::exists(path) ||
            QFileInfo(origin.path) != QFileInfo(path))
            continue;
        workspace_.bringToFront(index);
        emit shown();
        return true;
    }
    const FileStamp stamp = FileStamp::of(path);
    const auto imported = read(path);
    if (!imported) return false;
    workspace_.add(std::move((*imported)->level),
                   {fileNameOf(path), fullPath, hasExtension(path, levelExtension), stamp});
    // The mapping is work, and no file holds it yet.
    if (formats_.isMap(path) && !workspace_.level().import.source.empty())
        workspace_.document().markUnsaved();
    remember(fullPath);
    emit shown();
    for (const QString& warning : (*imported)->warnings)
        emit warned(fileNameOf(path) + ": " + warning);
    return true;
}

bool LevelFiles::reload() {
    Document& document = workspace_.document();
    const QString path = document.origin().path;
    const FileStamp stamp = FileStamp::of(path);
    const auto imported = document.origin().isWritable ? read(path) : nullptr;
    if (!imported || !document.replace(tr("Reload"), std::move((*imported)->level))) return false;
    document.markSaved(path, stamp);
    emit done(tr("Reloaded %1").arg(path));
    return true;
}

Result<Level> LevelFiles::readSample(const QString& name) {
    QFile file(sampleFolder + name);
    const QByteArray text = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    return parseLevel(text.toStdString(), name.toStdString());
}

bool LevelFiles::openSample(const QString& name) {
    auto level = readSample(name);
    if (!level) return fail(tr("The sample could not be opened."), level.error());
    workspace_.add(*std::move(level), {name});
    emit shown();
    return true;
}

bool LevelFiles::close() {
    if (!mayClose()) return false;
    workspace_.closeFront();
    return true;
}

bool LevelFiles::save() {
    workspace_.document().endGesture();
    const Origin origin = workspace_.document().origin();
    if (!origin.isWritable) return saveAs();
    // A file that was written by hand keeps its own layout until the level really changes.
    const FileStamp now = FileStamp::of(origin.path);
    if (!workspace_.document().isModified() && now == origin.stamp) {
        emit done(tr("%1 has no unsaved changes").arg(origin.name));
        return true;
    }
    const bool agreed =
        now == origin.stamp || !now.exists() ||
        ask(window_,
            tr("Something else has changed %1 since it was opened. Save over those changes?")
                .arg(origin.name),
            QMessageBox::Yes | QMessageBox::Cancel) == QMessageBox::Yes;
    return agreed && writeLevel(origin.path);
}

bool LevelFiles::saveAs() {
    const QString path = askWhereToWrite(tr("Save Level"), {formats_.levelFormats().front()});
    return !path.isEmpty() && writeLevel(path);
}

QString LevelFiles::bakePath() const {
    const QFileInfo own(workspace_.document().origin().path);
    const QString named = QString::fromStdString(workspace_.level().bake.file);
    const bool hasHome = !own.filePath().isEmpty();
    if (!named.isEmpty() && (hasHome || QDir::isAbsolutePath(named)))
        return own.dir().absoluteFilePath(named);
    const auto last = bakePaths_.find(workspace_.document().id());
    if (last != bakePaths_.end()) return last->second;
    return hasHome ? own.dir().filePath(own.completeBaseName() + '.' + bakeExtension) : QString();
}

bool LevelFiles::exportBake() {
    const BakeSettings& settings = workspace_.level().bake;
    const bool isSettled = settings.exportsOnSave || !settings.file.empty() ||
                           bakePaths_.contains(workspace_.document().id());
    return isSettled && !bakePath().isEmpty() ? writeBakeTo(bakePath()) : exportBakeAs();
}

bool LevelFiles::exportBakeAs() {
    const QString path =
        askWhereToWrite(tr("Export Baked Data"), {{tr("Baked navigation"), {bakeExtension}}});
    return !path.isEmpty() && writeBakeTo(path);
}

bool LevelFiles::exportMap() {
    std::vector<FormatInfo> formats = formats_.levelFormats();
    std::ranges::rotate(formats, formats.begin() + 1); // The other formats first.
    std::erase_if(formats, [](const FormatInfo& format) { return !format.canWrite; });
    std::ranges::stable_partition(
        formats, [](const FormatInfo& format) { return format.name.startsWith("Tiled"); });
    const QString path = askWhereToWrite(tr("Export a Copy"), formats);
    if (path.isEmpty()) return false;
    const auto warnings =
        runLongTask(window_, tr("Exporting %1…").arg(fileNameOf(path)), Cancellable::No,
                    [&, level = workspace_.level()] { return formats_.writeLevel(level, path); });
    if (!warnings) return false;
    if (!*warnings) return fail(tr("The copy could not be exported."), warnings->error());
    for (const QString& warning : **warnings)
        emit warned(fileNameOf(path) + ": " + warning);
    emit done(tr("Exported %1").arg(path));
    return true;
}

std::optional<std::pair<QString, Scenario>> LevelFiles::chooseScenario() {
    const QString path = QFileDialog::getOpenFileName(window_, tr("Run Scenario"), startFolder(),
                                                      tr("Scenarios (*.scen);;All files (*)"));
    if (path.isEmpty()) return std::nullopt;
    auto rows = runLongTask(window_, tr("Opening %1…").arg(fileNameOf(path)), Cancellable::Yes,
                            [formats = formats_, path] { return formats.readScenario(path); });
    if (!rows) return std::nullopt;
    const QString failure = tr("The scenario could not be run.");
    if (!*rows) {
        fail(failure, rows->error());
        return std::nullopt;
    }
    const Grid& grid = workspace_.level().grid;
    for (const ScenarioRow& row : **rows) {
        if (grid.contains(row.start) && grid.contains(row.goal)) continue;
        fail(failure, {tr("this query lies outside the open map").toStdString(), path.toStdString(),
                       row.line});
        return std::nullopt;
    }
    return std::pair(fileNameOf(path), std::move(**rows));
}

bool LevelFiles::exportData(const QString& title, const FormatInfo& format,
                            const std::function<Bytes()>& make) {
    const QString path = askWhereToWrite(title, {format});
    if (path.isEmpty()) return false;
    const auto fault = runLongTask(window_, tr("Writing %1…").arg(fileNameOf(path)),
                                   Cancellable::No, [&] { return writeAtomically(path, make()); });
    if (!fault) return false;
    if (*fault) return fail(tr("The file could not be written."), **fault);
    emit done(tr("Wrote %1").arg(path));
    return true;
}

bool LevelFiles::importData(
    const QString& title, const FormatInfo& format,
    const std::function<std::optional<Error>(const Bytes&, const std::string&)>& take) {
    const QString path = askWhatToOpen(title, {format});
    if (path.isEmpty()) return false;
    const auto bytes =
        runLongTask(window_, tr("Opening %1…").arg(fileNameOf(path)), Cancellable::Yes,
                    [path] { return readBinaryFile(toFilePath(path), maxTextFileBytes); });
    if (!bytes) return false;
    const auto fault = *bytes ? take(**bytes, path.toStdString()) : bytes->error();
    return !fault || fail(tr("The file could not be opened."), *fault);
}

bool LevelFiles::mayClose() {
    Document& document = workspace_.document();
    document.endGesture();
    if (!document.isModified()) return true;
    const int answer = ask(window_, tr("Save the changes to %1?").arg(document.origin().name),
                           QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool LevelFiles::mayQuit() {
    workspace_.document().endGesture();
    for (std::size_t index = 0; index < workspace_.count(); ++index) {
        if (!workspace_.documentAt(index).isModified()) continue;
        workspace_.bringToFront(index);
        emit shown();
        if (!mayClose()) return false;
    }
    return true;
}

QStringList LevelFiles::samples() {
    return QDir(sampleFolder).entryList(QDir::Files, QDir::Name);
}

QStringList LevelFiles::recentFiles() {
    return QSettings().value(recentKey).toStringList();
}

void LevelFiles::clearRecentFiles() {
    QSettings().remove(recentKey);
}

bool LevelFiles::writeLevel(const QString& path) {
    workspace_.document().endGesture();
    const auto written =
        runLongTask(window_, tr("Saving %1…").arg(fileNameOf(path)), Cancellable::No,
                    [&, level = workspace_.level()] { return formats_.writeLevel(level, path); });
    if (!written) return false;
    if (!*written) {
        return fail(tr("The level could not be saved. It is still open with all your changes."),
                    written->error());
    }
    workspace_.document().markSaved(path, FileStamp::of(path));
    remember(path);
    emit done(tr("Saved %1").arg(path));
    // The level is saved, whatever becomes of its export.
    if (workspace_.level().bake.exportsOnSave) writeBakeTo(bakePath());
    return true;
}

bool LevelFiles::writeBakeTo(const QString& path) {
    const QString failure = tr("The baked data could not be exported.");
    struct Meter {
        std::atomic<double> share = 0;
        std::atomic<bool> isWanted = true;
    };
    const auto meter = std::make_shared<Meter>();
    const auto bytes = runLongTask(
        window_, tr("Baking…"), Cancellable::Yes,
        [level = workspace_.level(), formats = formats_, meter] {
            return formats.bakeWhole(level, [&](double share) {
                meter->share = share;
                return meter->isWanted.load();
            });
        },
        [&] { return meter->share.load(); });
    meter->isWanted = false;
    if (!bytes) return false;
    if (!*bytes)
        return fail(failure, bytes->error().file.empty()
                                 ? Error{bytes->error().cause, path.toStdString()}
                                 : bytes->error());
    const auto fault = runLongTask(window_, tr("Exporting %1…").arg(fileNameOf(path)),
                                   Cancellable::No, [&] { return writeAtomically(path, **bytes); });
    if (!fault) return false;
    if (*fault) return fail(failure, **fault);
    bakePaths_[workspace_.document().id()] = path;
    if (const auto warning = speedUpWarning(workspace_.level()))
        emit warned(fileNameOf(path) + ": " + QString::fromStdString(*warning));
    emit done(tr("Exported %1 (%2)").arg(path, bytesText((*bytes)->size())));
    return true;
}

QString LevelFiles::askWhereToWrite(const QString& title, const std::vector<FormatInfo>& formats) {
    QStringList filters;
    for (const FormatInfo& format : formats)
        filters << filterFor(format);
    QString stem = QFileInfo(workspace_.document().origin().name).completeBaseName();
    const QFileInfo source(QString::fromStdString(workspace_.level().import.source));
    const auto couldBeSource = [&](const FormatInfo& format) {
        return format.extensions.contains(source.suffix(), Qt::CaseInsensitive);
    };
    if (stem == source.completeBaseName() && std::ranges::any_of(formats, couldBeSource))
        stem += "-nav";
    const QString name = stem + '.' + formats.front().extensions.value(0);
    QString filter;
    QString path = QFileDialog::getSaveFileName(window_, title, QDir(startFolder()).filePath(name),
                                                filters.join(";;"), &filter);
    if (path.isEmpty()) return {};
    for (const FormatInfo& format : formats) {
        for (const QString& extension : format.extensions) {
            if (hasExtension(path, extension)) return path;
        }
    }
    path += '.' + formats[std::max<qsizetype>(filters.indexOf(filter), 0)].extensions.value(0);
    const bool agreed = !QFileInfo::exists(path) ||
                        ask(window_, tr("%1 already exists. Replace it?").arg(fileNameOf(path)),
                            QMessageBox::Yes | QMessageBox::No) == QMessageBox::Yes;
    return agreed ? path : QString();
}

QString LevelFiles::startFolder() const {
    const QString& own = workspace_.document().origin().path;
    const QString path = own.isEmpty() ? recentFiles().value(0) : own;
    return path.isEmpty() ? QDir::currentPath() : QFileInfo(path).absolutePath();
}

bool LevelFiles::fail(const QString& what, const Error& error) {
    QMessageBox box(QMessageBox::Warning, {}, what + "\n\n" + QString::fromStdString(error.text()),
                    QMessageBox::Ok, window_);
    box.setTextFormat(Qt::PlainText);
    box.exec();
    return false;
}

} // namespace waysmith::editor
