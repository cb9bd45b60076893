// Paint mode: tools for terrain, markers, links and barriers, with the level's lists as tables.
#include "inspect/actions.hpp"
#include "inspect/page_tabs.hpp"
#include "modes/paint/barrier_tool.hpp"
#include "modes/paint/crossing_tool.hpp"
#include "modes/paint/floor_page.hpp"
#include "modes/paint/height_tool.hpp"
#include "modes/paint/link_page.hpp"
#include "modes/paint/link_tool.hpp"
#include "modes/paint/map_commands.hpp"
#include "modes/paint/marker_page.hpp"
#include "modes/paint/marker_tool.hpp"
#include "modes/paint/overview.hpp"
#include "modes/paint/penalty_tool.hpp"
#include "modes/paint/profile_page.hpp"
#include "modes/paint/range_overlay.hpp"
#include "modes/paint/range_panel.hpp"
#include "modes/paint/range_tool.hpp"
#include "modes/paint/ruler_tool.hpp"
#include "modes/paint/select_tool.hpp"
#include "modes/paint/selection_commands.hpp"
#include "modes/paint/selection_overlay.hpp"
#include "modes/paint/terrain_page.hpp"
#include "modes/paint/terrain_tools.hpp"
#include "modes/paint/tool_settings.hpp"
#include "window/mode.hpp"

#include <QLabel>
#include <QMenu>
#include <QTableView>

#include <deque>

namespace waysmith::editor {
namespace {

class PaintMode final : public Mode {
    Q_DECLARE_TR_FUNCTIONS(PaintMode)

public:
    explicit PaintMode(const ModeContext& context)
        : context_(context),
          brush_(context.workspace, box_, BrushTool::Kind::Brush),
          eraser_(context.workspace, box_, BrushTool::Kind::Eraser),
          line_(context.workspace, box_, ShapeTool::Kind::Line),
          rectangle_(context.workspace, box_, ShapeTool::Kind::Rectangle),
          ellipse_(context.workspace, box_, ShapeTool::Kind::Ellipse),
          fill_(context.workspace, box_, &context.view),
          picker_(context.workspace, box_),
          stamp_(context.workspace, box_),
          heights_(context.workspace, box_),
          penalties_(context.workspace, box_),
          markers_(context.workspace),
          links_(context.workspace),
          thinWalls_(context.workspace, Barrier::Kind::Wall),
          ledges_(context.workspace, Barrier::Kind::Ledge),
          ruler_(context.workspace),
          range_(context.workspace),
          mover_(context.workspace, box_),
          commands_(context, box_, mover_) {
        connect(&box_, &PaintBox::changed, &context.view, qOverload<>(&QWidget::update));
        // It is signalled for every level that is opened too.
        const auto followFloor = [this] {
            box_.setFloor(context_.workspace.level().grid, context_.view.camera().floor());
            brush_.forgetLastStroke();
            eraser_.forgetLastStroke();
        };
        connect(&context.view.camera(), &Camera::floorChanged, this, followFloor);
        followFloor();
        connect(&context.workspace, &Workspace::layersChanged, &context.view,
                [this] { showLayers(); });
        connect(&box_, &PaintBox::selectionChanged, &context.view, [this] {
            selected_.show(context_.workspace.level().grid, box_.selection());
            context_.view.update();
        });
        connect(&ruler_, &RulerTool::measured, this, &Mode::canvasChanged);
        connect(&range_, &RangeSession::changed, &context.view, qOverload<>(&QWidget::update));
    }

    ModeParts makeParts() override {
        ModeParts parts{tr("Paint"), "paint"};
        addPanel(parts);
        const QList<QAction*> pageCommands = std::exchange(parts.actions, {});
        addTools(parts);
        addToolSettings(parts);
        auto* range = new RangePanel(range_, context_.view.camera());
        auto* rangeMenu = new QMenu(tr("Range"), range);
        rangeMenu->addActions(range->commands());
        parts.actions << nullptr << rangeMenu->menuAction() << pageCommands;
        parts.inspector = makeOverview(context_, range);
        parts.inEditMenu = commands_.actions();
        parts.inMapMenu = makeMapCommands(context_, box_);
        return parts;
    }

    void setActive(bool active) override {
        isActive_ = active;
        range_.setActive(active);
        showLayers();
    }
    [[nodiscard]] Tool* tool() override { return tool_; }
    [[nodiscard]] std::vector<const Overlay*> overlays() const override {
        return {&selected_, &ruler_, &rangeOverlay_};
    }

private:
    void showLayers() {
        context_.view.setHiddenLayers(isActive_ ? context_.workspace.document().hiddenLayers()
                                                : LayerSet());
    }

