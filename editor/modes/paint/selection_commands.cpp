#include "modes/paint/selection_commands.hpp"

#include "inspect/actions.hpp"
#include "inspect/long_task.hpp"
#include "inspect/plain_label.hpp"

#include <waysmith/level/level_file.hpp>
#include <waysmith/tools/authoring/stamps.hpp>

#include <QClipboard>
#include <QGuiApplication>

namespace waysmith::editor {

SelectionCommands::SelectionCommands(const ModeContext& context, PaintBox& box,
                                     SelectionMover& mover)
    : context_(context), box_(box), mover_(mover) {
    const auto add = [this](const ActionSpec& spec, auto handler) {
        return actions_.emplace_back(makeAction(this, spec, std::move(handler)));
    };

    const auto addTurn = [&](const QString& text, const QKeySequence& key, Turn how) {
        turns_ << add({text, {}, {key}, tr("The stamp in hand, or else the selection")},
                      [this, how, text] { turn(how, text); });
    };
    needSelection_ << add({tr("Cu&t"), {}, {Qt::CTRL | Qt::Key_X}}, [this] {
        if (copy()) clear(tr("Cut"));
    }) << add({tr("&Copy"), {}, {Qt::CTRL | Qt::Key_C}}, [this] { copy(); });
    add({tr("&Paste"), {}, {Qt::CTRL | Qt::Key_V}}, [this] { paste(); });
    needSelection_ << add({tr("&Delete"), {}, {Qt::Key_Delete}}, [this] { clear(tr("Delete")); });
    actions_ << nullptr;
    add({tr("Select &All"), {}, {Qt::CTRL | Qt::Key_A}},
        [this] { box_.select(box_.wholeFloor()); });
    needSelection_ << add({tr("Select &None"), {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_A}},
                          [this] { box_.select({}); });
    add({tr("&Invert Selection"), {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_I}},
        [this] { box_.select(without(box_.wholeFloor(), box_.selection())); });
    actions_ << nullptr;
    addTurn(tr("Flip Left to Right"), Qt::Key_X, Turn::FlipAcross);
    addTurn(tr("Flip Top to Bottom"), Qt::Key_Y, Turn::FlipDown);
    addTurn(tr("Turn Clockwise"), Qt::Key_Z, Turn::Clockwise);
    addTurn(tr("Turn Anticlockwise"), Qt::SHIFT | Qt::Key_Z, Turn::Anticlockwise);
    connect(&box, &PaintBox::selectionChanged, this, &SelectionCommands::enable);
    enable();
}

void SelectionCommands::setHoldsStamp(bool holds) {
    holdsStamp_ = holds;
    enable();
}

void SelectionCommands::enable() {
    for (QAction* action : needSelection_)
        action->setEnabled(!box_.selection().empty());
    for (QAction* action : turns_)
        action->setEnabled(holdsStamp_ || !box_.selection().empty());
}

bool SelectionCommands::copy() {
    const Document& document = context_.workspace.document();
    const auto text = runLongTask(
        &context_.view, tr("Copying…"),
        [level = document.level(), shape = box_.selection(), layers = ~document.hiddenLayers()] {
            return levelText(stampOf(level, shape, layers));
        });
    if (!text) return false;
    if (!*text)
        return context_.files.prompts().fail(tr("The selection could not be copied."),
                                             text->error());
    QGuiApplication::clipboard()->setText(QString::fromStdString(**text));
    emit context_.files.done(tr("Copied %1 cells").arg(countText(cellCountOf(box_.selection()))));
    return true;
}

void SelectionCommands::paste() {
    auto stamp =
        runLongTask(&context_.view, tr("Pasting…"), [text = QGuiApplication::clipboard()->text()] {
            return parseLevel(text.toStdString());
        });
    if (!stamp) return;
    if (*stamp) {
        // Of a whole level with floors, the one with the number of this floor.
        const Grid grid = (*stamp)->grid;
        box_.takeStamp(grid.hasFloors() ? stampOf(**stamp,
                                                  blockShape(grid.floorBounds(std::min(
                                                      box_.floor(), grid.floors.count - 1))),
                                                  LayerSet::all())
                                        : *std::move(*stamp));
    } else {
        emit context_.workspace.editRefused(
            tr("the clipboard holds no cells; select some and copy them"));
    }
}

void SelectionCommands::clear(const QString& editName) {
    Document& document = context_.workspace.document();
    const QString cells = EditName::cells(cellCountOf(box_.selection()));
    document.edit(EditName::whole(tr("%1 %2").arg(editName, cells)), [&](Level& level) {
        clearCells(level, box_.selection(), document.editableLayers());
    });
}

void SelectionCommands::turn(Turn how, const QString& editName) {
    if (!holdsStamp_) {
        mover_.turn(how, editName, &context_.view);
        return;
    }
    auto turned = runLongTask(&context_.view, tr("Turning…"),
                              [stamp = box_.stamp(), how] { return turnedStamp(*stamp, how); });
    if (turned && *turned) box_.takeStamp(*std::move(*turned));
    if (turned && !*turned)
        emit context_.workspace.editRefused(QString::fromStdString(turned->error().cause));
}

} // namespace waysmith::editor
