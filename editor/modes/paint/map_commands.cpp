#include "modes/paint/map_commands.hpp"

#include "inspect/actions.hpp"
#include "inspect/controls.hpp"
#include "inspect/level_preview.hpp"
#include "inspect/plain_label.hpp"

#include <waysmith/tools/authoring/generators.hpp>
#include <waysmith/tools/authoring/painting.hpp>
#include <waysmith/tools/authoring/reshape.hpp>
#include <waysmith/tools/authoring/stamps.hpp>

#include <QDialog>
#include <QPushButton>
#include <QRandomGenerator>

namespace waysmith::editor {
namespace {

/// A dialog that previews an edit to the cells of the selection or the whole map.
class RepaintDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(RepaintDialog)

public:
    RepaintDialog(const ModeContext& context, const PaintBox& box)
        : QDialog(&context.view),
          document_(context.workspace.document()),
          area_(box.confined(box.wholeFloor())),
          isWhole_(box.selection().empty()) {
        preview_->startOnFloor(box.floor());
    }

    void run(const QString& title, const QString& acceptText) {
        setWindowTitle(title);
        const QString whole =
            document_.level().grid.hasFloors()
                ? tr("This changes the whole floor. Select cells first to change only those.")
                : tr("This changes the whole map. Select cells first to change only those.");
        form_->addRow(hintLabel(isWhole_ ? whole : tr("Only the selected cells change.")));
        preview_->layOut(*this, form_, acceptText);
        preview();
        if (exec() == Accepted)
            document_.edit(title, [this](Level& level) { level = preview_->level(); });
    }

protected:
    /// It runs on another thread.
    using Repaint = std::function<Result<Level>(Level level, const Shape& area)>;

    [[nodiscard]] virtual Repaint repainting() const = 0;
    [[nodiscard]] ControlForm& form() const { return *form_; }
    void preview() {
        preview_->make([work = repainting(), level = document_.level(), area = area_] {
            return work(level, area);
        });
    }

private:
    Document& document_;
    Shape area_;
    bool isWhole_;
    ControlForm* form_ = new ControlForm([this] { preview(); });
    LevelPreview* preview_ = new LevelPreview;
};

class GeneratorDialog final : public RepaintDialog {
public:
    GeneratorDialog(const ModeContext& context, const PaintBox& box) : RepaintDialog(context, box) {
        constexpr int lastSeed = 999'999;
        const Generator usual = Generator::usual({});
        kind_ = form().addChoice(tr("Kind"),
                                 {tr("Caves"), tr("Rooms"), tr("Maze"), tr("Open country")});
        seed_ = form().addWhole(tr("Seed"), 0, lastSeed, 1);
        auto* reroll = new QPushButton(tr("A&nother Seed"));
        reroll->setAutoDefault(false);
        form().addRow(QString(), reroll);
        size_ = form().addWhole(tr("Size"), 1, 64, usual.size);
        openness_ = form().addWhole(tr("Openness"), 0, 100, usual.openness);
        openness_->setSingleStep(5);
        openness_->setSuffix("%");
        connect(reroll, &QPushButton::clicked, this,
                [this] { seed_->setValue(QRandomGenerator::global()->bounded(lastSeed)); });
        connect(kind_, &QComboBox::currentIndexChanged, this, [this] { adoptKind(); });
        adoptKind();
    }

private:
    void adoptKind() {
        const std::array<std::array<QString, 2>, 4> names{{{tr("Smoothness"), tr("Openness")},
                                                           {tr("Room size"), tr("Rooms")},
                                                           {tr("Corridor width"), tr("Loops")},
                                                           {tr("Size of a lake"), tr("Dryness")}}};
        const Generator usual =
            Generator::usual(static_cast<Generator::Kind>(kind_->currentIndex()));
        for (const bool isSize : {true, false}) {
            QSpinBox* box = isSize ? size_ : openness_;
            const QSignalBlocker quiet(box);
            box->setValue(isSize ? usual.size : usual.openness);
            box->setAccessibleName(names.at(kind_->currentIndex()).at(isSize ? 0 : 1));
            qobject_cast<QLabel*>(form().labelForField(box))->setText(box->accessibleName());
        }
    }

