#include "cli/path_report.hpp"
#include "cli/trace_report.hpp"
#include "cli/trace_writers.hpp"
#include "host/atomic_write.hpp"

#include <waysmith/grid/names.hpp>

namespace waysmith::cli {
namespace {

class TraceCommand final : public Command {
public:
    TraceCommand()
        : Command("trace", "Write every event of a search, or compare it with a trace") {}
    std::vector<Argument> arguments() override {
        return allOf(
            {map_.arguments(),
             search_.endArguments(Need::Optional),
             {{"-o,--output", "OUT", "A .csv, or a .trace.yaml for Posthoc", &output_,
               Need::Optional, Role::Output},
              {"--against", "TRACE", "Compare with a Posthoc trace or one of ours, in place of -o",
               &against_, Need::Optional, Role::Input},
              {"--same-ties", "", "With --against: a tie that is broken differently fails too",
               &wantsSameTies_}},
             search_.arguments()});
    }

    [[nodiscard]] Result<Report> run(const Toolkit& toolkit) const override {
        if (output_.empty() == against_.empty())
            return Error{"give either -o, to write a trace, or --against, to compare with one"};
        if (wantsSameTies_ && against_.empty()) return Error{"--same-ties needs --against"};
        return against_.empty() ? write(toolkit) : compareWithTrace(toolkit);
    }

private:
    [[nodiscard]] Result<Report> compareWithTrace(const Toolkit& toolkit) const {
        const auto trace = readTrace(QString::fromStdString(against_));
        if (!trace) return trace.error();
        const auto map = map_.load(toolkit.formats, search_.algorithm);
        if (!map) return map.error();
        const auto ends = endsOnMap(*trace, map->costs);
        if (!ends)
            return Error{ends.error().cause +
                             "; give the level and the --profile that it was made with",
                         against_, ends.error().line};
        if (!ends->goal && search_.to.empty())
            return Error{"it does not say what its goal was; give that with --to", against_};
        SearchOptions options = search_;
        if (options.from.empty()) options.from = nameOf(ends->start, map->costs.grid());
        if (options.to.empty()) options.to = nameOf(*ends->goal, map->costs.grid());
        const auto search = options.chooseWithEnds(toolkit.algorithms, *map);
        if (!search) return search.error();
        return comparisonReport(*trace, *search, *map, wantsSameTies_);
    }

    [[nodiscard]] Result<Report> write(const Toolkit& toolkit) const {
        if (search_.from.empty() || search_.to.empty())
            return Error{std::string(search_.from.empty() ? "--from" : "--to") + " is required"};
        const QString output = QString::fromStdString(output_);
        const bool isCsv = hasExtension(output, "csv");
        if (!isCsv && !hasExtension(output, "yaml") && !hasExtension(output, "yml"))
            return Error{"a trace ends in .csv or .trace.yaml", output_};
        const auto map = map_.load(toolkit.formats, search_.algorithm);
        if (!map) return map.error();
        const auto search = search_.chooseWithEnds(toolkit.algorithms, *map);
        if (!search) return search.error();

        Path path;
        std::size_t events = 0;
        const auto fault = writeAtomically(output, [&](QIODevice& file) {
            const auto writer = isCsv ? csvTraceWriter(file, map->costs.grid())
                                      : posthocTraceWriter(file, map->costs.grid(), search->query);
            const auto finder = search->algorithm.makeSearch();
            finder->begin(map->costs, search->query, writer.get());
            path = runWhile(*finder, withProgress("Tracing"));
            writer->finish(path);
            events = writer->eventCount();
            return !writer->hasFailed() && path.outcome != Outcome::Refused;
        });
        auto report = reportOf(path, *search, *map);
        if (!report) return report;
        if (fault) return *fault;
        report->json["events"] = static_cast<qint64>(events);
        report->text += "Wrote " + std::to_string(events) + " events to " + output_ + "\n";
        return report;
    }

    MapOptions map_;
    SearchOptions search_;
    std::string output_;
    std::string against_;
    bool wantsSameTies_ = false;
};

} // namespace

std::unique_ptr<Command> traceCommand() {
    return std::make_unique<TraceCommand>();
}

} // namespace waysmith::cli
