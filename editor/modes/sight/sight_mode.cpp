// Sight mode: objects, cones, field of view, fog and stealth.
#include "inspect/actions.hpp"
#include "inspect/page_tabs.hpp"
#include "inspect/track_footer.hpp"
#include "modes/sight/clock.hpp"
#include "modes/sight/detection_page.hpp"
#include "modes/sight/event_page.hpp"
#include "modes/sight/fog_page.hpp"
#include "modes/sight/log_page.hpp"
#include "modes/sight/object_panel.hpp"
#include "modes/sight/object_tool.hpp"
#include "modes/sight/place_tools.hpp"
#include "modes/sight/shadow_page.hpp"
#include "modes/sight/stealth_page.hpp"
#include "overlays/cone_overlay.hpp"
#include "window/mode.hpp"

#include <QMenu>

#include <deque>

namespace waysmith::editor {
namespace {

/// Another overlay with its tint at half strength, so that terrain can be painted under it.
class Faded final : public Overlay {
public:
    void paint(QPainter& painter, const Scene& scene) const override {
        source->paint(painter, scene);
    }
    [[nodiscard]] Legend legend(const Level& level) const override {
        Legend legend = source->legend(level);
        for (LegendEntry& entry : legend)
            entry.colour = mix(colourOf({.name = "plain"}).rgb(), entry.colour.rgb(), 128);
        return legend;
    }
    [[nodiscard]] const Tint* tint(const Scene& scene) const override {
        const Tint* full = source->tint(scene);
        if (full == nullptr) return nullptr;
        tint_ = *full;
        for (QRgb& colour : tint_.colours)
            colour = qRgba(qRed(colour), qGreen(colour), qBlue(colour), qAlpha(colour) / 2);
        return &tint_;
    }

    const Overlay* source = nullptr;

private:
    mutable Tint tint_;
};

class SightMode final : public Mode {
    Q_DECLARE_TR_FUNCTIONS(SightMode)

public:
    explicit SightMode(const ModeContext& context)
        : context_(context), session_(context.workspace, context.providers) {
        session_.setParent(this);
        cones_.setShowsNight(false);
    }

    ModeParts makeParts() override {
        footer_ = new TrackFooter(*clock_, {tr("Fine Step"), tr("This moment"), tr("Time slider")});
        connect(&context_.workspace, &Workspace::opened, &footer_->transport(), &Transport::pause);
        connect(&session_, &SightSession::changed, footer_, &TrackFooter::showPosition);
        connect(&session_, &SightSession::scheduled, footer_, &TrackFooter::showTrack);
        connect(&session_, &SightSession::logged, footer_, &TrackFooter::showTrack);
        objects_ = new ObjectPanel(session_, context_.view.camera());
        ModeParts parts{.name = tr("Sight"),
                        .icon = "sight",
                        .footer = footer_,
                        .showsLivePath = false,
                        .inspector = objects_};
        addTools(parts);
        parts.actions << nullptr << objects_->commands() << nullptr
                      << footer_->transport().controls();
        addPanel(parts);
        keepsShowing_ = makeAction(this, {tr("&Keep Cones and Fog Visible in Other Modes")},
                                   [this] { showPage(); });
        keepsShowing_->setCheckable(true);
        keepsShowing_->setChecked(true);
        parts.actions << nullptr;
        parts.settings << keepsShowing_;

        // With the footer as their context, these end when the window's widgets do.
        connect(&session_, &SightSession::changed, footer_, [this] {
            cones_.setChosen(isActive_ && session_.chosen() != nullptr ? session_.chosen()->id
                                                                       : ObjectId::None);
            context_.view.update();
        });
        connect(&context_.workspace, &Workspace::closing, footer_, [this] { forgetDrafts(); });
        connect(&context_.problems, &Problems::visited, footer_, [this](const Problem& problem) {
            if (!problem.seenBy) return;
            footer_->transport().pause();
            tabs_->setCurrentIndex(0); // The others may hide the cones.
            session_.choose(problem.seenBy->guard);
            session_.setTime(problem.seenBy->time);
        });
        connect(&context_.view, &MapView::escaped, footer_, [this] {
            if (!isActive_) return;
            if (select_->isChecked()) session_.choose(ObjectId::None);
            select_->trigger();
        });
        return parts;
    }

    void setActive(bool active) override {
        isActive_ = active;
        if (!active) footer_->transport().pause();
        objects_->setActive(active);
        session_.setActive(active);
        showPage();
        emit session_.changed();
    }

    [[nodiscard]] Tool* tool() override { return tool_; }

    [[nodiscard]] std::vector<const Overlay*> overlays() const override {
        std::vector<const Overlay*> all{page().tint(), page().showsCones() ? &cones_ : nullptr,
                                        page().marks(), &figures_, &handles_};
        std::erase(all, nullptr);
        return all;
    }

    [[nodiscard]] std::vector<const Overlay*>
    overlaysElsewhere(const ModeParts& /*other*/) const override {
        std::vector<const Overlay*> all =
            keepsShowing_->isChecked() ? overlays() : std::vector<const Overlay*>{&figures_};
        std::erase(all, &handles_);
        std::erase(all, page().marks());
        if (all.front() == faded_.source) all.front() = &faded_;
        return all;
    }

private:
    [[nodiscard]] SightPage& page() const { return *pages_.at(tabs_->currentIndex()); }

    [[nodiscard]] QAction* submenu(const QString& title, const QList<QAction*>& actions) const {
        auto* menu = new QMenu(title, footer_);
        addToMenu(*menu, actions);
        return menu->menuAction();
    }

    void forgetDrafts() {
        polygons_.forget();
        areas_.forget();
        patrols_.forget();
    }

