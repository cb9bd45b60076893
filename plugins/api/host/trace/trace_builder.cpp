#include "host/trace/trace_builder.hpp"

#include <waysmith/base/text.hpp>

#include <cmath>

namespace waysmith {
namespace {

/// In the order of `TraceField`.
constexpr std::array<std::string_view, 13> traceFieldNames{
    "type", "id", "pId", "x", "y", "floor", "fromX", "fromY", "fromFloor", "g", "h", "f", "sweep"};

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words,
                               [&](std::string_view own) { return equalsIgnoringCase(word, own); });
}

std::optional<TraceEvent::Kind> kindOfType(std::string_view type) {
    using Kind = TraceEvent::Kind;
    if (isOneOf(type, {"generating", "generate", "generated", "opening", "open", "opened"}))
        return Kind::Generated;
    if (isOneOf(type, {"expanding", "expand", "expanded"})) return Kind::Expanded;
    if (isOneOf(type, {"updating", "update", "updated", "relaxing", "relax", "relaxed", "improved",
                       "reopened"}))
        return Kind::Updated;
    if (isOneOf(type, {"rejected"})) return Kind::Rejected;
    if (isOneOf(type, {"end", "solution"})) return Kind::Ended;
    return std::nullopt;
}

QString quotedText(std::string_view text) {
    return QString::fromStdString(inQuotes(text));
}

QString nameOfField(TraceField field) {
    return QString::fromUtf8(traceFieldNames.at(static_cast<std::size_t>(field)));
}

/// The place of its last digit: 2 for 1.41, and 6 for 1.4e-5.
int decimalsIn(std::string_view number) {
    const std::size_t end = std::min(number.find_first_of("eE"), number.size());
    const std::size_t point = std::min(number.find('.'), end);
    const int exponent = end < number.size() ? QByteArrayView(number.substr(end + 1)).toShort() : 0;
    return static_cast<int>(end - std::min(point + 1, end)) - exponent;
}

} // namespace

std::optional<TraceField> traceFieldNamed(std::string_view name) {
    if (equalsIgnoringCase(name, "event")) return TraceField::Type;
    for (std::size_t index = 0; index < traceFieldNames.size(); ++index) {
        if (equalsIgnoringCase(name, traceFieldNames[index])) return static_cast<TraceField>(index);
    }
    return std::nullopt;
}

std::optional<double> TraceBuilder::numberIn(const TraceRow& row, TraceField field) {
    if (row[field].empty()) return std::nullopt;
    constexpr double largest = 1e15;
    bool isNumber = false;
    const double number = QByteArrayView(row[field]).toDouble(&isNumber);
    if (isNumber && std::abs(number) <= largest) return number;
    fault_ = tr("%1 is %2, which is not a number within 10^15 of 0")
                 .arg(nameOfField(field), quotedText(row[field]));
    return std::nullopt;
}

std::optional<double> TraceBuilder::costIn(const TraceRow& row, TraceField field) {
    // Pathfinders give infinity, or the largest float, to a cell that has no cost yet.
    constexpr double endless = 1e38;
    if (isOneOf(row[field], {".inf", "infinity"}) ||
        QByteArrayView(row[field]).toDouble() > endless)
        return std::nullopt;
    const auto cost = numberIn(row, field);
    if (cost) mostDecimals_ = std::max(mostDecimals_, decimalsIn(row[field]));
    return cost;
}

std::optional<TracePlace> TraceBuilder::placeIn(const TraceRow& row, TraceField x, TraceField y,
                                                TraceField floor) {
    const auto wholeIn = [&](TraceField field) {
        constexpr double furthest = 1e9;
        const double number = numberIn(row, field).value_or(0);
        if (number == std::floor(number) && std::abs(number) <= furthest)
            return static_cast<int>(number);
        fault_ = tr("%1 is %2, which is no cell of a grid; give the column, the row and any floor "
                    "as whole numbers")
                     .arg(nameOfField(field), quotedText(row[field]));
        return 0;
    };
    if (row[x].empty() || row[y].empty()) return std::nullopt;
    return TracePlace{{wholeIn(x), wholeIn(y)}, wholeIn(floor)};
}

