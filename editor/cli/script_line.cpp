#include "cli/script_line.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/grid/names.hpp>

#include <QJsonDocument>

#include <cmath>

namespace waysmith::cli {
namespace {

bool isWholeNumber(const QJsonValue& value) {
    return value.isDouble() && std::trunc(value.toDouble()) == value.toDouble();
}

} // namespace

ScriptLine::ScriptLine(std::string_view text, const Level& level) : level_(level) {
    QJsonParseError error{};
    const auto document =
        QJsonDocument::fromJson(QByteArray::fromRawData(text.data(), std::ssize(text)), &error);
    object_ = document.object();
    if (document.isObject()) return;
    fail(document.isNull() ? "column " + std::to_string(error.offset) +
                                 " is not JSON: " + error.errorString().toStdString()
                           : "a line holds one JSON object");
}

void ScriptLine::fail(const std::string& cause) {
    if (!fault_) fault_ = {cause};
}

std::optional<Error> ScriptLine::fault() const {
    if (fault_) return fault_;
    for (const QString& key : object_.keys()) {
        const std::string name = key.toStdString();
        if (known_.contains(name)) continue;
        const std::vector<std::string_view> known(known_.begin(), known_.end());
        return Error{inQuotes(name) + " means nothing here; the nearest key is " +
                     inQuotes(nearestName(known, name))};
    }
    return std::nullopt;
}

bool ScriptLine::expect(bool holds, const QString& key, const std::string& wanted) {
    if (!holds) fail(inQuotes(key.toStdString()) + " must be " + wanted);
    return holds;
}

bool ScriptLine::has(const QString& key) {
    known_.insert(key.toStdString());
    return object_.contains(key) && !object_.value(key).isNull();
}

QJsonValue ScriptLine::take(const QString& key) {
    if (!has(key)) fail(inQuotes(key.toStdString()) + " is missing");
    return object_.value(key);
}

QJsonArray ScriptLine::list(const QString& key) {
    const QJsonValue value = take(key);
    expect(value.isArray(), key, "a list");
    return value.toArray();
}

std::string ScriptLine::text(const QString& key, const std::optional<std::string>& usual) {
    if (!has(key) && usual) return *usual;
    expect(take(key).isString(), key, "text");
    return take(key).toString().toStdString();
}

bool ScriptLine::flag(const QString& key, std::optional<bool> usual) {
    if (!has(key) && usual) return *usual;
    expect(take(key).isBool(), key, "true or false");
    return take(key).toBool();
}

double ScriptLine::number(const QString& key, double lowest, double highest,
                          std::optional<double> usual) {
    if (!has(key) && usual) return *usual;
    const double value = take(key).toDouble(NAN);
    return expect(value >= lowest && value <= highest, key,
                  "a number from " + shortNumber(lowest) + " to " + shortNumber(highest))
               ? value
               : lowest;
}

std::int64_t ScriptLine::whole(const QString& key, double highest, std::optional<double> usual) {
    const double value = number(key, 0, highest, usual);
    expect(isWholeNumber(value), key, "a whole number");
    return static_cast<std::int64_t>(value);
}

Point ScriptLine::position(const QString& key) {
    const QJsonArray parts = take(key).toArray();
    const int floor = parts.size() == 3 ? parts[2].toInt(-1) : 0;
    const Grid& grid = level_.grid;
    if (!expect(parts.size() >= 2 && parts.size() <= 3 && parts[0].isDouble() &&
                    parts[1].isDouble() && floor >= 0 && floor < grid.floors.count,
                key,
                grid.hasFloors() ? "a position on a floor, such as [3.5, 4.5, 1]"
                                 : "a position, such as [3.5, 4.5]"))
        return {};
    const Point place{parts[0].toDouble(), parts[1].toDouble()};
    if (!grid.hasFloors()) return place;
    // Any further off its floor, it would lie on the next.
    const Point far = grid.oneFloor().extent();
    return grid.movedBetween(
        {std::clamp(place.x, -2.0, far.x + 2), std::clamp(place.y, -2.0, far.y + 2)}, 0, floor);
}

Cell ScriptLine::cellIn(const QJsonValue& value, const QString& key) {
    if (const auto marked = markerNamed(level_.markers, value.toString().toStdString()))
        return *marked;
    const QJsonArray parts = value.toArray();
    const bool isCell = (parts.size() == 2 || (parts.size() == 3 && isWholeNumber(parts[2]))) &&
                        isWholeNumber(parts[0]) && isWholeNumber(parts[1]);
    if (!expect(isCell, key, "a cell, such as [3, 4], or a marker's name")) return {};
    const int floor = parts.size() == 3 ? parts[2].toInt(-1) : 0;
    if (const auto cell = level_.grid.cellOn({parts[0].toInt(-1), parts[1].toInt(-1)}, floor))
        return *cell;
    const int floors = level_.grid.floors.count;
    expect(floor >= 0 && floor < floors, key, "on a floor from 0 to " + std::to_string(floors - 1));
    expect(false, key,
           "on the " + sizeOf(level_.grid) + " map, not " + shortNumber(parts[0].toDouble()) + "," +
               shortNumber(parts[1].toDouble()));
    return {};
}

std::vector<Cell> ScriptLine::cells(const QString& key) {
    std::vector<Cell> all;
    for (const auto& value : list(key))
        all.push_back(cellIn(value, key));
    return all;
}

std::vector<std::string> ScriptLine::names(const QString& key) {
    std::vector<std::string> all;
    for (const auto& value : has(key) ? list(key) : QJsonArray()) {
        expect(value.isString(), key, "a list of names");
        all.push_back(value.toString().toStdString());
    }
    return all;
}

std::optional<Situation> ScriptLine::situation() {
    Situation own;
    if (has("blocked")) own.blocked = cells("blocked");
    if (has("stops")) own.stops = cells("stops");
    for (const auto& value : has("extra") ? list("extra") : QJsonArray()) {
        const QJsonObject entry = value.toObject();
        const QJsonValue penalty = entry.value("penalty");
        if (expect(
                entry.size() == 2 && isWholeNumber(penalty) && penalty.toDouble() >= 0, "extra",
                R"(a list such as [{"at": [3, 4], "penalty": 20}], with whole penalties from 0)"))
            own.extra.push_back(
                {cellIn(entry.value("at"), "at"),
                 static_cast<int>(std::min<double>(penalty.toDouble(), 2 * maxPenalty))});
    }
    if (own.blocked.empty() && own.stops.empty() && own.extra.empty()) return std::nullopt;
    return own;
}

} // namespace waysmith::cli
