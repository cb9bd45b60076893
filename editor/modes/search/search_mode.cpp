// Search mode: a debugger for the search that found the live path.
#include "inspect/actions.hpp"
#include "inspect/page_tabs.hpp"
#include "modes/search/break_page.hpp"
#include "modes/search/cell_panel.hpp"
#include "modes/search/compare_page.hpp"
#include "modes/search/linked_lists.hpp"
#include "modes/search/query_page.hpp"
#include "modes/search/search_footer.hpp"
#include "modes/search/selection.hpp"
#include "modes/search/setup_page.hpp"
#include "modes/search/why_page.hpp"
#include "overlays/figure_overlay.hpp"
#include "overlays/ink.hpp"
#include "overlays/object_overlay.hpp"
#include "route/route_tool.hpp"
#include "window/mode.hpp"

#include <QSplitter>
#include <QTimer>

namespace waysmith::editor {
namespace {

class SearchMode final : public Mode {
    Q_DECLARE_TR_FUNCTIONS(SearchMode)

public:
    explicit SearchMode(const ModeContext& context)
        : context_(context),
          session_(context.workspace),
          ends_(context.workspace),
          routeTool_(context.workspace, ends_) {
        session_.setParent(this);
    }

    ModeParts makeParts() override {
        footer_ = new SearchFooter(session_);
        ModeParts parts{tr("Search"), "search", nullptr, footer_, footer_->transport().controls()};
        parts.showsLivePath = false;
        addPanel(parts);
        addInspector(parts);
        addSecondView(parts);
        keepsShowing_ = makeAction(this, {tr("&Keep the Search Visible in Other Modes")},
                                   [this] { showCanvas(); });
        keepsShowing_->setCheckable(true);
        keepsShowing_->setChecked(true);
        parts.actions << nullptr;
        parts.settings << keepsShowing_;

        connect(&context_.workspace, &Workspace::debuggerWanted, this, &Mode::wanted);
        // With the footer as their context, these end when the window's widgets do.
        connect(&context_.workspace, &Workspace::opened, footer_, [this] { showCanvas(); });
        connect(&context_.view, &MapView::escaped, footer_, [this] {
            if (isActive_) session_.select(std::nullopt);
        });
        connect(&session_, &SearchSession::recorded, footer_, [this] { showSearches(); });
        for (MapView* view : {&context_.view, secondView_}) {
            connect(&session_, &SearchSession::changed, view, qOverload<>(&QWidget::update));
            connect(&session_, &SearchSession::breakpointsChanged, view,
                    qOverload<>(&QWidget::update));
        }
        floorRest_.setSingleShot(true);
        connect(&floorRest_, &QTimer::timeout, footer_, [this] { followFloor(); });
        connect(&session_, &SearchSession::changed, footer_, [this] { followFloor(); });
        // Now, while the open list is being sorted on its own thread, and not once it has been
        // painted.
        connect(&session_, &SearchSession::changed, footer_, [this] {
            if (isActive_ && !asksWhy()) std::ignore = session_.main().tint(context_.view.scene());
        });
        return parts;
    }

    void setActive(bool active) override {
        isActive_ = active;
        if (!active) footer_->transport().pause();
        showCanvas();
    }

    [[nodiscard]] Tool* tool() override { return &selectTool_; }

    [[nodiscard]] std::vector<const Overlay*> overlays() const override {
        return {asksWhy() ? &whyPage_->overlay() : &session_.main(), &selection_};
    }

    [[nodiscard]] std::vector<const Overlay*>
    overlaysElsewhere(const ModeParts& other) const override {
        if (!staysElsewhere() || !other.showsLivePath) return {};
        return {&session_.main()};
    }

private:
    [[nodiscard]] SearchState& state() const { return context_.workspace.state<SearchState>(); }
    [[nodiscard]] bool asksWhy() const { return tabs_->currentPage() == whyPage_; }
    [[nodiscard]] bool staysElsewhere() const {
        return keepsShowing_->isChecked() && state().hasBeenShown && session_.hasLeftStart() &&
               !asksWhy();
    }

