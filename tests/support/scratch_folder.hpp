// A temporary folder for a test, and ways to make writing into it fail.
#pragma once

#include <QTemporaryDir>

#include <sys/resource.h>

#include <string>

namespace waysmith::test {

class ScratchFolder {
public:
    [[nodiscard]] QString path() const { return folder_.path(); }
    [[nodiscard]] QString pathOf(const QString& name) const { return folder_.filePath(name); }
    /// Returns the file's path.
    QString write(const QString& name, std::string_view contents) const; // NOLINT(*-nodiscard)
    [[nodiscard]] std::string read(const QString& name) const;
    /// Hidden ones too, in order.
    [[nodiscard]] QStringList files() const;

private:
    QTemporaryDir folder_;
};

/// While it lives, this process cannot write past a file's first few bytes.
class FullDisk {
public:
    FullDisk();
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk();

private:
    rlimit usual_{};
};

/// While it lives, this process cannot create files in the folder, even if it runs as root.
class ReadOnlyFolder {
public:
    explicit ReadOnlyFolder(const ScratchFolder& folder);
    ReadOnlyFolder(const ReadOnlyFolder&) = delete;
    ReadOnlyFolder& operator=(const ReadOnlyFolder&) = delete;
    ~ReadOnlyFolder();

private:
    QString path_;
    bool wasRoot_;
};

} // namespace waysmith::test
