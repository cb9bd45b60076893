#include "modes/search/cell_panel.hpp"

#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"
#include "modes/search/step_words.hpp"

#include <QGridLayout>
#include <QHeaderView>

namespace waysmith::editor {

CellPanel::CellPanel(SearchSession& session)
    : session_(session),
      headline_(wrappedLabel(tr("Search state"))),
      counts_(new PlainLabel),
      history_(new RowTable(tr("History"), {tr("Step"), tr("Event"), tr("From"), tr("g")})) {
    QFont bold = font();
    bold.setBold(true);
    headline_->setFont(bold);
    headline_->setAlignment(Qt::AlignBottom);
    headline_->setFixedHeight(2 * fontMetrics().lineSpacing());
    counts_->setAccessibleName(tr("Search counts"));
    for (QLabel* label : {headline_, counts_})
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    history_->horizontalHeader()->setSectionResizeMode(1, QHeaderView::Fixed);
    history_->setColumnWidth(
        1, fontMetrics().horizontalAdvance(StepWords::verbOf(SearchEvent::Kind::Expanded)) + 12);

    auto* table = new QGridLayout;
    table->setVerticalSpacing(1);
    const std::array<QString, RowCount> names{tr("Cell"),      tr("State"),       tr("Parent"),
                                              tr("g, so far"), tr("h, estimate"), tr("f = g + h")};
    for (int row = 0; row < RowCount; ++row)
        table->addWidget(new QLabel(names[row]), row + 1, 0);
    int place = 0;
    for (const auto& [title, labels] :
         {std::pair{tr("Current"), &current_}, {tr("Selected"), &chosen_}}) {
        const auto add = [&](QLabel* label, int row) {
            label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
            label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            table->addWidget(label, row, place);
            return label;
        };
        table->setColumnStretch(++place, 1);
        chosenHeading_ = add(headingLabel(title), 0);
        for (int row = 0; row < RowCount; ++row) {
            (*labels)[row] = add(new PlainLabel, row + 1);
            (*labels)[row]->setAccessibleName(title + ": " + names[row]);
        }
    }

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 4, 4, 2);
    column->setSpacing(4);
    column->addWidget(headline_);
    column->addWidget(counts_);
    column->addLayout(table);
    column->addWidget(history_, 1);

    connect(&session, &SearchSession::changed, this, [this] {
        showNumbers();
        showHistory();
    });
    connect(history_, &RowTable::rowChosen, this, [this](int row) {
        session_.goToEvent(session_.history().at(row));
        emit moved();
    });
}

void CellPanel::setHovered(std::optional<Cell> cell) {
    if (std::exchange(hovered_, cell) != cell && !session_.selected()) showNumbers();
}

void CellPanel::showNumbers() {
    const Moment* moment = session_.main().moment();
    headline_->setText(StepWords::stateOf(session_));
    headline_->setToolTip(plainToolTip(headline_->text()));
    counts_->setText(moment == nullptr ? QString()
                                       : tr("%1 open · %2 expanded")
                                             .arg(countText(std::max(moment->openCount(), 0)),
                                                  countText(moment->step())));
    const auto current = moment != nullptr ? moment->current() : std::nullopt;
    showCell(current_, current ? std::optional(current->cell) : std::nullopt, current);
    const auto chosen = session_.selected() ? session_.selected() : hovered_;
    chosenHeading_->setText(session_.selected() ? tr("Selected") : tr("Mouse"));
    showCell(chosen_, chosen, moment != nullptr && chosen ? moment->at(*chosen) : std::nullopt);
}

void CellPanel::showHistory() {
    const auto run = session_.main().run();
    const std::vector<EventIndex> events = session_.history();
    const EventIndex now = run ? session_.main().moment()->position() : 0;
    history_->setAdvice(session_.selected() ? tr("The search never tries this cell.")
                                            : tr("Click a cell to see its history."));
    history_->setRows(static_cast<int>(events.size()), [run, events, now](int row) {
        const SearchEvent event = run->recording.event(events[row]);
        return RowTable::Row{{QString::number(run->recording.stepAt(events[row] + 1)),
                              StepWords::verbOf(event.kind),
                              StepWords::placeOf(*run, event.from, event.sweep), costText(event.g)},
                             events[row] < now ? RowTable::Tone::Usual : RowTable::Tone::Quiet};
    });
    const auto happened = static_cast<int>(std::ranges::lower_bound(events, now) - events.begin());
    history_->markRow(happened > 0 ? std::optional(happened - 1) : std::nullopt);
}

void CellPanel::showCell(const CellColumn& column, std::optional<Cell> cell,
                         const std::optional<SeenCell>& seen) {
    std::array<QString, RowCount> texts;
    texts.fill(QStringLiteral("–"));
    if (cell) {
        texts[Place] = cellText(*cell, session_.workspace().level().grid);
        texts[State] = tr("unseen");
    }
    if (seen) {
        const Visit& visit = seen->visit;
        texts[State] = visit.closed ? tr("closed") : tr("open");
        if (visit.parent != seen->cell)
            texts[Parent] = cellText(visit.parent, session_.workspace().level().grid);
        texts[G] = costText(visit.g, 3);
        texts[H] = costText(visit.h, 3);
        texts[F] = costText(visit.g + visit.h, 3);
    }
    for (int row = 0; row < RowCount; ++row)
        column[row]->setText(texts[row]);
}

} // namespace waysmith::editor
