#include "files/level_files.hpp"

#include "files/grid_dialog.hpp"
#include "importing/import_steps.hpp"
#include "inspect/long_task.hpp"
#include "inspect/plain_label.hpp"

#include <waysmith/base/files.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/tools/inspection/sections.hpp>
#include <waysmith/tools/inspection/unpacked_bake.hpp>

#include <QDir>

namespace waysmith::editor {
namespace {

constexpr QLatin1StringView sampleFolder{":/samples/"};

/// For a read-only level, which cannot take the file into its settings.
struct LastExport final : LevelState {
    [[nodiscard]] bool outlastsResize() const override { return true; }

    QString path;
};

/// The folder that the export's file is named from, if the level has one yet.
std::optional<QDir> homeOf(const Document& document) {
    if (document.origin().path.isEmpty() || document.isReadOnly()) return std::nullopt;
    return QFileInfo(document.origin().path).absoluteDir();
}

/// Empty if the settings name no file, or one that cannot be found without a home.
QString namedExportOf(const Document& document) {
    const QString named = QString::fromStdString(document.level().bake.file);
    const auto home = homeOf(document);
    if (named.isEmpty() || (!home && QDir::isRelativePath(named))) return {};
    return QDir::cleanPath(home ? home->absoluteFilePath(named) : named);
}

/// What a level that is written to `path` must name, to go on exporting to the same file.
std::string exportNamedFrom(const Document& document, const QString& path) {
    const QString named = namedExportOf(document);
    const QDir folder = QFileInfo(path).absoluteDir();
    return named.isEmpty() || homeOf(document) == folder
               ? document.level().bake.file
               : folder.relativeFilePath(named).toStdString();
}

void nameExport(Document& document, const std::string& file) {
    if (file == document.level().bake.file) return;
    document.edit(LevelFiles::tr("Set the Export's File"),
                  [&](Level& level) { level.bake.file = file; });
}

} // namespace

LevelFiles::LevelFiles(Workspace& workspace, Formats formats, QWidget* window)
    : workspace_(workspace),
      formats_(std::move(formats)),
      window_(window),
      prompts_(workspace, formats_, window) {
    addKind({{tr("Baked navigation"), {bakeExtension}},
             [this](const QString& path) { return openBake(path); }});
    connect(&workspace, &Workspace::opened, this, [this] {
        const Document& document = workspace_.document();
        if (!document.isReadOnly() || document.editsGame()) return;
        emit warned(
            tr("%1 is read-only, because %2. File > Save As makes a level that you can edit.")
                .arg(document.origin().name, document.origin().readOnlyReason));
    });
}

bool LevelFiles::createLevel() {
    GridDialog dialog({.width = 64, .height = 48}, GridDialog::Purpose::NewLevel, window_);
    if (dialog.exec() != QDialog::Accepted) return false;
    auto level = Level::create(dialog.grid());
    if (!level) return prompts_.fail(tr("The level could not be made."), level.error());
    workspace_.add(*std::move(level), {tr("Untitled")});
    emit shown();
    emit created();
    return true;
}

bool LevelFiles::chooseAndOpen() {
    std::vector<FormatInfo> formats = formats_.levelFormats();
    std::ranges::copy(formats_.sceneFormats(), std::back_inserter(formats));
    std::ranges::transform(kinds_, std::back_inserter(formats), &FileKind::format);
    const QString path = prompts_.askWhatToOpen(tr("Open Level"), formats);
    return !path.isEmpty() && open(path);
}

bool LevelFiles::chooseAndImport() {
    std::vector<FormatInfo> formats = formats_.levelFormats();
    formats.erase(formats.begin());
    const QString path = prompts_.askWhatToOpen(tr("Import Map"), formats);
    return !path.isEmpty() && open(path);
}

std::unique_ptr<Result<ImportedLevel>> LevelFiles::read(const QString& path) {
    auto imported =
        formats_.isMap(path)
            ? importWithDialog(formats_, path, window_)
            : runLongTask(window_, tr("Opening %1…").arg(fileNameOf(path)),
                          [formats = formats_, path] { return formats.readLevel(path); });
    if (!imported || *imported) return imported;
    prompts_.fail(tr("The file could not be opened."), imported->error());
    return nullptr;
}

bool LevelFiles::open(const QString& path) {
    if (showTabOf(path)) return true;
    const QString fullPath = QFileInfo(path).absoluteFilePath();
    const FileKind* kind = kindOf(path);
    if (!(kind != nullptr ? kind->open(fullPath) : openLevel(path))) return false;
    FilePrompts::remember(fullPath);
    emit shown();
    return true;
}

bool LevelFiles::showTabOf(const QString& path) {
    for (std::size_t index = 0; index < workspace_.count(); ++index) {
        const Document& document = workspace_.documentAt(index);
        const Origin& origin = document.origin();
        if (!QFileInfo::exists(path) || QFileInfo(origin.path) != QFileInfo(path)) continue;
        if (document.isReadOnly() ? origin.stamp != FileStamp::of(path) : !origin.isWritable)
            continue;
        workspace_.bringToFront(index);
        emit shown();
        return true;
    }
    return false;
}

const FileKind* LevelFiles::kindOf(const QString& path) const {
    const auto kind = std::ranges::find_if(kinds_, [&](const FileKind& each) {
        const auto fits = [&](const QString& extension) { return hasExtension(path, extension); };
        return std::ranges::any_of(each.format.extensions, fits) &&
               (!each.claims || each.claims(path));
    });
    return kind != kinds_.end() ? &*kind : nullptr;
}

bool LevelFiles::openLevel(const QString& path) {
    const QString fullPath = QFileInfo(path).absoluteFilePath();
    const FileStamp stamp = FileStamp::of(path);
    const auto imported = read(path);
    if (!imported) return false;
    // The grid that is guessed for a mesh has an island on every roof and ledge.
    if ((*imported)->level.volume.scene == fullPath.toStdString())
        (*imported)->level.builtInChecks.sealedFloor = false;
    workspace_.add(std::move((*imported)->level),
                   {fileNameOf(path), fullPath, hasExtension(path, levelExtension), stamp});
    // The mapping is work, and no file holds it yet.
    if (formats_.isMap(path) && !workspace_.level().import.source.empty())
        workspace_.document().markUnsaved();
    for (const QString& warning : (*imported)->warnings)
        emit warned(fileNameOf(path) + ": " + warning);
    return true;
}

bool LevelFiles::openBake(const QString& path) {
    Origin origin{fileNameOf(path), path, false, FileStamp::of(path), tr("it is a baked file")};
    using Opened = std::pair<Navigation, UnpackedBake>;
    const auto opened =
        runLongTask(window_, tr("Opening %1…").arg(origin.name), [path]() -> Result<Opened> {
            const auto bake = Navigation::open(toFilePath(path));
            auto unpacked = bake ? inFile(unpack(*bake), path.toStdString()) : bake.error();
            if (!unpacked) return unpacked.error();
            return Opened{*bake, *std::move(unpacked)};
        });
    if (!opened) return false;
    if (!*opened) return prompts_.fail(tr("The file could not be opened."), opened->error());
    auto& [bake, unpacked] = **opened;
    origin.bake = std::make_shared<const Navigation>(std::move(bake));
    workspace_.add(std::move(unpacked.level), std::move(origin));
    if (unpacked.hasMadeUpTerrains)
        emit warned(tr("It holds only costs, so its terrains are made up to match them."));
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
    if (!level) return prompts_.fail(tr("The sample could not be opened."), level.error());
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
        prompts_.ask(
            tr("Something else has changed %1 since it was opened. Save over those changes?")
                .arg(origin.name),
            QMessageBox::Yes | QMessageBox::Cancel, QMessageBox::Cancel) == QMessageBox::Yes;
    return agreed && writeLevel(origin.path);
}

bool LevelFiles::saveAs() {
    const QString path =
        prompts_.askWhereToWrite(tr("Save Level"), {formats_.levelFormats().front()});
    if (path.isEmpty()) return false;
    return workspace_.document().isReadOnly() ? saveEditableCopy(path) : writeLevel(path);
}

bool LevelFiles::saveEditableCopy(const QString& path) {
    if (!writeAs(path, tr("The level could not be saved."))) return false;
    // So that it opens on the same search, seen from the same place.
    workspace_.saveSetUp();
    SetUp::store(path, SetUp::load(workspace_.document().origin().path));
    if (!open(path)) return false;
    emit done(tr("Saved %1").arg(path));
    return true;
}

QString LevelFiles::bakePath() const {
    const Document& document = workspace_.document();
    if (QString last = workspace_.state<LastExport>().path; !last.isEmpty()) return last;
    if (QString named = namedExportOf(document); !named.isEmpty()) return named;
    const auto home = homeOf(document);
    const QString stem = QFileInfo(document.origin().path).completeBaseName();
    return home ? home->filePath(stem + '.' + bakeExtension) : QString();
}

bool LevelFiles::exportBake() {
    const BakeSettings& settings = workspace_.level().bake;
    const bool isSettled = settings.exportsOnSave || !settings.file.empty() ||
                           !workspace_.state<LastExport>().path.isEmpty();
    return isSettled && !bakePath().isEmpty() ? writeBakeTo(bakePath()) : exportBakeAs();
}

bool LevelFiles::exportBakeAs() {
    const QString path = prompts_.askWhereToWrite(tr("Export Baked Data"),
                                                  {{tr("Baked navigation"), {bakeExtension}}});
    if (path.isEmpty() || !writeBakeTo(path)) return false;
    Document& document = workspace_.document();
    const QString full = QDir::cleanPath(QFileInfo(path).absoluteFilePath());
    if (document.isReadOnly()) {
        workspace_.state<LastExport>().path = full;
    } else {
        const auto home = homeOf(document);
        nameExport(document, (home ? home->relativeFilePath(full) : full).toStdString());
    }
    return true;
}

bool LevelFiles::exportMap() {
    std::vector<FormatInfo> formats = formats_.levelFormats();
    std::ranges::rotate(formats, formats.begin() + 1); // The other formats first.
    std::erase_if(formats, [](const FormatInfo& format) { return !format.canWrite; });
    std::ranges::stable_partition(
        formats, [](const FormatInfo& format) { return format.name.startsWith("Tiled"); });
    const QString path = prompts_.askWhereToWrite(tr("Export a Copy"), formats);
    if (path.isEmpty()) return false;
    const auto warnings = writeAs(path, tr("The copy could not be exported."));
    if (!warnings) return false;
    for (const QString& warning : *warnings)
        emit warned(fileNameOf(path) + ": " + warning);
    emit done(tr("Exported %1").arg(path));
    return true;
}

std::optional<std::pair<QString, Scenario>> LevelFiles::chooseScenario() {
    const QString path = prompts_.askWhatToOpen(tr("Run Scenario"), {{tr("Scenarios"), {"scen"}}});
    if (path.isEmpty()) return std::nullopt;
    auto rows = runLongTask(window_, tr("Opening %1…").arg(fileNameOf(path)),
                            [formats = formats_, path] { return formats.readScenario(path); });
    if (!rows) return std::nullopt;
    const QString failure = tr("The scenario could not be run.");
    if (!*rows) {
        prompts_.fail(failure, rows->error());
        return std::nullopt;
    }
    const Grid& grid = workspace_.level().grid;
    for (const ScenarioRow& row : **rows) {
        if (grid.contains(row.start) && grid.contains(row.goal)) continue;
        prompts_.fail(failure, {tr("this query lies outside the open map").toStdString(),
                                path.toStdString(), row.line});
        return std::nullopt;
    }
    return std::pair(fileNameOf(path), std::move(**rows));
}

bool LevelFiles::exportData(const QString& title, const FormatInfo& format,
                            const std::function<Bytes()>& make) {
    const QString path = prompts_.askWhereToWrite(title, {format});
    if (path.isEmpty()) return false;
    const auto bytes = runLongTask(window_, tr("Writing %1…").arg(fileNameOf(path)), make);
    if (!bytes || !prompts_.write(path, *bytes, tr("The file could not be written."))) return false;
    emit done(tr("Wrote %1").arg(path));
    return true;
}

bool LevelFiles::exportText(const QString& title, const FormatInfo& format,
                            const std::function<std::string()>& make) {
    return exportData(title, format, [make] {
        const std::string text = make();
        const auto bytes = std::as_bytes(std::span(text));
        return Bytes(bytes.begin(), bytes.end());
    });
}

bool LevelFiles::importData(
    const QString& title, const FormatInfo& format,
    const std::function<std::optional<Error>(const Bytes&, const std::string&)>& take) {
    const QString path = prompts_.askWhatToOpen(title, {format});
    if (path.isEmpty()) return false;
    const auto bytes = runLongTask(window_, tr("Opening %1…").arg(fileNameOf(path)), [path] {
        return readBinaryFile(toFilePath(path), maxTextFileBytes);
    });
    if (!bytes) return false;
    const auto fault = *bytes ? take(**bytes, path.toStdString()) : bytes->error();
    return !fault || prompts_.fail(tr("The file could not be opened."), *fault);
}

bool LevelFiles::mayClose() {
    Document& document = workspace_.document();
    document.endGesture();
    if (!document.isModified()) return true;
    const int answer = prompts_.ask(tr("Save the changes to %1?").arg(document.origin().name),
                                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel,
                                    QMessageBox::Save);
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

std::optional<QStringList> LevelFiles::writeAs(const QString& path, const QString& failure) {
    Level level = workspace_.level();
    level.bake.file = exportNamedFrom(workspace_.document(), path);
    const auto made = runLongTask(window_, tr("Writing %1…").arg(fileNameOf(path)),
                                  [formats = formats_, level = std::move(level), path] {
                                      return formats.encodeLevel(level, path);
                                  });
    if (made && !*made) prompts_.fail(failure, made->error());
    if (!made || !*made ||
        !prompts_.write(path, std::as_bytes(std::span((*made)->bytes)), failure,
                        FilePrompts::Contents::Level))
        return std::nullopt;
    if (const auto fault = writeCompanions(**made, path)) {
        prompts_.fail(failure, *fault);
        return std::nullopt;
    }
    return (*made)->warnings;
}

bool LevelFiles::writeLevel(const QString& path) {
    workspace_.document().endGesture();
    if (!writeAs(path, tr("The level could not be saved. It is still open with all your changes.")))
        return false;
    nameExport(workspace_.document(), exportNamedFrom(workspace_.document(), path));
    workspace_.document().markSaved(path, FileStamp::of(path));
    FilePrompts::remember(path);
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
        window_, tr("Baking…"),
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
        return prompts_.fail(failure, bytes->error().file.empty()
                                          ? Error{bytes->error().cause, path.toStdString()}
                                          : bytes->error());
    if (!prompts_.write(path, **bytes, failure)) return false;
    if (const auto warning = speedUpWarning(workspace_.level()))
        emit warned(fileNameOf(path) + ": " + QString::fromStdString(*warning));
    emit done(tr("Exported %1 (%2)").arg(path, bytesText((*bytes)->size())));
    emit baked();
    return true;
}

} // namespace waysmith::editor
