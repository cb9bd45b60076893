#include "modes/search/search_mode.hpp"

#include "inspect/actions.hpp"
#include "inspect/transport.hpp"
#include "modes/search/search_panel.hpp"
#include "overlays/ink.hpp"
#include "overlays/search_overlay.hpp"

namespace waysmith::editor {
namespace {

class SearchMode final : public Mode, private Steppable {
    Q_DECLARE_TR_FUNCTIONS(SearchMode)

public:
    explicit SearchMode(const ModeContext& context) : context_(context), overlay_(search_) {}

    ModeParts makeParts() override {
        panel_ = new SearchPanel;
        transport_ = new Transport(*this);
        connect(transport_, &Transport::moved, this, &SearchMode::show);
        connect(&context_.view, &MapView::hoverChanged, panel_, [this] { showPanel(); });
        connect(&context_.workspace, &Workspace::opened, transport_, &Transport::pause);
        connect(&context_.workspace, &Workspace::routeOutdated, panel_, [this] {
            search_.clear();
            show();
        });
        connect(&context_.workspace, &Workspace::routeChanged, panel_, [this] { catchUp(); });

        QAction* zoom = makeAction(this,
                                   {tr("&Zoom to Current Cell"),
                                    "focus",
                                    {Qt::Key_Z},
                                    tr("Close enough to read g, h and f")},
                                   [this] { zoomToCurrent(); });
        ModeParts parts{tr("Search"), "search", panel_, transport_, transport_->controls(), {zoom}};
        parts.actions << nullptr << zoom;
        parts.showsLivePath = false;
        return parts;
    }

    void setActive(bool active) override {
        isActive_ = active;
        if (active) {
            catchUp();
        } else {
            transport_->pause();
        }
        show();
    }

    [[nodiscard]] std::vector<const Overlay*> overlays() const override { return {&overlay_}; }

private:
    void restart() override {
        const RouteAnswer& answer = context_.workspace.route().answer();
        if (!answer.map) return;
        search_.begin(*answer.map, {answer.ends.start, answer.ends.goal, answer.path.algorithm});
    }

    bool advance(std::size_t steps) override {
        if (!hasBegun()) restart();
        search_.run(steps);
        return hasBegun();
    }

    [[nodiscard]] bool isFinished() const override {
        return hasBegun() && search_.path().outcome != Outcome::Searching;
    }

    [[nodiscard]] bool hasBegun() const { return search_.path().outcome != Outcome::NotStarted; }

    /// Begins again on a new live path. One who was looking at the end sees the new end.
    void catchUp() {
        if (!isActive_ || hasBegun() || !context_.workspace.route().isCurrent()) return;
        restart();
        if (transport_->isHeldAtEnd()) transport_->runToEnd();
        show();
    }

    void zoomToCurrent() {
        const auto ends = context_.workspace.route().ends();
        if (!ends) return;
        Camera& camera = context_.view.camera();
        camera.zoomTo(std::max(camera.viewport().scale, ink::smallestNumberedCell * 4 / 3));
        camera.centreOn(
            context_.workspace.level().grid.centre(search_.current().value_or(ends->start)));
    }

    void show() {
        showPanel();
        context_.view.update();
    }

    void showPanel() {
        if (isActive_) panel_->showSearch(search_, context_.view.hoveredCell());
    }

    ModeContext context_;
    WatchedSearch search_;
    SearchOverlay overlay_;
    SearchPanel* panel_ = nullptr;
    Transport* transport_ = nullptr;
    bool isActive_ = false;
};

} // namespace

std::unique_ptr<Mode> makeSearchMode(const ModeContext& context) {
    return std::make_unique<SearchMode>(context);
}

} // namespace waysmith::editor
