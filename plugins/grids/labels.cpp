#include "labels.hpp"

#include <waysmith/tools/exchange/csv.hpp>

#include <QRegularExpression>

namespace waysmith::grids {
namespace {

using Entries = std::span<const std::uint32_t>;

/// A value as a label might count: "3", "col3", or "c" as a spreadsheet's third column.
struct Label {
    enum class Style : std::uint8_t { None, Number, Numbered, Letters };

    Style style = Style::None;
    QString stem{};
    int place = 0;
    bool isNumber = false; ///< Whole or not.
    bool isWord = false;

    static Label of(const std::string& value) {
        static const QRegularExpression numbered(R"(^(\D*)(\d{1,6})$)");
        static const QRegularExpression letters("^[a-z]{1,3}$");
        const QString text = QString::fromStdString(value);
        Label label;
        std::ignore = text.toDouble(&label.isNumber);
        label.isWord =
            !label.isNumber && std::ranges::any_of(text, [](QChar own) { return own.isLetter(); });
        if (const auto match = numbered.match(text); match.hasMatch()) {
            label.stem = match.captured(1);
            label.style = label.stem.isEmpty() ? Style::Number : Style::Numbered;
            label.place = match.captured(2).toInt();
        } else if (letters.match(text).hasMatch()) {
            label.style = Style::Letters;
            for (const char letter : value)
                label.place = label.place * 26 + letter - 'a' + 1;
        }
        return label;
    }
};

class LabelFinder {
public:
    LabelFinder(std::vector<GridRow>& rows, const std::vector<std::string>& values,
                QStringList& warnings)
        : rows_(rows), values_(values), warnings_(warnings), labels_(1), uses_(values.size() + 1) {
        std::ranges::transform(values, std::back_inserter(labels_), Label::of);
        for (const GridRow& row : rows) {
            width_ = std::max(width_, row.entries.size());
            for (const std::uint32_t entry : row.entries)
                ++uses_[entry];
        }
    }

    std::optional<Error> removeLabels() {
        removeTitle();
        removeFootnote();
        removeTotals();
        if (rows_.size() < 2) return std::nullopt;
        if (hasLabelsBothWays()) {
            removeHeadings();
            removeRowLabels();
            return std::nullopt;
        }
        const Verdict top = judge(rows_.front().entries);
        if (top == Verdict::Unclear)
            return refusal(
                Plugin::tr("this line counts up like the columns' numbers, but may be cells; "
                           "delete it, or put a line of headings such as A,B,C above it"));
        if (top == Verdict::Labels || isRowOfNames(rows_.front().entries)) {
            removeHeadings();
            return std::nullopt;
        }
        const Verdict left = width_ > 1 ? judge(firstColumn(0)) : Verdict::Cells;
        if (left == Verdict::Unclear)
            return refusal(
                Plugin::tr("the first column counts up like the rows' numbers, but may be "
                           "cells; delete it, or put a line of headings such as A,B,C on top"));
        if (left == Verdict::Labels) removeRowLabels();
        return std::nullopt;
    }

private:
    enum class Verdict : std::uint8_t { Cells, Labels, Unclear };

    [[nodiscard]] Error refusal(const QString& cause) const {
        return {cause.toStdString(), {}, rows_.front().line};
    }

    /// From 0, 1 or A.
    [[nodiscard]] bool countsUp(Entries entries) const {
        if (entries.empty()) return false;
        const Label& first = labels_[entries.front()];
        int place = first.place;
        for (const std::uint32_t entry : entries) {
            const Label& own = labels_[entry];
            if (own.style != first.style || own.stem != first.stem || own.place != place)
                return false;
            ++place;
        }
        return first.style != Label::Style::None && first.place <= 1;
    }

    [[nodiscard]] std::size_t usedOnce(Entries entries) const {
        return std::ranges::count_if(entries, [&](std::uint32_t own) { return uses_[own] == 1; });
    }

    /// For a row or a column with no labels across it.
    [[nodiscard]] Verdict judge(Entries entries) const {
        if (entries.size() < 2 || !countsUp(entries)) return Verdict::Cells;
        if (labels_[entries.front()].style != Label::Style::Number)
            return 2 * usedOnce(entries) > entries.size() ? Verdict::Labels : Verdict::Cells;
        if (usedOnce(entries) >= 3) return Verdict::Labels;
        return entries.size() >= 3 && uses_[entries.back()] == 1 ? Verdict::Unclear
                                                                 : Verdict::Cells;
    }

