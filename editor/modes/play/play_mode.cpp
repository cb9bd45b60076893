// Play mode: the level comes alive, and can be painted, ordered about and scrubbed while it runs.
#include "inspect/page_tabs.hpp"
#include "modes/play/drop_page.hpp"
#include "modes/play/loot_page.hpp"
#include "modes/play/play_footer.hpp"
#include "modes/play/play_tools.hpp"
#include "modes/play/setup_page.hpp"
#include "modes/play/skill_page.hpp"
#include "modes/play/unit_page.hpp"
#include "modes/play/walking_keys.hpp"
#include "window/mode.hpp"

#include <deque>

namespace waysmith::editor {
namespace {

enum PlayTab : std::uint8_t { UnitsTab, SkillsTab };

class PlayMode final : public Mode {
    Q_DECLARE_TR_FUNCTIONS(PlayMode)

public:
    explicit PlayMode(const ModeContext& context) : context_(context), session_(context.workspace) {
        session_.setParent(this);
    }

    ModeParts makeParts() override {
        footer_ = new PlayFooter(session_);
        units_ = new UnitPage(session_, context_.view.camera());
        auto* skills = new SkillPage(session_, skill_);
        auto* loot = new LootPage(context_.workspace);
        auto* drops = new DropPage(session_, context_.files);
        auto* setup = new PlaySetupPage(session_, agents_, footer_->tickTimesSwitch());
        tabs_ = new PageTabs(tr("Play views"));
        tabs_->addPage(units_, tr("Units"));
        tabs_->addPage(skills, tr("Skills"), skills->commands().first(1));
        tabs_->addPage(loot, tr("Loot"), loot->commands().first(1));
        tabs_->addPage(drops, tr("Drops"));
        tabs_->addPage(setup, tr("Setup"));

        stop_ = makeAction(this,
                           {tr("Stop"),
                            "stop",
                            {Qt::CTRL | Qt::Key_F5},
                            tr("Puts everyone back. What was painted stays.")},
                           [this] { session_.stop(); });
        stop_->setEnabled(false);
        footer_->transport().addButton(stop_);
        ModeParts parts{.name = tr("Play"),
                        .icon = "crowd",
                        .panel = tabs_,
                        .footer = footer_,
                        .showsLivePath = false,
                        .standsAlone = true};
        const QList<QAction*> tools = makeTools();
        parts.toolBar << tools << setup->trafficToggle();
        parts.actions << footer_->transport().controls() << stop_ << nullptr << tools << nullptr
                      << units_->commands() << nullptr << skills->commands() << loot->commands()
                      << drops->exportCommand() << setup->trafficToggle()
                      << footer_->tickTimesSwitch();

        connect(aim_, &QAction::triggered, tabs_, [this, skills] { tabs_->turnTo(skills); });
        connect(tabs_, &QTabWidget::currentChanged, footer_, [this](int tab) {
            if (tab == SkillsTab || aim_->isChecked())
                (tab == SkillsTab ? aim_ : select_)->setChecked(true);
        });
        // With the footer as their context, these end when the window's widgets do.
        connect(&session_, &PlaySession::changed, footer_, [this] { redraw(); });
        connect(&skill_, &SkillTool::aimed, footer_, [this] { context_.view.update(); });
        connect(setup, &PlaySetupPage::looksChanged, footer_, [this] { emit canvasChanged(); });
        connect(&keys_, &WalkingKeys::used, footer_, [this] { footer_->transport().play(); });
        connect(&context_.view, &MapView::escaped, footer_, [this] {
            if (!isActive_) return;
            if (select_->isChecked()) session_.select({});
            select_->setChecked(true);
        });
        return parts;
    }

    void setActive(bool active) override {
        isActive_ = active;
        if (active) {
            context_.view.installEventFilter(&keys_);
        } else {
            context_.view.removeEventFilter(&keys_);
            keys_.releaseAll();
            footer_->transport().pause();
        }
        session_.setActive(active);
        units_->setActive(active);
    }

    [[nodiscard]] Tool* tool() override { return tool_; }

