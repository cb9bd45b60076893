// Enough about a file to tell that something else has written it.
#pragma once

#include <QDateTime>
#include <QFileInfo>

namespace waysmith::editor {

struct FileStamp {
    qint64 size = -1;
    qint64 written = 0; ///< In milliseconds since 1970.

    static FileStamp of(const QString& path) {
        const QFileInfo file(path);
        return file.isFile() ? FileStamp{file.size(), file.lastModified().toMSecsSinceEpoch()}
                             : FileStamp();
    }
    [[nodiscard]] bool exists() const { return size >= 0; }

    friend bool operator==(FileStamp, FileStamp) = default;
};

} // namespace waysmith::editor
