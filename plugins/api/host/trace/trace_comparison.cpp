#include "host/trace/trace_comparison.hpp"

#include <waysmith/grid/names.hpp>
#include <waysmith/tools/explain/moment.hpp>
#include <waysmith/tools/inspection/cost_maps.hpp>

#include <QCoreApplication>

#include <cmath>
#include <unordered_set>

namespace waysmith {
namespace {

class Comparer {
    Q_DECLARE_TR_FUNCTIONS(Comparer)

public:
    Comparer(const Trace& trace, const RecordedSearch& ours, const Recording& theirs,
             TraceComparison& result)
        : trace_(trace), ours_(ours), theirs_(theirs), result_(result) {}

    void run() {
        auto first = otherQuestion();
        if (!first) first = firstInLockstep();
        if (!first || first->kind != Kind::Tie) {
            result_.difference = first;
        } else {
            result_.tie = first;
            if (hasForcedOrder()) result_.difference = firstAfterTie();
            if (!result_.difference && isExact()) result_.difference = otherAnswer();
        }
        result_.summary = summary();
    }

private:
    using Kind = TraceDifference::Kind;
    using Found = std::optional<TraceDifference>;

    static SearchEvent expansion(const Recording& recording, std::size_t step) {
        return recording.event(recording.expansionOf(step));
    }
    static Visit visitOf(const SearchEvent& event) { return {true, event.from, event.g, event.h}; }
    static QString number(double value) { return QString::number(value, 'g', 7); }
    [[nodiscard]] QString name(Cell cell) const {
        return QString::fromStdString(nameOf(cell, ours_.map.grid()));
    }
    [[nodiscard]] NodeId nodeOf(Cell cell) const { return theirs_.numbering().nodeOf(cell); }

    /// Allows for six printed digits, and for sums of floats.
    static bool areEqual(double a, double b) {
        return std::abs(a - b) <= 2e-5 * std::max({1.0, a, b});
    }
    [[nodiscard]] bool matches(double theirs, double ours) const {
        return areEqual(theirs, ours) || std::abs(theirs - ours) <= trace_.rounding / result_.unit;
    }
    [[nodiscard]] bool isGreedy() const { return ours_.path.algorithm == Algorithm::Greedy; }
    /// What our open list is sorted by.
    [[nodiscard]] double keyOf(const Visit& visit) const {
        return visit.h + (isGreedy() ? 0 : visit.g);
    }
    [[nodiscard]] QString keyText(const Visit& visit) const {
        return (isGreedy() ? "h " : "f ") + number(keyOf(visit));
    }
    [[nodiscard]] bool isExact() const {
        return ours_.path.algorithm < Algorithm::BreadthFirst &&
               !canOverestimate(ours_.map.grid(), ours_.query) &&
               (ours_.path.found() || ours_.query.maxExpansions == 0);
    }

    /// Whether every cell is expanded once, at its true g, in order of f.
    [[nodiscard]] bool hasForcedOrder() const {
        const Algorithm algorithm = ours_.path.algorithm;
        if ((algorithm != Algorithm::AStar && algorithm != Algorithm::Dijkstra) || !isExact() ||
            ours_.recording.isFull())
            return false;
        double last = 0;
        for (std::size_t step = 1; step <= ours_.recording.stepCount(); ++step) {
            const SearchEvent event = expansion(ours_.recording, step);
            const double f = event.g + event.h;
            if (event.sweep == Sweep::Backward || (f < last && !areEqual(f, last))) return false;
            last = f;
        }
        return true;
    }

    [[nodiscard]] TraceDifference at(std::size_t step, Kind kind, std::optional<Cell> theirs,
                                     std::optional<Cell> ours, const QString& words) const {
        const std::vector<int>& lines = result_.replay.lines;
        return {kind, step, step - 1 < lines.size() ? lines[step - 1] : 0, theirs, ours, words};
    }

