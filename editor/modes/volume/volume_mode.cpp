// Volume mode: a 3D scene, its octree, and flights through it.
#include "inspect/actions.hpp"
#include "inspect/page_tabs.hpp"
#include "inspect/track_footer.hpp"
#include "modes/volume/bvh_page.hpp"
#include "modes/volume/flight_page.hpp"
#include "modes/volume/obstacle_page.hpp"
#include "modes/volume/octree_page.hpp"
#include "modes/volume/source_page.hpp"
#include "modes/volume/volume_tool.hpp"
#include "overlays/ink.hpp"
#include "window/mode.hpp"

#include <QProgressBar>
#include <QToolButton>

#include <set>

namespace waysmith::editor {
namespace {

/// Progress with a way to stop, once work has taken long enough to notice.
QWidget* makeBusyBar(VolumeSession& session) {
    auto* strip = new QWidget;
    auto* bar = new QProgressBar;
    bar->setAccessibleName(VolumeSession::tr("Octree progress"));
    auto* row = new QHBoxLayout(strip);
    row->addWidget(bar, 1);
    row->addWidget(buttonFor(
        makeAction(strip, {VolumeSession::tr("Stop"), "stop"}, [&session] { session.stop(); })));
    strip->hide();
    auto* timer = new QTimer(strip);
    timer->setInterval(std::chrono::milliseconds(300));
    QObject::connect(timer, &QTimer::timeout, strip, [strip, bar, &session] {
        const int percent = static_cast<int>(100 * session.progress());
        bar->setMaximum(percent > 0 && percent < 100 ? 100 : 0);
        bar->setValue(percent);
        strip->show();
    });
    QObject::connect(&session, &VolumeSession::busyChanged, strip, [strip, timer, &session] {
        if (!session.isCurrent()) {
            timer->start();
            return;
        }
        timer->stop();
        strip->hide();
    });
    return strip;
}

/// The shell asks an overlay for the legend and a tool for the hint, even with the map hidden.
struct VolumeWords final : Overlay, Tool {
    void paint(QPainter& /*painter*/, const Scene& /*scene*/) const override {}
    [[nodiscard]] Legend legend(const Level& /*level*/) const override { return entries; }
    [[nodiscard]] QString hint() const override { return advice; }

    Legend entries;
    QString advice;
};

class VolumeMode final : public Mode {
    Q_DECLARE_TR_FUNCTIONS(VolumeMode)

public:
    explicit VolumeMode(const ModeContext& context)
        : context_(context), session_(context.workspace, context.files.formats()) {
        session_.setParent(this);
        view_->setTool(&tool_);
    }

    ModeParts makeParts() override {
        auto* source = new SourcePage(session_, *stage_, context_.files);
        octree_ = new OctreePage(session_, *stage_);
        flight_ = new FlightPage(session_, *stage_);
        obstacles_ = new ObstaclePage(session_, *stage_);
        bvh_ = new BvhPage(session_, *stage_);
        pages_ = {flight_, octree_, source, obstacles_, bvh_};
        steps_ = new TrackFooter(*flight_,
                                 {tr("Neighbour"), tr("This step in 3D"), tr("Flight timeline")});
        ModeParts parts{.name = tr("Volume"),
                        .icon = "volume",
                        .panel = makePanel(),
                        .footer = steps_,
                        .inspector = makeInspector(),
                        .standsAlone = true,
                        .centre = view_};
        const QList<QAction*> tools = makeTools();
        const QList<QAction*> views = makeViews();
        parts.toolBar << tools << views.first() << source->commands().last(2)
                      << flight_->commands().first(2);
        parts.actions << tools << obstacles_->commands() << nullptr << makeEndCommands() << nullptr
                      << source->commands() << nullptr << views << nullptr << flight_->commands()
                      << steps_->transport().controls();

        connect(&session_, &VolumeSession::stateChanged, steps_, [this] { showPage(); });
        connect(&session_, &VolumeSession::choiceChanged, steps_, [this] { showChoice(); });
        connect(stage_, &VolumeStage::legendChanged, steps_, [this] { showLegend(); });
        connect(&context_.view, &MapView::escaped, steps_, [this] {
            if (!isActive_) return;
            session_.choose({});
            flight_->flier().land();
            tool_.onPlaced();
        });
        connect(&steps_->transport(), &Transport::moved, steps_, [this] {
            if (page() != bvh_) tabs_->turnTo(flight_);
        });
        connect(
            &context_.workspace, &Workspace::opened, steps_,
            [this] {
                steps_->transport().pause();
                const VolumeSettings& volume = session_.level().volume;
                const bool isNew =
                    std::exchange(context_.workspace.state<SceneViewState>().isNew, false);
                if (isNew &&
                    (!volume.scene.empty() || volume.start || !session_.level().obstacles.empty()))
                    emit wanted();
            },
            Qt::QueuedConnection);
        return parts;
    }

