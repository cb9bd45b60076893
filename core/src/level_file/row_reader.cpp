#include "level_file/row_reader.hpp"

#include <waysmith/base/assert.hpp>
#include <waysmith/grid/names.hpp>

#include <charconv>
#include <unordered_map>

namespace waysmith {
namespace {

class GlyphTable {
public:
    explicit GlyphTable(const std::vector<Terrain>& terrains) {
        ascii_[' '] = TerrainId::Outside;
        for (std::size_t index = 0; index < terrains.size(); ++index) {
            const char32_t glyph = terrains[index].glyph;
            (glyph < ascii_.size() ? ascii_[glyph] : others_[glyph]) =
                static_cast<TerrainId>(index);
        }
    }

    /// Removes the row's first character.
    std::optional<TerrainId> take(std::string_view& row) const {
        if (const auto byte = static_cast<unsigned char>(row.front()); byte < ascii_.size()) {
            row.remove_prefix(1);
            return ascii_[byte];
        }
        const auto found = others_.find(takeCharacter(row));
        return found != others_.end() ? found->second : std::nullopt;
    }

private:
    std::array<std::optional<TerrainId>, 128> ascii_{};
    std::unordered_map<char32_t, std::optional<TerrainId>> others_;
};

/// Threes of a first column, a count and a terrain's index.
bool readRepainted(std::string_view text, int y, Level& level) {
    std::array<int, 3> run{};
    std::size_t filled = 0;
    for (std::size_t at = text.find_first_not_of(" ,"); at < text.size();
         at = text.find_first_not_of(" ,", at)) {
        const auto [end, fault] =
            std::from_chars(text.data() + at, text.data() + text.size(), run.at(filled));
        if (fault != std::errc()) return false;
        at = end - text.data();
        filled = (filled + 1) % run.size();
        if (filled != 0) continue;
        const auto [x, count, terrain] = run;
        const bool isTerrain = terrain == static_cast<int>(TerrainId::Outside) ||
                               (terrain >= 0 && terrain < std::ssize(level.terrains));
        const auto first = level.grid.cellOn({x, y}, level.import.floor);
        if (!first || count < 1 || count > level.grid.oneFloor().width - x || !isTerrain)
            return false;
        level.import.cells.fillRow(*first, count, static_cast<TerrainId>(terrain));
    }
    return filled == 0;
}

} // namespace

void readRepaintedRows(ValueReader& values, const JsonNode& rows, Level& level) {
    int y = 0;
    for (const JsonNode& row : values.list(rows))
        values.expect(readRepainted(values.string(row), y++, level), row,
                      "threes of a column, a count and a terrain's index, all on the map");
}

void readGlyphRows(ValueReader& values, const JsonNode& rows, int floor, Level& level) {
    const CellRect area = level.grid.floorBounds(floor);
    WAYSMITH_ASSERT(std::ssize(rows.children) <= area.height());
    const GlyphTable glyphs(level.terrains);
    std::vector<TerrainId> cells(static_cast<std::size_t>(area.width()));
    for (int y = area.top; y < area.bottom; ++y) {
        const bool isGiven = y - area.top < std::ssize(rows.children);
        const JsonNode& row = isGiven ? rows.children[y - area.top] : rows;
        std::ranges::fill(cells, TerrainId::Outside);
        std::string_view rest = isGiven ? row.text : std::string_view();
        for (int x = 0; !rest.empty(); ++x) {
            std::string_view here = rest;
            const auto id = glyphs.take(rest);
            if (!id) {
                values.fail(row, "cell " + nameOf({area.left + x, y}, level.grid) +
                                     " has the glyph " + inQuotes(utf8(takeCharacter(here))) +
                                     ", which no terrain has");
                return;
            }
            cells[x] = *id;
        }
        level.cells.writeRow({area.left, y}, cells);
    }
}

void readNumberRows(ValueReader& values, const JsonNode& rows, const std::string& what,
                    const Grid& grid, int floor, Layer<std::uint8_t>& layer) {
    const CellRect area = grid.floorBounds(floor);
    const std::string suffix = grid.hasFloors() ? "," + std::to_string(floor) : "";
    const auto notANumber = [&](Cell cell, std::string_view word) {
        return "cell " + nameOf(cell) + suffix + " has the " + what + " " + inQuotes(word) +
               "; they are whole numbers from 0 to 255";
    };
    const auto offTheMap = [&](Cell cell) {
        return "cell " + nameOf(cell) + suffix + " is outside the map, so it can have no " + what;
    };
    constexpr std::string_view gaps = " \t,;";
    int y = 0;
    std::vector<std::uint8_t> numbers;
    for (const JsonNode& row : values.list(rows)) {
        values.expect(row.type == JsonType::String, row, "a row of numbers in quotes");
        const std::string_view text = row.text;
        numbers.clear();
        for (std::size_t at = text.find_first_not_of(gaps); at < text.size() && !values.fault();) {
            const std::string_view word = text.substr(at, text.find_first_of(gaps, at) - at);
            const Cell cell{static_cast<int>(numbers.size()), y};
            const auto [end, fault] =
                std::from_chars(word.data(), word.data() + word.size(), numbers.emplace_back());
            if (fault != std::errc() || end != word.data() + word.size()) {
                values.fail(row, notANumber(cell, word));
            } else if (!grid.cellOn(cell, floor)) {
                values.fail(row, offTheMap(cell));
            }
            at = text.find_first_not_of(gaps, at + word.size());
        }
        if (values.fault()) return;
        layer.writeRow({area.left, area.top + y++}, numbers);
    }
}

} // namespace waysmith
