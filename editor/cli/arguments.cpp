#include "cli/arguments.hpp"

#include "cli/console.hpp"

#include <waysmith/base/text.hpp>

#include <CLI/CLI.hpp>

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
    add("--walls", "LAYER", options.walls, "This layer's tiles are walls, and all else is plain");
    add("--level", "NAME", options.level, "Which level of an LDtk project");
    add("--mapping", "FILE", options.mapping,
        "Map tiles to terrains as this imported .wslevel does");
    command
        .add_flag("--import-again", options.isAgain,
                  "First let an imported level follow its source")
        ->group(group);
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
        subcommand->add_flag("--json", invocation.json, jsonHelp);
        subcommand->callback([&invocation, &command] { invocation.command = command.get(); });
    }

    std::vector<std::string> reversed;
    for (qsizetype index = arguments.size() - 1; index > 0; --index) {
        reversed.push_back(arguments[index].toStdString());
    }
    try {
        app.parse(reversed);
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
