#include "modes/paint/overview.hpp"

#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"
#include "inspect/row_table.hpp"
#include "modes/paint/layer_panel.hpp"
#include "modes/paint/minimap.hpp"

#include <QHeaderView>
#include <QScrollArea>
#include <QVBoxLayout>

namespace waysmith::editor {
namespace {

QWidget* makeHistory(Workspace& workspace) {
    auto* table = new RowTable(LayerPanel::tr("Undo history"), {LayerPanel::tr("Edit")});
    table->horizontalHeader()->hide();
    table->setTextAlignment(Qt::AlignLeft);
    table->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    const auto refresh = [table, &workspace] {
        const QUndoStack& history = workspace.document().history();
        table->setRows(history.count() + 1, [&workspace](int row) {
            const QUndoStack& now = workspace.document().history();
            const QString name = row == 0 ? LayerPanel::tr("Before any edit") : now.text(row - 1);
            return RowTable::Row{{row > 0 && row == now.cleanIndex()
                                      ? LayerPanel::tr("%1 (saved)").arg(name)
                                      : name},
                                 row > now.index() ? RowTable::Tone::Quiet : RowTable::Tone::Usual};
        });
        table->markRow(history.index());
    };
    QObject::connect(&workspace, &Workspace::statusChanged, table, refresh);
    QObject::connect(table, &RowTable::rowChosen, table,
                     [&workspace](int row) { workspace.document().goToStep(row); });
    refresh();
    return table;
}

} // namespace

QWidget* makeOverview(const ModeContext& context, QWidget* range) {
    auto* overview = new QWidget;
    auto* column = new QVBoxLayout(overview);
    column->setContentsMargins(6, 0, 6, 6);
    column->setSpacing(4);
    column->addWidget(new Minimap(context.workspace, context.view.camera()));
    column->addWidget(headingLabel(LayerPanel::tr("Layers")));
    column->addWidget(new LayerPanel(context.workspace));
    column->addWidget(range);
    column->addWidget(headingLabel(LayerPanel::tr("History")));
    column->addWidget(makeHistory(context.workspace), 1);
    return scrolling(overview);
}

} // namespace waysmith::editor