    void addPanel(ModeParts& parts) {
        QAction* zoom =
            makeAction(this,
                       {tr("&Zoom to Selection"),
                        "focus",
                        {Qt::Key_Z},
                        tr("The selected or current cell, close enough to read g, h and f")},
                       [this] { zoomToCell(); });
        QAction* breakHere = makeAction(this,
                                        {tr("&Toggle Breakpoint"),
                                         "breakpoint",
                                         {Qt::Key_F9},
                                         tr("On the selected cell, or the one under the mouse")},
                                        [this] {
                                            session_.toggleBreakpoint(session_.selected().value_or(
                                                context_.view.lastHoveredCell()));
                                        });
        breakHere->setIconText(tr("Toggle"));
        // It is no toggle, so that "Ctrl+2, then Y" ends on Why whichever tab was left open.
        QAction* why = makeAction(this, {tr("&Why?"), "why", {Qt::Key_Y}, tr("Explain the path")},
                                  [this] { tabs_->turnTo(whyPage_); });
        whyPage_ = new WhyPage(session_);
        auto* compare = new ComparePage(session_, context_.files);
        const TracePanel& trace = compare->tracePanel();
        auto* queries = new QueryPage(session_, context_.files);
        tabs_ = new PageTabs(tr("Search views"));
        setup_ = new SetupPage(session_);
        tabs_->addPage(setup_, tr("Setup"), setup_->commands());
        tabs_->addPage(whyPage_, tr("Why"));
        tabs_->addPage(new BreakPage(session_, breakHere), tr("Break"));
        tabs_->addPage(compare, tr("Compare"), QList{compare->toggle()} + trace.commands());
        tabs_->addPage(queries, tr("Queries"), queries->commands());

        connect(tabs_, &QTabWidget::currentChanged, footer_, [this] { showCanvas(); });
        connect(whyPage_, &WhyPage::answered, this, &Mode::canvasChanged);
        // One who steps wants to see the search.
        connect(footer_, &SearchFooter::moved, tabs_, [this] {
            if (asksWhy()) tabs_->turnTo(setup_);
        });
        connect(queries, &QueryPage::queryOpened, this, [this] { showEnds(); });
        connect(&trace, &TracePanel::opened, this, [this, compare] {
            tabs_->turnTo(compare);
            emit wanted();
        });
        connect(&trace, &TracePanel::moved, this, [this] {
            footer_->transport().pause();
            // By then the second map has taken its half of the room.
            QTimer::singleShot(0, footer_, [this] { showDifference(); });
        });
        parts.panel = tabs_;
        parts.toolBar = {zoom, breakHere, why, compare->toggle()};
        parts.actions << nullptr << parts.toolBar << nullptr << setup_->commands() << nullptr
                      << queries->commands() << nullptr << trace.commands();
    }

    void addInspector(ModeParts& parts) {
        cellPanel_ = new CellPanel(session_);
        auto* lists = new PageTabs(tr("Search lists"));
        lists->addPage(new OpenListView(session_), tr("Open list"));
        lists->addPage(new SearchTreeView(session_), tr("Tree"));
        auto* splitter = new QSplitter(Qt::Vertical);
        splitter->setMinimumWidth(splitter->fontMetrics().horizontalAdvance('0') * 34);
        splitter->setChildrenCollapsible(false);
        splitter->addWidget(cellPanel_);
        splitter->addWidget(lists);
        splitter->setSizes({1300, 1000});
        connect(&context_.view, &MapView::hoverChanged, cellPanel_,
                [this] { cellPanel_->setHovered(context_.view.hoveredCell()); });
        connect(cellPanel_, &CellPanel::moved, &footer_->transport(), &Transport::pause);
        connect(cellPanel_, &CellPanel::moved, footer_, &SearchFooter::moved);
        parts.inspector = splitter;
    }

    void addSecondView(ModeParts& parts) {
        secondView_ = new MapView(context_.workspace, context_.view.camera());
        secondView_->setAccessibleName(tr("Second map"));
        secondView_->follow(context_.view);
        secondView_->setOverlays(
            {&session_.compared(), &secondSelection_, &figures_, &objects_, &ends_});
        secondView_->setTools({&selectTool_, &routeTool_});
        secondView_->hide();
        parts.beside = secondView_;
    }

    void showCanvas() {
        state().hasBeenShown = state().hasBeenShown || isActive_;
        session_.setWatched(isActive_ || staysElsewhere());
        session_.setShowsRoute(isActive_); // Elsewhere it would be taken for the live path.
        selection_.setShowsRoute(!asksWhy());
        emit context_.workspace.whyShown(isActive_ && asksWhy());
        showSearches();
    }

