#include "inspect/row_table.hpp"

#include "inspect/actions.hpp"

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>

namespace waysmith::editor {

class RowTable::Model final : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : count_;
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(headings_.size());
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override {
        if (orientation != Qt::Horizontal) return {};
        if (role == Qt::ToolTipRole) return plainToolTip(headings_.value(section));
        return role == Qt::DisplayRole ? headings_.value(section) : QVariant();
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        if (role == Qt::TextAlignmentRole) return (alignment | Qt::AlignVCenter).toInt();
        if (role != Qt::DisplayRole && role != Qt::ToolTipRole && role != Qt::ForegroundRole)
            return {};
        if (std::exchange(cachedIndex_, index.row()) != index.row()) cached_ = rowAt_(index.row());
        if (role == Qt::DisplayRole) return cached_.texts.value(index.column());
        if (role == Qt::ToolTipRole) return plainToolTip(cached_.texts.value(index.column()));
        if (cached_.tone == Tone::Usual) return {};
        return QApplication::palette().brush(cached_.tone == Tone::Quiet ? QPalette::PlaceholderText
                                                                         : QPalette::BrightText);
    }

    /// Not a reset, which would lose the scroll position and the current row.
    void setRows(int count, std::function<Row(int)> rowAt) {
        const int before = count_;
        if (count < before) beginRemoveRows({}, count, before - 1);
        if (count > before) beginInsertRows({}, before, count - 1);
        count_ = count;
        rowAt_ = std::move(rowAt);
        cachedIndex_ = -1;
        if (count < before) endRemoveRows();
        if (count > before) endInsertRows();
    }

    void setHeadings(const QStringList& headings) {
        if (headings == headings_) return;
        beginResetModel();
        headings_ = headings;
        endResetModel();
    }

    Qt::Alignment alignment = Qt::AlignHCenter;

private:
    QStringList headings_;
    int count_ = 0;
    std::function<Row(int)> rowAt_;
    mutable Row cached_;
    mutable int cachedIndex_ = -1;
};

RowTable::RowTable(const QString& name, const QStringList& headings) : model_(new Model(this)) {
    model_->setHeadings(headings);
    setModel(model_);
    setAccessibleName(name);
    setSelectionMode(SingleSelection);
    setSelectionBehavior(SelectRows);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setWordWrap(false);
    setAutoScroll(false);
    setMinimumHeight(60);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSectionsClickable(false);
    horizontalHeader()->setTextElideMode(Qt::ElideRight);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    connect(this, &QTableView::clicked, this,
            [this](const QModelIndex& index) { emit rowChosen(index.row()); });
    connect(this, &QTableView::doubleClicked, this,
            [this](const QModelIndex& index) { emit rowActivated(index.row()); });
}

void RowTable::setRows(int count, std::function<Row(int)> rowAt) {
    model_->setRows(count, std::move(rowAt));
    viewport()->update();
}

void RowTable::setRows(std::vector<Row> rows) {
    const auto count = static_cast<int>(rows.size());
    setRows(count, [all = std::move(rows)](int row) { return all.at(row); });
}

void RowTable::setHeadings(const QStringList& headings) {
    model_->setHeadings(headings);
}

void RowTable::setTextAlignment(Qt::Alignment across) {
    model_->alignment = across;
    horizontalHeader()->setDefaultAlignment(across | Qt::AlignVCenter);
}

void RowTable::setAdvice(const QString& advice) {
    advice_ = advice;
    viewport()->update();
}

void RowTable::stretchOnly(int column, const QString& sample) {
    QHeaderView* header = horizontalHeader();
    for (int section = 0; section < header->count(); ++section) {
        if (section == column) continue;
        header->setSectionResizeMode(section, QHeaderView::Fixed);
        header->resizeSection(section, std::max(header->sectionSizeHint(section),
                                                fontMetrics().horizontalAdvance(sample) + 12));
    }
}

void RowTable::fixHeight(int rows) {
    setFixedHeight(horizontalHeader()->sizeHint().height() +
                   rows * verticalHeader()->defaultSectionSize() + 2 * frameWidth());
}

void RowTable::markRow(std::optional<int> row) {
    if (!row) {
        if (selectionModel()->hasSelection()) scrollToTop();
        selectionModel()->clear();
        return;
    }
    selectRow(*row);
    scrollTo(model_->index(*row, 0));
}

bool RowTable::event(QEvent* event) {
    const auto* key = deleteAction_ != nullptr ? dynamic_cast<QKeyEvent*>(event) : nullptr;
    if (key == nullptr || key->key() != Qt::Key_Delete) return QTableView::event(event);
    if (event->type() == QEvent::KeyPress && deleteAction_->isEnabled()) deleteAction_->trigger();
    event->accept(); // So no shortcut takes it.
    return true;
}

void RowTable::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (model_->rowCount({}) > 0) return;
    QPainter painter(viewport());
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(viewport()->rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     advice_);
}

void RowTable::keyPressEvent(QKeyEvent* event) {
    const int before = currentIndex().row();
    if (before >= 0 && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        emit rowActivated(before);
        return;
    }
    QTableView::keyPressEvent(event);
    if (currentIndex().row() == before || !currentIndex().isValid()) return;
    scrollTo(currentIndex());
    emit rowChosen(currentIndex().row());
}

} // namespace waysmith::editor
