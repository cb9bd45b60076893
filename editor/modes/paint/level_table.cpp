#include "modes/paint/level_table.hpp"

#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPainter>
#include <QToolButton>

namespace waysmith::editor {

LevelTableModel::LevelTableModel(Workspace& workspace) : workspace_(workspace) {
    // A cell that is being edited must not be committed to the next level.
    connect(&workspace, &Workspace::opened, this, [this] {
        beginResetModel();
        shownSize_ = tableSize();
        endResetModel();
    });
}

int LevelTableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : shownSize_.height();
}

int LevelTableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : shownSize_.width();
}

QVariant LevelTableModel::data(const QModelIndex& index, int role) const {
    const QSize size = tableSize();
    if (!index.isValid() || index.row() >= size.height() || index.column() >= size.width())
        return {};
    return cell(index.row(), index.column(), role);
}

void LevelTableModel::refresh() {
    if (shownSize_ != tableSize()) {
        beginResetModel();
        shownSize_ = tableSize();
        endResetModel();
    } else if (!shownSize_.isEmpty()) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    }
}

TablePage::TablePage(const QString& name, LevelTableModel* model)
    : model_(model), table_(new QTableView), advice_(hintLabel({})), buttons_(new QHBoxLayout) {
    setWindowTitle(name);
    model->setParent(this);
    model->refresh();
    table_->setModel(model);
    table_->setAccessibleName(name);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    table_->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed);
    table_->setTabKeyNavigation(false);
    table_->setShowGrid(false);
    // It takes the room that is left, so that the page need not scroll as well.
    table_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    table_->setMinimumHeight(7 * fontMetrics().height());
    table_->setWordWrap(false);
    table_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 10);
    table_->horizontalHeader()->setHighlightSections(false);
    table_->horizontalHeader()->setSectionsClickable(false);
    table_->horizontalHeader()->setTextElideMode(Qt::ElideRight);

    buttons_->setSpacing(2);
    buttons_->addStretch();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 8, 8, 4);
    column->addWidget(table_, 1);
    column->addWidget(advice_);
    column->addLayout(buttons_);
}

void TablePage::showState() {
    for (QAction* command : commands_)
        command->setEnabled(table_->currentIndex().isValid());
}

void TablePage::setAdvice(const QString& advice) {
    advice_->setText(advice);
}

void TablePage::addDetails(QWidget* details) {
    qobject_cast<QBoxLayout*>(layout())->insertWidget(1, details);
}

QAction* TablePage::addCommand(QAction* action, const QString& label) {
    action->setIconText(label);
    QToolButton* button = buttonFor(action);
    if (label.isEmpty()) button->setToolButtonStyle(Qt::ToolButtonIconOnly);
    buttons_->insertWidget(buttons_->count() - 1, button);
    commands_ << action;
    return action;
}

QVariant checkState(bool checked, int role) {
    if (role != Qt::CheckStateRole) return {};
    return checked ? Qt::Checked : Qt::Unchecked;
}

QIcon swatch(const QColor& colour) {
    QPixmap pixmap(48, 48);
    pixmap.fill(Qt::transparent);
    {
        QPainter painter(&pixmap);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(QColor(128, 128, 128), 3));
        painter.setBrush(colour);
        painter.drawRoundedRect(QRectF(1.5, 1.5, 45, 45), 8, 8);
    }
    QIcon icon(pixmap);
    icon.addPixmap(pixmap, QIcon::Selected); // Or Qt would tint it in a selected row.
    return icon;
}

} // namespace waysmith::editor