    void addTools(ModeParts& parts) {
        auto* group = new QActionGroup(this);
        const auto add = [&](Tool& tool, ActionSpec spec) {
            if (spec.help.isEmpty()) spec.help = tool.hint();
            return addChoice(group, spec, [this, &tool] {
                tool_ = &tool;
                forgetDrafts();
                if (tool_ == &patrols_) objects_->showPatrol();
                emit canvasChanged();
            });
        };
        const auto placing = [this](ObjectKind kind) -> Tool& {
            return placers_.emplace_back(context_.workspace, kind,
                                         [this](ObjectId placed, bool placesMore) {
                                             if (session_.level().findObject(placed) != nullptr)
                                                 session_.choose(placed);
                                             if (!placesMore) select_->trigger();
                                         });
        };
        select_ = add(objectTool_, {tr("Sele&ct"), "select", {Qt::Key_V}});
        select_->setChecked(true);
        add(placing(ObjectKind::Npc), {tr("NPC (Guard)"), "npc", {Qt::Key_N}});
        add(placing(ObjectKind::Player), {tr("Pl&ayer"), "player", {Qt::SHIFT | Qt::Key_N}});
        add(patrols_, {tr("Pa&trol"), "patrol", {Qt::Key_Q}, tr("Add stops to a unit's patrol")});
        add(placing(ObjectKind::Box), {tr("Bo&x Prop"), "prop-box", {Qt::Key_M}});
        add(placing(ObjectKind::Circle),
            {tr("C&ircle Prop"), "prop-circle", {Qt::SHIFT | Qt::Key_M}});
        add(polygons_, {tr("Poly&gon Prop"), "prop-polygon", {Qt::Key_A}});
        add(placing(ObjectKind::Door), {tr("D&oor"), "door", {Qt::Key_G}});
        add(keys_, {tr("Key"), "key", {Qt::SHIFT | Qt::Key_G}});
        add(areas_, {tr("Area"), "area", {Qt::SHIFT | Qt::Key_A}});
        add(placing(ObjectKind::Light), {tr("Lig&ht"), "light", {Qt::Key_U}});
        parts.actions << select_ << submenu(tr("Place"), group->actions().mid(1))
                      << objects_->nightSwitch();
        parts.toolBar << group->actions() << objects_->nightSwitch();
    }

    void addPanel(ModeParts& parts) {
        auto* log = new LogPage(session_, context_.files);
        connect(log, &LogPage::replayed, &footer_->transport(), &Transport::play);
        auto* fog = new FogPage(session_, context_.view, context_.files);
        auto* stealth = new StealthPage(session_, context_.view.camera());
        pages_ = {new DetectionPage(session_),
                  new ShadowPage(session_),
                  fog,
                  new EventPage(session_),
                  log,
                  stealth};
        tabs_ = new PageTabs(tr("Sight views"));
        parts.panel = tabs_;
        parts.actions << nullptr
                      << makeAction(
                             this,
                             {tr("&Why?"), "why", {Qt::Key_Y}, tr("Who sees the player, and why")},
                             [this] { tabs_->setCurrentIndex(0); });
        for (const auto& [shown, name] :
             {std::pair<SightPage*, QString>(fog, tr("Show the Fog of War")),
              {stealth, tr("Show Blind Spots")}})
            parts.actions << makeAction(this, {name}, [this, own = shown] { tabs_->turnTo(own); });
        for (SightPage* each : pages_) {
            tabs_->addPage(each, each->windowTitle(), each->commands());
            if (!each->commands().isEmpty())
                parts.actions << submenu(each->windowTitle(), each->commands());

            connect(each, &SightPage::redrawn, footer_, [this, each] {
                if (each != &page()) return;
                if (each->track() != nullptr) footer_->showTrack();
                emit canvasChanged();
            });
        }
        connect(tabs_, &QTabWidget::currentChanged, footer_, [this] { showPage(); });
    }

    void showPage() {
        const bool staysOnMap = keepsShowing_->isChecked() && page().tint() != nullptr;
        for (SightPage* each : pages_)
            each->setInUse(each == &page() && (isActive_ || staysOnMap));
        cones_.setShowsNight(isActive_ && page().tint() == nullptr);
        faded_.source = page().tint();
        footer_->setTrack(page().track() != nullptr ? *page().track() : *clock_);
        emit canvasChanged();
    }

    ModeContext context_;
    SightSession session_;
    std::unique_ptr<Track> clock_ = makeClock(session_);
    ConeOverlay cones_{session_.stage()};
    FigureOverlay figures_{&session_.stage()};
    Faded faded_;
    HandleOverlay handles_{session_, figures_};
    ObjectTool objectTool_{session_, figures_};
    std::function<void()> backToSelect_ = [this] { select_->trigger(); };
    PatrolTool patrols_{session_, figures_, backToSelect_};
    PolygonTool polygons_{session_, ObjectKind::Polygon, backToSelect_};
    PolygonTool areas_{session_, ObjectKind::Area, backToSelect_};
    KeyTool keys_{session_, figures_, backToSelect_};
    std::deque<PlaceTool> placers_;
    Tool* tool_ = &objectTool_;
    QAction* select_ = nullptr;
    QAction* keepsShowing_ = nullptr;
    TrackFooter* footer_ = nullptr;
    ObjectPanel* objects_ = nullptr;
    PageTabs* tabs_ = nullptr;
    std::vector<SightPage*> pages_;
    bool isActive_ = false;
};

} // namespace

std::unique_ptr<Mode> makeSightMode(const ModeContext& context) {
    return std::make_unique<SightMode>(context);
}

} // namespace waysmith::editor
