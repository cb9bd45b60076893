#include "cli/console.hpp"
#include "cli/path_report.hpp"
#include "cli/picture_file.hpp"
#include "cli/sight_options.hpp"
#include "overlays/object_overlay.hpp"
#include "overlays/route_overlay.hpp"
#include "overlays/search_overlay.hpp"

#include <waysmith/grid/names.hpp>

namespace waysmith::cli {
namespace {

/// The editor's own live path and overlays, without its window.
struct Stage {
    editor::Workspace workspace;
    editor::PathOverlay path{workspace};
    editor::EndsOverlay ends{workspace};
    editor::ObjectOverlay objects{};
    editor::SearchOverlay search{};
    std::vector<const editor::Overlay*> shown{};

    const editor::RouteAnswer& awaitRoute() const { // NOLINT(*-nodiscard)
        while (!workspace.route().isCurrent())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        return workspace.route().answer();
    }
};

class RenderCommand final : public Command {
public:
    RenderCommand() : Command("render", "Draw a level as the editor does") {}
    [[nodiscard]] bool paints() const override { return true; }
    std::vector<Argument> arguments() override {
        return allOf(
            {{{"LEVEL", "FILE", "A level in any known format", &map_.file, Need::Required,
               Role::Input},
              {"-o,--output", "OUT", "A .png or an .svg", &output_, Need::Required, Role::Output},
              {"--scale", "PIXELS", "The size of a cell", &scale_},
              {"--grid", "", "Show grid lines", &grid_},
              {"--heat", "", "Colour cells by their cost", &heat_},
              map_.profileArgument()},
             search_.endArguments(Need::Optional),
             smoothing_.arguments("Pull the path straight"),
             {{"--search", "", "Show the search for the path", &showsSearch_},
              {"--flow", "", "Show the flow field to --to", &flow_},
              {"--range", "BUDGET", "Show the movement range of --from", &budget_},
              {"--step", "N", "Show those three after N expansions", &step_},
              {"--colour-by", "NAME", "state, g, h, f, order, region or clearance", &colouring_}},
             search_.arguments(),
             sight_.arguments()});
    }

    [[nodiscard]] Result<Report> run(const Toolkit& toolkit) const override {
        const QString output = QString::fromStdString(output_);
        if (!hasExtension(output, "png") && !hasExtension(output, "svg"))
            return Error{"a picture ends in .png or .svg", output_};
        const auto level = readLevel(toolkit.formats, map_.file);
        if (!level) return level.error();
        const auto profile = level->findProfile(map_.profile);
        if (!profile) return Error{profile.error().cause, map_.file};
        const auto scale = numberFrom("--scale", scale_.empty() ? "1" : scale_,
                                      editor::Camera::minScale, editor::Camera::maxScale);
        if (!scale) return scale.error();
        const auto viewport =
            pictureViewport(level->grid, scale_.empty() ? std::nullopt : std::optional(*scale));
        if (!viewport) return viewport.error();

        Stage stage{editor::Workspace(toolkit.algorithms)};
        const bool hasEnds = !search_.from.empty() || !search_.to.empty();
        if (auto fault = setUpSearch(stage, *level, toolkit.algorithms)) return *fault;
        if (isRecorded() && sight_.coloursCells())
            return Error{"a search, --fog and --watched each colour the cells; give one of them"};
        SightPicture sight;
        if (auto fault = sight_.setUp(sight, *level, toolkit.providers, map_.file)) return *fault;
        stage.shown.insert(stage.shown.begin(), sight.shown.begin(), sight.shown.end());
        stage.shown.push_back(&stage.objects);
        if (hasEnds) stage.shown.push_back(&stage.ends);

        const editor::MapStyle style{heat_ ? editor::Colouring::Heat : editor::Colouring::Terrain,
                                     grid_ ? editor::GridLines::Shown : editor::GridLines::Hidden,
                                     0xffffffff, false};
        const editor::Scene scene{*level, *viewport, stage.search.writesInCells(*viewport)};
        if (auto fault = writePicture(output, scene, *profile, style, stage.shown)) return *fault;
        return Report{"Wrote " + output_ + "\n",
                      {{"file", output},
                       {"width", viewport->size.width()},
                       {"height", viewport->size.height()},
                       {"scale", viewport->scale}}};
    }

private:
    [[nodiscard]] bool isRecorded() const {
        return showsSearch_ || flow_ || !budget_.empty() || !step_.empty() || !colouring_.empty();
    }

