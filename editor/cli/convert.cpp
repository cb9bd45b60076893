#include "cli/console.hpp"
#include "cli/map_options.hpp"

#include <QJsonArray>

namespace waysmith::cli {
namespace {

class ConvertCommand final : public Command {
public:
    ConvertCommand() : Command("convert", "Write a level in another format") {}
    std::vector<Argument> arguments() override {
        return {{"IN", "FILE", "The level to read", &input_, Need::Required, Role::Input},
                {"OUT", "FILE", "The file to write; its extension picks the format", &output_,
                 Need::Required, Role::Output}};
    }

    [[nodiscard]] std::string editedInPlace() const override {
        const auto isLevel = [](const std::string& file) {
            return hasExtension(QString::fromStdString(file), levelExtension);
        };
        return isLevel(input_) && isLevel(output_) ? input_ : std::string();
    }

    [[nodiscard]] Result<Report> run(const Toolkit& toolkit) const override {
        const QString output = QString::fromStdString(output_);
        if (hasExtension(output, bakeExtension)) {
            return Error{"a baked file is made with waysmith bake", output_};
        }
        QStringList ofImport;
        const auto level = readLevel(toolkit.formats, input_, &ofImport);
        if (!level) return level.error();
        const auto warnings = toolkit.formats.writeLevel(*level, output);
        if (!warnings) return warnings.error();
        printWarnings(output_, *warnings);
        return Report{
            "Wrote " + output_ + "\n",
            {{"file", output}, {"warnings", QJsonArray::fromStringList(ofImport + *warnings)}}};
    }

private:
    std::string input_;
    std::string output_;
};

} // namespace

std::unique_ptr<Command> convertCommand() {
    return std::make_unique<ConvertCommand>();
}

} // namespace waysmith::cli
