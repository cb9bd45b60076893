#include "modes/paint/paint_mode.hpp"

#include "inspect/actions.hpp"
#include "modes/paint/barrier_tool.hpp"
#include "modes/paint/height_tool.hpp"
#include "modes/paint/link_page.hpp"
#include "modes/paint/link_tool.hpp"
#include "modes/paint/marker_page.hpp"
#include "modes/paint/marker_tool.hpp"
#include "modes/paint/profile_page.hpp"
#include "modes/paint/terrain_page.hpp"
#include "modes/paint/terrain_tools.hpp"

#include <QActionGroup>
#include <QSpinBox>
#include <QTabWidget>
#include <QTableView>
#include <QWidgetAction>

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
          heights_(context.workspace, box_),
          markers_(context.workspace),
          links_(context.workspace),
          thinWalls_(context.workspace, context.view.camera(), Barrier::Kind::Wall),
          ledges_(context.workspace, context.view.camera(), Barrier::Kind::Ledge) {
        connect(&box_, &PaintBox::changed, &context.view, qOverload<>(&QWidget::update));
        connect(&context.workspace, &Workspace::opened, this, [this] {
            brush_.forgetLastStroke();
            eraser_.forgetLastStroke();
        });
    }

    ModeParts makeParts() override {
        ModeParts parts{tr("Paint"), "paint"};
        addPanel(parts);
        const QList<QAction*> pageCommands = std::exchange(parts.actions, {});
        addTools(parts);
        addToolSettings(parts);
        parts.actions << pageCommands;
        return parts;
    }

    [[nodiscard]] Tool* tool() override { return tool_; }