    void setActive(bool active) override {
        isActive_ = active;
        if (active) {
            view_->start();
            view_->setFocus();
        } else {
            steps_->transport().pause();
            flight_->flier().land();
        }
        session_.setActive(active);
        showPage();
    }

    [[nodiscard]] Tool* tool() override { return &words_; }
    [[nodiscard]] std::vector<const Overlay*> overlays() const override { return {&words_}; }

private:
    [[nodiscard]] VolumePage* page() const { return pages_.at(tabs_->currentIndex()); }
    [[nodiscard]] const BoxTree& boxTree() const {
        return page() == bvh_ ? static_cast<const BoxTree&>(*bvh_) : *octree_;
    }

    QWidget* makePanel() {
        tabs_ = new PageTabs(tr("Volume views"));
        for (VolumePage* each : pages_) {
            tabs_->addPage(each, each->windowTitle());
            connect(each, &VolumePage::redrawn, steps_, [this, each] {
                if (each == octree_) {
                    octree_->draw();
                    leafLegend_ = octree_->legend();
                }
                draw();
            });
        }
        connect(tabs_, &QTabWidget::currentChanged, steps_, [this] { showPage(); });
        auto* panel = new QWidget;
        auto* column = new QVBoxLayout(panel);
        column->setContentsMargins({});
        column->addWidget(tabs_, 1);
        column->addWidget(makeBusyBar(session_));
        return panel;
    }

    QWidget* makeInspector() {
        tree_ = new NodeTree(tr("Nodes in 3D"), {tr("Node"), tr("Depth")});
        details_ = wrappedLabel(tr("Selected node in 3D"));
        details_->setAlignment(Qt::AlignTop);
        details_->setFixedHeight(6 * details_->fontMetrics().lineSpacing());
        connect(tree_, &NodeTree::placeChosen, tree_, [this](TreePlace place) {
            session_.choose(boxTree().choiceOf(*rows_->nodeAt(place)));
        });
        connect(tree_, &NodeTree::placeActivated, tree_, [this] { frameChoice(); });
        auto* inspector = new QWidget;
        columnOf(inspector, {{tree_, 1}, details_});
        return inspector;
    }

    QList<QAction*> makeTools() {
        using Placing = VolumeTool::Placing;
        auto* group = new QActionGroup(this);
        const auto add = [&](Placing placing, const ActionSpec& spec) {
            addChoice(group, spec, [this, placing, hint = spec.help] {
                tool_.placing = placing;
                words_.advice = hint;
                emit canvasChanged();
            });
        };
        add(Placing::Nothing, {tr("Sele&ct"),
                               "select",
                               {Qt::Key_V},
                               tr("Drag S, G or an obstacle, with Shift for up and down. "
                                  "Elsewhere, drag to orbit.")});
        add(Placing::Start, {tr("Place St&art"),
                             "start",
                             {Qt::SHIFT | Qt::Key_S},
                             tr("Click where the flight starts. To reach inside a mesh, slice it "
                                "in the Octree tab.")});
        add(Placing::Goal, {tr("Place &Goal"),
                            "marker",
                            {Qt::SHIFT | Qt::Key_G},
                            tr("Click where the flight ends. To reach inside a mesh, slice it in "
                               "the Octree tab.")});
        add(Placing::Box,
            {tr("Bo&x Obstacle"), "volume", {Qt::Key_M}, tr("Click to place a box.")});
        add(Placing::Sphere, {tr("Sp&here Obstacle"),
                              "sphere",
                              {Qt::SHIFT | Qt::Key_M},
                              tr("Click to place a sphere.")});
        tool_.onPlaced = [select = group->actions().first()] { select->trigger(); };
        tool_.onPlaced();
        return group->actions();
    }

    /// As the Edit menu's are for the map.
    QList<QAction*> makeEndCommands() {
        const auto put = [this](FlightEnd which) {
            return [this, which] { tool_.putEnd(which, view_->pointer()); };
        };
        return {
            makeAction(this, {tr("Put Start at the Mouse"), {}, {Qt::Key_1}},
                       put(FlightEnd::Start)),
            makeAction(this, {tr("Put Goal at the Mouse"), {}, {Qt::Key_2}}, put(FlightEnd::Goal)),
            makeAction(this, {tr("Swap Start and Goal"), {}, {Qt::Key_3}},
                       [this] { tool_.swapEnds(); })};
    }