    [[nodiscard]] std::vector<const Overlay*> overlays() const override {
        std::vector<const Overlay*> all{&agents_};
        if (tool_ == &skill_) all.push_back(&skill_);
        return all;
    }

private:
    QList<QAction*> makeTools() {
        auto* group = new QActionGroup(this);
        const auto add = [&](Tool& tool, ActionSpec spec) {
            spec.help = tool.hint();
            QAction* action = group->addAction(makeAction(this, spec));
            action->setCheckable(true);
            connect(action, &QAction::toggled, this, [this, &tool](bool on) {
                if (!on) return;
                tool_ = &tool;
                emit canvasChanged();
            });
            return action;
        };
        const auto placing = [this](ObjectKind kind) -> Tool& {
            return placers_.emplace_back(context_.workspace, kind,
                                         [this](ObjectId placed, bool placesMore) {
                                             session_.choose(placed);
                                             if (placesMore) return;
                                             select_->setChecked(true);
                                             tabs_->setCurrentIndex(UnitsTab);
                                         });
        };
        select_ = add(order_, {tr("Select and Send"), "select", {Qt::Key_V}});
        add(wall_, {tr("&Wall Brush"), "brush", {Qt::Key_B}});
        add(eraser_, {tr("Wall Eraser"), "eraser", {Qt::Key_E}});
        add(placing(ObjectKind::Spawn), {tr("Spawn Po&int"), "spawn", {Qt::Key_N}});
        add(placing(ObjectKind::Mover), {tr("&Moving Obstacle"), "mover", {Qt::Key_M}});
        add(placing(ObjectKind::Chest), {tr("C&hest"), "chest", {Qt::Key_C}});
        aim_ = add(skill_, {tr("Aim a S&kill"), "skill", {Qt::Key_Q}});
        select_->setChecked(true);
        return group->actions();
    }

    void followOrder() {
        // Later, a pause is the time to give several orders.
        if (session_.tick() == 0) footer_->transport().play();
        if (session_.selection().size() == 1) showFloorOf(session_.selection().front());
    }

    void showFloorOf(AgentId agent) const {
        context_.view.camera().showFloor(
            context_.workspace.level().grid.floorAt(session_.agent(agent).at));
    }

    /// The view takes the stairs with the player, or with the one who is selected, and shows how a
    /// run ends.
    void followHero() {
        const auto hero = session_.hasBegun() ? session_.hero() : std::nullopt;
        const Grid& grid = context_.workspace.level().grid;
        const auto now = hero ? std::optional(std::pair(grid.floorAt(session_.agent(*hero).at),
                                                        session_.frame().outcome() != nullptr))
                              : std::nullopt;
        if (const auto before = std::exchange(followed_, now); now && before && now != before)
            showFloorOf(*hero);
    }

    void redraw() {
        stop_->setEnabled(session_.hasBegun());

        if (!isActive_) return;
        followHero();
        context_.view.update();
        // The hint follows the choice, and laying it out at each tick is slow.
        const bool hasObject = session_.chosen() != nullptr;
        if (std::exchange(shading_, session_.frame().asked.shading) !=
            session_.frame().asked.shading)
            emit canvasChanged();
        if (std::exchange(hasObject_, hasObject) == hasObject) return;
        if (hasObject) tabs_->setCurrentIndex(UnitsTab);
        emit canvasChanged();
    }

    ModeContext context_;
    PlaySession session_;
    AgentOverlay agents_{session_};
    OrderTool order_{session_, [this] { followOrder(); }};
    ObstacleBrush wall_{context_.workspace, false};
    ObstacleBrush eraser_{context_.workspace, true};
    std::deque<CastTool> placers_;
    SkillTool skill_{session_};
    WalkingKeys keys_{session_};
    Tool* tool_ = &order_;
    PlayFooter* footer_ = nullptr;
    UnitPage* units_ = nullptr;
    PageTabs* tabs_ = nullptr;
    QAction* select_ = nullptr;
    QAction* aim_ = nullptr;
    QAction* stop_ = nullptr;
    Shading shading_ = Shading::None;
    std::optional<std::pair<int, bool>> followed_; ///< The hero's floor, and whether it is over.
    bool hasObject_ = false;
    bool isActive_ = false;
};

} // namespace

std::unique_ptr<Mode> makePlayMode(const ModeContext& context) {
    return std::make_unique<PlayMode>(context);
}

} // namespace waysmith::editor
