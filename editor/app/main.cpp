#include "app/modes.hpp"
#include "document/operating_system.hpp"
#include "window/main_window.hpp"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char** argv) {
    using namespace waysmith;
    editor::keepSomeFreedMemory();
    const bool hasNoDisplay = editor::lacksDisplay();
    if (hasNoDisplay) qputenv("QT_QPA_PLATFORM", "offscreen"); // Enough for --help and --version.
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Waysmith");
    QApplication::setApplicationName("Waysmith");
    QApplication::setApplicationVersion(WAYSMITH_VERSION);
    QApplication::setWindowIcon(QIcon(":/icons/waysmith.svg"));

    QCommandLineParser parser;
    parser.setApplicationDescription(
        QApplication::translate("Main", "A level editor and debugger for game navigation."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        "FILE", QApplication::translate("Main", "The levels to open; a sample if there are none."),
        "[FILE...]");
    parser.process(application);
    if (hasNoDisplay) {
        qCritical().noquote() << QApplication::translate(
            "Main", "waysmith-editor: there is no display; the waysmith command needs none");
        return 2;
    }

    editor::MainWindow window(loadPlugins(pluginFolders()), editor::allModes());
    const QStringList files = parser.positionalArguments();
    if (files.isEmpty()) window.files().openSample("riverside-keep.wslevel");
    window.show();
    QTimer::singleShot(0, &window, [&] {
        for (const QString& file : files)
            window.files().open(file);
    });
    return QApplication::exec();
}