    [[nodiscard]] Found otherQuestion() const {
        const Grid& grid = ours_.map.grid();
        const auto cellOr = [&](const std::optional<TracePlace>& place, Cell usual) {
            return place ? grid.cellOn(place->at, place->floor).value_or(usual) : usual;
        };
        const Query& query = ours_.query;
        Cell start = query.start;
        if (theirs_.eventCount() > 0 && theirs_.event(0).sweep == Sweep::Forward)
            start = theirs_.event(0).cell;
        start = cellOr(trace_.source, start);
        const Cell goal = cellOr(trace_.destination, query.goal);
        if (start == query.start && goal == query.goal) return std::nullopt;
        return at(0, Kind::Question, {}, {},
                  tr("The trace searches from %1 to %2, but we search from %3 to %4.")
                      .arg(name(start), name(goal), name(query.start), name(query.goal)));
    }

    /// About one cell that both have reached.
    [[nodiscard]] Found otherCosts(std::size_t step, Cell cell, const Visit& theirs,
                                   const Visit& ours) const {
        if (trace_.hasG && !matches(theirs.g, ours.g)) {
            const QString words =
                theirs.parent == ours.parent
                    ? tr("The trace gives %1 a g of %2, and we give it %3. Both come from %4, so "
                         "that step has another cost.")
                          .arg(name(cell), number(theirs.g), number(ours.g), name(ours.parent))
                    : tr("The trace gives %1 a g of %2, coming from %3. We give it %4, coming from "
                         "%5.")
                          .arg(name(cell), number(theirs.g), name(theirs.parent), number(ours.g),
                               name(ours.parent));
            return at(
                step, Kind::G, cell, cell,
                ours.parent != cell
                    ? words
                    : tr("The trace gives the start a g of %1, and not 0.").arg(number(theirs.g)));
        }
        if (!trace_.hasF || matches(theirs.g + theirs.h, ours.g + ours.h)) return std::nullopt;
        QString words = tr("The trace gives %1 an f of %2, and we give it %3.")
                            .arg(name(cell), number(theirs.g + theirs.h), number(ours.g + ours.h));
        if (trace_.hasG)
            words += tr(" Its g is the same, so the estimate differs: h is %1 against our %2.")
                         .arg(number(theirs.h), number(ours.h));
        return at(step, Kind::F, cell, cell, words);
    }

    /// Why the trace took one cell while another, which we have with a lower key, was waiting.
    [[nodiscard]] TraceDifference passingOver(std::size_t step, Cell taken,
                                              const SearchEvent& wanted) const {
        const QString opening = tr("The trace expands %1, but %2 is due first, with %3.")
                                    .arg(name(taken), name(wanted.cell), keyText(visitOf(wanted)));
        const auto seen = Moment(theirs_, theirs_.expansionOf(step)).at(wanted.cell, wanted.sweep);
        if (auto cause =
                seen ? otherCosts(step, wanted.cell, seen->visit, visitOf(wanted)) : std::nullopt)
            return at(step, cause->kind, taken, wanted.cell, opening + ' ' + cause->words);
        if (std::ranges::count(trace_.events, TraceEvent::Kind::Generated, &TraceEvent::kind) == 0)
            return at(step, Kind::Cell, taken, wanted.cell, opening);
        const QString cause =
            seen
                ? tr("It has that cell open at the same cost, so its open list is out of order.")
                : tr("It has not opened that cell, which we reach from %1.").arg(name(wanted.from));
        return at(step, Kind::Cell, taken, wanted.cell, opening + ' ' + cause);
    }

    /// About a cell that is not on our open list.
    [[nodiscard]] TraceDifference strayCell(std::size_t step, const SearchEvent& taken,
                                            bool isClosed, std::optional<Cell> wanted) const {
        QString words = tr("The trace expands %1, coming from %2. Our search does not reach it "
                           "that way.")
                            .arg(name(taken.cell), name(taken.from));
        if (isClosed) words = tr("The trace expands %1 a second time.").arg(name(taken.cell));
        if (!ours_.map.stepCost(taken.cell))
            words =
                tr("The trace expands %1, which this profile cannot enter.").arg(name(taken.cell));
        if (wanted) words += tr(" We expand %1.").arg(name(*wanted));
        return at(step, Kind::Cell, taken.cell, wanted, words);
    }