    void addPanel(ModeParts& parts) {
        tabs_ = new PageTabs(tr("Paint views"));
        terrainPage_ = new TerrainPage(context_.workspace, box_);
        markerPage_ = new MarkerPage(context_.workspace, context_.view.camera());
        linkPage_ = new LinkPage(context_.workspace);
        const std::array<TablePage*, 5> pages{
            terrainPage_, new FloorPage(context_.workspace, context_.view.camera()),
            new ProfilePage(context_.workspace), markerPage_, linkPage_};
        for (TablePage* page : pages) {
            tabs_->addPage(page, page->windowTitle(), page->commands());
            auto* menu = new QMenu(page->windowTitle(), page);
            menu->addActions(page->commands());
            parts.actions << menu->menuAction();
        }
        connect(&markers_, &MarkerTool::chosen, &markerPage_->table(), &QTableView::selectRow);
        connect(&links_, &LinkTool::chosen, &linkPage_->table(), &QTableView::selectRow);
    }

    void addTools(ModeParts& parts) {
        auto* group = new QActionGroup(this);
        const auto add = [&](Tool& tool, ActionSpec spec) {
            spec.help = tool.hint();
            return addChoice(group, spec, [this, &tool] { choose(tool); });
        };
        const auto selecting = [this](SelectionTool::Kind kind) -> Tool& {
            return selectors_.emplace_back(context_.workspace, box_, mover_, &context_.view, kind);
        };
        using Selecting = SelectionTool::Kind;
        QAction* brush = add(brush_, {tr("&Brush"), "brush", {Qt::Key_B}});
        brush->setChecked(true);
        outline_ = makeAction(
            this,
            {tr("Outline Shapes Onl&y"), "outline", {Qt::Key_O}, tr("For rectangles and ellipses")},
            [this](bool on) { box_.setStyle(on ? ShapeStyle::Outline : ShapeStyle::Filled); });
        outline_->setCheckable(true);
        parts.toolBar << brush << add(eraser_, {tr("&Eraser"), "eraser", {Qt::Key_E}})
                      << dropDownOf(
                             {add(line_, {tr("&Line"), "line", {Qt::Key_L}}),
                              add(rectangle_, {tr("&Rectangle"), "rectangle", {Qt::Key_P}}),
                              add(ellipse_,
                                  {tr("Ell&ipse"), "ellipse", {Qt::SHIFT | Qt::Key_P, Qt::Key_C}})},
                             {outline_});
        parts.toolBar << add(fill_, {tr("&Fill"), "fill", {Qt::Key_F}});
        add(picker_, {tr("&Picker"), "picker", {Qt::Key_K}});
        QAction* stamp = add(stamp_, {tr("S&tamp"), "stamp", {Qt::SHIFT | Qt::Key_B}});
        parts.toolBar
            << stamp
            << dropDownOf({add(selecting(Selecting::Rectangle),
                               {tr("Sele&ct a Block"), "select-block", {Qt::Key_R}}),
                           add(selecting(Selecting::Lasso), {tr("Lass&o"), "lasso", {Qt::Key_Q}}),
                           add(selecting(Selecting::Wand), {tr("Wan&d"), "wand", {Qt::Key_W}}),
                           add(selecting(Selecting::SameTerrain),
                               {tr("Select Same Terrain"), "select-same", {Qt::Key_S}})});
        penaltyAction_ = add(penalties_, {tr("Cost Brush"), "penalty", {Qt::SHIFT | Qt::Key_F}});
        heightAction_ = add(heights_, {tr("&Height Brush"), "height", {Qt::SHIFT | Qt::Key_H}});
        parts.toolBar << dropDownOf({penaltyAction_, heightAction_})
                      << add(markers_, {tr("&Markers"), "marker", {Qt::Key_I}});
        const auto crossing = [this](Crossing::Kind kind) -> Tool& {
            return crossings_.emplace_back(context_.workspace, context_.view.camera(), box_, kind);
        };
        parts.toolBar << dropDownOf(
            {add(links_, {tr("Lin&ks"), "link", {Qt::Key_J}}),
             add(crossing(Crossing::Kind::Bridge), {tr("Bridge"), "bridge", {Qt::Key_G}}),
             add(crossing(Crossing::Kind::Ramp), {tr("Ramp"), "ramp", {Qt::Key_N}}),
             add(crossing(Crossing::Kind::Stairs), {tr("Stairs"), "stairs", {Qt::Key_U}}),
             add(thinWalls_, {tr("Thin &Walls"), "thin-wall", {Qt::Key_D}}),
             add(ledges_, {tr("Led&ges"), "ledge", {Qt::SHIFT | Qt::Key_D}})});
        parts.toolBar << add(rangeTool_, {tr("Movement Range"), "range", {Qt::SHIFT | Qt::Key_M}})
                      << add(ruler_, {tr("R&uler"), "ruler", {Qt::Key_M}});
        parts.actions << group->actions();

        connect(&box_, &PaintBox::stampTaken, stamp, [this, stamp] {
            if (tool_ != &stamp_) beforeStamp_ = stamp->actionGroup()->checkedAction();
            box_.select({});
            stamp->trigger();
        });
        connect(&box_, &PaintBox::terrainPicked, brush, [this, brush] {
            if (tool_ == &stamp_) brush->trigger();
        });
        connect(&context_.view, &MapView::escaped, brush, [this, brush] {
            if (!isActive_) return;
            if (tool_ == &stamp_) (beforeStamp_ != nullptr ? beforeStamp_ : brush)->trigger();
            if (tool_ == &rangeTool_) range_.setShown(false);
            ruler_.cancel();
            box_.select({});
        });
        // Clicking a terrain means "paint with this", which the other tools would not do.
        connect(&terrainPage_->table(), &QTableView::clicked, this, [this, brush] {
            if (std::ranges::count(std::array<Tool*, 4>{&line_, &rectangle_, &ellipse_, &fill_},
                                   tool_) == 0 &&
                dynamic_cast<CrossingTool*>(tool_) == nullptr)
                brush->trigger();
        });
    }

