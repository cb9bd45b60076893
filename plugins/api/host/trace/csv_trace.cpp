// The CSV that `waysmith trace` writes, also after a spreadsheet has saved it.
#include "host/trace/trace_builder.hpp"

#include <waysmith/tools/exchange/csv.hpp>

namespace waysmith {
namespace {

constexpr std::size_t mostTraceColumns = 1000;

struct TraceHeadings {
    char separator = ',';
    int line = 0;
    std::vector<std::optional<TraceField>> fields{};
};

/// A title or notes may come before them.
std::optional<TraceHeadings> traceHeadingsIn(std::string_view text) {
    constexpr int mostRowsAbove = 20;
    for (const char separator : {',', ';', '\t', '|'}) {
        CsvRows rows(text.substr(0, 1U << 16U), separator, mostTraceColumns);
        for (int row = 0; row < mostRowsAbove && rows.next(); ++row) {
            TraceHeadings headings{separator, rows.line()};
            std::ranges::transform(rows.values(), std::back_inserter(headings.fields),
                                   traceFieldNamed);
            const auto isThere = [&](TraceField field) {
                return std::ranges::count(headings.fields, std::optional(field)) == 1;
            };
            using enum TraceField;
            if (std::ranges::all_of(std::array{Type, X, Y, G}, isThere)) return headings;
        }
    }
    return std::nullopt;
}

TraceRow traceRowOf(const CsvRows& rows, const TraceHeadings& headings) {
    TraceRow row{rows.line()};
    for (std::size_t column = 0; column < std::min(rows.values().size(), headings.fields.size());
         ++column) {
        if (!headings.fields[column]) continue;
        std::string& text = row[*headings.fields[column]];
        text = QString::fromStdString(rows.values()[column]).trimmed().toStdString();
        // Where a spreadsheet has a decimal comma, it parts values with something else.
        if (headings.separator != ',') std::ranges::replace(text, ',', '.');
    }
    return row;
}

} // namespace

bool isCsvTrace(std::string_view text) {
    return traceHeadingsIn(text).has_value();
}

Result<Trace> parseCsvTrace(std::string_view text) {
    const auto faultAt = [](const QString& cause, int line) {
        return Error{cause.toStdString(), {}, line};
    };
    const auto headings = traceHeadingsIn(text);
    if (!headings)
        return faultAt(TraceBuilder::tr("it is no trace: it lacks the headings event, x, y and g"),
                       1);
    TraceBuilder builder(TraceBuilder::UnknownTypes::Refused);
    for (CsvRows rows(text, headings->separator, mostTraceColumns); rows.next();) {
        const std::vector<std::string>& values = rows.values();
        if (rows.line() <= headings->line) continue;
        if (rows.isUnfinished())
            return faultAt(TraceBuilder::tr("a quote is never closed"), rows.line());
        const TraceRow row = traceRowOf(rows, *headings);
        if (std::ranges::all_of(row.texts, &std::string::empty) || labelsTotals(values.front()))
            continue;
        const std::size_t wanted = headings->fields.size();
        if (values.size() > wanted &&
            !std::ranges::all_of(std::span(values).subspan(wanted), &std::string::empty))
            return faultAt(TraceBuilder::tr("this row has more values than there are headings"),
                           row.line);
        if (row[TraceField::G].empty())
            return faultAt(TraceBuilder::tr("this row has no g"), row.line);
        if (auto fault = builder.add(row)) return *fault;
    }
    return builder.finish();
}

} // namespace waysmith
