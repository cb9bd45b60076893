#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "host/input_guard.hpp"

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

QStringList filesInRole(Command& command, Role role) {
    QStringList files;
    for (const Argument& argument : command.arguments()) {
        if (argument.role != role) continue;
        const auto* const* one = std::get_if<std::string*>(&argument.value);
        for (const std::string& file : one != nullptr
                                           ? std::vector{**one}
                                           : *std::get<std::vector<std::string>*>(argument.value))
            files << QString::fromStdString(file);
    }
    return files;
}

Result<Report> runUnlessInputIsLost(const Invocation& invocation, const Toolkit& toolkit) {
    Command& command = *invocation.command;
    QStringList inputs = filesInRole(command, Role::Input);
    inputs.removeOne(QString::fromStdString(command.editedInPlace()));
    inputs << QString::fromStdString(invocation.importing.mapping);
    for (const QString& output : filesInRole(command, Role::Output)) {
        if (auto refusal = refusalToReplace(output, inputs, toolkit.formats)) return *refusal;
    }
    return command.run(toolkit);
}

ExitStatus runCommandLine(int argc, char** argv) {
    auto application = std::make_unique<QCoreApplication>(argc, argv);
    const std::array commands{infoCommand(),  convertCommand(), pathCommand(),   scenCommand(),
                              traceCommand(), flowCommand(),    fovCommand(),    pairsCommand(),
                              flyCommand(),   crowdCommand(),   runCommand(),    replayCommand(),
                              bakeCommand(),  checkCommand(),   renderCommand(), mergeCommand()};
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
    const auto report = runUnlessInputIsLost(
        invocation, {Formats(plugins, invocation.importing), Algorithms(plugins),
                     SightProviders(plugins), invocation.json});
    if (!report) {
        printError(report.error());
        return ExitStatus::BadInput;
    }
    if (invocation.json && !invocation.command->printsAsItGoes()) {
        std::cout << QJsonDocument(report->json).toJson(QJsonDocument::Compact).constData() << '\n';
    } else {
        std::cout << report->text;
    }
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
