#include "host/atomic_write.hpp"

#include <QCoreApplication>
#include <QSaveFile>

namespace waysmith {

std::optional<Error> writeAtomically(const QString& path, std::span<const std::byte> bytes) {
    QSaveFile file(path);
    const auto size = static_cast<qint64>(bytes.size());
    // Flushing first matters: `commit` in Qt 6.4 overlooks a full disk and renames a cut file.
    if (file.open(QIODevice::WriteOnly) &&
        file.write(reinterpret_cast<const char*>(bytes.data()), size) == size && file.flush() &&
        file.commit()) {
        return std::nullopt;
    }
    const QString cause = QCoreApplication::translate("Files", "cannot be written: %1");
    return Error{cause.arg(file.errorString()).toStdString(), path.toStdString()};
}

} // namespace waysmith
