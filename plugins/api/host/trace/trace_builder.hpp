// What the readers of both formats share: turning the texts of an event's fields into a `Trace`.
#pragma once

#include "host/trace/trace.hpp"

#include <QCoreApplication>

#include <array>
#include <unordered_map>

namespace waysmith {

enum class TraceField : std::uint8_t {
    Type,
    Id,
    ParentId,
    X,
    Y,
    Floor,
    FromX,
    FromY,
    FromFloor,
    G,
    H,
    F,
    Sweep
};

/// From a key or a heading, in any letter case. Nothing for one that means nothing here.
std::optional<TraceField> traceFieldNamed(std::string_view name);

struct TraceRow {
    /// Empty if the event lacks it.
    std::string& operator[](TraceField field) { return texts[static_cast<std::size_t>(field)]; }
    const std::string& operator[](TraceField field) const {
        return texts[static_cast<std::size_t>(field)];
    }

    int line = 0;
    std::array<std::string, static_cast<std::size_t>(TraceField::Sweep) + 1> texts{};
};

class TraceBuilder {
    Q_DECLARE_TR_FUNCTIONS(TraceBuilder)

public:
    /// Posthoc lets a program log what it likes, but our own CSV has only known events.
    enum class UnknownTypes : std::uint8_t { Skipped, Refused };

    explicit TraceBuilder(UnknownTypes unknownTypes) : unknownTypes_(unknownTypes) {}

    std::optional<Error> add(const TraceRow& row);
    Result<Trace> finish();

private:
    /// These three leave their cause in `fault_` if a text is not what it should be.
    std::optional<double> numberIn(const TraceRow& row, TraceField field);
    std::optional<double> costIn(const TraceRow& row, TraceField field);
    std::optional<TracePlace> placeIn(const TraceRow& row, TraceField x, TraceField y,
                                      TraceField floor);
    [[nodiscard]] std::optional<TracePlace> placeOfId(const std::string& id) const;
    void addEvent(TraceEvent::Kind kind, TracePlace place, const TraceRow& row);

    UnknownTypes unknownTypes_;
    Trace trace_;
    std::unordered_map<std::string, TracePlace> places_; ///< By id.
    std::size_t rows_ = 0;
    int mostDecimals_ = 0;
    QString fault_;
};

Result<Trace> parsePosthocTrace(std::string_view text);
Result<Trace> parseCsvTrace(std::string_view text);

} // namespace waysmith
