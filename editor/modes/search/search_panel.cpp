#include "modes/search/search_panel.hpp"

#include "grid/names.hpp"
#include "inspect/plain_label.hpp"
#include "shell/route_panel.hpp"

#include <QGridLayout>

namespace waysmith::editor {

SearchPanel::SearchPanel(QWidget* parent)
    : QWidget(parent), headline_(new PlainLabel), counts_(new PlainLabel) {
    QFont bold = font();
    bold.setBold(true);
    headline_->setFont(bold);
    headline_->setAccessibleName(tr("Search state"));

    auto* table = new QGridLayout;
    const std::array<QString, RowCount> names{tr("Cell"),      tr("State"),       tr("Parent"),
                                              tr("g, so far"), tr("h, estimate"), tr("f = g + h")};
    for (int row = 0; row < RowCount; ++row)
        table->addWidget(new QLabel(names[row]), row + 1, 0);
    int place = 0;
    for (const auto& [title, labels] :
         {std::pair{tr("Current"), &current_}, {tr("At the mouse"), &hovered_}}) {
        auto* heading = new QLabel(title);
        heading->setFont(bold);
        table->addWidget(heading, 0, ++place, Qt::AlignRight);
        table->setColumnStretch(place, 1);
        for (int row = 0; row < RowCount; ++row) {
            auto* label = new PlainLabel;
            label->setAccessibleName(title + ": " + names[row]);
            label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
            label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            table->addWidget(label, row + 1, place);
            (*labels)[row] = label;
        }
    }

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 8, 10, 8);
    column->addWidget(headline_);
    column->addWidget(counts_);
    column->addSpacing(10);
    column->addLayout(table);
    column->addSpacing(10);
    column->addWidget(hintLabel(tr("Each step closes the open cell with the lowest f and opens its "
                                   "neighbours. Zoom in to see parent arrows, then g, h and f in "
                                   "the cells.")));
    column->addStretch();
}

void SearchPanel::showSearch(const WatchedSearch& search, std::optional<Cell> hovered) {
    const Path& path = search.path();
    const QString algorithm = nameOf(path.algorithm);
    counts_->setText(
        tr("%1 open · %2 closed").arg(countText(search.openCount()), countText(path.expanded)));
    switch (path.outcome) {
    case Outcome::NotStarted: headline_->setText(tr("Waiting for the live path…")); break;
    case Outcome::Searching:
        headline_->setText(path.expanded == 0
                               ? tr("%1 is ready: press Step or Play").arg(algorithm)
                               : tr("%1, step %2").arg(algorithm, countText(path.expanded)));
        break;
    case Outcome::Found:
        headline_->setText(tr("%1 found the path: cost %2").arg(algorithm, costText(path.cost)));
        break;
    default: headline_->setText(explain(path.outcome));
    }
    if (path.outcome > Outcome::Found && path.expanded == 0) {
        counts_->setText(tr("That is known without a search."));
    }
    showCell(current_, search, search.current());
    showCell(hovered_, search, hovered);
}

void SearchPanel::showCell(const CellColumn& column, const WatchedSearch& search,
                           std::optional<Cell> cell) {
    const auto placeOf = [](Cell at) { return QString::fromStdString(waysmith::nameOf(at)); };
    std::array<QString, RowCount> texts;
    texts.fill(QStringLiteral("–"));
    if (cell) {
        texts[Place] = placeOf(*cell);
        texts[State] = tr("not reached");
        if (const auto visit = search.visit(*cell)) {
            texts[State] = visit->closed ? tr("closed") : tr("open");
            if (visit->parent != *cell) texts[Parent] = placeOf(visit->parent);
            texts[G] = costText(visit->g, 3);
            texts[H] = costText(visit->h, 3);
            texts[F] = costText(visit->g + visit->h, 3);
        }
    }
    for (int row = 0; row < RowCount; ++row)
        column[row]->setText(texts[row]);
}

} // namespace waysmith::editor
