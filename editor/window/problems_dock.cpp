#include "window/problems_dock.hpp"

#include "inspect/actions.hpp"
#include "inspect/row_table.hpp"

#include <QHeaderView>
#include <QToolButton>

namespace waysmith::editor {

ProblemsDock::ProblemsDock(Problems& problems)
    : QDockWidget(tr("Problems")),
      problems_(problems),
      table_(new RowTable(tr("Problems"), {tr("Problem")})),
      toggle_(makeAction(this, {tr("Pro&blems"), "passed", {Qt::CTRL | Qt::SHIFT | Qt::Key_M}},
                         [this] {
                             isForMode_ = false;
                             setVisible(isHidden());
                         })),
      button_(buttonFor(toggle_)) {
    setObjectName("problemsDock");
    table_->horizontalHeader()->hide();
    table_->setTextAlignment(Qt::AlignLeft);
    table_->setMinimumHeight(3 * fontMetrics().height());
    setWidget(table_);
    button_->setAccessibleName(tr("Count of problems"));
    // A fixed size spares the window a new layout whenever the count changes.
    button_->setFixedSize(fontMetrics().horizontalAdvance(tr("No problems")) + 40,
                          fontMetrics().height() + 4);

    const auto goTo = [this, &problems](int row) {
        if (row >= std::ssize(problems.all())) return;
        const Problem problem = problems.all()[row];
        if (problem.at) emit placeWanted(*problem.at);
        emit problems.visited(problem);
    };
    connect(table_, &RowTable::rowChosen, this, goTo);
    connect(table_, &RowTable::rowActivated, this, goTo);
    connect(&problems, &Problems::changed, this, &ProblemsDock::showProblems);
    connect(this, &QDockWidget::visibilityChanged, &problems, &Problems::setWatched);
    connect(&problems, &Problems::panelWanted, this, [this](bool isWanted) {
        if (!isWanted) {
            leaveMode();
        } else if (isHidden()) {
            isForMode_ = true;
            show();
        }
    });
    showProblems();
}

void ProblemsDock::leaveMode() {
    if (std::exchange(isForMode_, false)) hide();
}

void ProblemsDock::showProblems() {
    std::vector<RowTable::Row> rows;
    for (const Problem& problem : problems_.all()) {
        const QString message = QString::fromStdString(problem.message);
        rows.push_back({{message.left(1).toUpper() + message.mid(1)}});
    }
    const std::size_t count = rows.size();
    const bool isKnown =
        problems_.state() == Problems::State::Current || !problems_.results().empty();
    table_->setRows(std::move(rows));
    table_->setAdvice(isKnown ? tr("Every check passes. Add your own under Checks in Ship mode.")
                              : tr("Checking…"));
    QString words = count == 1 ? tr("1 problem") : tr("%1 problems").arg(count);
    if (count == 0) words = isKnown ? tr("No problems") : tr("Problems");
    if (words == toggle_->iconText()) return;
    toggle_->setIconText(words);
    toggle_->setIcon(isKnown ? themedIcon(count > 0 ? "problem" : "passed") : QIcon());
}

} // namespace waysmith::editor
