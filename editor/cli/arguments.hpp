// Parsing the command line. Only this file's source includes CLI11, which is slow to compile.
#pragma once

#include "cli/command.hpp"

#include <span>

namespace waysmith::cli {

struct Invocation {
    /// Null after --help, --version or bad usage, which have been answered with `status`.
    Command* command = nullptr;
    bool json = false;
    ImportOptions importing{};
    ExitStatus status = ExitStatus::Done;
};

Invocation parseArguments(const QStringList& arguments,
                          std::span<const std::unique_ptr<Command>> commands);

} // namespace waysmith::cli
