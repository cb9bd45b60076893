// Ship mode: what the bake holds and gains, the level's checks, and its place in the game's world.
#include "inspect/actions.hpp"
#include "inspect/page_tabs.hpp"
#include "modes/ship/bake_page.hpp"
#include "modes/ship/check_page.hpp"
#include "modes/ship/world_page.hpp"
#include "overlays/ink.hpp"
#include "overlays/speed_up_drawing.hpp"
#include "window/mode.hpp"

namespace waysmith::editor {
namespace {

class ShipOverlay final : public Overlay {
    Q_DECLARE_TR_FUNCTIONS(ShipOverlay)

public:
    explicit ShipOverlay(const Problems& problems) : problems_(problems) {}

    void showSpeedUpOf(std::optional<CostMap> map) { map_ = std::move(map); }

    void paint(QPainter& painter, const Scene& scene) const override {
        if (map_) SpeedUpDrawing::paint(painter, scene, *map_);
        for (const Problem& problem : problems_.all()) {
            if (!problem.at) continue;
            ink::drawCross(painter, scene.centreOf(*problem.at), ink::alarm);
            // A marker or a unit may stand on the cross.
            QPainterPath ring;
            ring.addEllipse(scene.centreOf(*problem.at), 14, 14);
            ink::strokeCased(painter, ring, QPen(ink::alarm, 2));
        }
    }

    [[nodiscard]] Legend legend(const Level& /*level*/) const override {
        Legend entries = map_ ? SpeedUpDrawing::legendOf(*map_) : Legend();
        std::vector<Cell> places;
        for (const Problem& problem : problems_.all()) {
            if (problem.at) places.push_back(*problem.at);
        }
        entries.push_back({tr("problem"), ink::alarm, LegendEntry::Symbol::Cross,
                           whereAnyShows(std::move(places))});
        return entries;
    }

private:
    const Problems& problems_;
    std::optional<CostMap> map_;
};

class ShipMode final : public Mode {
    Q_DECLARE_TR_FUNCTIONS(ShipMode)

public:
    explicit ShipMode(const ModeContext& context)
        : context_(context), bake_(context.workspace, context.files.formats()) {
        bake_.setParent(this);
    }

    ModeParts makeParts() override {
        auto* bake = new BakePage(context_.workspace, context_.files, bake_);
        auto* checks = new CheckPage(context_.workspace, context_.problems);
        auto* world = new WorldPage(context_.workspace, context_.files);
        auto* tabs = new PageTabs(tr("Ship views"));
        tabs->addPage(bake, tr("Bake"));
        tabs->addPage(checks, tr("Checks"), checks->commands());
        tabs->addPage(world, tr("World"));

        structure_ = makeAction(this, {tr("&Draw the Speed-up"), "spatial", {Qt::Key_D}},
                                [this] { showStructure(); });
        structure_->setCheckable(true);
        structure_->setChecked(true);
        QAction* step =
            makeAction(this, {tr("&Step Through the Baked Search"), "search", {Qt::Key_O}}, [this] {
                context_.workspace.route().setAlgorithm(AlgorithmChoice::of(Algorithm::Baked));
                // After the shell has switched to this mode, as it does for each of its actions.
                QTimer::singleShot(0, this, [this] { emit context_.workspace.debuggerWanted(); });
            });
        connect(&bake_, &TrialBake::changed, tabs, [this] { showStructure(); });
        connect(&context_.problems, &Problems::changed, tabs, [this] {
            if (isActive_) context_.view.update();
        });

        ModeParts parts{.name = tr("Ship"), .icon = "ship", .panel = tabs};
        parts.showsOthersTints = false;
        parts.toolBar << structure_ << step;
        parts.actions << parts.toolBar << bake->stopCommand() << nullptr << checks->commands()
                      << nullptr << world->commands();
        return parts;
    }

    void setActive(bool active) override {
        isActive_ = active;
        bake_.setActive(active);
        emit context_.problems.panelWanted(active);
    }

    [[nodiscard]] std::vector<const Overlay*> overlays() const override { return {&overlay_}; }

private:
    void showStructure() {
        const TrialBake::Report* report = bake_.report();
        overlay_.showSpeedUpOf(report != nullptr && structure_->isChecked() ? report->map
                                                                            : std::nullopt);
        if (isActive_) emit canvasChanged();
    }

    ModeContext context_;
    TrialBake bake_;
    ShipOverlay overlay_{context_.problems};
    QAction* structure_ = nullptr;
    bool isActive_ = false;
};

} // namespace

std::unique_ptr<Mode> makeShipMode(const ModeContext& context) {
    return std::make_unique<ShipMode>(context);
}

} // namespace waysmith::editor
