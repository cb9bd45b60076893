#include "support/scratch_folder.hpp"

#include "support/catch.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

namespace waysmith::test {

QString ScratchFolder::write(const QString& name, std::string_view contents) const {
    QFile file(pathOf(name));
    REQUIRE(file.open(QIODevice::WriteOnly));
    REQUIRE(file.write(contents.data(), std::ssize(contents)) == std::ssize(contents));
    return file.fileName();
}

std::string ScratchFolder::read(const QString& name) const {
    QFile file(pathOf(name));
    REQUIRE(file.open(QIODevice::ReadOnly));
    return file.readAll().toStdString();
}

QStringList ScratchFolder::files() const {
    return QDir(path()).entryList(QDir::Files | QDir::Hidden, QDir::Name);
}

FullDisk::FullDisk() {
    std::signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &usual_);
    const rlimit tight{16, usual_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &tight);
}

FullDisk::~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &usual_);
}

ReadOnlyFolder::ReadOnlyFolder(const ScratchFolder& folder)
    : path_(folder.path()), wasRoot_(geteuid() == 0) {
    constexpr uid_t nobody = 65534;
    REQUIRE(chmod(qPrintable(path_), 0555) == 0);
    if (wasRoot_) REQUIRE(seteuid(nobody) == 0);
}

ReadOnlyFolder::~ReadOnlyFolder() {
    if (wasRoot_ && seteuid(0) != 0) std::abort();
    chmod(qPrintable(path_), 0700);
}

} // namespace waysmith::test