    void showSearches() {
        const auto compared = session_.compared().run();
        secondView_->setVisible(isActive_ && compared);
        secondView_->setProfile(compared ? std::optional(compared->request.profile) : std::nullopt);
        emit canvasChanged();
    }

    /// Only as the search is stepped: one that is recorded again leaves the view alone.
    void followFloor() {
        const Moment* moment = session_.main().moment();
        if (!isActive_ || moment == nullptr) return;
        // A search that plays may change floors at every step, faster than an eye can follow.
        if (floorRest_.isActive() && footer_->transport().isPlaying()) return;
        const auto run = session_.main().run();
        const bool isNew = std::exchange(followedRun_, run).lock() != run;
        if (std::exchange(followed_, moment->position()) == moment->position() || isNew) return;
        const auto current = moment->current();
        const int floor =
            run->map.grid().floorOf(current ? current->cell : run->request.query.start);
        if (floor == context_.view.camera().floor()) return;
        context_.view.camera().showFloor(floor);
        floorRest_.start(std::chrono::milliseconds(700));
    }

    /// With room round them for a path that wanders.
    void showEnds() const {
        const Grid& grid = context_.workspace.level().grid;
        const Point start = grid.centre(context_.workspace.route().query().start);
        const Point goal =
            start + grid.offsetBetween(start, grid.centre(context_.workspace.route().query().goal));
        Camera& camera = context_.view.camera();
        camera.showFloor(grid.floorAt(start));
        camera.fit();
        const QSizeF room = camera.viewport().size;
        const double scale =
            std::min(room.width(), room.height()) /
            (2 * std::max(std::abs(start.x - goal.x), std::abs(start.y - goal.y)) + 12);
        if (scale < 1.5 * camera.viewport().scale) return;
        camera.zoomTo(scale);
        camera.centreOn({(start.x + goal.x) / 2, (start.y + goal.y) / 2});
    }

    /// Close enough to read the numbers in the cells at which a trace parts from our search.
    void showDifference() const {
        const auto run = session_.compared().run();
        if (!run || !run->comparison) return;
        const auto& [replay, unit, tie, difference, summary] = *run->comparison;
        const auto& found = difference && difference->step == session_.step() ? difference : tie;
        if (!found || (!found->theirs && !found->ours)) {
            showEnds();
            return;
        }
        const Grid& grid = run->map.grid();
        const Point one = grid.centre(found->theirs ? *found->theirs : *found->ours);
        const Point apart =
            found->ours ? grid.offsetBetween(one, grid.centre(*found->ours)) : Point();
        Camera& camera = context_.view.camera();
        camera.showFloor(grid.floorAt(one));
        const QSizeF room = camera.viewport().size;
        camera.zoomTo(
            std::min({room.width() / (std::abs(apart.x) + 3),
                      room.height() / (std::abs(apart.y) + 3), ink::smallestNumberedCell * 1.2}));
        camera.centreOn({one.x + apart.x / 2, one.y + apart.y / 2});
    }

    void zoomToCell() {
        const Moment* moment = session_.main().moment();
        const auto current = moment != nullptr ? moment->current() : std::nullopt;
        const Cell cell = session_.selected().value_or(
            current ? current->cell : context_.workspace.route().query().start);
        Camera& camera = context_.view.camera();
        camera.zoomTo(std::max(camera.viewport().scale, ink::smallestNumberedCell * 1.5));
        camera.centreOn(context_.workspace.level().grid.centre(cell));
    }

    ModeContext context_;
    SearchSession session_;
    SelectTool selectTool_{session_};
    SelectionOverlay selection_{session_, session_.main()};
    SelectionOverlay secondSelection_{session_, session_.compared()};
    FigureOverlay figures_;
    ObjectOverlay objects_;
    EndsOverlay ends_;
    RouteTool routeTool_;
    SearchFooter* footer_ = nullptr;
    PageTabs* tabs_ = nullptr;
    SetupPage* setup_ = nullptr;
    WhyPage* whyPage_ = nullptr;
    CellPanel* cellPanel_ = nullptr;
    MapView* secondView_ = nullptr;
    QAction* keepsShowing_ = nullptr;
    std::weak_ptr<const SearchRun> followedRun_;
    EventIndex followed_ = 0;
    QTimer floorRest_;
    bool isActive_ = false;
};

} // namespace

std::unique_ptr<Mode> makeSearchMode(const ModeContext& context) {
    return std::make_unique<SearchMode>(context);
}

} // namespace waysmith::editor
