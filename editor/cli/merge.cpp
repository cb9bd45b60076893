#include "cli/command.hpp"
#include "host/atomic_write.hpp"

#include <waysmith/base/files.hpp>
#include <waysmith/base/text.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/tools/authoring/merge.hpp>

#include <QJsonArray>

namespace waysmith::cli {
namespace {

/// Parts the levels in the file that `--ancestors` writes. JSON cannot hold it.
constexpr char betweenLevels = '\x1e';

/// Git's files have no extension, and lie in another folder than the level. An empty one has none.
Result<std::vector<Level>> levelsIn(const std::string& file) {
    const auto text = readTextFile(toFilePath(QString::fromStdString(file)));
    if (!text) return text.error();
    std::vector<Level> levels;
    for (std::string_view rest = *text; !rest.empty();) {
        const std::size_t end = std::min(rest.find(betweenLevels), rest.size());
        auto level = parseLevel(rest.substr(0, end), file);
        if (!level) return level.error();
        levels.push_back(*std::move(level));
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    return levels;
}

class MergeCommand final : public Command {
public:
    MergeCommand() : Command("merge", "Join two edits of a level, as a git merge driver") {}
    std::vector<Argument> arguments() override {
        return {
            {"BASE", "FILE", "The level that both began from", &files_.at(0), Need::Required,
             Role::Input},
            {"OURS", "FILE", "Our version, which the result replaces", &files_.at(1),
             Need::Required, Role::Input},
            {"THEIRS", "FILE", "Their version", &files_.at(2), Need::Required, Role::Input},
            {"-o,--output", "OUT", "Write the result here instead", &output_, Need::Optional,
             Role::Output},
            {"--ancestors", "", "For git's own merge of two common ancestors", &joinsAncestors_}};
    }
    [[nodiscard]] bool readsMaps() const override { return false; }
    [[nodiscard]] std::string editedInPlace() const override { return files_[1]; }

    [[nodiscard]] Result<Report> run(const Toolkit& /*toolkit*/) const override {
        std::vector<std::vector<Level>> sides;
        for (const std::string& file : files_) {
            auto levels = levelsIn(file);
            if (!levels) return levels.error();
            if (!sides.empty() && levels->empty()) return Error{"the file is empty", file, 1};
            if (!sides.empty() && levels->size() > 1 && !joinsAncestors_)
                return Error{"it holds more than one level", file};
            sides.push_back(*std::move(levels));
        }
        if (joinsAncestors_) return writeBases(mergeAncestors(sides[0], sides[1], sides[2]));
        return writeMerged(mergeLevels(sides[0], sides[1].front(), sides[2].front()));
    }

private:
    [[nodiscard]] std::optional<Error> write(std::string_view text) const {
        return writeAtomically(QString::fromStdString(output_.empty() ? files_[1] : output_),
                               std::as_bytes(std::span(text)));
    }

    [[nodiscard]] Result<Report> writeBases(std::span<const Level> bases) const {
        std::vector<std::string> texts;
        for (const Level& base : bases) {
            auto text = levelText(base);
            if (!text) return Error{text.error().cause, files_[1]};
            texts.push_back(*std::move(text));
        }
        if (auto fault = write(joined(texts, {&betweenLevels, 1}))) return *fault;
        return Report{{}, {{"merged", true}, {"conflicts", QJsonArray()}}};
    }

    [[nodiscard]] Result<Report> writeMerged(const Result<MergedLevel>& merged) const {
        const auto text = merged ? levelText(merged->level) : merged.error();
        if (!text)
            return Report{"Not merged: " + text.error().cause + "\n",
                          {{"merged", false},
                           {"conflicts", QJsonArray{QString::fromStdString(text.error().cause)}}},
                          ExitStatus::AnswerIsNo};
        if (auto fault = write(*text)) return *fault;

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

    std::array<std::string, 3> files_;
    std::string output_;
    bool joinsAncestors_ = false;
};

} // namespace

std::unique_ptr<Command> mergeCommand() {
    return std::make_unique<MergeCommand>();
}

} // namespace waysmith::cli
