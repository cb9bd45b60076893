#include "inspect/actions.hpp"
#include "inspect/controls.hpp"
#include "inspect/cost_words.hpp"
#include "inspect/level_preview.hpp"
#include "inspect/plain_label.hpp"
#include "window/menus.hpp"

#include <waysmith/tools/authoring/reshape.hpp>

#include <QDialog>
#include <QMenu>
#include <QPushButton>

namespace waysmith::editor {
namespace {

void resizeMap(QWidget& window, Workspace& workspace) {
    const Grid grid = workspace.level().grid.oneFloor();
    QDialog dialog(&window);
    dialog.setWindowTitle(MapLink::tr("Resize, Crop or Shift"));
    auto* preview = new LevelPreview;
    std::array<QSpinBox*, 4> boxes{};
    const auto show = [&] {
        const Cell corner{-boxes[2]->value(), -boxes[3]->value()};
        preview->make(
            [level = workspace.level(),
             area = CellRect{corner.x, corner.y, corner.x + boxes[0]->value(),
                             corner.y + boxes[1]->value()}] { return reshaped(level, area); });
    };
    auto* form = new ControlForm(show);
    boxes = {form->addWhole(MapLink::tr("Width"), 1, maxGridSide, grid.width),
             form->addWhole(MapLink::tr("Height"), 1, maxGridSide, grid.height),
             form->addWhole(MapLink::tr("Shift right"), -maxGridSide, maxGridSide, 0),
             form->addWhole(MapLink::tr("Shift down"), -maxGridSide, maxGridSide, 0)};
    auto* centre = new QPushButton(MapLink::tr("C&entre the Map"));
    centre->setAutoDefault(false);
    form->addRow(QString(), centre);
    QObject::connect(centre, &QPushButton::clicked, &dialog, [&] {
        boxes[2]->setValue((boxes[0]->value() - grid.width) / 2);
        boxes[3]->setValue((boxes[1]->value() - grid.height) / 2);
    });
    form->addRow(hintLabel(MapLink::tr("New cells get the first terrain. Whatever falls off the "
                                       "map is dropped, and undo brings it back.")));
    preview->layOut(dialog, form, MapLink::tr("Resize"));
    show();
    if (dialog.exec() == QDialog::Accepted)
        workspace.document().replace(MapLink::tr("Resize"), preview->level());
}

/// The level follows the boxes as they change, and so does the live path.
void editWallCost(QWidget& window, Document& document) {
    QDialog dialog(&window);
    dialog.setWindowTitle(MapLink::tr("Cost Near Walls"));
    QDoubleSpinBox* extra = nullptr;
    QDoubleSpinBox* reach = nullptr;
    auto* form = new ControlForm([&] {
        document.extendGesture([&](Level& level) {
            level.wallCost = {penaltyOfExtraCost(extra->value()), reach->value(),
                              level.wallCost.unknown};
        });
    });
    form->addRow(hintLabel(MapLink::tr(
        "Cells near anything that a profile cannot cross cost more, so that paths keep off it. An "
        "extra cost of 1 doubles that of plain ground, and 0 turns this off.")));
    extra =
        form->addNumber(MapLink::tr("Extra cost beside a wall"), 0, extraCostOfPenalty(maxPenalty),
                        extraCostOfPenalty(document.level().wallCost.penalty), 1);
    extra->setSingleStep(0.5);
    extra->setKeyboardTracking(true);
    reach = form->addNumber(MapLink::tr("Fades out over, in cells"), 1, maxRadius,
                            document.level().wallCost.reach, 1);
    auto* buttons = closingButtons(dialog);
    form->addRow(buttons);
    dialog.setLayout(form);
    dialog.resize(400, dialog.heightForWidth(400));
    document.beginGesture(dialog.windowTitle());
    if (dialog.exec() != QDialog::Accepted) document.cancelGesture();
    document.endGesture();
}

} // namespace

QMenu* makeMapMenu(QWidget& window, Workspace& workspace, MapLink& link,
                   const QList<QAction*>& ofModes) {
    auto* menu = new QMenu(MapLink::tr("&Map"), &window);
    const auto add = [menu](const ActionSpec& spec, auto handler) {
        QAction* action = makeAction(menu, spec, handler);
        menu->addAction(action);
        return action;
    };
    const auto editArt = [&workspace](auto change) {
        return [&workspace, change] {
            workspace.document().edit(MapLink::tr("Change Art"),
                                      [&](Level& level) { change(level.art); });
        };
    };
    const auto fade = [&](int tenths) {
        return editArt([tenths](Art& art) {
            art.opacity = std::clamp(std::round(10 * art.opacity) + tenths, 0.0, 10.0) / 10;
        });
    };
    addToMenu(*menu, ofModes);
    add({MapLink::tr("&Resize, Crop or Shift…")},
        [&window, &workspace] { resizeMap(window, workspace); });
    add({MapLink::tr("Cost Near &Walls…")},
        [&window, &workspace] { editWallCost(window, workspace.document()); });
    menu->addSeparator();
    const QList ofSource{
        add({MapLink::tr("&Import Again"),
             "restart",
             {Qt::CTRL | Qt::SHIFT | Qt::Key_R},
             MapLink::tr("Follow the source, and keep what was added here")},
            [&link] { link.importAgain(); }),
        add({MapLink::tr("Change the &Mapping…")}, [&link] { link.changeMapping(); }),
        add({MapLink::tr("&Forget the Source")}, [&workspace] {
            workspace.document().edit(MapLink::tr("Forget the Source"),
                                      [](Level& level) { level.import = {}; });
        })};
    menu->addSeparator();
    add({MapLink::tr("Show an Im&age with the Map…")}, [&link] { link.chooseArt(); });
    QAction* dropImage =
        add({MapLink::tr("Remove That Image")}, editArt([](Art& art) { art.image.clear(); }));
    const QList ofArt{
        add({MapLink::tr("&Stronger Art"), {}, {Qt::ALT | Qt::Key_BracketRight}}, fade(1)),
        add({MapLink::tr("Fai&nter Art"), {}, {Qt::ALT | Qt::Key_BracketLeft}}, fade(-1))};
    const auto refresh = [&workspace, ofSource, ofArt, dropImage] {
        const Level& level = workspace.level();
        for (QAction* action : ofSource)
            action->setEnabled(!level.import.source.empty());
        dropImage->setEnabled(!level.art.image.empty());
        for (QAction* action : ofArt)
            action->setEnabled(!level.import.source.empty() || !level.art.image.empty());
    };
    QObject::connect(&workspace, &Workspace::statusChanged, menu, refresh);
    refresh();
    return menu;
}

} // namespace waysmith::editor
