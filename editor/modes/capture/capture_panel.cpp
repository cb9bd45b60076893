#include "modes/capture/capture_panel.hpp"

#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"

#include <QHeaderView>
#include <QScrollArea>

namespace waysmith::editor {
namespace {

QString textOf(std::string_view words) {
    return QString::fromUtf8(words.data(), std::ssize(words));
}

} // namespace

CapturePanel::CapturePanel(CaptureSession& session, const Commands& commands)
    : session_(session),
      source_(wrappedLabel(tr("Capture"))),
      game_(new QWidget),
      details_(new QWidget),
      question_(wrappedLabel(tr("Chosen question"))),
      habits_(new RowTable(tr("Wasteful habits"), {tr("Habit"), tr("Time")})),
      advice_(wrappedLabel(tr("Advice"))) {
    habits_->setTextAlignment(Qt::AlignLeft);
    habits_->stretchOnly(0, "000.0 ms");
    habits_->horizontalHeader()->hide();
    habits_->fixHeight(3);
    habits_->setAdvice(tr("None was found."));
    connect(habits_, &RowTable::rowChosen, this, [this](int row) {
        session_.changeFilter(
            [&](QuestionFilter& filter) { filter = {.habit = session_.state().habits.at(row)}; });
        if (const QuestionList& listed = session_.state().rows.rows(); !listed.empty())
            session_.choose(listed.front(), false);
    });
    columnOf(details_,
             {buttonRow({commands.heat}), headingLabel(tr("Wasteful habits")), habits_, advice_,
              headingLabel(tr("Chosen question")), buttonRow(commands.ofQuestion), question_})
        ->setContentsMargins({});
    columnOf(game_, {buttonRow(commands.ofGame)})->setContentsMargins({});
    auto* content = new QWidget;
    columnOf(content, {buttonRow(commands.sources), source_, game_, details_})->addStretch(1);
    columnOf(this, {scrolling(content)})->setContentsMargins({});
    connect(&session, &CaptureSession::summaryChanged, this, &CapturePanel::showSummary);
    connect(&session, &CaptureSession::momentChanged, this, &CapturePanel::showQuestion);
    showSummary();
}

QString CapturePanel::sourceWords() const {
    const Capture* capture = session_.capture();
    if (capture == nullptr)
        return tr("Open a capture that a game or “waysmith run --record” has written, or attach to "
                  "a running game. You can then go to any frame, and step through any search that "
                  "the game made.");
    if (session_.isAttached())
        return tr("Attached to %1. What you paint in Paint mode goes to the game, and Undo takes "
                  "it back there.")
            .arg(session_.state().link->address());
    const QString size =
        tr("%1 frames, %2.")
            .arg(countText(capture->frames().size()), bytesText(capture->byteCount()));
    if (session_.state().link)
        return tr("No longer attached: %1. %2").arg(session_.state().link->ending(), size);
    if (!capture->damage().empty()) return tr("%1 It is damaged after that.").arg(size);
    return capture->isComplete()
               ? size
               : tr("%1 It was cut off there, as when a game is killed.").arg(size);
}

void CapturePanel::showSummary() {
    const CaptureState& state = session_.state();
    source_->setText(sourceWords());
    game_->setVisible(state.link != nullptr);
    details_->setVisible(state.capture != nullptr);
    std::vector<RowTable::Row> rows;
    std::optional<int> chosen;
    const std::optional<Habit>& listed = state.rows.filter().habit;
    for (const Habit& habit : state.habits) {
        if (listed && listed->kind == habit.kind) chosen = static_cast<int>(rows.size());
        rows.push_back({{textOf(nameOf(habit.kind)), microsecondsText(habit.microseconds)}});
    }
    habits_->setRows(std::move(rows));
    habits_->markRow(chosen);
    advice_->setText(listed ? textOf(adviceOn(listed->kind))
                            : tr("Click one to list its questions."));
    advice_->setVisible(!state.habits.empty());
    showQuestion();
}

QString CapturePanel::wordsOn(const CapturedQuestion& question) const {
    const Capture& capture = *session_.capture();
    const QStringList texts = QuestionRows::textsOf(capture, question);
    const auto textIn = [&](QuestionRows::Column column) {
        return texts[static_cast<int>(column)];
    };
    using Column = QuestionRows::Column;
    const AnswerSummary& answer = question.answer;
    QString outcome = textOf(describe(answer.outcome));
    if (answer.outcome == Outcome::Found)
        outcome = answer.cost > 0
                      ? tr("a cost of %1").arg(costText(static_cast<double>(answer.cost)))
                      : tr("found");
    if (answer.outcome == Outcome::Searching)
        outcome = tr("the game stopped it, having no need of the rest");
    if (answer.outcome == Outcome::NotStarted) outcome = tr("nothing");
    const QString asker = textIn(Column::Unit);
    QStringList lines{tr("Asked by: %1").arg(asker.isEmpty() ? tr("the game, with no tag") : asker),
                      tr("Question: %1").arg(textIn(Column::Question)),
                      tr("Profile: %1").arg(QString::fromStdString(*question.profile)),
                      tr("Answer: %1").arg(outcome)};
    if (!textIn(Column::Detour).isEmpty())
        lines << tr("That cost is %1 the distance between its ends.").arg(textIn(Column::Detour));
    if (question.kind <= Question::Kind::Escape)
        lines << tr("Search: %1\nEffort: %2 cells in %3")
                     .arg(QuestionRows::algorithmOf(question), textIn(Column::Expanded),
                          textIn(Column::Time));
    for (const Habit& habit : session_.state().habits) {
        const std::optional<Habit>& advised = session_.state().rows.filter().habit;
        if ((!advised || advised->kind != habit.kind) &&
            std::ranges::binary_search(habit.questions, *session_.state().chosen))
            lines << QString()
                  << tr("%1. %2").arg(textOf(nameOf(habit.kind)), textOf(adviceOn(habit.kind)));
    }
    if (question.hasFailed())
        lines << QString() << tr("Step Through and then Y show what is in the way.");
    if (!session_.state().problem.isEmpty()) lines << session_.state().problem;
    return lines.join('\n');
}

void CapturePanel::showQuestion() {
    const CapturedQuestion* question = session_.chosen();
    question_->setText(question != nullptr
                           ? wordsOn(*question)
                           : tr("Click a question in the table to see it on the map as it was "
                                "then. Double-click it to step through its search."));
}

} // namespace waysmith::editor
