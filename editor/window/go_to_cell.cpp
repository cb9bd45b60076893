#include "inspect/plain_label.hpp"
#include "window/menus.hpp"

#include <QBoxLayout>
#include <QCompleter>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>

namespace waysmith::editor {

void goToCell(QWidget& window, const Level& level, MapView& view) {
    QDialog dialog(&window);
    dialog.setWindowTitle(MapView::tr("Go to Cell"));
    QStringList markers;
    for (const Marker& marker : level.markers)
        markers << QString::fromStdString(marker.name);
    auto* place = new QLineEdit;
    place->setAccessibleName(MapView::tr("Cell or marker"));
    place->setCompleter(new QCompleter(markers, place));
    place->completer()->setCaseSensitivity(Qt::CaseInsensitive);
    place->completer()->setCompletionMode(QCompleter::InlineCompletion);
    QLabel* note = wrappedLabel(MapView::tr("Go to note"));
    note->setText(level.grid.hasFloors()
                      ? MapView::tr("A cell and its floor such as 3,4,1, or a marker's name")
                      : MapView::tr("A cell such as 3,4, or a marker's name"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* column = new QVBoxLayout(&dialog);
    for (QWidget* part : std::array<QWidget*, 3>{note, place, buttons})
        column->addWidget(part);
    dialog.setMinimumWidth(380);

    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        const auto cell = placeFrom(level, place->text().trimmed());
        if (!cell) {
            note->setText(
                MapView::tr("⚠ That is neither a marker nor a cell from 0,0 to %1")
                    .arg(cellText(nearestCellOf(level.grid, {level.grid.width, level.grid.height}),
                                  level.grid)));
            return;
        }
        view.pointOut(*cell);
        dialog.accept();
    });
    dialog.exec();
}

} // namespace waysmith::editor
