// screenshots OUT_FOLDER [NAME] takes the manual's pictures, or one of them.
// It needs an X screen with OpenGL, of at least 1600 × 1000, and WAYSMITH_SHOW_TESTS=1.
#include "guides.hpp"
#include "palette.hpp"

#include <QApplication>
#include <QDir>
#include <QSaveFile>
#include <QSettings>
#include <QTemporaryDir>

#include <iostream>

namespace waysmith::screenshots {
namespace {

QString write(const QImage& image, const Picture& picture, const QDir& folder) {
    QString file = folder.filePath(QString(picture.name) + ".png");
    constexpr int smallest = 0;
    expect((picture.hasGradients ? image : withPalette({image})[0]).save(file, nullptr, smallest),
           "to write " + file.toStdString());
    return file;
}

QString write(const Film& film, const Picture& picture, const QDir& folder) {
    const QByteArray bytes = gifOf(film);
    QSaveFile file(folder.filePath(QString(picture.name) + ".gif"));
    expect(file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size() && file.commit(),
           "to write " + file.fileName().toStdString());
    return file.fileName();
}

QString write(const Series& series, const Picture& picture, const QDir& folder) {
    QStringList files;
    for (const auto& [ending, image] : series) {
        const QByteArray name = QByteArray(picture.name) + '-' + ending.toUtf8();
        files << write(image, {name.constData(), picture.take}, folder);
    }
    return files.join('\n');
}

bool save(const Picture& picture, const QDir& folder) {
    try {
        QSettings().clear();
        Reader reader;
        const QString file = std::visit(
            [&](auto take) { return write(take(reader), picture, folder); }, picture.take);
        std::cout << file.toStdString() << '\n' << std::flush;
        return true;
    } catch (const std::exception& fault) {
        std::cerr << "screenshots: " << picture.name << ": " << fault.what() << '\n';
        return false;
    }
}

int run(const QStringList& arguments) {
    std::vector<Picture> wanted;
    for (const Picture& picture : pictures()) {
        if (arguments.value(2, picture.name) == picture.name) wanted.push_back(picture);
    }
    if (arguments.size() < 2 || arguments.size() > 3 || wanted.empty()) {
        std::cerr << "usage: screenshots OUT_FOLDER [NAME]\nThe names are:";
        for (const Picture& picture : pictures())
            std::cerr << ' ' << picture.name;
        std::cerr << '\n';
        return 2;
    }
    const QDir folder(arguments[1]);
    folder.mkpath(".");
    int status = 0;
    for (const Picture& picture : wanted) {
        if (!save(picture, folder)) status = 1;
    }
    return status;
}

} // namespace
} // namespace waysmith::screenshots

int main(int argc, char** argv) {
    const QTemporaryDir settings;
    waysmith::test::isolateApplication(settings.path());
    const QApplication application(argc, argv);
    QApplication::setCursorFlashTime(0); // A picture is taken once nothing changes.
    return waysmith::screenshots::run(QApplication::arguments());
}