    /// Different words over nothing but numbers.
    [[nodiscard]] bool isRowOfNames(Entries top) const {
        const auto isWord = [&](std::uint32_t entry) { return labels_[entry].isWord; };
        return top.size() >= 2 && std::ranges::all_of(top, isWord) && usedOnce(top) == top.size() &&
               nonNumbersInUse() == top.size();
    }

    [[nodiscard]] std::size_t nonNumbersInUse() const {
        std::size_t count = 0;
        for (std::size_t entry = 1; entry < labels_.size(); ++entry)
            count += uses_[entry] > 0 && !labels_[entry].isNumber ? 1 : 0;
        return count;
    }

    [[nodiscard]] std::vector<std::uint32_t> firstColumn(std::size_t firstRow) const {
        std::vector<std::uint32_t> column;
        for (const GridRow& row : std::span(rows_).subspan(firstRow))
            column.push_back(row.entries.front());
        return column;
    }

    /// The corner between them is empty, a word of its own, or left out.
    [[nodiscard]] bool hasLabelsBothWays() const {
        const Entries top = rows_.front().entries;
        if (!countsUp(firstColumn(1))) return false;
        if (top.size() + 1 == width_ && rows_[1].entries.size() == width_)
            return judge(top) == Verdict::Labels || isRowOfNames(top);
        if (top.size() < 2 || countsUp(top)) return false;
        const bool hasCorner = top[0] == 0 || (labels_[top[0]].isWord && uses_[top[0]] == 1);
        if (hasCorner && countsUp(top.subspan(1))) return top.size() > 2 || rows_.size() > 2;
        return top[0] == 0 ? isRowOfNames(top.subspan(1))
                           : isRowOfNames(top) && judge(firstColumn(1)) != Verdict::Cells;
    }

    /// A title is a short line of words that the grid does not use.
    void removeTitle() {
        const auto end = std::ranges::find_if_not(rows_, [&](const GridRow& row) {
            return row.entries.size() < width_ && row.entries.size() <= 3 &&
                   (row.entries.size() == 1 || !countsUp(row.entries)) &&
                   std::ranges::all_of(row.entries, [&](std::uint32_t entry) {
                       return entry == 0 || (uses_[entry] == 1 && values_[entry - 1].size() > 1);
                   });
        });
        if (end == rows_.begin()) return;
        warnings_ << Plugin::tr("what stands above line %1 is taken for a title").arg(end->line);
        std::for_each(rows_.begin(), end, [this](const GridRow& row) { forget(row); });
        rows_.erase(rows_.begin(), end);
    }

    void removeFootnote() {
        const GridRow& last = rows_.back();
        const std::uint32_t only = last.entries.front();
        if (rows_.size() < 3 || width_ < 3 || last.entries.size() > 1 || uses_[only] > 1 ||
            labels_[only].isNumber || values_[only - 1].size() < 2)
            return;
        warnings_ << Plugin::tr("line %1 is taken for a footnote").arg(last.line);
        forget(last);
        rows_.pop_back();
    }

    void removeTotals() {
        const std::uint32_t first = rows_.back().entries.front();
        if (rows_.size() < 2 || first == 0 || uses_[first] > 1 || !labelsTotals(values_[first - 1]))
            return;
        warnings_ << Plugin::tr("line %1 is taken for totals").arg(rows_.back().line);
        forget(rows_.back());
        rows_.pop_back();
    }

    void forget(const GridRow& row) {
        for (const std::uint32_t entry : row.entries) {
            if (entry != 0) --uses_[entry];
        }
    }

    void removeHeadings() {
        warnings_
            << Plugin::tr("line %1 is taken for the columns' headings").arg(rows_.front().line);
        rows_.erase(rows_.begin());
    }

    void removeRowLabels() {
        warnings_ << Plugin::tr("the first column is taken for the rows' labels");
        for (GridRow& row : rows_)
            row.entries.erase(row.entries.begin());
    }

    std::vector<GridRow>& rows_;
    const std::vector<std::string>& values_;
    QStringList& warnings_;
    std::vector<Label> labels_; ///< By entry, and so are the uses.
    std::vector<std::size_t> uses_;
    std::size_t width_ = 0;
};

} // namespace

std::optional<Error> removeLabels(std::vector<GridRow>& rows,
                                  const std::vector<std::string>& values, QStringList& warnings) {
    return LabelFinder(rows, values, warnings).removeLabels();
}

} // namespace waysmith::grids
