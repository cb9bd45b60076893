#include "modes/capture/question_rows.hpp"

#include "host/algorithms.hpp"
#include "inspect/plain_label.hpp"

#include <waysmith/geometry/vectors.hpp>

namespace waysmith::editor {

QString microsecondsText(double microseconds) {
    if (microseconds >= 1e6) return QuestionRows::tr("%1 s").arg(costText(microseconds / 1e6, 1));
    if (microseconds >= 1000)
        return QuestionRows::tr("%1 ms").arg(costText(microseconds / 1000, 1));
    return QuestionRows::tr("%1 µs").arg(costText(microseconds, microseconds < 10 ? 1 : 0));
}

QStringList QuestionRows::headings() {
    return {tr("Frame"),  tr("Unit"),     tr("Question"), tr("Answer"),
            tr("Detour"), tr("Expanded"), tr("Time")};
}

QString QuestionRows::askerOf(const CapturedQuestion& question) {
    QStringList parts;
    if (question.hasUnit())
        parts << (question.isAgent ? tr("agent %1") : tr("unit %1")).arg(question.unit);
    // An agent's label is its name, which says more than its number where only one fits.
    if (!question.label->empty())
        parts.insert(question.isAgent ? 0 : parts.size(), QString::fromStdString(*question.label));
    return parts.join(", ");
}

QString QuestionRows::kindOf(Question::Kind kind) {
    const QStringList kinds{tr("path"),          tr("backward path"),     tr("flow field"),
                            tr("range"),         tr("nearest goal"),      tr("escape"),
                            tr("reach"),         tr("nearest open cell"), tr("nearest in reach"),
                            tr("straight line"), tr("path check")};
    return kinds.value(static_cast<int>(kind));
}

QString QuestionRows::algorithmOf(const CapturedQuestion& question) {
    if (question.kind > Question::Kind::Escape) return {};
    return AlgorithmChoice::of(std::min(question.answer.algorithm, Algorithm::Hierarchical))
        .info.name;
}

QString QuestionRows::answerOf(const CapturedQuestion& question) {
    const AnswerSummary& answer = question.answer;
    switch (answer.outcome) {
    case Outcome::Found:
        return answer.cost > 0 ? costText(static_cast<double>(answer.cost), 1) : tr("found");
    case Outcome::Flooded: return tr("complete");
    case Outcome::Searching: return tr("stopped");
    case Outcome::Closest: return tr("partial");
    case Outcome::LimitReached: return tr("at limit");
    case Outcome::Refused: return tr("refused");
    default: return tr("none");
    }
}

double QuestionRows::detourOf(const CapturedQuestion& question, const Grid& grid) {
    if (question.kind > Question::Kind::Backward || question.answer.outcome != Outcome::Found ||
        !grid.contains(question.start) || !grid.contains(question.goal))
        return 0;
    const double distance =
        lengthOf(grid.offsetBetween(grid.centre(question.start), grid.centre(question.goal)));
    return static_cast<double>(question.answer.cost) / std::max(distance, 1.0);
}

QStringList QuestionRows::textsOf(const Capture& capture, const CapturedQuestion& question) {
    using Kind = Question::Kind;
    const Grid& grid = capture.grid();
    const auto nameOf = [&](Cell cell) { return cellText(cell, grid); };
    QString asked = tr("%1 → %2").arg(nameOf(question.start), nameOf(question.goal));
    if (question.kind == Kind::Flow || question.kind == Kind::NearestPassable)
        asked = nameOf(question.goal);
    if (question.kind == Kind::Range || question.kind == Kind::Escape ||
        question.kind == Kind::Nearest)
        asked = nameOf(question.start);
    const double detour = detourOf(question, grid);
    return {countText(capture.firstFrame() + question.frame),
            askerOf(question),
            question.kind == Kind::Path ? asked : kindOf(question.kind) + ' ' + asked,
            answerOf(question),
            detour > 0 ? tr("%1×").arg(costText(detour, 1)) : QString(),
            countText(question.answer.expanded),
            microsecondsText(static_cast<double>(question.microseconds))};
}

void QuestionRows::setFilter(QuestionFilter filter) {
    filter_ = std::move(filter);
    fits_.clear();
    sortBy(column_, isDescending_);
}

void QuestionRows::sortBy(Column column, bool isDescending) {
    column_ = column;
    isDescending_ = isDescending;
    rows_.clear();
    seen_ = 0;
    microseconds_ = 0;
}

bool QuestionRows::passes(const CapturedQuestion& question, std::uint32_t index) {
    const UnitId unit{question.unit, question.isAgent};
    if ((filter_.onlyFailed && !question.hasFailed()) ||
        filter_.frame.value_or(question.frame) != question.frame ||
        filter_.unit.value_or(unit) != unit ||
        (filter_.habit && !std::ranges::binary_search(filter_.habit->questions, index)))
        return false;
    if (filter_.words.isEmpty()) return true;
    const auto [entry, isNew] = fits_.try_emplace(
        {unit, question.label, *question.profile, question.kind, question.answer.algorithm});
    if (!isNew) return entry->second;
    const QString text = askerOf(question) + ' ' + QString::fromStdString(*question.profile) + ' ' +
                         kindOf(question.kind) + ' ' + algorithmOf(question);
    return entry->second = std::ranges::all_of(
               filter_.words.split(' ', Qt::SkipEmptyParts), [&](const QString& word) {
                   // Unit 1 is not unit 12.
                   bool isNumber = false;
                   const qulonglong number = word.toULongLong(&isNumber);
                   return isNumber ? (question.hasUnit() && number == unit.number) ||
                                         QString::fromStdString(*question.label).contains(word)
                                   : text.contains(word, Qt::CaseInsensitive);
               });
}

std::pair<double, double> QuestionRows::keyOf(const CapturedQuestion& question,
                                              const Grid& grid) const {
    switch (column_) {
    case Column::Frame: return {question.frame, 0};
    case Column::Unit:
        return {question.hasUnit() ? 1 + static_cast<int>(question.isAgent) : 0,
                static_cast<double>(question.unit)};
    case Column::Question:
        return {static_cast<int>(question.kind), question.goal.y * 1e6 + question.goal.x};
    case Column::Answer:
        return {question.hasFailed() ? 1 : 0,
                std::isnan(question.answer.cost) ? 0 : question.answer.cost};
    case Column::Detour: return {std::max(0.0, detourOf(question, grid)), 0};
    case Column::Expanded: return {question.answer.expanded, 0};
    default: return {question.microseconds, 0};
    }
}

void QuestionRows::catchUp(const Capture& capture) {
    const std::span<const CapturedQuestion> all = capture.questions();
    using Keyed = std::pair<std::pair<double, double>, std::uint32_t>;
    const auto keyed = [&](std::uint32_t index) {
        return Keyed{keyOf(all[index], capture.grid()), index};
    };
    const auto isBefore = [&](const Keyed& one, const Keyed& other) {
        return isDescending_ ? other < one : one < other;
    };
    std::vector<Keyed> fresh;
    for (auto index = static_cast<std::uint32_t>(std::exchange(seen_, all.size()));
         index < all.size(); ++index) {
        if (!passes(all[index], index)) continue;
        fresh.push_back(keyed(index));
        microseconds_ += static_cast<double>(all[index].microseconds);
    }
    if (fresh.empty()) return;
    std::ranges::sort(fresh, isBefore);
    QuestionList merged;
    merged.reserve(rows_.size() + fresh.size());
    auto next = rows_.begin();
    for (const Keyed& own : fresh) {
        const auto place = std::ranges::lower_bound(next, rows_.end(), own, isBefore, keyed);
        merged.insert(merged.end(), std::exchange(next, place), place);
        merged.push_back(own.second);
    }
    merged.insert(merged.end(), next, rows_.end());
    rows_ = std::move(merged);
}

} // namespace waysmith::editor
