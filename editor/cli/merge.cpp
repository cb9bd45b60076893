#include "level/merge.hpp"

#include "cli/command.hpp"
#include "host/atomic_write.hpp"

#include <waysmith/level/level_file.hpp>

#include <QJsonArray>

namespace waysmith::cli {
namespace {

class MergeCommand final : public Command {
public:
    [[nodiscard]] std::string name() const override { return "merge"; }
    [[nodiscard]] std::string summary() const override {
        return "Join two edits of a level, as a git merge driver";
    }
    std::vector<Argument> arguments() override {
        return {{"BASE", "FILE", "The level that both began from", &files_.at(0), Need::Required},
                {"OURS", "FILE", "Our version, which the result replaces", &files_.at(1),
                 Need::Required},
                {"THEIRS", "FILE", "Their version", &files_.at(2), Need::Required},
                {"-o,--output", "OUT", "Write the result here instead", &output_}};
    }
    [[nodiscard]] bool readsMaps() const override { return false; }

    [[nodiscard]] Result<Report> run(const Toolkit& /*toolkit*/) const override {
        // Git's files have no extension, and lie in another folder than the level.
        std::vector<Level> levels;
        for (const std::string& file : files_) {
            auto level = loadLevel(toFilePath(QString::fromStdString(file)));
            if (!level) return level.error();
            levels.push_back(*std::move(level));
        }
        const auto merged = mergeLevels(levels[0], levels[1], levels[2]);
        const auto text = merged ? levelText(merged->level) : merged.error();
        if (!text)
            return Report{"Not merged: " + text.error().cause + "\n",
                          {{"merged", false},
                           {"conflicts", QJsonArray{QString::fromStdString(text.error().cause)}}},
                          ExitStatus::AnswerIsNo};
        if (auto fault =
                writeAtomically(QString::fromStdString(output_.empty() ? files_[1] : output_),
                                std::as_bytes(std::span(*text))))
            return *fault;

        Report report;
        QJsonArray conflicts;
        for (const std::string& conflict : merged->conflicts) {
            conflicts << QString::fromStdString(conflict);
            report.text += "Conflict: " + conflict + "\n";
        }
        report.text +=
            conflicts.isEmpty() ? "Merged\n" : "Merged, with our side of each conflict\n";
        report.json = {{"merged", true}, {"conflicts", conflicts}};
        report.status = conflicts.isEmpty() ? ExitStatus::Done : ExitStatus::AnswerIsNo;
        return report;
    }

private:
    std::array<std::string, 3> files_;
    std::string output_;
};

} // namespace

std::unique_ptr<Command> mergeCommand() {
    return std::make_unique<MergeCommand>();
}

} // namespace waysmith::cli
