// Everything that goes to standard error: errors, warnings and progress.
#pragma once

#include <waysmith/base/result.hpp>

#include <QElapsedTimer>
#include <QStringList>

#include <cstddef>
#include <string>

namespace waysmith::cli {

/// "file:line: cause", or "waysmith: cause" when there is no file.
void printError(const Error& error);
void printWarnings(const std::string& file, const QStringList& warnings);

/// A line that says what is going on while it lives. It shows only on a terminal.
class ProgressLine {
public:
    explicit ProgressLine(std::string activity);
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    void update(std::size_t done, std::size_t total);
    /// For work whose length is not known: shows the seconds so far.
    void pulse();

private:
    void show(const std::string& text) const;

    std::string activity_;
    bool onTerminal_;
    QElapsedTimer sinceShown_;
    int seconds_ = 0;
};

} // namespace waysmith::cli
