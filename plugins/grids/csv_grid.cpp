#include "labels.hpp"

#include <QStringDecoder>

#include <unordered_map>

namespace waysmith::grids {
namespace {

constexpr std::size_t mostValues = 4096;
constexpr std::string_view formulaMarks = "=+-@";

/// The one that is used most; a space if there is no other.
char separatorOf(std::string_view text) {
    text = text.substr(0, 1U << 20U);
    const char most = std::ranges::max({',', ';', '\t', '|'}, {}, [text](char separator) {
        return std::ranges::count(text, separator);
    });
    return text.find(most) != std::string_view::npos ? most : ' ';
}

class GridReader {
public:
    explicit GridReader(std::string_view text) : rest_(text), separator_(separatorOf(text)) {}

    Result<std::vector<GridRow>> readRows() {
        std::vector<GridRow> rows;
        std::size_t cells = 0;
        for (int line = 1; !rest_.empty(); ++line) {
            GridRow row{line};
            for (bool goesOn = true;
                 goesOn && row.entries.size() <= maxGridSide && values.size() <= mostValues;) {
                std::string field;
                goesOn = takeField(field);
                if (!field.empty() || separator_ != ' ') row.entries.push_back(entryOf(field));
            }
            cells += row.entries.size();
            if (decoder_.hasError())
                return Error{Plugin::tr("this is not UTF-8; save the file as UTF-8").toStdString(),
                             {},
                             line};
            if (values.size() > mostValues)
                return Error{
                    Plugin::tr("it has over 4,096 different values, so it is no grid of terrains")
                        .toStdString(),
                    {},
                    line};
            if (row.entries.size() > maxGridSide || rows.size() > maxGridSide ||
                cells > maxGridCells)
                return Error{
                    Plugin::tr("it passes the limit of 16,384 cells a side and 100 million in all")
                        .toStdString(),
                    {},
                    line};
            while (!row.entries.empty() && row.entries.back() == 0)
                row.entries.pop_back();
            if (!row.entries.empty()) rows.push_back(std::move(row));
        }
        return rows;
    }

    std::vector<std::string> values;

private:
    /// False at the end of a line.
    bool takeField(std::string& field) {
        bool isQuoted = false;
        while (!rest_.empty()) {
            const char next = rest_.front();
            rest_.remove_prefix(1);
            const bool isDoubled = isQuoted && next == '"' && rest_.starts_with('"');
            if (isDoubled || (next == '\r' && rest_.starts_with('\n'))) rest_.remove_prefix(1);
            if (next == '"' && !isDoubled) {
                isQuoted = !isQuoted;
            } else if (!isQuoted && (next == separator_ || next == '\n' || next == '\r')) {
                return next == separator_;
            } else {
                field += next;
            }
        }
        return false;
    }

    std::uint32_t entryOf(const std::string& field) {
        const auto [spelt, isNewSpelling] = bySpelling_.try_emplace(field, 0);
        if (!isNewSpelling) return spelt->second;
        QString value = QString(decoder_(field)).trimmed().toLower().left(200);
        if (value.size() > 1 && value.startsWith('\'')) value.remove(0, 1);
        // A spreadsheet may write 1 as 1.0 or 1,00.
        bool isNumber = false;
        if (const double number = QString(value).replace(',', '.').toDouble(&isNumber); isNumber)
            value = QString::number(number, 'g', 12);
        if (value.isEmpty()) return 0;
        const auto known = std::ranges::find(values, value.toStdString());
        spelt->second = static_cast<std::uint32_t>(known - values.begin() + 1);
        if (known == values.end()) values.push_back(value.toStdString());
        return spelt->second;
    }

    std::string_view rest_;
    char separator_;
    QStringDecoder decoder_{QStringConverter::Utf8, QStringConverter::Flag::Stateless};
    std::unordered_map<std::string, std::uint32_t> bySpelling_;
};

/// Quoted where CSV needs it, and with an apostrophe before what a spreadsheet would run.
std::string fieldFor(const std::string& name) {
    QString field = QString::fromStdString(
        formulaMarks.find(name.front()) != std::string_view::npos ? '\'' + name : name);
    if (name.find_first_of(",;\t|\"\r\n ") != std::string::npos)
        field = '"' + field.replace('"', "\"\"") + '"';
    return field.toStdString();
}

} // namespace

Result<SourceMap> readCsvGrid(const SourceFile& file) {
    GridReader reader(file.contents);
    auto all = reader.readRows();
    if (!all) return all.error();
    if (all->empty()) return Error{Plugin::tr("the file is empty").toStdString(), {}, 1};
    SourceMap map;
    std::vector<GridRow>& rows = *all;
    if (auto fault = removeLabels(rows, reader.values, map.warnings)) return *fault;
    for (const GridRow& row : rows)
        map.grid.width = std::max(map.grid.width, static_cast<int>(row.entries.size()));
    map.grid.height = static_cast<int>(rows.size());
    if (map.grid.cellCount() > maxGridCells)
        return Error{Plugin::tr("it passes the limit of 100 million cells").toStdString()};

    std::vector<std::uint32_t> renumbered(reader.values.size() + 1);
    std::vector<std::uint32_t>& entries = map.layers.emplace_back().tiles;
    for (const GridRow& row : rows) {
        for (const std::uint32_t entry : row.entries) {
            if (entry != 0 && renumbered[entry] == 0) {
                map.tiles.push_back({reader.values[entry - 1]});
                renumbered[entry] = static_cast<std::uint32_t>(map.tiles.size());
            }
            entries.push_back(renumbered[entry]);
        }
        entries.resize(entries.size() + map.grid.width - row.entries.size());
    }
    return map;
}

Result<ExportedLevel> writeCsvGrid(const MapExport& map) {
    const Level& level = map.level;
    // Empty fields would make empty rows, which a reader skips.
    std::vector<std::string> fields(maxTerrains + 1, "outside");
    std::ranges::transform(level.terrains, fields.begin(),
                           [](const Terrain& terrain) { return fieldFor(terrain.name); });
    ExportedLevel exported{{},
                           {Plugin::tr("a CSV grid holds only the name of each cell's terrain")}};
    for (int y = 0; y < level.grid.height; ++y) {
        for (int x = 0; x < level.grid.width; ++x)
            exported.bytes.append(fields[static_cast<std::size_t>(level.cells.at({x, y}))])
                .push_back(x + 1 < level.grid.width ? ',' : '\n');
    }
    return exported;
}

} // namespace waysmith::grids
