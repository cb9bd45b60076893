#include "plugin.hpp"
#include "text_lines.hpp"

#include <array>

namespace waysmith::movingai {
namespace {

constexpr std::size_t longestScenarioLine = 4096;
constexpr std::size_t maxScenarioRows = 1'000'000;
/// Bucket, map, width, height, start x and y, goal x and y, length.
constexpr qsizetype columnCount = 9;

QStringList fieldsOf(std::string_view line) {
    QString text = QString::fromStdString(std::string(line)).remove('"');
    // A lone comma is a decimal mark; a row of them separates.
    const bool commas = text.count(',') >= columnCount - 1 && !text.contains(';');
    return text.replace(commas ? ',' : ';', ' ').simplified().split(' ', Qt::SkipEmptyParts);
}

Result<ScenarioRow> rowFrom(const QStringList& fields, const TextLines& lines) {
    if (fields.size() < columnCount) {
        return lines.error(Plugin::tr("a row needs 9 columns (bucket, map, width, height, start x, "
                                      "start y, goal x, goal y, length), but this has %1")
                               .arg(fields.size()));
    }
    // Counted from the end, because the map's name may hold spaces.
    std::array<int, 6> numbers{};
    qsizetype column = fields.size() - 1 - std::ssize(numbers);
    for (int& number : numbers) {
        const QString& field = fields[column++];
        const auto value = toWholeNumber(field);
        if (!value) {
            return lines.error(
                Plugin::tr("%1 is not a whole number").arg(excerpt(field.toStdString())));
        }
        number = *value;
    }
    const auto length = toNumber(fields.last());
    if (!length) {
        return lines.error(
            Plugin::tr("the length %1 is not a number").arg(excerpt(fields.last().toStdString())));
    }
    ScenarioRow row{{numbers[2], numbers[3]}, {numbers[4], numbers[5]}, length, lines.number()};
    if (*length <= 0 && row.start != row.goal) row.cost.reset();
    return row;
}

} // namespace

FormatInfo Plugin::scenarioFormatInfo() const {
    return {tr("Moving AI scenario"), {"scen"}};
}

Result<Scenario> Plugin::readScenario(const SourceFile& file) const {
    TextLines lines(file.contents);
    Scenario scenario;
    while (const auto line = lines.next()) {
        if (line->size() > longestScenarioLine) {
            return lines.error(tr("the line is over %1 bytes long").arg(longestScenarioLine));
        }
        const QStringList fields = fieldsOf(*line);
        if (fields.isEmpty()) continue;
        if (fields.first().startsWith("version", Qt::CaseInsensitive)) {
            const QString version = fields.join(' ').mid(7).remove(':').trimmed();
            if (toNumber(version.startsWith(',') ? version.mid(1) : version) == 1.0) continue;
            return lines.error(tr("only \"version 1\" can be read, not %1").arg(excerpt(*line)));
        }
        if (scenario.size() == maxScenarioRows) {
            return lines.error(tr("there are over %1 rows").arg(maxScenarioRows));
        }
        const auto row = rowFrom(fields, lines);
        if (!row) return row.error();
        scenario.push_back(*row);
    }
    if (scenario.empty()) return lines.error(tr("the file is empty: it has no queries"));
    return scenario;
}

} // namespace waysmith::movingai
