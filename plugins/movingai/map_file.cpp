#include "plugin.hpp"
#include "text_lines.hpp"

#include <QRegularExpression>

#include <array>

namespace waysmith::movingai {
namespace {

struct Symbol {
    char letter;
    std::string_view terrain;
};

/// The first letter of a terrain is the one that is written. In this format swamp ("S") costs no
/// more than plain ground, so it gets a terrain of its own.
constexpr std::array<Symbol, 7> symbols{{{'.', "plain"},
                                         {'G', "plain"},
                                         {'@', "wall"},
                                         {'O', "wall"},
                                         {'T', "trees"},
                                         {'S', "shallows"},
                                         {'W', "water"}}};

Result<Grid> readHeader(TextLines& lines) {
    constexpr std::size_t longestHeaderLine = 200;
    const QRegularExpression separators(R"([\s:=,;]+)");
    std::optional<int> width;
    std::optional<int> height;
    bool empty = true;
    while (const auto line = lines.next()) {
        empty = false;
        const QStringList words =
            QString::fromStdString(std::string(line->substr(0, longestHeaderLine)))
                .toLower()
                .split(separators, Qt::SkipEmptyParts);
        const QString key = words.value(0);
        if (key == "map" && words.size() == 1) {
            if (width && height) return Grid{*width, *height};
            return lines.error(Plugin::tr("the header needs a width and a height before \"map\""));
        }
        if (words.size() != 2 || (key != "type" && key != "width" && key != "height")) {
            return lines.error(
                Plugin::tr("expected a Moving AI header line (type, height, width or map), not %1")
                    .arg(excerpt(*line)));
        }
        if (key == "type") {
            if (words[1] == "octile") continue;
            return lines.error(
                Plugin::tr("only \"type octile\" can be read, not %1").arg(excerpt(*line)));
        }
        std::optional<int>& side = key == "width" ? width : height;
        if (side) return lines.error(Plugin::tr("the %1 is given twice").arg(key));
        side = toWholeNumber(words[1]);
        if (!side || *side < 1 || *side > maxGridSide) {
            return lines.error(Plugin::tr("%1 must be a whole number from 1 to the limit of %2")
                                   .arg(excerpt(*line), QString::number(maxGridSide)));
        }
    }
    return lines.error(empty ? Plugin::tr("the file is empty")
                             : Plugin::tr("the file ends before its \"map\" line"));
}

/// Adds the format's own terrains to a level as their letters turn up.
class LetterTable {
public:
    explicit LetterTable(Level& level) : level_(level) {}

    std::optional<TerrainId> terrainFor(char letter) {
        std::optional<TerrainId>& known = known_[static_cast<unsigned char>(letter)];
        if (!known) known = lookUp(QChar::fromLatin1(letter).toUpper().toLatin1());
        return known;
    }

private:
    std::optional<TerrainId> lookUp(char letter) {
        const auto* symbol = std::ranges::find(symbols, letter, &Symbol::letter);
        if (symbol == symbols.end()) return std::nullopt;
        if (!level_.findTerrain(symbol->terrain)) {
            level_.terrains.push_back({.glyph = static_cast<char32_t>(letter),
                                       .name = std::string(symbol->terrain),
                                       .blocksMovement = letter == 'T',
                                       .blocksSight = letter == 'T'});
        }
        return level_.findTerrain(symbol->terrain);
    }

