#include "level_file/entry_writer.hpp"
#include "level_file/json_tree.hpp"
#include "level_file/level_outline.hpp"

#include <waysmith/base/files.hpp>
#include <waysmith/base/text.hpp>
#include <waysmith/grid/names.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/level/members.hpp>

namespace waysmith {

namespace {

/// A line for every row, even a blank one, so that edits to rows apart merge as text.
Json repaintedRows(const Level& level) {
    Json rows;
    const CellRect area = level.grid.floorBounds(level.import.floor);
    std::vector<TerrainId> now(area.width());
    std::vector<TerrainId> imported(now.size());
    for (int y = area.top; y < area.bottom; ++y) {
        level.cells.readRow({area.left, y}, now);
        level.import.cells.readRow({area.left, y}, imported);
        std::vector<std::string> runs;
        for (std::size_t x = now == imported ? now.size() : 0, end = x; x < now.size();
             x = std::max(end, x + 1)) {
            for (end = x;
                 end < now.size() && imported[end] == imported[x] && imported[end] != now[end];)
                ++end;
            if (end > x)
                runs.push_back(std::to_string(x) + " " + std::to_string(end - x) + " " +
                               std::to_string(static_cast<int>(imported[x])));
        }
        rows.push_back(joined(runs, ", "));
    }
    return rows;
}

/// A reader of version 1 would follow the source by other rules. Bakes hold no link.
int linkVersionOf(const ImportLink& link) {
    const auto isNew = [](const ImportRule& rule) {
        return rule.effect != ImportRule::Effect::Terrain || !rule.noEntry.empty() ||
               !rule.noExit.empty();
    };
    return link.subdivision > 1 || std::ranges::any_of(link.rules, isNew) ? 2 : 1;
}

/// Bakes hold no checks either.
int checksVersionOf(const Level& level) {
    return std::ranges::any_of(level.checks, &Check::isOfArea) ? 2 : 1;
}

/// A string for each row, without the zeros that end it; nothing if all are 0. Blank rows are
/// kept, so that edits to rows apart merge as text.
std::vector<std::string> numberRows(const Layer<std::uint8_t>& layer, CellRect area) {
    std::vector<std::string> rows;
    std::vector<std::uint8_t> numbers(static_cast<std::size_t>(area.width()));
    for (int y = 0; y < area.height(); ++y) {
        layer.readRow({area.left, area.top + y}, numbers);
        std::size_t count = numbers.size();
        while (count > 0 && numbers[count - 1] == 0)
            --count;
        if (count > 0) rows.resize(static_cast<std::size_t>(area.height()));
        for (std::size_t x = 0; x < count; ++x)
            rows[y].append(x > 0 ? " " : "").append(std::to_string(numbers[x]));
    }
    return rows;
}

/// The cells are too many to hold twice, so each glyph is escaped once and the rows go straight
/// out.
void appendRows(std::string& text, const Level& level, CellRect area) {
    std::array<std::string, maxTerrains + 1> glyphs;
    glyphs.fill(" ");
    for (std::size_t index = 0; index < level.terrains.size(); ++index) {
        const std::string quoted = jsonString(utf8(level.terrains[index].glyph));
        glyphs[index] = quoted.substr(1, quoted.size() - 2);
    }
    constexpr std::size_t punctuationPerRow = 16;
    text.reserve(text.size() + (area.width() + punctuationPerRow) * area.height());
    std::vector<TerrainId> row(static_cast<std::size_t>(area.width()));
    for (int y = area.top; y < area.bottom; ++y) {
        level.cells.readRow({area.left, y}, row);
        text += "    \"";
        for (const TerrainId terrain : row) {
            for (const char byte : glyphs[static_cast<std::size_t>(terrain)])
                text += byte;
        }
        text += y + 1 < area.bottom ? "\",\n" : "\"\n";
    }
}

/// Writes the members that are no layers of cells, leaving out those that a reader would assume.
class HeadWriter {
public:
    explicit HeadWriter(const Level& level) : level_(level), entries_(level) {
        add("waysmith", std::max({formatVersionOf(level), linkVersionOf(level.import),
                                  checksVersionOf(level)}));
        forEachMember([this](const auto& member) { write(member.key, level_.*member.part); });
        for (const UnknownKey& key : level.unknown)
            add(key.name, verbatim(key.json));
    }

    void add(std::string_view key, const Json& value) {
        text += "  " + jsonString(key) + ": " + topLevelText(key, value) + ",\n";
    }
    void addLines(std::string_view key, const Json& list) { add(key, verbatim(onLines(list))); }

    std::string text = "{\n";

private:
    template <class Part>
    void write(std::string_view key, const Part& part) {
        if constexpr (!CellLayer<Part> && !std::is_same_v<Part, UnknownKeys>) {
            if (part != Part()) add(key, entries_.write(part));
        }
    }

