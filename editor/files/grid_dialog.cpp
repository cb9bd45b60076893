#include "files/grid_dialog.hpp"

#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"

#include <waysmith/grid/names.hpp>

#include <QComboBox>
#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>

namespace waysmith::editor {

GridDialog::GridDialog(const Grid& grid, Purpose purpose, QWidget* parent)
    : QDialog(parent),
      original_(purpose == Purpose::NewLevel ? grid.oneFloor() : grid),
      layout_(new QComboBox),
      width_(new QSpinBox),
      height_(new QSpinBox),
      diagonals_(new QComboBox),
      cellSize_(new QDoubleSpinBox) {
    const bool isNew = purpose == Purpose::NewLevel;
    setWindowTitle(isNew ? tr("New Level") : tr("Level Settings"));
    // Both lists are in the order of their enumerations.
    layout_->addItems({tr("Squares"), tr("Pointy hexes, odd rows shifted right (odd-r)"),
                       tr("Pointy hexes, even rows shifted right (even-r)"),
                       tr("Flat hexes, odd columns shifted down (odd-q)"),
                       tr("Flat hexes, even columns shifted down (even-q)")});
    layout_->setCurrentIndex(static_cast<int>(grid.layout));
    layout_->setEnabled(isNew);
    layout_->setAccessibleName(tr("Shape"));
    diagonals_->setAccessibleName(tr("Diagonal steps"));
    diagonals_->addItems({tr("Not past any corner (no-corners)"),
                          tr("Past one corner (one-corner)"),
                          tr("Even between two corners (always)"), tr("None (never)")});
    diagonals_->setCurrentIndex(static_cast<int>(grid.diagonals));
    for (const auto& [box, cells] :
         {std::pair{width_, grid.oneFloor().width}, {height_, grid.oneFloor().height}}) {
        box->setRange(1, maxGridSide);
        box->setSuffix(tr(" cells"));
        box->setValue(cells);
        box->setEnabled(isNew);
    }
    cellSize_->setDecimals(3);
    cellSize_->setRange(0.001, 1e6);
    cellSize_->setSuffix(tr(" world units"));
    cellSize_->setValue(grid.cellSize);
    shownCellSize_ = cellSize_->value();

    QLabel* fault = hintLabel({});
    auto* buttons = closingButtons(*this);
    auto* form = new QFormLayout(this);
    form->addRow(tr("&Shape"), layout_);
    form->addRow(tr("&Width"), width_);
    form->addRow(tr("&Height"), height_);
    form->addRow(tr("&Diagonal steps"), diagonals_);
    form->addRow(tr("Cell si&ze"), cellSize_);
    form->addRow(fault);
    form->addRow(buttons);

    const auto check = [this, fault, buttons] {
        const auto cause = gridFault(this->grid());
        fault->setText(QString::fromStdString(cause.value_or("")));
        buttons->button(QDialogButtonBox::Ok)->setEnabled(!cause);
        diagonals_->setEnabled(!this->grid().isHex());
    };
    connect(layout_, &QComboBox::currentIndexChanged, this, check);
    connect(width_, &QSpinBox::valueChanged, this, check);
    connect(height_, &QSpinBox::valueChanged, this, check);
    check();
}

Grid GridDialog::grid() const {
    // The box rounds, so a size that the user left alone is kept exactly.
    const bool resized = cellSize_->value() != shownCellSize_;
    return Grid{width_->value(), height_->value(), static_cast<Layout>(layout_->currentIndex()),
                static_cast<Diagonals>(diagonals_->currentIndex()),
                resized ? cellSize_->value() : original_.cellSize}
        .withFloors(original_.floors.count);
}

} // namespace waysmith::editor
