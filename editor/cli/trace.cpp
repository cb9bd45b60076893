#include "cli/path_report.hpp"
#include "cli/trace_writers.hpp"
#include "host/atomic_write.hpp"

namespace waysmith::cli {
namespace {

class TraceCommand final : public Command {
public:
    TraceCommand() : Command("trace", "Write every event of a search") {}
    std::vector<Argument> arguments() override {
        return allOf({map_.arguments(),
                      search_.endArguments(Need::Required),
                      {{"-o,--output", "OUT", "A .csv, or a .trace.yaml for Posthoc", &output_,
                        Need::Required, Role::Output}},
                      search_.arguments()});
    }

    [[nodiscard]] Result<Report> run(const Toolkit& toolkit) const override {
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

private:
    MapOptions map_;
    SearchOptions search_;
    std::string output_;
};

} // namespace

std::unique_ptr<Command> traceCommand() {
    return std::make_unique<TraceCommand>();
}

} // namespace waysmith::cli