    [[nodiscard]] Repaint repainting() const override {
        const Generator generator{static_cast<Generator::Kind>(kind_->currentIndex()),
                                  static_cast<std::uint32_t>(seed_->value()), size_->value(),
                                  openness_->value()};
        return [generator](Level level, const Shape& area) -> Result<Level> {
            const CellRect block = boundsOf(area);
            const Cell corner{block.left, block.top};
            auto made = generate(gridOver(level.grid, block), generator);
            if (!made) return made;
            // The map keeps its outline, if it has any cells there yet.
            const Shape ground = without(area, cellsOfTerrain(level, TerrainId::Outside));
            const Shape kept = without(blockShape(block), ground.empty() ? area : ground);
            for (const Span span : kept)
                made->cells.fillRow(Cell{span.left, span.y} - corner, span.right - span.left,
                                    TerrainId::Outside);
            const auto placed =
                placeStamp(level, *made, corner + handleOf(*made), {MapLayer::Terrain});
            if (!placed) return placed.error();
            return level;
        };
    }

    QComboBox* kind_;
    QSpinBox* seed_;
    QSpinBox* size_;
    QSpinBox* openness_;
};

class ReplaceDialog final : public RepaintDialog {
public:
    ReplaceDialog(const ModeContext& context, const PaintBox& box) : RepaintDialog(context, box) {
        const Level& level = context.workspace.level();
        const auto addTerrains = [&](const QString& name, TerrainId first) {
            QComboBox* choice = form().addChoice(name, {});
            for (const Terrain& terrain : level.terrains)
                choice->addItem(QString::fromStdString(terrain.name), choice->count());
            choice->addItem(tr("(off the map)"), static_cast<int>(TerrainId::Outside));
            choice->setCurrentIndex(std::max(choice->findData(static_cast<int>(first)), 0));
            return choice;
        };
        old_ =
            addTerrains(tr("Replace"),
                        level.cells.at(nearestCellOf(level.grid, context.view.lastHoveredCell())));
        new_ = addTerrains(tr("With"), box.terrain());
    }

private:
    [[nodiscard]] Repaint repainting() const override {
        const auto chosen = [](const QComboBox* choice) {
            return static_cast<TerrainId>(choice->currentData().toInt());
        };
        return [old = chosen(old_), fresh = chosen(new_)](Level level, const Shape& area) {
            paint(level.cells, overlapOf(cellsOfTerrain(level, old), area), fresh);
            return level;
        };
    }

    QComboBox* old_;
    QComboBox* new_;
};

} // namespace

QList<QAction*> makeMapCommands(const ModeContext& context, PaintBox& box) {
    QAction* crop = makeAction(&box, {RepaintDialog::tr("&Crop to Selection")}, [context, &box] {
        const Level& level = context.workspace.level();
        const auto cropped = reshaped(
            level,
            boundsOf(box.selection()).shiftedBy(Cell{} - level.grid.onFloor({}, box.floor())));
        if (cropped) context.workspace.document().replace(RepaintDialog::tr("Crop"), *cropped);
    });
    crop->setEnabled(false);
    QObject::connect(&box, &PaintBox::selectionChanged, crop,
                     [crop, &box] { crop->setEnabled(!box.selection().empty()); });
    return {makeAction(&box,
                       {RepaintDialog::tr("&Generate Caves, Rooms, a Maze or Country…"),
                        {},
                        {Qt::CTRL | Qt::SHIFT | Qt::Key_G}},
                       [context, &box] {
                           GeneratorDialog(context, box)
                               .run(RepaintDialog::tr("Generate"), RepaintDialog::tr("Generate"));
                       }),
            makeAction(&box, {RepaintDialog::tr("Replace a &Terrain…"), {}, {Qt::CTRL | Qt::Key_H}},
                       [context, &box] {
                           ReplaceDialog(context, box)
                               .run(RepaintDialog::tr("Replace a Terrain"),
                                    RepaintDialog::tr("Replace"));
                       }),
            crop};
}

} // namespace waysmith::editor
