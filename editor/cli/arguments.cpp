#include "cli/arguments.hpp"

#include "cli/console.hpp"
#include "cli/search_options.hpp"

#include <waysmith/base/text.hpp>

#include <CLI/CLI.hpp>

#include <cstring>

namespace waysmith::cli {

namespace {

void addArgument(CLI::App& command, const Argument& argument) {
    if (auto* const* flag = std::get_if<bool*>(&argument.value)) {
        command.add_flag(argument.name, **flag, argument.help);
        return;
    }
    auto* const* list = std::get_if<std::vector<std::string>*>(&argument.value);
    CLI::Option* option =
        list != nullptr ? command.add_option(argument.name, **list, argument.help)
                              ->allow_extra_args(!argument.name.starts_with('-'))
                        : command.add_option(argument.name, *std::get<std::string*>(argument.value),
                                             argument.help);
    option->type_name(argument.placeholder)->required(argument.need == Need::Required);
}

void addImportOptions(CLI::App& command, ImportOptions& options) {
    const std::string group = "Importing";
    const auto add = [&](const char* name, const char* placeholder, std::string& value,
                         const char* help) {
        command.add_option(name, value, help)->type_name(placeholder)->group(group);
    };
    command
        .add_option("--walls", options.walls,
                    "This layer is walls, and all else is plain; may be repeated")
        ->type_name("LAYER")
        ->allow_extra_args(false)
        ->group(group);
    command.add_option("--subdivide", options.subdivision, "Make N × N cells of each square tile")
        ->type_name("N")
        ->check(CLI::Range(1, maxSubdivision))
        ->group(group);
    add("--level", "NAME", options.level, "Which level of an LDtk project, or all");
    add("--mapping", "FILE", options.mapping,
        "Map tiles to terrains as this imported .wslevel does");
    command
        .add_flag("--import-again", options.isAgain,
                  "First let an imported level follow its source")
        ->group(group);
}

/// A command that has a --scale of its own keeps it.
void addMeshOptions(CLI::App& command, MeshOptions& mesh) {
    const auto given = [&](CLI::Option* option) {
        option->group("Floors from a mesh")->each([&mesh](const std::string& /*text*/) {
            mesh.areGiven = true;
        });
    };
    const auto add = [&](const char* name, double& value, double lowest, double highest,
                         const char* help) {
        if (command.get_option_no_throw(name) != nullptr) return;
        const auto check = [=](const std::string& text) {
            const auto number = numberFrom(name, text, lowest, highest);
            return number ? std::string() : number.error().cause.substr(std::strlen(name) + 2);
        };
        given(command.add_option(name, value, help)->type_name("N")->check(check));
    };
    FloorSettings& floors = mesh.floors;
    add("--cell-size", floors.cellSize, 1e-6, 1e6, "About the agent's radius unless given");
    add("--agent-radius", floors.agentRadius, 0, 1e6, "0.3 unless given");
    add("--agent-height", floors.headroom, 0, 1e6, "1.8 unless given");
    add("--max-step", floors.stepHeight, 0, 1e6, "The highest step; 0.6 unless given");
    add("--max-slope", floors.maxSlope, 0, 89.9, "In degrees; 45 unless given");
    add("--scale", mesh.scale, 1e-4, 1e4, "Multiplies the mesh's coordinates");
    given(command
              .add_option_function<std::string>(
                  "--up",
                  [&floors](const std::string& axis) {
                      floors.zIsUp = equalsIgnoringCase(axis, "z");
                  },
                  "The mesh's up axis; y unless given")
              ->type_name("AXIS")
              ->check(CLI::IsMember({"y", "z"}, CLI::ignore_case)));
}

} // namespace

Invocation parseArguments(const QStringList& arguments,
                          std::span<const std::unique_ptr<Command>> commands) {
    CLI::App app("Waysmith: game navigation from the command line.", "waysmith");
    app.set_version_flag("--version", "waysmith " WAYSMITH_VERSION);
    app.require_subcommand(1);
    app.footer("Exit status: 0 done, 1 the answer is no, 2 bad input or usage.");

    Invocation invocation;
    const std::string jsonHelp = "Print one JSON object instead of text";
    app.add_flag("--json", invocation.json, jsonHelp);
    std::vector<std::string> names;
    for (const auto& command : commands) {
        names.push_back(command->name);
        CLI::App* subcommand = app.add_subcommand(command->name, command->summary);
        for (const Argument& argument : command->arguments()) {
            addArgument(*subcommand, argument);
        }
        if (command->readsMaps()) addImportOptions(*subcommand, invocation.importing);
        if (command->makesFloors()) addMeshOptions(*subcommand, invocation.importing.mesh);
        subcommand->add_flag("--json", invocation.json, jsonHelp);
        subcommand->callback([&invocation, &command] { invocation.command = command.get(); });
    }

    std::vector<std::string> reversed;
    for (qsizetype index = arguments.size() - 1; index > 0; --index) {
        reversed.push_back(arguments[index].toStdString());
    }
    try {
        app.parse(reversed);
        // The octree and the floors of a bake share one scale.
        if (const auto* scale = app.got_subcommand("bake")
                                    ? app.get_subcommand("bake")->get_option("--scale")
                                    : nullptr;
            scale != nullptr && !scale->empty())
            invocation.importing.mesh.scale =
                std::clamp(QString::fromStdString(scale->as<std::string>()).toDouble(), 1e-4, 1e4);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return {};
    } catch (const CLI::ParseError& fault) {
        const auto chosen = app.get_subcommands();
        printError(
            {chosen.empty()
                 ? "give one of the commands " + joined(names, ", ") + "; see waysmith --help"
                 : fault.what() + ("; see waysmith " + chosen[0]->get_name() + " --help")});
        return {.status = ExitStatus::BadInput};
    }
    return invocation;
}

} // namespace waysmith::cli
