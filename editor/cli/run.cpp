#include "cli/console.hpp"
#include "cli/script_player.hpp"

#include <waysmith/base/files.hpp>
#include <waysmith/base/text.hpp>
#include <waysmith/capture/recorder.hpp>

#include <QJsonDocument>

#include <iostream>
#include <sstream>

namespace waysmith::cli {
namespace {

class RunCommand final : public Command {
public:
    RunCommand()
        : Command("run", "Play a script of edits, questions and orders on a running world") {}
    std::vector<Argument> arguments() override {
        return {map_.fileArgument(),
                {"SCRIPT", "FILE", "A JSON object on each line, or - for standard input", &script_,
                 Need::Required, Role::Input},
                {"--record", "FILE", "Also write a .wscapture, as a game's recorder does",
                 &capture_, Need::Optional, Role::Output}};
    }
    [[nodiscard]] bool printsAsItGoes() const override { return true; }

    [[nodiscard]] Result<Report> run(const Toolkit& toolkit) const override {
        const bool isPiped = script_ == "-";
        auto text =
            isPiped ? std::string() : readTextFile(toFilePath(QString::fromStdString(script_)));
        if (!text) return text.error();
        if (text->find('\n') == std::string::npos) std::ranges::replace(*text, '\r', '\n');
        auto world = map_.openWorld(toolkit.formats);
        if (!world) return world.error();

        ScriptPlayer player(*std::move(world), toolkit.algorithms);
        std::optional<Recorder> recorder;
        if (!capture_.empty()) {
            auto started =
                Recorder::toFile(player.world(), toFilePath(QString::fromStdString(capture_)));
            if (!started) return started.error();
            recorder = *std::move(started);
        }
        std::istringstream file(*std::move(text));
        Report report;
        int number = 0;
        for (std::string line; std::cout && std::getline(isPiped ? std::cin : file, line);) {
            if (++number == 1) line = toUtf8(std::move(line));
            if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
            const QJsonObject answer = player.play(line);
            player.world().endFrame();
            std::cout << QJsonDocument(answer).toJson(QJsonDocument::Compact).constData() << '\n'
                      << std::flush;
            if (!answer.contains("error")) continue;
            printError({answer["error"].toString().toStdString(),
                        isPiped ? "standard input" : script_, number});
            report.status = ExitStatus::BadInput;
        }
        if (auto fault = recorder ? recorder->finish() : std::nullopt) return *fault;
        return report;
    }

private:
    MapOptions map_;
    std::string script_;
    std::string capture_;
};

} // namespace

std::unique_ptr<Command> runCommand() {
    return std::make_unique<RunCommand>();
}

} // namespace waysmith::cli
