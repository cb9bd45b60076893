#include "host/atomic_write.hpp"
#include "host/formats.hpp"
#include "support/catch_qt.hpp"
#include "support/levels.hpp"
#include "support/scratch_folder.hpp"

namespace waysmith::test {

TEST_CASE("a write that fails leaves the old file, and nothing else") {
    // Small files fail when they are flushed, and large ones as they are written.
    const int side = GENERATE(4, 600);
    const QString name = GENERATE("keep.wslevel", "keep.map", "keep.wsnav");
    const bool diskIsFull = GENERATE(true, false);
    CAPTURE(side, name, diskIsFull);
    const Level level = *Level::create({side, side});
    const Formats formats(loadPlugins(pluginFolders()));
    const ScratchFolder folder;
    const QString path = folder.write(name, "precious");

    std::optional<ReadOnlyFolder> readOnly;
    std::optional<FullDisk> full;
    if (diskIsFull) {
        full.emplace();
    } else {
        readOnly.emplace(folder);
    }
    const std::string error =
        hasExtension(name, bakeExtension)
            ? writeAtomically(path, valueOf(formats.bakeWhole(level, {}))).value().text()
            : errorOf(formats.writeLevel(level, path));
    full.reset();
    readOnly.reset();

    CHECK_THAT(error, has(path.toStdString() + ": cannot be written: "));
    CHECK(folder.read(name) == "precious");
    CHECK(folder.files() == QStringList{name});
}

TEST_CASE("saving keeps a file's permissions and writes through a symbolic link") {
    const ScratchFolder folder;
    const QString path = folder.write("real.wslevel", "old");
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ReadGroup);
    const auto permissions = QFile::permissions(path);
    REQUIRE(QFile::link(path, folder.pathOf("link.wslevel")));

    REQUIRE(Formats({}).writeLevel(levelFrom({".#"}), folder.pathOf("link.wslevel")));
    CHECK_THAT(folder.read("real.wslevel"), has("\".#\""));
    CHECK(QFile::permissions(path) == permissions);
}

} // namespace waysmith::test