    void addToolSettings(ModeParts& parts) {
        QWidget* size = spinBoxFor(box_, {tr("Size "), tr("Brush size"),
                                          tr("The size of the brushes, the eraser and lines ([ and "
                                             "]): squares across, or hexes a side"),
                                          1, PaintBox::largestBrush, [this] { return box_.size(); },
                                          &PaintBox::setSize});
        QWidget* height =
            spinBoxFor(box_, {tr("Height "), tr("Brush height"),
                              tr("The steps of height that the height brush paints"), 0, 255,
                              [this] { return box_.height(); }, &PaintBox::setHeight});
        QWidget* strength = spinBoxFor(
            box_, {tr("Cost +"), tr("Brush cost"),
                   tr("What the middle of the cost brush adds to the cost of a step"), 1, 255,
                   [this] { return box_.strength(); }, &PaintBox::setStrength, true});
        for (const auto& [setting, tool] :
             {std::pair(height, heightAction_), std::pair(strength, penaltyAction_)}) {
            setting->setEnabled(false);
            connect(tool, &QAction::toggled, setting, &QWidget::setEnabled);
        }
        QBoxLayout* settings =
            rowOf(nullptr, {new QLabel(tr("Brush")), {size, 1}, {height, 1}, {strength, 1}});
        settings->setContentsMargins(8, 0, 8, 0);
        settings->setSpacing(4);
        parts.panel = new QWidget;
        QBoxLayout* column = columnOf(parts.panel, {settings, {tabs_, 1}});
        column->setContentsMargins({});
        column->setSpacing(4);
        parts.actions << nullptr
                      << makeAction(this, {tr("L&arger Brush"), {}, {Qt::Key_BracketRight}},
                                    [this] { box_.setSize(box_.size() + 1); })
                      << makeAction(this, {tr("&Smaller Brush"), {}, {Qt::Key_BracketLeft}},
                                    [this] { box_.setSize(box_.size() - 1); })
                      << outline_
                      << makeAction(this, {tr("&Next Terrain"), {}, {Qt::Key_T}},
                                    [this] { terrainPage_->chooseNext(1); })
                      << makeAction(this, {tr("Pre&vious Terrain"), {}, {Qt::SHIFT | Qt::Key_T}},
                                    [this] { terrainPage_->chooseNext(-1); });
    }

    void choose(Tool& tool) {
        if (&tool == &markers_) {
            tabs_->turnTo(markerPage_);
        } else if (&tool == &links_) {
            tabs_->turnTo(linkPage_);
        } else if (tool_ == &markers_ || tool_ == &links_) {
            tabs_->turnTo(terrainPage_);
        }
        tool_ = &tool;
        if (tool_ == &rangeTool_) range_.setShown(true);
        ruler_.cancel();
        commands_.setHoldsStamp(tool_ == &stamp_ && box_.stamp());
        emit canvasChanged();
    }

    ModeContext context_;
    PaintBox box_;
    BrushTool brush_;
    BrushTool eraser_;
    ShapeTool line_;
    ShapeTool rectangle_;
    ShapeTool ellipse_;
    FillTool fill_;
    PickerTool picker_;
    StampTool stamp_;
    HeightTool heights_;
    PenaltyTool penalties_;
    MarkerTool markers_;
    LinkTool links_;
    BarrierTool thinWalls_;
    BarrierTool ledges_;
    RulerTool ruler_;
    RangeSession range_;
    RangeOverlay rangeOverlay_{range_};
    RangeTool rangeTool_{range_};
    std::deque<SelectionTool> selectors_;
    std::deque<CrossingTool> crossings_;
    SelectionMover mover_;
    SelectionCommands commands_;
    SelectedCells selected_;
    Tool* tool_ = &brush_;
    bool isActive_ = false;
    QAction* beforeStamp_ = nullptr;
    QAction* penaltyAction_ = nullptr;
    QAction* outline_ = nullptr;
    QAction* heightAction_ = nullptr;
    PageTabs* tabs_ = nullptr;
    TerrainPage* terrainPage_ = nullptr;
    MarkerPage* markerPage_ = nullptr;
    LinkPage* linkPage_ = nullptr;
};

} // namespace

std::unique_ptr<Mode> makePaintMode(const ModeContext& context) {
    return std::make_unique<PaintMode>(context);
}

} // namespace waysmith::editor
