// Runs the real `waysmith` program.
#pragma once

#include <QJsonObject>
#include <QStringList>

#include <string>

namespace waysmith::test {

struct CommandRun {
    int status = 0;
    std::string output{};
    std::string errors{};

    /// Fails the test unless the whole output is one JSON object.
    [[nodiscard]] QJsonObject json() const;
};

/// With no display to be had. A crash fails the test.
CommandRun runCommand(const QStringList& arguments, const QString& pluginPath = {});

} // namespace waysmith::test
