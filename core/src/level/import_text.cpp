#include "level/import_text.hpp"

#include "level/object_text.hpp"
#include "level/query_names.hpp"

#include <charconv>

namespace waysmith {
namespace {

const std::vector<std::string>& matchNames() {
    static const std::vector<std::string> names{"empty", "layer", "collision", "property",
                                                "tile",  "grey",  "objects"};
    return names;
}

ImportRule readImportRule(ValueReader& values, const JsonNode& node) {
    Members members(values, node, "a rule of the mapping");
    const JsonNode& match = members.required("match");
    const auto kind = parseName(matchNames(), values.string(match));
    if (!kind) values.fail(match, kind.error().cause);
    ImportRule rule{static_cast<ImportRule::Match>(kind ? *kind : 0)};
    if (const JsonNode* name = members.optional("name")) rule.name = values.string(*name);
    rule.becomes = values.string(members.required("becomes"));
    rule.unknown = members.unknown();
    return rule;
}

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
        if (!level.grid.contains({x, y}) || count < 1 || count > level.grid.width - x || !isTerrain)
            return false;
        level.import.cells.fillRow({x, y}, count, static_cast<TerrainId>(terrain));
    }
    return filled == 0;
}

/// A line for every row, even a blank one, so that edits to rows apart merge as text.
std::vector<std::string> repaintedRows(const Level& level) {
    std::vector<std::string> rows;
    std::vector<TerrainId> now(level.grid.width);
    std::vector<TerrainId> imported(now.size());
    for (int y = 0; y < level.grid.height; ++y) {
        level.cells.readRow({0, y}, now);
        level.import.cells.readRow({0, y}, imported);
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
        rows.push_back('"' + joined(runs, ", ") + '"');
    }
    return rows;
}

} // namespace

void readImportLink(ValueReader& values, Members& top, Level& level) {
    const JsonNode* node = top.optional("import");
    if (node == nullptr || values.fault()) return;
    Members members(values, *node, "the import");
    ImportLink& link = level.import;
    const JsonNode& source = members.required("source");
    link.source = values.string(source);
    values.expect(!link.source.empty(), source, "a file's name");
    if (const JsonNode* name = members.optional("level")) link.level = values.string(*name);
    if (const JsonNode* origin = members.optional("origin")) link.origin = values.cell(*origin);
    link.covered = level.grid.bounds().shiftedBy(link.origin);
    if (const JsonNode* corners = members.optional("covered");
        corners != nullptr && values.expect(corners->children.size() == 2, *corners, "two cells")) {
        const Cell first = values.cell(corners->children[0]);
        const Cell last = values.cell(corners->children[1]);
        link.covered = {first.x, first.y, last.x + 1, last.y + 1};
    }
    for (const auto& [key, digests] :
         {std::pair("markers", &link.markers), std::pair("objects", &link.objects)}) {
        const JsonNode* all = members.optional(key);
        if (all == nullptr ||
            !values.expect(all->type == JsonType::Object, *all, "an object in { }"))
            continue;
        for (const JsonNode& digest : all->children)
            (*digests)[digest.key] = values.string(digest);
    }
    link.unknown = members.unknown();
    if (const JsonNode* rules = top.optional("mapping")) {
        for (const JsonNode& rule : values.list(*rules))
            link.rules.push_back(readImportRule(values, rule));
    }
    link.cells = level.cells;
    if (const JsonNode* rows = top.optional("repainted")) {
        int y = 0;
        for (const JsonNode& row : values.list(*rows))
            values.expect(readRepainted(values.string(row), y++, level), row,
                          "threes of a column, a count and a terrain's index, all on the map");
    }
}

void readArt(ValueReader& values, const JsonNode& node, Art& art) {
    Members members(values, node, "the art");
    if (const JsonNode* image = members.optional("image")) art.image = values.string(*image);
    if (const JsonNode* opacity = members.optional("opacity"))
        art.opacity = values.number(*opacity);
    art.unknown = members.unknown();
}

std::vector<std::pair<std::string, std::string>> importLinkText(const Level& level) {
    std::vector<std::pair<std::string, std::string>> keys;
    if (const Art& art = level.art; art != Art())
        keys.emplace_back("art", ObjectText()
                                     .addIf(!art.image.empty(), "image", jsonString(art.image))
                                     .add("opacity", jsonNumber(art.opacity))
                                     .close(art.unknown));
    const ImportLink& link = level.import;
    if (link.source.empty()) return keys;
    const auto digestsText = [](const std::map<std::string, std::string>& digests) {
        ObjectText text;
        for (const auto& [name, digest] : digests)
            text.add(name, jsonString(digest));
        return text.close({});
    };
    std::vector<std::string> rules;
    rules.reserve(link.rules.size());
    for (const ImportRule& rule : link.rules) {
        rules.push_back(
            ObjectText()
                .add("match", jsonString(matchNames().at(static_cast<std::size_t>(rule.match))))
                .addIf(!rule.name.empty(), "name", jsonString(rule.name))
                .add("becomes", jsonString(rule.becomes))
                .close(rule.unknown));
    }
    keys.emplace_back(
        "import", ObjectText()
                      .add("source", jsonString(link.source))
                      .addIf(!link.level.empty(), "level", jsonString(link.level))
                      .addIf(link.origin != Cell{}, "origin", cellText(link.origin))
                      .addIf(link.covered != level.grid.bounds().shiftedBy(link.origin), "covered",
                             "[" + cellText({link.covered.left, link.covered.top}) + ", " +
                                 cellText({link.covered.right - 1, link.covered.bottom - 1}) + "]")
                      .addIf(!link.markers.empty(), "markers", digestsText(link.markers))
                      .addIf(!link.objects.empty(), "objects", digestsText(link.objects))
                      .close(link.unknown));
    keys.emplace_back("mapping", jsonList("mapping", rules));
    keys.emplace_back("repainted", jsonLines(repaintedRows(level)));
    return keys;
}

std::optional<BrokenRule> checkImportLink(const Level& level) {
    const ImportLink& link = level.import;
    if (level.art.opacity != std::clamp(level.art.opacity, 0.0, 1.0))
        return BrokenRule{"the art needs an opacity from 0 to 1", "art"};
    constexpr int furthest = 999'999'999;
    for (const int place : {link.origin.x, link.origin.y, link.covered.left, link.covered.top,
                            link.covered.right, link.covered.bottom}) {
        if (place < -furthest || place > furthest + maxGridSide)
            return BrokenRule{"the import lies too far from its source's origin", "import"};
    }
    if (!link.source.empty() && link.cells.bounds() != level.grid.bounds())
        return BrokenRule{"the imported cells are not the size of the grid", "import"};
    return checkList(link.rules, "mapping", maxImportRules, [](const ImportRule& rule) {
        return rule.match > ImportRule::Match::Objects ? Cause("a rule's match is unknown")
                                                       : Cause();
    });
}

} // namespace waysmith