    void write(std::string_view key, const Grid& grid) {
        Json json{{"shape", grid.isHex() ? "hex" : "square"}};
        if (grid.isHex()) json["layout"] = nameOf(grid.layout);
        json["cellSize"] = grid.cellSize;
        if (!grid.isHex()) json["diagonals"] = nameOf(grid.diagonals);
        addUnknownKeys(json, level_.unknownInGrid);
        add(key, json);
    }

    void write(std::string_view key, const std::vector<Terrain>& terrains) {
        addLines(key, entries_.write(terrains));
    }

    /// They come last, with their cells.
    static void write(std::string_view /*key*/, const std::vector<Floor>& /*floors*/) {}

    void write(std::string_view key, const SightSettings& sight) {
        if (const Json json = entries_.write(sight); !json.empty()) add(key, json);
        if (sight.providers != SightSettings().providers)
            add("providers", entries_.write(sight.providers));
    }

    void write(std::string_view key, const ImportLink& link) {
        if (link.source.empty()) return;
        Json json{{"source", link.source}};
        if (!link.level.empty()) json["level"] = link.level;
        if (link.floor != 0) json["floor"] = link.floor;
        if (link.subdivision != 1) json["subdivide"] = link.subdivision;
        if (link.guesses) json["guesses"] = *link.guesses;
        if (link.isPlaced) json["placed"] = true;
        if (!link.located.empty()) json["located"] = link.located;
        if (link.origin != Cell{}) json["origin"] = jsonOf(link.origin);
        if (const CellRect area = link.covered;
            area != level_.grid.oneFloor().bounds().shiftedBy(link.origin))
            json["covered"] = {jsonOf({area.left, area.top}),
                               jsonOf({area.right - 1, area.bottom - 1})};
        if (!link.markers.empty()) json["markers"] = link.markers;
        if (!link.objects.empty()) json["objects"] = link.objects;
        for (const auto& [name, edges] :
             {std::pair("walls", &link.walls), std::pair("ledges", &link.ledges)}) {
            for (const auto& [from, to] : *edges)
                json[name].push_back(Json::array({jsonOf(from), jsonOf(to)}));
        }
        addUnknownKeys(json, link.unknown);
        add(key, json);
        add("mapping", entries_.write(link.rules));
        addLines("repainted", repaintedRows(level_));
    }

    const Level& level_;
    EntryWriter entries_;
};

Error wouldNotOpen(const std::string& cause) {
    return {"the level would not open again once written: " + cause};
}

/// The layers of one floor, as the last keys of an object.
void appendCells(std::string& text, const Level& level, int floor) {
    const CellRect area = level.grid.floorBounds(floor);
    forEachMember([&]<class Part>(const Member<Part>& member) {
        if constexpr (std::is_same_v<Part, Layer<std::uint8_t>>) {
            if (const Json rows = numberRows(level.*member.part, area); !rows.empty())
                text += "  " + jsonString(member.key) + ": " + onLines(rows) + ",\n";
        }
    });
    text += "  \"rows\": [\n";
    appendRows(text, level, area);
    text += "  ]";
}

void appendFloors(std::string& text, const Level& level) {
    text += "  \"floors\": [";
    for (int floor = 0; floor < std::ssize(level.floors); ++floor) {
        // The entry is left open for its cells.
        std::string entry = onOneLine(EntryWriter(level).write(level.floors[floor]));
        entry.back() = ',';
        text += (floor > 0 ? ",\n  " : "\n  ") + entry + '\n';
        appendCells(text, level, floor);
        text += '}';
    }
    text += "\n  ]";
}

Result<std::string> checkedOutline(const HeadWriter& head, const Level& level) {
    const Grid& grid = level.grid;
    std::string text = head.text +
                       (level.floors.empty()
                            ? "  \"rows\": []"
                            : "  \"floors\": " + onLines(EntryWriter(level).write(level.floors))) +
                       "\n}\n";
    // Writing spells out what a file may leave unsaid, so a level that was read may pass a limit.
    if (const auto read = parseOutline(text, grid); !read) return wouldNotOpen(read.error().cause);
    return text;
}

} // namespace

Result<std::string> outlineText(const Level& level) {
    return checkedOutline(HeadWriter(level), level);
}

Result<std::string> levelText(const Level& level) {
    if (auto fault = level.fault()) return *fault;
    HeadWriter head(level);
    if (const auto outline = checkedOutline(head, level); !outline) return outline.error();
    std::string text = std::move(head.text);
    if (level.floors.empty()) {
        appendCells(text, level, 0);
    } else {
        appendFloors(text, level);
    }
    text += "\n}\n";
    if (text.size() > maxTextFileBytes) return wouldNotOpen("it passes the limit of 512 MB");
    if (const auto passed = jsonLimitPassed(text)) return wouldNotOpen(passed->cause);
    return text;
}

} // namespace waysmith