private:
    void addPanel(ModeParts& parts) {
        tabs_ = new QTabWidget;
        tabs_->setDocumentMode(true);
        terrainPage_ = new TerrainPage(context_.workspace, box_);
        markerPage_ = new MarkerPage(context_.workspace, context_.view.camera());
        linkPage_ = new LinkPage(context_.workspace);
        const std::array<TablePage*, 4> pages{terrainPage_, new ProfilePage(context_.workspace),
                                              markerPage_, linkPage_};
        for (TablePage* page : pages) {
            tabs_->addTab(page, page->windowTitle());
            parts.actions << nullptr << page->commands();
            for (QAction* command : page->commands())
                connect(command, &QAction::triggered, page,
                        [this, page] { tabs_->setCurrentWidget(page); });
        }
        connect(&markers_, &MarkerTool::chosen, &markerPage_->table(), &QTableView::selectRow);
        connect(&links_, &LinkTool::chosen, &linkPage_->table(), &QTableView::selectRow);
        parts.panel = tabs_;
    }

    void addTools(ModeParts& parts) {
        auto* group = new QActionGroup(this);
        const auto add = [&](Tool& tool, ActionSpec spec) {
            spec.help = tool.hint();
            QAction* action = makeAction(this, spec, [this, &tool] { choose(tool); });
            action->setCheckable(true);
            action->setChecked(&tool == tool_);
            return group->addAction(action);
        };
        QAction* brush = add(brush_, {tr("&Brush"), "brush", {Qt::Key_B}});
        add(eraser_, {tr("&Eraser"), "eraser", {Qt::Key_E}});
        add(line_, {tr("&Line"), "line", {Qt::Key_L}});
        add(rectangle_, {tr("&Rectangle"), "rectangle", {Qt::Key_P}});
        add(ellipse_, {tr("Ell&ipse"), "ellipse", {Qt::SHIFT | Qt::Key_P, Qt::Key_C}});
        add(fill_, {tr("&Fill"), "fill", {Qt::Key_F}});
        add(picker_, {tr("&Picker"), "picker", {Qt::Key_K}});
        heightAction_ = add(heights_, {tr("&Height Brush"), "height", {Qt::SHIFT | Qt::Key_H}});
        add(markers_, {tr("&Markers"), "marker", {Qt::Key_I}});
        add(links_, {tr("Lin&ks"), "link", {Qt::Key_J}});
        add(thinWalls_, {tr("Thin &Walls"), "thin-wall", {Qt::Key_D}});
        add(ledges_, {tr("Led&ges"), "ledge", {Qt::SHIFT | Qt::Key_D}});
        parts.actions << group->actions();
        parts.toolBar << group->actions();

        // Clicking a terrain means "paint with this", which the other tools would not do.
        connect(&terrainPage_->table(), &QTableView::clicked, this, [this, brush] {
            if (std::ranges::count(std::array<Tool*, 4>{&line_, &rectangle_, &ellipse_, &fill_},
                                   tool_) == 0)
                brush->trigger();
        });
    }

    void addToolSettings(ModeParts& parts) {
        auto* size = new QSpinBox;
        size->setRange(1, PaintBox::largestBrush);
        size->setPrefix(tr("Size "));
        size->setAccessibleName(tr("Brush size"));
        size->setToolTip(tr("The size of the brush, the eraser and lines ([ and ])"));
        size->setFocusPolicy(Qt::ClickFocus);
        connect(size, &QSpinBox::valueChanged, &box_, &PaintBox::setSize);
        connect(&box_, &PaintBox::changed, size, [this, size] { size->setValue(box_.size()); });
        auto* sizeAction = new QWidgetAction(this);
        sizeAction->setDefaultWidget(size);

        auto* height = new QSpinBox;
        height->setRange(0, std::numeric_limits<HeightSteps>::max());
        height->setValue(box_.height());
        height->setPrefix(tr("Height "));
        height->setAccessibleName(tr("Brush height"));
        height->setToolTip(tr("The steps of height that the height brush paints"));
        connect(height, &QSpinBox::valueChanged, &box_, &PaintBox::setHeight);
        connect(&box_, &PaintBox::changed, height,
                [this, height] { height->setValue(box_.height()); });
        auto* heightSetting = new QWidgetAction(this);
        heightSetting->setDefaultWidget(height);
        heightSetting->setVisible(false);
        connect(heightAction_, &QAction::toggled, heightSetting, &QAction::setVisible);

        QAction* outline = makeAction(
            this,
            {tr("Outline Shapes Onl&y"), "outline", {Qt::Key_O}, tr("For rectangles and ellipses")},
            [this](bool on) { box_.setStyle(on ? ShapeStyle::Outline : ShapeStyle::Filled); });
        outline->setCheckable(true);
        auto* separator = new QAction(this);
        separator->setSeparator(true);
        parts.toolBar << separator << sizeAction << heightSetting << outline;
        parts.actions << nullptr
                      << makeAction(this, {tr("L&arger Brush"), {}, {Qt::Key_BracketRight}},
                                    [this] { box_.setSize(box_.size() + 1); })
                      << makeAction(this, {tr("&Smaller Brush"), {}, {Qt::Key_BracketLeft}},
                                    [this] { box_.setSize(box_.size() - 1); })
                      << outline
                      << makeAction(this, {tr("&Next Terrain"), {}, {Qt::Key_T}},
                                    [this] { terrainPage_->chooseNext(1); })
                      << makeAction(this, {tr("Pre&vious Terrain"), {}, {Qt::SHIFT | Qt::Key_T}},
                                    [this] { terrainPage_->chooseNext(-1); });
    }

    void choose(Tool& tool) {
        if (&tool == &markers_) {
            tabs_->setCurrentWidget(markerPage_);
        } else if (&tool == &links_) {
            tabs_->setCurrentWidget(linkPage_);
        } else if (tool_ == &markers_ || tool_ == &links_) {
            tabs_->setCurrentWidget(terrainPage_);
        }
        tool_ = &tool;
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
    HeightTool heights_;
    MarkerTool markers_;
    LinkTool links_;
    BarrierTool thinWalls_;
    BarrierTool ledges_;
    Tool* tool_ = &brush_;
    QAction* heightAction_ = nullptr;
    QTabWidget* tabs_ = nullptr;
    TerrainPage* terrainPage_ = nullptr;
    MarkerPage* markerPage_ = nullptr;
    LinkPage* linkPage_ = nullptr;
};

} // namespace

std::unique_ptr<Mode> makePaintMode(const ModeContext& context) {
    return std::make_unique<PaintMode>(context);
}

} // namespace waysmith::editor