    [[nodiscard]] editor::SearchTask task() const {
        if (flow_) return editor::SearchTask::Flow;
        return budget_.empty() ? editor::SearchTask::Path : editor::SearchTask::Range;
    }

    /// A flood has one end, and a colouring of the whole map needs none.
    [[nodiscard]] SearchOptions withImpliedEnds(const CostMap& map) const {
        SearchOptions options = search_;
        if (task() == editor::SearchTask::Flow && options.from.empty()) options.from = options.to;
        if (task() == editor::SearchTask::Range && options.to.empty()) options.to = options.from;
        if (options.from.empty() && options.to.empty() &&
            (colouring_ == "region" || colouring_ == "clearance")) {
            options.from = options.to = nameOf(editor::suggestEnds(map).start, map.grid());
        }
        return options;
    }

    std::optional<Error> setUpSearch(Stage& stage, const Level& level,
                                     const Algorithms& algorithms) const {
        const auto smoothing = smoothing_.choose();
        if (!smoothing) return smoothing.error();
        if (const auto chosen = search_.choose(algorithms); !chosen) return chosen.error();
        if (flow_ && !budget_.empty()) return Error{"give --flow or --range, not both"};
        if (search_.from.empty() && search_.to.empty() && !isRecorded()) return std::nullopt;

        const auto map = map_.prepare(level);
        if (!map) return map.error();
        const SearchOptions options = withImpliedEnds(map->costs);
        if (options.from.empty() || options.to.empty())
            return Error{"a path or a search needs --from and --to; see waysmith render --help"};
        const auto search = options.chooseWithEnds(algorithms, *map);
        if (!search) return search.error();

        stage.workspace.open(level, {});
        editor::Route& route = stage.workspace.route();
        route.setEnds({search->query.start, search->query.goal});
        route.setProfileNamed(map_.profile);
        route.setAlgorithm(search->algorithm);
        route.setOptions(search->query);
        route.setSmoothing(*smoothing);
        const Path& path = stage.awaitRoute().path;
        if (path.outcome == Outcome::Refused) return Error{path.refusal, map_.file};
        if (path.cells.empty()) {
            QString reason = QString::fromStdString(reasonFor(path, *search, *map));
            if (search_.from.empty()) reason.replace("the start", "the goal");
            printWarnings(map_.file, {"no path: " + reason});
        }
        if (isRecorded()) return record(stage, *map);
        stage.shown.push_back(&stage.path);
        return std::nullopt;
    }

    std::optional<Error> record(Stage& stage, const LoadedMap& map) const {
        const auto budget = numberFrom("--range", budget_.empty() ? "0" : budget_, 0, 1e9);
        if (!budget) return budget.error();
        const auto step = numberFrom("--step", step_.empty() ? "1e9" : step_, 0, 1e9);
        if (!step) return step.error();
        const std::string usual = flow_ ? "g" : "state";
        const auto colouring = choiceFrom("--colour-by", colouring_.empty() ? usual : colouring_,
                                          {"state", "g", "h", "f", "order", "region", "clearance"});
        if (!colouring) return colouring.error();

        const editor::Route& route = stage.workspace.route();
        const KeepGoing progress = withProgress("Searching");
        const auto run =
            std::make_shared<const editor::SearchRun>(editor::SearchRequest{stage.workspace.level(),
                                                                            route.profile(),
                                                                            route.algorithm(),
                                                                            route.query(),
                                                                            task(),
                                                                            {},
                                                                            *budget},
                                                      map.costs, progress);
        stage.search.setPicture(
            editor::SearchPicture(run, static_cast<editor::SearchColouring>(*colouring), progress));
        stage.search.show(run->recording.endOf(static_cast<std::size_t>(*step)));
        stage.shown.push_back(&stage.search);
        return std::nullopt;
    }

    MapOptions map_;
    SearchOptions search_;
    SightOptions sight_;
    std::string output_;
    std::string scale_;
    SmoothingOptions smoothing_;
    std::string budget_;
    std::string step_;
    std::string colouring_;
    bool grid_ = false;
    bool heat_ = false;
    bool showsSearch_ = false;
    bool flow_ = false;
};

} // namespace

std::unique_ptr<Command> renderCommand() {
    return std::make_unique<RenderCommand>();
}

} // namespace waysmith::cli