    [[nodiscard]] TraceDifference otherCell(std::size_t step, const SearchEvent& taken,
                                            const SearchEvent& wanted) const {
        const auto own =
            Moment(ours_.recording, ours_.recording.expansionOf(step)).at(taken.cell, taken.sweep);
        if (!own || own->visit.closed) return strayCell(step, taken, own.has_value(), wanted.cell);
        if (auto costs = otherCosts(step, taken.cell, visitOf(taken), own->visit)) {
            costs->ours = wanted.cell;
            costs->words +=
                tr(" So it expands that cell, while we expand %1.").arg(name(wanted.cell));
            return *costs;
        }
        if (!areEqual(keyOf(own->visit), keyOf(visitOf(wanted))))
            return passingOver(step, taken.cell, wanted);
        return at(step, Kind::Tie, taken.cell, wanted.cell,
                  tr("The trace expands %1, and we expand %2. Both have %3, so either is right.")
                      .arg(name(taken.cell), name(wanted.cell), keyText(own->visit)));
    }

    [[nodiscard]] TraceDifference endingEarly(const SearchEvent& wanted) const {
        return at(theirs_.stepCount() + 1, Kind::Length, {}, wanted.cell,
                  tr("The trace has ended, but %1 is still to be expanded, with %2.")
                      .arg(name(wanted.cell), keyText(visitOf(wanted))));
    }

    [[nodiscard]] Found firstInLockstep() const {
        const std::size_t ourSteps = ours_.recording.stepCount();
        const std::size_t shared = std::min(ourSteps, theirs_.stepCount());
        for (std::size_t step = 1; step <= shared; ++step) {
            const SearchEvent taken = expansion(theirs_, step);
            const SearchEvent wanted = expansion(ours_.recording, step);
            if (taken.cell != wanted.cell) return otherCell(step, taken, wanted);
            if (auto costs = otherCosts(step, taken.cell, visitOf(taken), visitOf(wanted)))
                return costs;
        }
        if (ourSteps == 0) return theirs_.stepCount() > 0 ? otherAnswer() : std::nullopt;
        if (theirs_.stepCount() > shared) {
            const Cell taken = expansion(theirs_, shared + 1).cell;
            return at(
                shared + 1, Kind::Length, taken, {},
                tr("Our search has ended, but the trace goes on to expand %1.").arg(name(taken)));
        }
        if (ourSteps == shared) return std::nullopt;
        // Many programs stop on taking the goal from the open list, and do not log that step.
        const SearchEvent wanted = expansion(ours_.recording, shared + 1);
        const bool isGoalDue =
            result_.replay.path.found() && ours_.path.found() &&
            areEqual(keyOf(visitOf(wanted)), keyOf(visitOf(expansion(ours_.recording, ourSteps))));
        if (!isGoalDue) return endingEarly(wanted);
        if (auto answer = otherAnswer(); answer || ourSteps == shared + 1) return answer;
        return at(shared + 1, Kind::Tie, ours_.query.goal, wanted.cell,
                  tr("The trace ends at the goal, and we expand %1. Both have %2, so either is "
                     "right.")
                      .arg(name(wanted.cell), keyText(visitOf(wanted))));
    }

