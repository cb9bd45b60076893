#include "cli/trace_report.hpp"

#include "cli/places.hpp"

namespace waysmith::cli {
namespace {

QJsonValue jsonOfDifference(const std::optional<TraceDifference>& found, const Grid& grid) {
    if (!found) return {};
    const auto cellOrNull = [&](std::optional<Cell> cell) {
        return cell ? QJsonValue(jsonOf(*cell, grid)) : QJsonValue();
    };
    return QJsonObject{{"kind", QString::fromUtf8(nameOf(found->kind))},
                       {"step", static_cast<qint64>(found->step)},
                       {"line", found->line > 0 ? QJsonValue(found->line) : QJsonValue()},
                       {"theirs", cellOrNull(found->theirs)},
                       {"ours", cellOrNull(found->ours)},
                       {"message", found->words}};
}

} // namespace

Result<Report> comparisonReport(const Trace& trace, ChosenSearch search, const LoadedMap& map,
                                bool wantsSameTies) {
    const KeepGoing progress = withProgress("Comparing");
    if (search.query.algorithm == Algorithm::Auto) {
        search.query.algorithm = likeliestAlgorithm(trace, map.costs, search.query, progress);
        search.algorithm = AlgorithmChoice::of(search.query.algorithm);
    }
    Recording ours;
    ours.reset(map.costs.grid());
    const auto finder = search.algorithm.makeSearch();
    finder->begin(map.costs, search.query, &ours);
    const Path& path = runWhile(*finder, progress);
    if (path.outcome == Outcome::Refused) return Error{path.refusal, map.file};
    Recording theirs;
    const TraceComparison result = compare(trace, {map.costs, search.query, ours, path}, theirs);

    const bool agrees = !result.difference && !(wantsSameTies && result.tie);
    const std::string algorithm = search.algorithm.behind(path).id;
    Report report{result.summary.toStdString() + '\n',
                  {{"agrees", agrees},
                   {"algorithm", QString::fromStdString(algorithm)},
                   {"expanded", static_cast<qint64>(path.expanded)},
                   {"traceExpanded", static_cast<qint64>(theirs.stepCount())},
                   {"costUnit", result.unit},
                   {"summary", result.summary},
                   {"difference", jsonOfDifference(result.difference, map.costs.grid())},
                   {"tie", jsonOfDifference(result.tie, map.costs.grid())}},
                  agrees ? ExitStatus::Done : ExitStatus::AnswerIsNo};
    const auto addLine = [&](const TraceDifference& found, const std::string& opening) {
        report.text +=
            Error{opening + found.words.toStdString(), trace.file, found.line}.text() + '\n';
    };
    if (result.difference) addLine(*result.difference, {});
    if (result.tie)
        addLine(*result.tie,
                "The first tie is at expansion " + std::to_string(result.tie->step) + ". ");
    report.text += "The trace has " + std::to_string(theirs.stepCount()) + " expansions, and " +
                   algorithm + " has " + std::to_string(path.expanded) + ".\n";
    return report;
}

} // namespace waysmith::cli
