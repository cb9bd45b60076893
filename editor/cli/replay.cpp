#include "cli/command.hpp"
#include "cli/console.hpp"

#include <waysmith/base/files.hpp>
#include <waysmith/tools/captured/profiling.hpp>
#include <waysmith/tools/captured/replay.hpp>

#include <QJsonArray>
#include <QJsonDocument>

namespace waysmith::cli {
namespace {

QJsonObject jsonOfReplay(const CaptureReplay& replay) {
    const auto count = [](std::uint64_t number) { return static_cast<qint64>(number); };
    QJsonArray habits;
    for (const Habit& habit : habitsIn(replay.capture.questions()))
        habits << QJsonObject{{"habit", QString::fromStdString(std::string(nameOf(habit.kind)))},
                              {"questions", count(habit.questions.size())},
                              {"microseconds", std::round(habit.microseconds)}};
    QJsonValue first;
    if (replay.first)
        first = QJsonObject{{"event", count(replay.first->event)},
                            {"frame", count(replay.first->frame)},
                            {"difference", QString::fromStdString(replay.first->difference)}};
    return {{"events", count(replay.events)},
            {"mismatches", count(replay.mismatches)},
            {"truncated", !replay.capture.isComplete()},
            {"firstMismatch", first},
            {"frames", count(replay.capture.frames().size())},
            {"ticks", count(replay.ticks)},
            {"questions", count(replay.capture.questions().size())},
            {"unchecked", count(replay.unchecked)},
            {"habits", habits}};
}

class ReplayCommand final : public Command {
public:
    ReplayCommand()
        : Command("replay", "Play a capture again, and compare every answer with the game's") {}
    std::vector<Argument> arguments() override {
        return {{"CAPTURE", "FILE", "A .wscapture", &file_, Need::Required, Role::Input}};
    }
    [[nodiscard]] bool readsMaps() const override { return false; }

    [[nodiscard]] Result<Report> run(const Toolkit& /*toolkit*/) const override {
        const auto bytes =
            readBinaryFile(toFilePath(QString::fromStdString(file_)), maxCaptureBytes);
        if (!bytes) return bytes.error();
        const auto replay = [&] {
            ProgressLine progress("Replaying");
            return replayCapture({reinterpret_cast<const char*>(bytes->data()), bytes->size()},
                                 [&](std::size_t done) { progress.update(done, bytes->size()); });
        }();
        if (!replay) return Error{replay.error().cause, file_};
        if (!replay->capture.damage().empty())
            printWarnings(file_, {QString::fromStdString(replay->capture.damage())});
        const QJsonObject json = jsonOfReplay(*replay);
        return Report{QJsonDocument(json).toJson(QJsonDocument::Compact).toStdString() + '\n', json,
                      replay->mismatches > 0 ? ExitStatus::AnswerIsNo : ExitStatus::Done};
    }

private:
    std::string file_;
};

} // namespace

std::unique_ptr<Command> replayCommand() {
    return std::make_unique<ReplayCommand>();
}

} // namespace waysmith::cli
