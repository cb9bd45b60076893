#include "labels.hpp"

#include <waysmith/tools/exchange/csv.hpp>

#include <QStringDecoder>

#include <unordered_map>

namespace waysmith::grids {
namespace {

constexpr std::size_t mostValues = 4096;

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
    explicit GridReader(std::string_view text)
        : separator_(separatorOf(text)), csv_(text, separator_, 64 * maxGridSide) {}

    Result<std::vector<GridRow>> readRows() {
        std::vector<GridRow> rows;
        std::size_t cells = 0;
        while (csv_.next()) {
            const int line = csv_.line();
            GridRow row{line};
            for (const std::string& value : csv_.values()) {
                if (values.size() > mostValues) break;
                if (!value.empty() || separator_ != ' ') row.entries.push_back(entryOf(value));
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
    std::uint32_t entryOf(const std::string& spelling) {
        const auto [spelt, isNewSpelling] = bySpelling_.try_emplace(spelling, 0);
        if (!isNewSpelling) return spelt->second;
        QString value = QString(decoder_(spelling)).trimmed().toLower().left(200);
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

    char separator_;
    CsvRows csv_;
    QStringDecoder decoder_{QStringConverter::Utf8, QStringConverter::Flag::Stateless};
    std::unordered_map<std::string, std::uint32_t> bySpelling_;
};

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
    // Empty values would make empty rows, which a reader skips.
    std::vector<std::string> names(maxTerrains + 1, "outside");
    std::ranges::transform(level.terrains, names.begin(),
                           [](const Terrain& terrain) { return csvValue(terrain.name); });
    ExportedLevel exported{{},
                           {Plugin::tr("a CSV grid holds only the name of each cell's terrain")}};
    for (int y = 0; y < level.grid.height; ++y) {
        for (int x = 0; x < level.grid.width; ++x)
            exported.bytes.append(names[static_cast<std::size_t>(level.cells.at({x, y}))])
                .push_back(x + 1 < level.grid.width ? ',' : '\n');
    }
    return exported;
}

} // namespace waysmith::grids
