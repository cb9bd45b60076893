// The events of a search that was run elsewhere, as a Posthoc trace or our own CSV gives them.
#pragma once

#include <waysmith/base/result.hpp>
#include <waysmith/grid/cell.hpp>
#include <waysmith/search/observer.hpp>

#include <QString>

#include <optional>
#include <set>
#include <string_view>
#include <vector>

namespace waysmith {

inline constexpr std::size_t maxTraceEvents = 5'000'000;

/// As the file gives it: it may lie on no map.
struct TracePlace {
    Cell at{};
    int floor = 0;

    friend bool operator==(const TracePlace&, const TracePlace&) = default;
};

struct TraceEvent {
    enum class Kind : std::uint8_t {
        Expanded,
        Generated, ///< A neighbour was tried. It may have been reached before.
        Updated,   ///< A neighbour was given a new parent.
        Rejected,
        Ended, ///< The path is complete, and ends here.
    };

    Kind kind = Kind::Generated;
    Sweep sweep = Sweep::Forward;
    int line = 0;
    TracePlace place{};
    std::optional<TracePlace> parent{};
    std::optional<double> g{}; ///< Both in the trace's own unit.
    std::optional<double> h{};
};

struct Trace {
    std::string file{}; ///< For messages.
    std::optional<TracePlace> source{};
    std::optional<TracePlace> destination{};
    std::vector<TraceEvent> events{};
    std::set<std::string> skippedTypes{}; ///< The first few that mean nothing here, in quotes.
    bool hasG = false;
    bool hasF = false;
    double rounding = 0; ///< How far off a cost may be because it was printed to few decimals.

    /// A sentence that lists the skipped types, after a space. Empty if there are none.
    [[nodiscard]] QString skippedWords() const;
};

/// By its name if that settles it, or else by its first lines.
bool isTraceFile(const QString& path);
/// Whether a CSV file's text has the headings of a trace.
bool isCsvTrace(std::string_view text);

/// A `.csv` is ours, and any other is Posthoc's, in YAML or JSON.
Result<Trace> readTrace(const QString& path);

} // namespace waysmith
