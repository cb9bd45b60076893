#include "files/file_prompts.hpp"

#include "host/atomic_write.hpp"
#include "host/input_guard.hpp"
#include "host/map_import.hpp"
#include "inspect/long_task.hpp"

#include <QFileDialog>
#include <QSettings>

namespace waysmith::editor {
namespace {

constexpr QLatin1StringView recentKey{"files/recent"};

QString filterFor(const FormatInfo& format) {
    return format.name + " (*." + format.extensions.join(" *.") + ')';
}

} // namespace

QString fileNameOf(const QString& path) {
    return QFileInfo(path).fileName();
}

void FilePrompts::remember(const QString& path) {
    constexpr qsizetype mostRecent = 10;
    QStringList recent = recentFiles();
    recent.removeAll(path);
    recent.prepend(path);
    QSettings().setValue(recentKey, recent.mid(0, mostRecent));
}

QStringList FilePrompts::recentFiles() {
    return QSettings().value(recentKey).toStringList();
}

void FilePrompts::clearRecentFiles() {
    QSettings().remove(recentKey);
}

int FilePrompts::ask(const QString& question, QMessageBox::StandardButtons answers,
                     QMessageBox::StandardButton safe) const {
    QMessageBox box(QMessageBox::Question, {}, question, answers, window_);
    box.setDefaultButton(safe);
    box.setTextFormat(Qt::PlainText);
    return box.exec();
}

QString FilePrompts::askWhatToOpen(const QString& title,
                                   const std::vector<FormatInfo>& formats) const {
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

QString FilePrompts::askWhereToWrite(const QString& title,
                                     const std::vector<FormatInfo>& formats) const {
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
    const bool agreed =
        !QFileInfo::exists(path) ||
        ask(tr("%1 already exists. Replace it?").arg(fileNameOf(path)),
            QMessageBox::Yes | QMessageBox::No, QMessageBox::No) == QMessageBox::Yes;
    return agreed ? path : QString();
}

QString FilePrompts::startFolder() const {
    const QString& own = workspace_.document().origin().path;
    const QString path = own.isEmpty() ? recentFiles().value(0) : own;
    return path.isEmpty() ? QDir::currentPath() : QFileInfo(path).absolutePath();
}

bool FilePrompts::fail(const QString& what, const Error& error) const {
    QMessageBox box(QMessageBox::Warning, {}, what + "\n\n" + QString::fromStdString(error.text()),
                    QMessageBox::Ok, window_);
    box.setTextFormat(Qt::PlainText);
    box.exec();
    return false;
}

bool FilePrompts::write(const QString& path, std::span<const std::byte> bytes,
                        const QString& failure, Contents contents) const {
    QStringList inputs = namedFiles(workspace_.level());
    if (contents != Contents::Level || workspace_.document().isReadOnly())
        inputs << workspace_.document().origin().path;
    std::atomic<bool> isWanted = true;
    const auto fill = [&](QIODevice& file) {
        constexpr std::size_t piece = std::size_t{1} << 20U;
        for (auto left = bytes; !left.empty(); left = left.subspan(std::min(piece, left.size()))) {
            const auto size = static_cast<qint64>(std::min(piece, left.size()));
            if (!isWanted || file.write(reinterpret_cast<const char*>(left.data()), size) != size)
                return false;
        }
        return true;
    };
    auto writing = std::async(std::launch::async, [&] {
        const auto refusal = refusalToReplace(path, inputs, formats_);
        return refusal ? refusal : writeAtomically(path, fill);
    });
    isWanted = waitWithProgress(window_, tr("Writing %1…").arg(fileNameOf(path)), [&](auto wait) {
        return writing.wait_for(wait) == std::future_status::ready;
    });
    // It may have been too late to cancel.
    const std::optional<Error> fault = writing.get();
    return !fault || (isWanted && fail(failure, *fault));
}

} // namespace waysmith::editor
