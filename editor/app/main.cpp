#include "app/modes.hpp"
#include "shell/main_window.hpp"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char** argv) {
    using namespace waysmith;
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
        "FILE", QApplication::translate("Main", "The level to open; a sample if there is none."),
        "[FILE]");
    parser.process(application);

    editor::MainWindow window(loadPlugins(pluginFolders()), editor::allModes());
    const QString file = parser.positionalArguments().value(0);
    if (file.isEmpty()) window.files().openSample("riverside-keep.wslevel");
    window.show();
    if (!file.isEmpty()) QTimer::singleShot(0, &window, [&] { window.files().open(file); });
    return QApplication::exec();
}
