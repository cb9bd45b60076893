// `scen` for volumes. Flights are not tied to voxels, so they may be shorter than the listed
// length.
#include "cli/console.hpp"
#include "cli/path_report.hpp"
#include "cli/volume_options.hpp"

#include <waysmith/tools/jobs/stopwatch.hpp>

#include <QJsonArray>

namespace waysmith::cli {

Result<Report> runFlights(const Toolkit& toolkit, const VolumeOptions& options,
                          const std::string& sceneFile, const std::string& listFile) {
    constexpr double longestRatio = 1.1;
    const auto rows = toolkit.formats.readFlights(QString::fromStdString(listFile));
    if (!rows) return rows.error();
    const auto volume = options.load(toolkit.formats, sceneFile);
    if (!volume) return volume.error();
    for (const FlightRow& row : *rows) {
        for (const auto& [role, point] :
             {std::pair{"the start", row.start}, {"the goal", row.goal}}) {
            if (auto cause = beyondFault(*volume, role, point))
                return Error{*cause, listFile, row.line};
        }
    }

    Report report;
    QJsonArray mismatchLines;
    ProgressLine progress("Running queries");
    FlightFinder finder;
    std::vector<double> ratios;
    const Stopwatch timer;
    for (const FlightRow& row : *rows) {
        const Flight& flight =
            finder.find(volume->octree,
                        {.start = row.start, .goal = row.goal, .minOpening = volume->minOpening});
        progress.update(&row - rows->data(), rows->size());
        if (flight.found() && row.length > 0) ratios.push_back(flight.length / row.length);
        if (flight.found() && flight.length <= longestRatio * row.length) continue;
        mismatchLines << row.line;
        if (mismatchLines.size() <= 20)
            report.text += Error{"expected " + numberText(row.length) + ", found " +
                                     (flight.found() ? numberText(flight.length) : "no path"),
                                 listFile, row.line}
                               .text() +
                           "\n";
    }
    const double mean =
        timer.microseconds() / static_cast<double>(std::max<std::size_t>(rows->size(), 1));
    if (ratios.empty()) ratios.push_back(1);
    const double meanRatio =
        std::accumulate(ratios.begin(), ratios.end(), 0.0) / static_cast<double>(ratios.size());
    report.text += QString("%1 queries, %2 mismatches, %3 microseconds a query\nLengths are %4 of "
                           "those listed on average, and %5 at most\n")
                       .arg(rows->size())
                       .arg(mismatchLines.size())
                       .arg(mean, 0, 'f', 1)
                       .arg(meanRatio, 0, 'f', 3)
                       .arg(std::ranges::max(ratios), 0, 'f', 3)
                       .toStdString();
    report.json = {{"queries", static_cast<qint64>(rows->size())},
                   {"mismatches", mismatchLines.size()},
                   {"mismatchLines", mismatchLines},
                   {"meanExcess", meanRatio - 1},
                   {"worstExcess", std::ranges::max(ratios) - 1},
                   {"meanMicroseconds", mean}};
    report.status = mismatchLines.isEmpty() ? ExitStatus::Done : ExitStatus::AnswerIsNo;
    return report;
}

} // namespace waysmith::cli