    Level& level_;
    std::array<std::optional<TerrainId>, 256> known_{};
};

std::optional<Error> readRows(TextLines& lines, Level& level) {
    LetterTable letters(level);
    std::vector<TerrainId> cells(static_cast<std::size_t>(level.grid.width));
    for (int y = 0; y < level.grid.height; ++y) {
        const auto row = lines.next();
        if (!row) {
            return lines.error(
                Plugin::tr("the file ends after %1 of its %2 rows").arg(y).arg(level.grid.height));
        }
        if (row->size() != cells.size()) {
            return lines.error(Plugin::tr("row %1 has %2 cells, but the width is %3")
                                   .arg(y)
                                   .arg(row->size())
                                   .arg(cells.size()));
        }
        for (std::size_t x = 0; x < cells.size(); ++x) {
            const auto terrain = letters.terrainFor((*row)[x]);
            if (!terrain) {
                return lines.error(Plugin::tr("cell %1,%2 is %3, which is none of . G @ O T S W")
                                       .arg(x)
                                       .arg(y)
                                       .arg(excerpt(row->substr(x, 1))));
            }
            cells[x] = *terrain;
        }
        level.cells.writeRow({0, y}, cells);
    }
    if (!lines.next()) return std::nullopt;
    return lines.error(
        Plugin::tr("there are more rows than the height of %1").arg(level.grid.height));
}

char letterFor(const Terrain& terrain, Passage passage) {
    const auto* symbol = std::ranges::find(symbols, terrain.name, &Symbol::terrain);
    const auto blocks = [](char letter) { return letter != '.' && letter != 'S'; };
    if (symbol != symbols.end() && blocks(symbol->letter) == passage.blocked) return symbol->letter;
    return passage.blocked ? '@' : '.';
}

QStringList whatIsLost(const Level& level, bool penaltiesUsed) {
    QStringList lost;
    if (penaltiesUsed || level.wallCost.penalty > 0 ||
        level.penalties != Layer(level.grid.width, level.grid.height, ExtraPenalty{0}))
        lost << Plugin::tr("penalties");
    if (!level.profiles.empty()) lost << Plugin::tr("profiles");
    if (!level.markers.empty()) lost << Plugin::tr("markers");
    if (!level.links.empty()) lost << Plugin::tr("links");
    if (!level.barriers.empty()) lost << Plugin::tr("barriers");
    if (!level.searches.empty()) lost << Plugin::tr("saved searches");
    if (!level.objects.empty()) lost << Plugin::tr("objects");
    if (!level.events.empty()) lost << Plugin::tr("events");
    if (level.heights != Layer(level.grid.width, level.grid.height, HeightSteps{0}))
        lost << Plugin::tr("heights");
    if (level.grid.diagonals != Diagonals::NoCorners) lost << Plugin::tr("the diagonal rule");
    if (lost.isEmpty()) return {};
    return {Plugin::tr("a Moving AI map cannot hold %1").arg(lost.join(", "))};
}

} // namespace

FormatInfo Plugin::levelFormatInfo() const {
    return {tr("Moving AI map"), {"map"}, true};
}

Result<ImportedLevel> Plugin::readLevel(const SourceFile& file) const {
    TextLines lines(file.contents);
    const auto grid = readHeader(lines);
    if (!grid) return grid.error();
    auto level = Level::create(*grid);
    if (!level) return lines.error(QString::fromStdString(level.error().cause));
    if (auto fault = readRows(lines, *level)) return *fault;
    return ImportedLevel{*std::move(level)};
}

Result<ExportedLevel> Plugin::writeLevel(const Level& level) const {
    if (level.grid.isHex()) return Error{tr("a Moving AI map cannot hold hexes").toStdString()};
    const Profile profile = *level.findProfile(defaultProfile);
    std::array<char, maxTerrains + 1> letters{};
    std::array<bool, maxTerrains + 1> hasPenalty{};
    letters.fill('@');
    for (std::size_t index = 0; index < level.terrains.size(); ++index) {
        const Passage passage = level.passage(static_cast<TerrainId>(index), profile);
        letters[index] = letterFor(level.terrains[index], passage);
        hasPenalty[index] = !passage.blocked && passage.penalty != 0;
    }

    std::string text = "type octile\nheight " + std::to_string(level.grid.height) + "\nwidth " +
                       std::to_string(level.grid.width) + "\nmap\n";
    bool penaltiesUsed = false;
    std::vector<TerrainId> row(static_cast<std::size_t>(level.grid.width));
    for (int y = 0; y < level.grid.height; ++y) {
        level.cells.readRow({0, y}, row);
        for (const TerrainId terrain : row) {
            text += letters[static_cast<std::size_t>(terrain)];
            penaltiesUsed = penaltiesUsed || hasPenalty[static_cast<std::size_t>(terrain)];
        }
        text += '\n';
    }
    return ExportedLevel{std::move(text), whatIsLost(level, penaltiesUsed)};
}

} // namespace waysmith::movingai
