#include "cli/console.hpp"
#include "cli/map_options.hpp"

namespace waysmith::cli {
namespace {

class BakeCommand final : public Command {
public:
    [[nodiscard]] std::string name() const override { return "bake"; }
    [[nodiscard]] std::string summary() const override { return "Bake a level for a game to load"; }
    std::vector<Argument> arguments() override {
        return {{"LEVEL", "FILE", "A level in any known format", &input_, Need::Required},
                {"-o,--output", "OUT.wsnav", "The file to write", &output_, Need::Required}};
    }

    [[nodiscard]] Result<Report> run(const Toolkit& toolkit) const override {
        const QString output = QString::fromStdString(output_);
        // A slip of the keys must not put a bake in the place of a level.
        for (const FormatInfo& format : toolkit.formats.levelFormats()) {
            for (const QString& extension : format.extensions) {
                if (!hasExtension(output, extension)) continue;
                return Error{"this is the name of a level; a baked file ends in .wsnav", output_};
            }
        }
        const auto level = readLevel(toolkit.formats, input_);
        if (!level) return level.error();

        const ProgressLine progress("Baking");
        QElapsedTimer timer;
        timer.start();
        const auto bytes = writeBake(*level, output);
        if (!bytes) return bytes.error();
        const double milliseconds = static_cast<double>(timer.nsecsElapsed()) / 1e6;
        return Report{"Wrote " + output_ + ": " + std::to_string(*bytes) + " bytes in " +
                          QString::number(milliseconds, 'f', 1).toStdString() + " ms\n",
                      {{"bytes", static_cast<qint64>(*bytes)}, {"milliseconds", milliseconds}}};
    }

private:
    std::string input_;
    std::string output_;
};

} // namespace

std::unique_ptr<Command> bakeCommand() {
    return std::make_unique<BakeCommand>();
}

} // namespace waysmith::cli
