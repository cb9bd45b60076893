#include "modes/search/linked_lists.hpp"

#include "inspect/plain_label.hpp"
#include "modes/search/step_words.hpp"

#include <QHeaderView>
#include <QVBoxLayout>

#include <deque>

namespace waysmith::editor {

OpenListView::OpenListView(SearchSession& session)
    : session_(session),
      table_(new RowTable(tr("Open list"), {tr("Cell"), tr("f"), tr("g"), tr("h")})) {
    table_->setAdvice(tr("No cell is open."));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(table_);
    connect(&session, &SearchSession::changed, this, &OpenListView::refresh);
    table_->stretchOnly(0, "000.00");
    connect(table_, &RowTable::rowChosen, this, [this](int row) {
        if (row < std::ssize(cells_.get())) session_.select(cells_.get()[row].cell);
    });
}

void OpenListView::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void OpenListView::refresh() {
    const Moment* moment = isVisible() ? session_.main().moment() : nullptr;
    if (moment == nullptr) {
        table_->setRows({});
        cells_ = {};
        return;
    }
    // A long list is sorted on another thread while the map is drawn, and awaited by its first row.
    constexpr int longList = 1000;
    const int count = std::max(moment->openCount(), 0);
    const auto run = session_.main().run();
    cells_ = std::async(count > longList ? std::launch::async : std::launch::deferred,
                        [run, position = moment->position()] {
                            return Moment(run->recording, position).openList(run->openOrder());
                        });
    table_->setRows(count, [cells = cells_, run](int row) {
        if (row >= std::ssize(cells.get())) return RowTable::Row{};
        const auto& [cell, visit, sweep] = cells.get()[row];
        return RowTable::Row{{StepWords::placeOf(*run, cell, sweep), costText(visit.g + visit.h),
                              costText(visit.g), costText(visit.h)}};
    });
    table_->markRow(selectedRow(*moment));
}

std::optional<int> OpenListView::selectedRow(const Moment& moment) const {
    const auto selected = session_.selected();
    const auto isOpen = [&](Sweep sweep) {
        const auto seen = moment.at(*selected, sweep);
        return seen && !seen->visit.closed;
    };
    if (!selected || !(isOpen(Sweep::Forward) || isOpen(Sweep::Backward))) return std::nullopt;
    return std::ranges::find(cells_.get(), *selected, &SeenCell::cell) - cells_.get().begin();
}

SearchTreeView::SearchTreeView(SearchSession& session) : session_(session) {
    setAccessibleName(tr("Search tree"));
    setHeaderLabels({tr("Cell"), tr("g"), tr("State")});
    setIndentation(11);
    setItemsExpandable(false);
    setUniformRowHeights(true);
    setMinimumHeight(60);
    header()->setStretchLastSection(false);
    header()->setDefaultSectionSize(fontMetrics().horizontalAdvance('0') * 7);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    connect(&session, &SearchSession::changed, this, &SearchTreeView::refresh);
    connect(this, &QTreeWidget::itemClicked, this, &SearchTreeView::chooseCurrent);
}

void SearchTreeView::showEvent(QShowEvent* event) {
    QTreeWidget::showEvent(event);
    refresh();
}

void SearchTreeView::keyPressEvent(QKeyEvent* event) {
    const QTreeWidgetItem* before = currentItem();
    QTreeWidget::keyPressEvent(event);
    if (currentItem() != before) chooseCurrent();
}

void SearchTreeView::chooseCurrent() {
    if (currentItem() == nullptr) return;
    const QPoint cell = currentItem()->data(0, Qt::UserRole).toPoint();
    // Later, because selecting replaces the items that Qt is still using.
    QMetaObject::invokeMethod(
        this,
        [this, cell] {
            session_.select(Cell{cell.x(), cell.y()});
        },
        Qt::QueuedConnection);
}

QTreeWidgetItem* SearchTreeView::addItem(QTreeWidgetItem* parent, const SeenCell& seen) {
    auto* item = new QTreeWidgetItem(
        parent, {cellText(seen.cell, session_.workspace().level().grid), costText(seen.visit.g),
                 seen.visit.closed ? tr("closed") : tr("open")});
    item->setData(0, Qt::UserRole, QPoint(seen.cell.x, seen.cell.y));
    return item;
}

void SearchTreeView::addDescendants(QTreeWidgetItem* item, const SeenCell& seen) {
    constexpr int deepest = 3;
    std::size_t room = 40;
    for (std::deque pending{std::tuple(item, seen, 0)}; !pending.empty(); pending.pop_front()) {
        const auto [parentItem, parent, depth] = pending.front();
        const bool isCut = depth == deepest || room == 0;
        const std::vector<SeenCell> children =
            session_.main().moment()->childrenOf(parent, isCut ? 1 : room);
        if (isCut && !children.empty()) parentItem->setText(0, parentItem->text(0) + " …");
        if (isCut) continue;
        room -= children.size();
        for (const SeenCell& child : children)
            pending.emplace_back(addItem(parentItem, child), child, depth + 1);
    }
}

void SearchTreeView::refresh() {
    constexpr std::size_t mostAncestors = 3;
    constexpr std::size_t mostSiblings = 12;
    clear();
    const Moment* moment = isVisible() ? session_.main().moment() : nullptr;
    if (moment == nullptr || moment->position() == 0) return;
    const auto selected = session_.selected() ? moment->at(*session_.selected()) : std::nullopt;
    const auto current = moment->step() > 0
                             ? moment->current()
                             : moment->at(session_.main().run()->recording.event(0).cell);
    std::deque<SeenCell> line{selected ? *selected : *current};
    while (line.size() <= mostAncestors && line.front().visit.parent != line.front().cell) {
        const auto parent = moment->at(line.front().visit.parent, line.front().sweep);
        if (!parent) break;
        line.push_front(*parent);
    }

    QTreeWidgetItem* item = addItem(invisibleRootItem(), line.front());
    if (line.front().visit.parent != line.front().cell) item->setText(0, "… " + item->text(0));
    for (std::size_t index = 1; index < line.size(); ++index) {
        QTreeWidgetItem* parent = std::exchange(item, addItem(item, line[index]));
        for (const SeenCell& sibling : moment->childrenOf(line[index - 1], mostSiblings)) {
            if (sibling.cell == line[index].cell) continue;
            QTreeWidgetItem* other = addItem(parent, sibling);
            if (!moment->childrenOf(sibling, 1).empty()) other->setText(0, other->text(0) + " …");
        }
    }
    addDescendants(item, line.back());
    expandAll();
    setCurrentItem(item, 0,
                   selected ? QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows
                            : QItemSelectionModel::NoUpdate);
}

} // namespace waysmith::editor