std::optional<TracePlace> TraceBuilder::placeOfId(const std::string& id) const {
    const auto known = places_.find(id);
    return known != places_.end() ? std::optional(known->second) : std::nullopt;
}

void TraceBuilder::addEvent(TraceEvent::Kind kind, TracePlace place, const TraceRow& row) {
    using enum TraceField;
    TraceEvent event{.kind = kind, .line = row.line, .place = place};
    if (isOneOf(row[Sweep], {"backward"})) event.sweep = waysmith::Sweep::Backward;
    event.parent = placeIn(row, FromX, FromY, FromFloor);
    if (!event.parent) event.parent = placeOfId(row[ParentId]);
    event.g = costIn(row, G);
    // A weighted search may log its h before the weight, but f is what it sorts by.
    const auto f = costIn(row, F);
    event.h = f ? *f - event.g.value_or(0) : costIn(row, H);
    trace_.hasG = trace_.hasG || event.g;
    trace_.hasF = trace_.hasF || f || (event.g && event.h);
    trace_.events.push_back(event);
}

std::optional<Error> TraceBuilder::add(const TraceRow& row) {
    using enum TraceField;
    const auto faultOf = [&](const QString& cause) {
        return Error{cause.toStdString(), {}, row.line};
    };
    if (++rows_ > maxTraceEvents) return faultOf(tr("it passes the limit of 5 million events"));
    const std::string& type = row[Type];
    const auto kind = kindOfType(type);
    const bool isSource = !kind && isOneOf(type, {"source", "start"});
    if (!kind && !isSource && !isOneOf(type, {"destination", "goal", "target"})) {
        if (unknownTypes_ == UnknownTypes::Refused)
            return faultOf(
                tr("the event %1 is not expanded, opened, improved, reopened or rejected")
                    .arg(quotedText(type)));
        constexpr std::size_t mostListed = 5;
        // An expansion closes its cell, so nothing is lost with these.
        const bool closes = isOneOf(type, {"closing", "close", "closed"});
        if (!closes && trace_.skippedTypes.size() < mostListed)
            trace_.skippedTypes.insert(inQuotes(type));
        return std::nullopt;
    }
    auto place = placeIn(row, X, Y, Floor);
    if (place && !row[Id].empty()) places_[row[Id]] = *place;
    if (!place) place = placeOfId(row[Id]);
    if (!place && kind == TraceEvent::Kind::Rejected) return std::nullopt; // It changed nothing.
    if (!place)
        return faultOf(tr("this %1 event has no x and y, so it cannot be put on a map; log each "
                          "cell's column as x and its row as y")
                           .arg(quotedText(type)));
    if (kind) {
        addEvent(*kind, *place, row);
    } else if (auto& end = isSource ? trace_.source : trace_.destination; !end || end == place) {
        end = place;
    } else {
        fault_ = tr("this is a second %1; a trace must hold one search between two cells")
                     .arg(quotedText(type));
    }
    return fault_.isEmpty() ? std::nullopt : std::optional(faultOf(fault_));
}

Result<Trace> TraceBuilder::finish() {
    // A search that knows its answer at once has only its two ends, and perhaps a path.
    const bool isBare =
        trace_.source && trace_.destination && trace_.skippedTypes.empty() &&
        (trace_.events.empty() || trace_.events.back().kind == TraceEvent::Kind::Ended);
    if (!isBare &&
        std::ranges::count(trace_.events, TraceEvent::Kind::Expanded, &TraceEvent::kind) == 0) {
        const QString cause = tr("it has no expansions; log each with the type \"expanding\".");
        return Error{(cause + trace_.skippedWords()).toStdString()};
    }
    // With fewer decimals, as in 1.4 or 14, the number is more likely the cost than a rounding.
    if (mostDecimals_ >= 2) trace_.rounding = std::pow(10.0, -mostDecimals_);
    return std::move(trace_);
}

} // namespace waysmith