    QList<QAction*> makeViews() {
        const auto axisView = [this](const QString& name, Qt::Key key, double yaw, double pitch) {
            return makeAction(this, {name, {}, {Qt::ALT | key}}, [this, yaw, pitch] {
                view_->changeCamera([&](OrbitCamera& camera) {
                    std::tie(camera.yaw, camera.pitch) = std::pair(yaw, pitch);
                });
            });
        };
        return {makeAction(this,
                           {tr("&Zoom to Selection"),
                            "focus",
                            {Qt::Key_Z, Qt::Key_F},
                            tr("Or the whole scene")},
                           [this] { frameChoice(); }),
                makeAction(this, {tr("Fit Scene in View"), "fit", {Qt::CTRL | Qt::Key_Slash}},
                           [this] { frameScene(); }),
                axisView(tr("View from the Front"), Qt::Key_1, 0, 0),
                axisView(tr("View from the Side"), Qt::Key_3, 90, 0),
                axisView(tr("View from Above"), Qt::Key_7, 0, 90)};
    }

    void frameChoice() {
        if (const auto box = session_.chosenBox()) {
            view_->frame(grownBy(*box, longestSideOf(*box) / 2));
        } else {
            frameScene();
        }
    }

    void frameScene() {
        if (session_.state().loaded) view_->frame(session_.state().loaded->extent);
    }

    void showPage() {
        tool_.tree = &boxTree();
        octree_->setInUse(page() == octree_);
        if (std::exchange(rows_, boxTree().rows()) != boxTree().rows()) tree_->setSource(rows_);
        steps_->setTrack(page() == bvh_ ? static_cast<Track&>(*bvh_) : *flight_);
        draw();
    }

    void draw() {
        if (!isActive_) return;
        for (const Sheet sheet : {Sheet::Fills, Sheet::Wires, Sheet::Dots, Sheet::Trail})
            stage_->clear(sheet);
        if (page() != octree_) page()->draw();
        stage_->setShowsPath(page() != bvh_ &&
                             (page() != flight_ || flight_->position() == flight_->last()));
        steps_->showPosition();
        showChoice();
    }

    void showLegend() {
        if (!isActive_) return;
        Legend& entries = words_.entries = stage_->flightLegend();
        const auto add = [&](const Legend& more) {
            entries.insert(entries.end(), more.begin(), more.end());
        };
        if (page() != octree_) add(page()->legend());
        add(leafLegend_);
        if (showsRelatives_)
            add({{tr("linked, or a child"), ink::coarse, LegendEntry::Symbol::Frame}});
        // The octree's slice covers the model.
        if (page() != octree_ || leafLegend_.empty()) add(stage_->modelLegend());
        emit canvasChanged();
    }

    void showChoice() {
        constexpr std::size_t mostRelatives = 5000;
        if (!isActive_ || rows_ != boxTree().rows()) return;
        const auto node = boxTree().chosenNode();
        tree_->mark(node ? std::optional(rows_->placeOf(*node)) : std::nullopt);
        details_->setText(boxTree().details());
        std::vector<Instance> wires;
        std::vector<Instance> fills;
        for (const Box3& box : boxTree().relatives()) {
            if (wires.size() < mostRelatives) wires.push_back(boxInstance(box, ink::coarse));
        }
        showsRelatives_ = !wires.empty();
        if (const auto box = node ? session_.chosenBox() : std::nullopt) {
            wires.push_back(boxInstance(*box, ink::selected));
            fills.push_back(boxInstance(*box, ink::withAlpha(ink::selected, 70)));
        }
        stage_->showWires(Sheet::ChoiceWires, std::move(wires), Batch::Pass::Front);
        stage_->showFills(Sheet::ChoiceFill, std::move(fills));
        if (std::exchange(lastChoice_, session_.choice()) != session_.choice() &&
            session_.chosen<ObstacleIndex>())
            tabs_->turnTo(obstacles_);
        showLegend();
    }

    ModeContext context_;
    VolumeSession session_;
    VolumeView* view_ = new VolumeView;
    VolumeStage* stage_ = new VolumeStage(session_, *view_);
    VolumeTool tool_{session_, *stage_};
    VolumeWords words_;
    OctreePage* octree_ = nullptr;
    FlightPage* flight_ = nullptr;
    ObstaclePage* obstacles_ = nullptr;
    BvhPage* bvh_ = nullptr;
    std::vector<VolumePage*> pages_;
    PageTabs* tabs_ = nullptr;
    TrackFooter* steps_ = nullptr;
    NodeTree* tree_ = nullptr;
    QLabel* details_ = nullptr;
    std::shared_ptr<const TreeSource> rows_;
    VolumeChoice lastChoice_;
    Legend leafLegend_;
    bool showsRelatives_ = false;
    bool isActive_ = false;
};

} // namespace

std::unique_ptr<Mode> makeVolumeMode(const ModeContext& context) {
    return std::make_unique<VolumeMode>(context);
}

} // namespace waysmith::editor
