// What a subcommand of `waysmith` is. Each lives in a file of its own and is listed in main.cpp.
#pragma once

#include "host/algorithms.hpp"
#include "host/formats.hpp"
#include "host/sight_providers.hpp"

#include <QJsonObject>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace waysmith::cli {

enum class ExitStatus : std::uint8_t { Done = 0, AnswerIsNo = 1, BadInput = 2 };

enum class Need : std::uint8_t { Optional, Required };

/// No output may replace an input, or a file that an input names.
enum class Role : std::uint8_t { Setting, Input, Output };

struct Argument {
    std::string name; ///< "LEVEL" for a position; "--from" or "-o,--output" for an option.
    std::string placeholder;
    std::string help;
    /// A flag sets a bool, and an option that may be repeated adds to a list.
    std::variant<std::string*, bool*, std::vector<std::string>*> value;
    Need need = Need::Optional;
    Role role = Role::Setting;
};

inline std::vector<Argument> allOf(std::initializer_list<std::vector<Argument>> lists) {
    std::vector<Argument> all;
    for (const auto& list : lists)
        all.insert(all.end(), list.begin(), list.end());
    return all;
}

struct Toolkit {
    Formats formats;
    Algorithms algorithms;
    SightProviders providers;
    bool wantsJson = false;
};

/// The same answer for people and for scripts.
struct Report {
    std::string text{};
    QJsonObject json{};
    ExitStatus status = ExitStatus::Done;
};

class Command {
public:
    Command(const char* ownName, const char* ownSummary) : name(ownName), summary(ownSummary) {}
    virtual ~Command() = default;

    const std::string name;
    const std::string summary;

    /// The values point into the command, and are filled in before `run`.
    virtual std::vector<Argument> arguments() = 0;
    [[nodiscard]] virtual Result<Report> run(const Toolkit& toolkit) const = 0;
    /// Then it takes --walls and the other options of an import.
    [[nodiscard]] virtual bool readsMaps() const { return true; }
    /// Then it takes --cell-size and the other options for the floors of a mesh.
    [[nodiscard]] virtual bool makesFloors() const { return readsMaps(); }
    /// The input that an output may replace, because all that it holds is written again.
    [[nodiscard]] virtual std::string editedInPlace() const { return {}; }
    /// Then its report is only a status.
    [[nodiscard]] virtual bool printsAsItGoes() const { return false; }
    /// Painting needs fonts, which are slow to load.
    [[nodiscard]] virtual bool paints() const { return false; }
};

std::unique_ptr<Command> bakeCommand();
std::unique_ptr<Command> checkCommand();
std::unique_ptr<Command> convertCommand();
std::unique_ptr<Command> crowdCommand();
std::unique_ptr<Command> flowCommand();
std::unique_ptr<Command> flyCommand();
std::unique_ptr<Command> fovCommand();
std::unique_ptr<Command> infoCommand();
std::unique_ptr<Command> mergeCommand();
std::unique_ptr<Command> pairsCommand();
std::unique_ptr<Command> pathCommand();
std::unique_ptr<Command> renderCommand();
std::unique_ptr<Command> replayCommand();
std::unique_ptr<Command> runCommand();
std::unique_ptr<Command> scenCommand();
std::unique_ptr<Command> traceCommand();

} // namespace waysmith::cli
