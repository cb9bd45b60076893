#include "cli/run_command.hpp"

#include "support/catch_qt.hpp"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QProcess>

namespace waysmith::test {

QJsonObject CommandRun::json() const {
    const QJsonDocument document = QJsonDocument::fromJson(QByteArray::fromStdString(output));
    CAPTURE(output, errors);
    REQUIRE(document.isObject());
    return document.object();
}

CommandRun runCommand(const QStringList& arguments, const QString& pluginPath) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        environment.remove(name);
    environment.insert("WAYSMITH_PLUGIN_PATH", pluginPath);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(QCoreApplication::applicationDirPath() + "/waysmith", arguments);
    REQUIRE(process.waitForFinished(-1));
    REQUIRE(process.exitStatus() == QProcess::NormalExit);
    return {process.exitCode(), process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

} // namespace waysmith::test