    /// Of a cell that the trace expands and we never do: right only if it ties with the goal.
    [[nodiscard]] Found extraCell(std::size_t step, const SearchEvent& taken,
                                  const Moment& ourEnd) const {
        if (!ours_.map.stepCost(taken.cell) || !ours_.path.found())
            return strayCell(step, taken, false, {});
        const auto open = ourEnd.at(taken.cell);
        const bool isKnown = trace_.hasF || open;
        const double f = trace_.hasF || !open ? taken.g + taken.h : keyOf(open->visit);
        if (!isKnown || matches(f, ours_.path.cost)) return std::nullopt;
        if (auto costs = open ? otherCosts(step, taken.cell, visitOf(taken), open->visit) : Found())
            return costs;
        if (f < ours_.path.cost) return strayCell(step, taken, false, {});
        return passingOver(step, taken.cell,
                           expansion(ours_.recording, ours_.recording.stepCount()));
    }

    [[nodiscard]] Found firstAfterTie() const {
        const Recording& ours = ours_.recording;
        std::unordered_map<NodeId, std::size_t> ourSteps;
        for (std::size_t step = 1; step <= ours.stepCount(); ++step)
            ourSteps[nodeOf(expansion(ours, step).cell)] = step;
        const Moment ourEnd(ours, ours.eventCount());
        const double lastKey = keyOf(visitOf(expansion(ours, ours.stepCount())));
        std::unordered_set<NodeId> done;
        std::size_t due = 1; // Our first step whose cell the trace has not expanded.
        const auto dueBelow = [&](double key) -> std::optional<SearchEvent> {
            while (due <= ours.stepCount() && done.contains(nodeOf(expansion(ours, due).cell)))
                ++due;
            if (due > ours.stepCount()) return std::nullopt;
            const SearchEvent wanted = expansion(ours, due);
            const double own = keyOf(visitOf(wanted));
            return own < key && !areEqual(own, key) ? std::optional(wanted) : std::nullopt;
        };
        for (std::size_t step = 1; step <= theirs_.stepCount(); ++step) {
            const SearchEvent taken = expansion(theirs_, step);
            if (done.contains(nodeOf(ours_.query.goal)))
                return at(step, Kind::Length, taken.cell, {},
                          tr("The trace has expanded the goal, but goes on to expand %1.")
                              .arg(name(taken.cell)));
            if (!done.insert(nodeOf(taken.cell)).second) return strayCell(step, taken, true, {});
            const auto own = ourSteps.find(nodeOf(taken.cell));
            const auto same = own != ourSteps.end()
                                  ? std::optional(visitOf(expansion(ours, own->second)))
                                  : std::nullopt;
            if (auto found = same ? otherCosts(step, taken.cell, visitOf(taken), *same)
                                  : extraCell(step, taken, ourEnd))
                return found;
            if (const auto wanted = dueBelow(same ? keyOf(*same) : lastKey))
                return passingOver(step, taken.cell, *wanted);
        }
        const auto left = dueBelow(result_.replay.path.found() ? lastKey : 2 * lastKey + 1);
        return left ? Found(endingEarly(*left)) : std::nullopt;
    }

    [[nodiscard]] Found otherAnswer() const {
        const Path& theirs = result_.replay.path;
        const Path& ours = ours_.path;
        const Cell goal = ours_.query.goal;
        const auto atEnd = [&](const QString& words) {
            return at(theirs_.stepCount(), Kind::Answer, goal, goal, words);
        };
        if (theirs.found() && !ours.found())
            return atEnd(tr("The trace reaches the goal, but we find no path: %1.")
                             .arg(QString::fromUtf8(describe(ours.outcome))));
        const bool isFromBothEnds =
            std::ranges::count(trace_.events, Sweep::Backward, &TraceEvent::sweep) > 0;
        if (!theirs.found() && ours.found() && !isFromBothEnds && ours.cells.size() > 1)
            return atEnd(tr("The trace never reaches the goal, but we find a path that costs %1.")
                             .arg(number(ours.cost)));
        if (theirs.found() && trace_.hasG && isExact() && !matches(theirs.cost, ours.cost))
            return atEnd(tr("The trace's path costs %1, and ours costs %2.")
                             .arg(number(theirs.cost), number(ours.cost)));
        return std::nullopt;
    }

