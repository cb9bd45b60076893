#include "cli/console.hpp"
#include "cli/map_options.hpp"
#include "cli/volume_options.hpp"
#include "host/atomic_write.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/tools/exchange/plain_export.hpp>
#include <waysmith/tools/inspection/sections.hpp>
#include <waysmith/tools/jobs/stopwatch.hpp>

namespace waysmith::cli {
namespace {

class BakeCommand final : public Command {
public:
    BakeCommand() : Command("bake", "Bake a level for a game to load") {}
    std::vector<Argument> arguments() override {
        return allOf({{{"LEVEL", "FILE", "A level or a 3D scene in any known format", &input_,
                        Need::Required, Role::Input},
                       {"-o,--output", "OUT.wsnav", "The file to write", &output_, Need::Required,
                        Role::Output},
                       {"--volume", "", "Bake the octree, even if the level does not ask for it",
                        &wantsVolume_},
                       {"--plain", "", "Write only the grid, as plain JSON", &isPlain_}},
                      volume_.arguments()});
    }

    [[nodiscard]] Result<Report> run(const Toolkit& toolkit) const override {
        const QString output = QString::fromStdString(output_);
        if (isPlain_) return writePlainGrid(toolkit.formats);
        // A slip of the keys must not put a bake in the place of a level.
        std::vector<FormatInfo> formats = toolkit.formats.levelFormats();
        std::ranges::copy(toolkit.formats.sceneFormats(), std::back_inserter(formats));
        for (const FormatInfo& format : formats) {
            for (const QString& extension : format.extensions) {
                if (!hasExtension(output, extension)) continue;
                return Error{"this is the name of a level; a baked file ends in .wsnav", output_};
            }
        }
        const QString input = QString::fromStdString(input_);
        const bool isScene = toolkit.formats.isScene(input) && !toolkit.formats.makesFloors();
        const auto level = isScene ? Level{.volume = Formats::volumeNaming(input)}
                                   : readLevel(toolkit.formats, input_);
        if (!level) return level.error();

        const Stopwatch timer;
        std::optional<Octree> octree;
        if (isScene || wantsVolume_ || volume_.areGiven() || level->volume.isBaked) {
            const auto built = volume_.build(toolkit.formats, *level, input_);
            if (!built) return built.error();
            octree = *built;
        }
        ThreadExecutor threads;
        auto progress = std::make_optional<ProgressLine>("Baking");
        const WorkOptions options{&threads, [&](double share) {
                                      progress->update(static_cast<std::size_t>(100 * share), 100);
                                      return true;
                                  }};
        const auto file =
            isScene ? bake(*octree) : bake(*level, octree ? &*octree : nullptr, options);
        progress.reset();
        if (!file) return Error{file.error().cause, output_};
        auto report = write(*file, timer);
        if (!report) return report;
        QJsonObject sections;
        for (const auto& [section, bytes] : sectionsOf(*file))
            sections[QString::fromStdString(section)] = static_cast<qint64>(bytes);
        report->json["sections"] = sections;
        if (const auto warning = speedUpWarning(*level))
            printWarnings(input_, {QString::fromStdString(*warning)});
        return report;
    }

private:
    [[nodiscard]] Result<Report> write(std::span<const std::byte> file,
                                       const Stopwatch& timer) const {
        if (auto fault = writeAtomically(QString::fromStdString(output_), file)) return *fault;
        const double milliseconds = timer.milliseconds();
        return Report{
            "Wrote " + output_ + ": " + std::to_string(file.size()) + " bytes in " +
                QString::number(milliseconds, 'f', 1).toStdString() + " ms\n",
            {{"bytes", static_cast<qint64>(file.size())}, {"milliseconds", milliseconds}}};
    }

    [[nodiscard]] Result<Report> writePlainGrid(const Formats& formats) const {
        if (!hasExtension(QString::fromStdString(output_), "json"))
            return Error{"a plain grid needs a file of its own that ends in .json", output_};
        const auto level = readLevel(formats, input_);
        if (!level) return level.error();
        const Stopwatch timer;
        const auto text = gridJson(*level);
        if (!text) return Error{text.error().cause, input_};
        return write(std::as_bytes(std::span(*text)), timer);
    }

    std::string input_;
    std::string output_;
    bool wantsVolume_ = false;
    bool isPlain_ = false;
    VolumeOptions volume_;
};

} // namespace

std::unique_ptr<Command> bakeCommand() {
    return std::make_unique<BakeCommand>();
}

} // namespace waysmith::cli
