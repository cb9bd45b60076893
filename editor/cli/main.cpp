#include "cli/arguments.hpp"
#include "cli/console.hpp"

#include <QGuiApplication>
#include <QJsonDocument>

#include <array>
#include <iostream>

namespace waysmith::cli {
namespace {

/// Build machines seldom have one, and drawing off screen does not need it.
void ignoreMissingRuntimeFolder(QtMsgType /*type*/, const QMessageLogContext& /*context*/,
                                const QString& message) {
    if (!message.contains("XDG_RUNTIME_DIR")) printError({message.toStdString()});
}

ExitStatus runCommandLine(int argc, char** argv) {
    auto application = std::make_unique<QCoreApplication>(argc, argv);
    const std::array commands{infoCommand(),   convertCommand(), pathCommand(), scenCommand(),
                              traceCommand(),  flowCommand(),    fovCommand(),  pairsCommand(),
                              flyCommand(),    crowdCommand(),   bakeCommand(), checkCommand(),
                              renderCommand(), mergeCommand()};
    const Invocation invocation = parseArguments(QCoreApplication::arguments(), commands);
    if (invocation.command == nullptr) return invocation.status;
    if (invocation.command->paints()) {
        application.reset();
        qInstallMessageHandler(ignoreMissingRuntimeFolder);
        qputenv("QT_QPA_PLATFORM", "offscreen");
        application = std::make_unique<QGuiApplication>(argc, argv);
    }

    const Plugins plugins = loadPlugins(pluginFolders());
    for (const Error& problem : plugins.problems)
        printError(problem);
    const auto report =
        invocation.command->run({Formats(plugins, invocation.importing), Algorithms(plugins),
                                 SightProviders(plugins), invocation.json});
    if (!report) {
        printError(report.error());
        return ExitStatus::BadInput;
    }
    if (invocation.json) {
        const QByteArray json = QJsonDocument(report->json).toJson(QJsonDocument::Compact);
        std::cout << json.chopped(1).toStdString() << (report->writeRest ? "," : "");
    } else {
        std::cout << report->text;
    }
    if (report->writeRest) report->writeRest(std::cout);
    if (invocation.json) std::cout << "}\n";
    if (std::cout.flush()) return report->status;
    printError({"standard output cannot be written"});
    return ExitStatus::BadInput;
}

} // namespace
} // namespace waysmith::cli

int main(int argc, char** argv) {
    try {
        return static_cast<int>(waysmith::cli::runCommandLine(argc, argv));
    } catch (const std::exception& fault) {
        std::cerr << "waysmith: " << fault.what() << '\n';
        return static_cast<int>(waysmith::cli::ExitStatus::BadInput);
    }
}
