// Spatial mode: an index over the level's objects and walls, opened up node by node.
#include "inspect/actions.hpp"
#include "inspect/page_tabs.hpp"
#include "inspect/track_footer.hpp"
#include "modes/spatial/build_page.hpp"
#include "modes/spatial/health_page.hpp"
#include "modes/spatial/index_panel.hpp"
#include "modes/spatial/probe_page.hpp"
#include "modes/spatial/race_page.hpp"
#include "modes/spatial/root_frame.hpp"
#include "modes/spatial/scene_page.hpp"
#include "modes/spatial/spatial_tools.hpp"
#include "window/mode.hpp"

namespace waysmith::editor {
namespace {

class SpatialMode final : public Mode {
    Q_DECLARE_TR_FUNCTIONS(SpatialMode)

public:
    explicit SpatialMode(const ModeContext& context)
        : context_(context), session_(context.workspace) {
        session_.setParent(this);
    }

    ModeParts makeParts() override {
        auto* inspector = new IndexPanel(session_, context_.view.camera());
        auto* scene = new ScenePage(session_, context_.files, context_.view.camera());
        probe_ = new ProbePage(session_);
        build_ = new BuildPage(session_);
        race_ = new RacePage(session_);
        pages_ = {scene, probe_, build_, new HealthPage(session_), race_};
        steps_ = new TrackFooter(*probe_,
                                 {tr("Test"), tr("This step of the index"), tr("Index timeline")});
        auto* footer = new QWidget;
        auto* column = new QVBoxLayout(footer);
        column->setContentsMargins({});
        column->addWidget(steps_);
        column->addWidget(race_->table());
        addTabs();

        ModeParts parts{.name = tr("Spatial"),
                        .icon = "spatial",
                        .panel = tabs_,
                        .footer = footer,
                        .showsLivePath = false,
                        .inspector = inspector,
                        .standsAlone = true};
        const QList<QAction*> tools = makeTools();
        QAction* frame = makeAction(
            this, {tr("&Zoom to Selection"), "focus", {Qt::Key_Z}, tr("Or the whole index")},
            [this, inspector] {
                if (session_.choice()) {
                    inspector->frameChoice();
                } else {
                    rootFrame_.hold();
                }
            });
        parts.toolBar << tools << frame << scene->commands().first(2) << race_->commands();
        parts.actions << tools << frame << nullptr << scene->commands() << race_->commands()
                      << nullptr << steps_->transport().controls();
        connect(&steps_->transport(), &Transport::moved, steps_, [this] {
            if (&page() != build_) tabs_->turnTo(probe_);
        });
        for (const auto signal : {&SpatialSession::indexed, &SpatialSession::viewChanged,
                                  &SpatialSession::choiceChanged})
            connect(&session_, signal, steps_, [this] { redraw(); });
        connect(&context_.workspace, &Workspace::opened, &steps_->transport(), &Transport::pause);
        connect(&context_.workspace, &Workspace::closing, &rootFrame_, &RootFrame::release);
        // Once the view has gone to where that level was left.
        connect(
            &context_.workspace, &Workspace::opened, &rootFrame_,
            [this] {
                if (isActive_ && context_.view.camera().place().isFitted) rootFrame_.hold();
            },
            Qt::QueuedConnection);
        connect(&context_.view, &MapView::escaped, steps_, [this] {
            if (isActive_) session_.choose(std::nullopt);
        });
        return parts;
    }

    void setActive(bool active) override {
        isActive_ = active;
        if (!active) steps_->transport().pause();
        session_.setActive(active);
        // A view that the user has chosen is kept.
        if (active && context_.view.camera().place().isFitted) rootFrame_.hold();
        if (!active) rootFrame_.release();
        showPage();
    }

    [[nodiscard]] Tool* tool() override {
        return ask_->isChecked() ? static_cast<Tool*>(&probeTool_) : &nodeTool_;
    }

    [[nodiscard]] std::vector<const Overlay*> overlays() const override {
        std::vector<const Overlay*> all{&index_, page().marks(), &choice_};
        std::erase(all, nullptr);
        return all;
    }

private:
    [[nodiscard]] SpatialPage& page() const { return *pages_.at(tabs_->currentIndex()); }

    QList<QAction*> makeTools() {
        auto* group = new QActionGroup(this);
        select_ = addChoice(group, {tr("Sele&ct"), "select", {Qt::Key_V}, nodeTool_.hint()},
                            [this] { redraw(); });
        ask_ = addChoice(group, {tr("&Query"), "query", {Qt::Key_Q}, probeTool_.hint()}, [this] {
            tabs_->turnTo(probe_);
            redraw();
        });
        select_->setChecked(true);
        return group->actions();
    }

    void addTabs() {
        tabs_ = new PageTabs(tr("Spatial views"));
        for (SpatialPage* each : pages_) {
            tabs_->addPage(each, each->windowTitle());
            connect(each, &SpatialPage::redrawn, steps_, [this] { redraw(); });
            connect(each, &SpatialPage::recorded, steps_, &TrackFooter::showTrack);
        }
        connect(race_->commands().first(), &QAction::triggered, tabs_,
                [this] { tabs_->turnTo(race_); });
        connect(tabs_, &QTabWidget::currentChanged, steps_, [this] {
            (&page() == probe_ ? ask_ : select_)->setChecked(true);
            showPage();
        });
    }

    void showPage() {
        for (SpatialPage* each : pages_)
            each->setInUse(isActive_ && each == &page());
        steps_->setVisible(&page() != race_);
        race_->table()->setVisible(&page() == race_);
        steps_->setTrack(&page() == build_ ? static_cast<Track&>(*build_) : *probe_);
        redraw();
    }

    void redraw() {
        if (!isActive_) return;
        index_.setNodes(page().nodes());
        choice_.coloursBodies = &page() != probe_;
        steps_->showPosition();
        emit canvasChanged();
    }

    ModeContext context_;
    SpatialSession session_;
    RootFrame rootFrame_{session_, context_.view.camera()};
    IndexOverlay index_{session_};
    ChoiceOverlay choice_{session_};
    NodeTool nodeTool_{session_};
    ProbeTool probeTool_{session_};
    QAction* select_ = nullptr;
    QAction* ask_ = nullptr;
    ProbePage* probe_ = nullptr;
    BuildPage* build_ = nullptr;
    RacePage* race_ = nullptr;
    std::vector<SpatialPage*> pages_;
    PageTabs* tabs_ = nullptr;
    TrackFooter* steps_ = nullptr;
    bool isActive_ = false;
};

} // namespace

std::unique_ptr<Mode> makeSpatialMode(const ModeContext& context) {
    return std::make_unique<SpatialMode>(context);
}

} // namespace waysmith::editor
