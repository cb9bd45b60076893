// Which of a capture's questions the table lists, in which order, and in which words.
#pragma once

#include <waysmith/tools/captured/profiling.hpp>

#include <QCoreApplication>

namespace waysmith::editor {

/// One of the game's own, or a simulation's agent.
struct UnitId {
    std::uint64_t number = 0;
    bool isAgent = false;

    friend auto operator<=>(UnitId, UnitId) = default;
};

struct QuestionFilter {
    QString words{}; ///< Each must be in the unit, the label, the profile or the kind.
    bool onlyFailed = false;
    std::optional<std::size_t> frame{};
    std::optional<UnitId> unit{};
    std::optional<Habit> habit{};
};

class QuestionRows {
    Q_DECLARE_TR_FUNCTIONS(QuestionRows)

public:
    enum class Column : std::uint8_t { Frame, Unit, Question, Answer, Detour, Expanded, Time };

    static QStringList headings();
    static QStringList textsOf(const Capture& capture, const CapturedQuestion& question);
    /// With its label. Empty if it has neither.
    static QString askerOf(const CapturedQuestion& question);
    static QString kindOf(Question::Kind kind);
    static QString algorithmOf(const CapturedQuestion& question);
    static QString answerOf(const CapturedQuestion& question);
    /// A path's cost over the distance between its ends; 0 for anything else.
    static double detourOf(const CapturedQuestion& question, const Grid& grid);

    [[nodiscard]] const QuestionFilter& filter() const { return filter_; }
    [[nodiscard]] Column column() const { return column_; }
    [[nodiscard]] bool isDescending() const { return isDescending_; }
    /// After either, `catchUp` starts afresh.
    void setFilter(QuestionFilter filter);
    void sortBy(Column column, bool isDescending);
    /// Takes in the questions that have come since.
    void catchUp(const Capture& capture);

    [[nodiscard]] const QuestionList& rows() const { return rows_; }
    [[nodiscard]] double microseconds() const { return microseconds_; }

private:
    [[nodiscard]] bool passes(const CapturedQuestion& question, std::uint32_t index);
    [[nodiscard]] std::pair<double, double> keyOf(const CapturedQuestion& question,
                                                  const Grid& grid) const;

    QuestionFilter filter_;
    Column column_ = Column::Time;
    bool isDescending_ = true;
    QuestionList rows_;
    std::size_t seen_ = 0;
    double microseconds_ = 0;
    /// Whether the words fit, for each asker, profile and kind so far.
    std::map<std::tuple<UnitId, const std::string*, std::string_view, Question::Kind, Algorithm>,
             bool>
        fits_;
};

QString microsecondsText(double microseconds);

} // namespace waysmith::editor