    [[nodiscard]] QString verdict() const {
        if (const Found& found = result_.difference) {
            return found->kind == Kind::Question
                       ? tr("The two answer different questions.")
                       : tr("The first real difference is at expansion %1.").arg(found->step);
        }
        if (result_.tie && hasForcedOrder())
            return tr("The two differ only in how they break ties.");
        const bool hasCosts = isExact() && trace_.hasG && result_.replay.path.found();
        if (result_.tie)
            return hasCosts ? tr("The two agree until a tie. Past a tie, this search can be "
                                 "compared only by the cost of its path, which agrees.")
                            : tr("The two agree until a tie. Past a tie, this search cannot be "
                                 "compared.");
        if (ours_.recording.stepCount() == 0 && !ours_.path.found())
            return tr("Neither finds a path. We know that without a search.");
        return tr("The two agree at every expansion.");
    }

    [[nodiscard]] QString summary() const {
        QString words = verdict();
        if (result_.unit != 1)
            words += tr(" The trace counts %1 for a cell, so its costs are divided by that.")
                         .arg(number(result_.unit));
        words += trace_.skippedWords();
        if (theirs_.stepCount() == 0 || (trace_.hasG && trace_.hasF)) return words;
        const QString one = trace_.hasG ? "f" : "g";
        return words + tr(" The trace has no %1 to compare.")
                           .arg(trace_.hasG || trace_.hasF ? one : tr("g or f"));
    }

    const Trace& trace_;
    const RecordedSearch& ours_;
    const Recording& theirs_;
    TraceComparison& result_;
};

/// Whether more than a few links could explain the steps to cells that are no neighbours.
bool takesLongSteps(const Trace& trace) {
    const auto isLong = [](const TraceEvent& event) {
        const Cell step = event.parent ? event.place.at - event.parent->at : Cell();
        return std::abs(step.x) > 1 || std::abs(step.y) > 1;
    };
    return 4 * std::ranges::count_if(trace.events, isLong) > std::ssize(trace.events);
}

} // namespace

std::string_view nameOf(TraceDifference::Kind kind) {
    constexpr std::array names{"tie", "question", "cell", "g", "f", "length", "answer"};
    return names.at(static_cast<std::size_t>(kind));
}

TraceComparison compare(const Trace& trace, const RecordedSearch& ours, Recording& theirs) {
    TraceComparison result;
    result.unit = costUnitOf(trace, ours.recording);
    result.replay = replay(trace, ours.map.grid(), ours.query.goal, result.unit, theirs);
    Comparer(trace, ours, theirs, result).run();
    return result;
}

Algorithm likeliestAlgorithm(const Trace& trace, const CostMap& map, Query query,
                             const KeepGoing& keepGoing) {
    Algorithm best = Algorithm::AStar;
    std::size_t furthest = 0;
    PathFinder finder;
    Recording ours;
    Recording theirs;
    // Of two that get as far, the earlier is taken.
    std::array tried{Algorithm::AStar, Algorithm::Dijkstra, Algorithm::JumpPoints,
                     Algorithm::Baked};
    if (takesLongSteps(trace)) std::ranges::rotate(tried, tried.begin() + 2);
    for (const Algorithm algorithm : tried) {
        if (algorithm == Algorithm::Baked && speedUpKindOf(map) == SpeedUpKind::None) continue;
        query.algorithm = algorithm;
        ours.reset(map.grid());
        finder.begin(map, query, &ours);
        const Path& path = runWhile(finder, keepGoing);
        if (path.outcome == Outcome::Refused || path.outcome == Outcome::Searching) continue;
        const TraceComparison result = compare(trace, {map, query, ours, path}, theirs);
        // Only A* and Dijkstra are checked past a tie, so the others could seem to get further.
        const auto& stop =
            result.tie && algorithm > Algorithm::Dijkstra ? result.tie : result.difference;
        if (!stop) return algorithm;
        if (stop->step > furthest) std::tie(best, furthest) = std::pair(algorithm, stop->step);
    }
    return best;
}

} // namespace waysmith
