#include "cli/console.hpp"

#include "document/operating_system.hpp"

#include <iostream>

namespace waysmith::cli {

void printError(const Error& error) {
    std::cerr << (error.file.empty() ? "waysmith: " : "") << error.text() << '\n';
}

void printWarnings(const std::string& file, const QStringList& warnings) {
    for (const QString& warning : warnings)
        printError({"warning: " + warning.toStdString(), file});
}

ProgressLine::ProgressLine(std::string activity)
    : activity_(std::move(activity)), onTerminal_(editor::errorsGoToTerminal()) {
    sinceShown_.start();
    show(activity_ + "...");
}

ProgressLine::~ProgressLine() {
    show({});
}

void ProgressLine::update(std::size_t done, std::size_t total) {
    constexpr qint64 millisecondsBetweenUpdates = 100;
    if (!onTerminal_ || !sinceShown_.hasExpired(millisecondsBetweenUpdates)) return;
    sinceShown_.restart();
    show(activity_ + ": " + std::to_string(done) + " of " + std::to_string(total));
}

void ProgressLine::pulse() {
    if (!onTerminal_ || !sinceShown_.hasExpired(1000)) return;
    sinceShown_.restart();
    show(activity_ + ": " + std::to_string(++seconds_) + " s");
}

void ProgressLine::show(const std::string& text) const {
    if (onTerminal_) std::cerr << "\r\x1b[K" << text << std::flush;
}

} // namespace waysmith::cli
