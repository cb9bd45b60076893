#include "modes/capture/question_table.hpp"

#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"

#include <QCheckBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QToolButton>

namespace waysmith::editor {

QuestionTable::QuestionTable(CaptureSession& session)
    : session_(session),
      words_(new QLineEdit),
      onlyFailed_(new QCheckBox(tr("Failed"))),
      onlyThisFrame_(new QCheckBox(tr("This frame"))),
      table_(new RowTable(tr("Questions"), QuestionRows::headings())),
      summary_(new PlainLabel) {
    const auto byUser = [this](const auto& change) {
        const QScopedValueRollback isUsers(isUsersChange_, true);
        change();
    };
    const auto refilter = [this, byUser] {
        byUser([this] {
            session_.changeFilter([this](QuestionFilter& filter) {
                filter.words = words_->text().simplified();
                filter.onlyFailed = onlyFailed_->isChecked();
                filter.frame = onlyThisFrame_->isChecked() ? std::optional(session_.state().frame)
                                                           : std::nullopt;
            });
        });
    };
    words_->setAccessibleName(tr("Filter"));
    words_->setPlaceholderText(tr("Unit, label, profile, kind or algorithm"));
    for (QCheckBox* box : {onlyFailed_, onlyThisFrame_})
        box->setAccessibleName(box->text());
    onlyFailed_->setToolTip(tr("Only those that found no path, or stopped short"));
    onlyThisFrame_->setToolTip(tr("Only those that were answered in the frame that is shown"));
    summary_->setAccessibleName(tr("Questions listed"));
    connect(words_, &QLineEdit::textEdited, this, refilter);
    connect(onlyFailed_, &QCheckBox::clicked, this, refilter);
    connect(onlyThisFrame_, &QCheckBox::clicked, this, refilter);
    clear_ = makeAction(this, {tr("List A&ll Questions"), "close"}, [this] {
        session_.changeFilter([](QuestionFilter& filter) { filter = {}; });
    });
    clear_->setIconText(tr("All"));

    using Column = QuestionRows::Column;
    QHeaderView* header = table_->horizontalHeader();
    table_->stretchOnly(static_cast<int>(Column::Question), "00,000");
    header->setSortIndicatorShown(true);
    header->setSectionsClickable(true);
    for (const auto& [column, sample] : {std::pair(Column::Detour, "Detour 0"),
                                         {Column::Frame, "Frame"},

                                         {Column::Expanded, "Expanded"},
                                         {Column::Time, "000.0 ms"},
                                         {Column::Answer, "complete"}})
        header->resizeSection(static_cast<int>(column),
                              fontMetrics().horizontalAdvance(sample) + 12);
    connect(header, &QHeaderView::sectionClicked, this, [this, byUser](int section) {
        const QuestionRows& rows = session_.state().rows;
        const auto column = static_cast<Column>(section);
        // The worst come first.
        byUser([&] {
            session_.sortBy(column, column == rows.column() ? !rows.isDescending()
                                                            : column >= Column::Answer);
        });
    });
    connect(table_, &RowTable::rowChosen, this,
            [this](int row) { session_.choose(shown_->at(row), false); });
    connect(table_, &RowTable::rowActivated, this,
            [this](int row) { session_.choose(shown_->at(row), true); });
    connect(&session, &CaptureSession::summaryChanged, this, &QuestionTable::showRows);
    connect(&session, &CaptureSession::momentChanged, this, &QuestionTable::markChosen);

    QBoxLayout* column = columnOf(
        this, {rowOf(nullptr, {{words_, 1}, onlyFailed_, onlyThisFrame_, buttonFor(clear_)}),
               {table_, 1},
               summary_});
    column->setContentsMargins(2, 4, 4, 2);
    column->setSpacing(4);
    setMinimumWidth(fontMetrics().horizontalAdvance('0') * 72);
    setMaximumWidth(fontMetrics().horizontalAdvance('0') * 84);
    hide();
}

void QuestionTable::resizeEvent(QResizeEvent* /*event*/) {
    // The question has what it needs first, and the unit gets the rest.
    const int rest = std::max(width() - minimumWidth(), 0);
    table_->horizontalHeader()->resizeSection(static_cast<int>(QuestionRows::Column::Unit),
                                              fontMetrics().horizontalAdvance("agent 000") + 12 +
                                                  rest);
}

void QuestionTable::showEvent(QShowEvent* /*event*/) {
    showRows();
}

QString QuestionTable::summary() const {
    const QuestionRows& rows = session_.state().rows;
    QStringList parts{tr("%1 of %2 questions took %3")
                          .arg(countText(rows.rows().size()),
                               countText(session_.capture()->questions().size()),
                               microsecondsText(rows.microseconds()))};
    if (rows.filter().unit) parts << tr("agent %1").arg(rows.filter().unit->number);
    if (rows.filter().habit)
        parts << QString::fromStdString(std::string(nameOf(rows.filter().habit->kind))).toLower();
    return parts.join(": ");
}

void QuestionTable::showRows() {
    const std::shared_ptr<const Capture> capture = session_.state().capture;
    const QuestionRows& rows = session_.state().rows;
    const QuestionFilter& filter = rows.filter();
    clear_->setEnabled(!filter.words.isEmpty() || filter.onlyFailed || filter.frame ||
                       filter.unit || filter.habit);
    if (!capture) {
        table_->setRows({});
        shown_ = std::make_shared<QuestionList>();
        return;
    }
    if (words_->text().simplified() != filter.words) words_->setText(filter.words);
    onlyFailed_->setChecked(filter.onlyFailed);
    onlyThisFrame_->setChecked(filter.frame.has_value());
    table_->horizontalHeader()->setSortIndicator(static_cast<int>(rows.column()),
                                                 rows.isDescending() ? Qt::DescendingOrder
                                                                     : Qt::AscendingOrder);
    table_->setAdvice(capture->questions().empty() ? tr("The game has asked nothing yet.")
                                                   : tr("No question passes the filter."));
    summary_->setText(summary());
    if (session_.isAttached() && !isUsersChange_ && !shown_->empty() &&
        table_->viewport()->underMouse())
        return;

    shown_ = std::make_shared<QuestionList>(rows.rows());
    table_->setRows(static_cast<int>(shown_->size()), [capture, shown = shown_](int row) {
        const CapturedQuestion& question = capture->questions()[shown->at(row)];
        return RowTable::Row{QuestionRows::textsOf(*capture, question),
                             question.hasFailed() ? RowTable::Tone::Alarm : RowTable::Tone::Usual};
    });
    markChosen();
    if (isUsersChange_) table_->scrollToTop();
}

void QuestionTable::markChosen() {
    const auto chosen = session_.state().chosen;
    const auto row = chosen ? std::ranges::find(*shown_, *chosen) : shown_->end();
    if (row == shown_->end()) {
        table_->selectionModel()->clear();
    } else {
        table_->selectRow(static_cast<int>(row - shown_->begin()));
    }
}

} // namespace waysmith::editor
