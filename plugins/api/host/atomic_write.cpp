#include "host/atomic_write.hpp"

#include <QCoreApplication>
#include <QSaveFile>

namespace waysmith {

std::optional<Error> writeAtomically(const QString& path, std::span<const std::byte> bytes) {
    return writeAtomically(path, [&](QIODevice& file) {
        return file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)) ==
               std::ssize(bytes);
    });
}

std::optional<Error> writeAtomically(const QString& path,
                                     const std::function<bool(QIODevice&)>& fill) {
    QSaveFile file(path);
    // Flushing first matters: `commit` in Qt 6.4 overlooks a full disk and renames a cut file.
    if (file.open(QIODevice::WriteOnly) && fill(file) && file.flush() && file.commit())
        return std::nullopt;
    const QString cause = QCoreApplication::translate("Files", "cannot be written: %1");
    return Error{cause.arg(file.errorString()).toStdString(), path.toStdString()};
}

} // namespace waysmith
