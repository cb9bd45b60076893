#include "host/atomic_write.hpp"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QSaveFile>
#include <QThread>

#include <filesystem>

#ifdef Q_OS_UNIX
#include <QFile>

#include <fcntl.h>
#endif

namespace waysmith {
namespace {

Error cannotBeWritten(const QString& path, const QString& why) {
    const QString cause = QCoreApplication::translate("Files", "cannot be written: %1");
    return {cause.arg(why).toStdString(), path.toStdString()};
}

#ifdef Q_OS_UNIX
/// Opening a pipe would wait for a reader for ever.
std::optional<Error> writeThrough(const QString& path,
                                  const std::function<bool(QIODevice&)>& fill) {
    const QDeadlineTimer patience(std::chrono::seconds(2));
    int descriptor = -1;
    while ((descriptor = ::open(QFile::encodeName(path), O_WRONLY | O_NONBLOCK | O_CLOEXEC)) < 0) {
        if (errno != ENXIO) return cannotBeWritten(path, qt_error_string(errno));
        if (patience.hasExpired())
            return cannotBeWritten(path, QCoreApplication::translate("Files", "nothing reads it"));
        QThread::msleep(10);
    }
    ::fcntl(descriptor, F_SETFL, O_WRONLY);
    QFile file;
    if (file.open(descriptor, QIODevice::WriteOnly, QFile::AutoCloseHandle) && fill(file) &&
        file.flush())
        return std::nullopt;
    return cannotBeWritten(path, file.errorString());
}
#endif

} // namespace

std::optional<Error> writeAtomically(const QString& path, std::span<const std::byte> bytes) {
    return writeAtomically(path, [&](QIODevice& file) {
        return file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)) ==
               std::ssize(bytes);
    });
}

std::optional<Error> writeAtomically(const QString& path,
                                     const std::function<bool(QIODevice&)>& fill) {
    std::error_code missing;
    const auto status = std::filesystem::status(path.toStdU16String(), missing);
#ifdef Q_OS_UNIX
    if (is_fifo(status) || is_character_file(status)) return writeThrough(path, fill);
#endif
    if (is_other(status))
        return cannotBeWritten(path,
                               QCoreApplication::translate("Files", "it is not a plain file"));
    QSaveFile file(path);
    // Flushing first matters: `commit` in Qt 6.4 overlooks a full disk and renames a cut file.
    if (file.open(QIODevice::WriteOnly) && fill(file) && file.flush() && file.commit())
        return std::nullopt;
    return cannotBeWritten(path, file.errorString());
}

} // namespace waysmith
