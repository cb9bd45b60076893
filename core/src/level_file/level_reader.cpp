#include "level/level_rules.hpp"
#include "level_file/entry_reader.hpp"
#include "level_file/level_outline.hpp"
#include "level_file/row_reader.hpp"

#include <waysmith/base/files.hpp>
#include <waysmith/base/text.hpp>
#include <waysmith/grid/names.hpp>
#include <waysmith/level/floors.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/level/members.hpp>
#include <waysmith/level/object_kinds.hpp>

namespace waysmith {
namespace {

class LevelReader {
public:
    /// With a `size`, the rows are not read.
    LevelReader(std::string_view text, const JsonNode& root, const Grid* size)
        : values_(text), root_(root), top_(values_, root, "a level"), size_(size) {}

    Result<Level> readAll() {
        readVersion();
        forEachMember([this](const auto& member) {
            if (values_.fault() || member.key.empty()) return;
            read(member, level_.*member.part);
            // Only the rows give the grid its size.
            if (member.key != "grid") checkRules(member.key);
        });
        if (const auto& fault = values_.fault()) return *fault;
        level_.unknown = top_.unknown(true);
        return std::move(level_);
    }

private:
    void readVersion() {
        const JsonNode* node = top_.optional("waysmith");
        if (node == nullptr) {
            values_.fail(root_, "this is not a Waysmith level: it has no \"waysmith\" key");
        } else if (version_ = values_.whole(*node); version_ > levelFormatVersion) {
            values_.fail(*node, "the level has format version " + node->text +
                                    ", but this Waysmith reads up to version " +
                                    std::to_string(levelFormatVersion) + "; use a newer one");
        } else {
            values_.expect(version_ >= 1, *node, "a format version from 1");
        }
    }

    template <class Settings>
    void read(const Member<Settings>& member, Settings& settings) {
        if (const JsonNode* node = top_.optional(member.key))
            entries_.read(*node, member.noun, settings);
    }

    template <class Entry>
    void read(const Member<std::vector<Entry>>& member, std::vector<Entry>& entries) {
        entries_.readList(top_.optional(member.key), member.noun, entries);
    }

    static void read(const Member<UnknownKeys>& /*member*/, UnknownKeys& /*keys*/) {}

    void read(const Member<Grid>& member, Grid& grid) {
        const JsonNode* node = top_.optional(member.key);
        if (node == nullptr) return;
        Members members(values_, *node, "the grid");
        const JsonNode* shape = members.optional("shape");
        const JsonNode* layout = members.optional("layout");
        if (shape != nullptr && values_.isSecondOf("square", "hex", *shape)) {
            grid.layout = values_.choice(members.required("layout"), parseHexLayout);
        } else {
            if (layout != nullptr) values_.fail(*layout, R"(a "layout" needs "shape": "hex")");
            if (const JsonNode* rule = members.optional("diagonals")) {
                grid.diagonals = values_.choice(*rule, parseDiagonals);
            }
        }
        if (const JsonNode* size = members.optional("cellSize")) {
            grid.cellSize = values_.number(*size);
            values_.expect(grid.cellSize > 0, *size, "above 0");
        }
        level_.unknownInGrid = members.unknown();
    }

    void read(const Member<std::vector<Terrain>>& member, std::vector<Terrain>& terrains) {
        entries_.readList(&top_.required(member.key), member.noun, terrains);
    }

    /// Beside `rows`, this key and `joins` are a studio's own, as they were in version 1.
    void read(const Member<std::vector<Floor>>& member, std::vector<Floor>& floors) {
        if (top_.optional("rows") != nullptr) {
            const JsonNode* stray = Members(top_).optional(member.key);
            if (version_ > 1 && stray != nullptr && !stray->children.empty() &&
                std::ranges::count(stray->children[0].children, "rows", &JsonNode::key) > 0)
                values_.fail(*stray, R"("floors" takes the place of "rows"; give only one)");
            return;
        }
        const JsonNode* list = top_.optional(member.key);
        if (list == nullptr) return;
        entries_.readList(list, member.noun, floors);
        if (floors.empty()) values_.fail(*list, R"("floors" needs at least one floor)");
        floors_ = values_.list(*list);
    }

    void read(const Member<std::vector<Join>>& member, std::vector<Join>& joins) {
        if (!floors_.empty()) read<Join>(member, joins);
    }

    void read(const Member<Layer<TerrainId>>& member, Layer<TerrainId>& cells) {
        std::vector<const JsonNode*> rows;
        if (floors_.empty()) rows.push_back(&top_.required(member.key));
        for (const JsonNode& floor : size_ == nullptr ? floors_ : std::span<const JsonNode>())
            rows.push_back(&Members(values_, floor, "a floor").required(member.key));
        measure(rows);
        if (values_.fault()) return;
        cells = Layer(level_.grid.width, level_.grid.height, TerrainId{0});
        clearBetweenFloors(level_);
        for (int floor = 0; floor < std::ssize(rows) && size_ == nullptr; ++floor)
            readGlyphRows(values_, *rows[floor], floor, level_);
    }

    void read(const Member<Layer<std::uint8_t>>& member, Layer<std::uint8_t>& layer) {
        const Grid& grid = level_.grid;
        layer = {grid.width, grid.height, 0};
        for (int floor = 0; floor < grid.floors.count; ++floor) {
            const JsonNode* own =
                floor < std::ssize(floors_)
                    ? Members(values_, floors_[floor], "a floor").optional(member.key)
                    : nullptr;
            const JsonNode* beside = floor == 0 ? top_.optional(member.key) : nullptr;
            if (own != nullptr && beside != nullptr)
                values_.fail(*own, inQuotes(member.key) + " is given twice for the first floor");
            if (const JsonNode* rows = own != nullptr ? own : beside)
                readNumberRows(values_, *rows, member.bareNoun(), grid, floor, layer);
        }
    }

    void read(const Member<std::vector<LevelObject>>& member, std::vector<LevelObject>& objects) {
        read<LevelObject>(member, objects);
        auto unused = static_cast<std::uint32_t>(unusedObjectId(level_));
        for (LevelObject& object : objects) {
            if (object.id == ObjectId::None) object.id = ObjectId{unused++};
        }
    }

    void read(const Member<SightSettings>& member, SightSettings& sight) {
        read<SightSettings>(member, sight);
        entries_.readList(top_.optional("providers"), "a provider", sight.providers);
    }

    std::pair<Cell, Cell> twoCells(const JsonNode& node) {
        if (!values_.expect(node.children.size() == 2, node, "two cells")) return {};
        return {values_.cell(node.children[0]), values_.cell(node.children[1])};
    }

    std::vector<std::pair<Cell, Cell>> edgesIn(const JsonNode* node) {
        std::vector<std::pair<Cell, Cell>> edges;
        if (node == nullptr) return edges;
        for (const JsonNode& edge : values_.list(*node))
            edges.push_back(twoCells(edge));
        return edges;
    }

    std::map<std::string, std::string> textsByKey(const JsonNode* node) {
        std::map<std::string, std::string> texts;
        if (node == nullptr) return texts;
        for (const JsonNode& text : values_.object(*node))
            texts[text.key] = values_.string(text);
        return texts;
    }

    void read(const Member<ImportLink>& member, ImportLink& link) {
        const JsonNode* node = top_.optional(member.key);
        if (node == nullptr) return;
        Members members(values_, *node, "the import");
        const JsonNode& source = members.required("source");
        link.source = values_.string(source);
        values_.expect(!link.source.empty(), source, "a file's name");
        if (const JsonNode* name = members.optional("level")) link.level = values_.string(*name);
        if (const JsonNode* floor = level_.grid.hasFloors() ? members.optional("floor") : nullptr)
            link.floor = values_.whole(*floor);
        // These cells are the source's, which has no floors.
        values_.useFloorsOf({});
        if (const JsonNode* origin = members.optional("origin"))
            link.origin = values_.cell(*origin);
        link.covered = level_.grid.oneFloor().bounds().shiftedBy(link.origin);
        if (const JsonNode* parts = members.optional("subdivide"))
            link.subdivision = values_.whole(*parts);
        if (const JsonNode* flag = members.optional("guesses")) link.guesses = values_.flag(*flag);
        if (const JsonNode* flag = members.optional("placed")) link.isPlaced = values_.flag(*flag);
        if (const JsonNode* corners = members.optional("covered")) {
            const auto [first, last] = twoCells(*corners);
            link.covered = {first.x, first.y, last.x + 1, last.y + 1};
        }
        link.markers = textsByKey(members.optional("markers"));
        link.objects = textsByKey(members.optional("objects"));
        link.located = textsByKey(members.optional("located"));
        link.walls = edgesIn(members.optional("walls"));
        link.ledges = edgesIn(members.optional("ledges"));
        values_.useFloorsOf(level_.grid);
        link.unknown = members.unknown();
        entries_.readList(top_.optional("mapping"), "a rule of the mapping", link.rules);
        link.cells = level_.cells;
        if (const JsonNode* rows = top_.optional("repainted"))
            readRepaintedRows(values_, *rows, level_);
    }

    /// Each floor is as wide and as high as the largest.
    void measure(std::span<const JsonNode* const> floors) {
        Grid& grid = level_.grid;
        const JsonNode* highest = floors.empty() ? &root_ : floors.front();
        const JsonNode* widest = highest;
        for (const JsonNode* rows : floors) {
            if (const int height = static_cast<int>(values_.list(*rows).size());
                height > grid.height) {
                grid.height = height;
                highest = rows;
            }
            for (const JsonNode& row : values_.list(*rows)) {
                values_.expect(row.type == JsonType::String, row, "a row of glyphs in quotes");
                if (const int width = characterCount(row.text); width > grid.width) {
                    grid.width = width;
                    widest = &row;
                }
            }
        }
        if (size_ != nullptr) {
            grid.width = size_->oneFloor().width;
            grid.height = size_->oneFloor().height;
        }
        const JsonNode& culprit = grid.width > maxGridSide ? *widest : *highest;
        grid = grid.withFloors(static_cast<int>(floors_.size()));
        if (auto cause = gridFault(grid)) values_.fail(culprit, *cause);
        values_.useFloorsOf(grid);
    }

    void checkRules(std::string_view key) {
        if (values_.fault()) return;
        const auto broken = firstBrokenRule(level_, key);
        if (!broken) return;
        const JsonNode* list = top_.optional(broken->list);
        const JsonNode& part = list != nullptr ? *list : root_;
        const bool hasEntry = part.type == JsonType::Array && broken->index < part.children.size();
        values_.fail(hasEntry ? part.children[broken->index] : part, broken->cause);
    }

    ValueReader values_;
    const JsonNode& root_;
    Members top_;
    const Grid* size_;
    int version_ = 0;
    std::span<const JsonNode> floors_;
    Level level_;
    EntryReader entries_{values_, level_};
};

std::optional<Error> conflictMarkerIn(std::string_view text) {
    std::size_t first = text.starts_with("<<<<<<<") ? 0 : std::string_view::npos;
    for (const std::string_view marker : {"<<<<<<<", "=======", ">>>>>>>", "|||||||"}) {
        for (const char lineEnd : {'\n', '\r'}) {
            if (const std::size_t at = text.find(lineEnd + std::string(marker)); at < first)
                first = at + 1;
        }
    }
    if (first == std::string_view::npos) return std::nullopt;
    return Error{
        "a merge left conflict markers here; keep one side of each, or merge with waysmith merge",
        {},
        lineAt(text, first)};
}

Result<Level> levelFromText(std::string_view text, const Grid* size = nullptr) {
    const auto root = parseJson(text);
    if (!root) return conflictMarkerIn(text).value_or(root.error());
    if (root->type != JsonType::Object) {
        return Error{"this is not a Waysmith level: it must be an object in { }", {}, 1};
    }
    return LevelReader(text, *root, size).readAll();
}

} // namespace

Result<Level> parseOutline(std::string_view text, const Grid& grid) {
    return levelFromText(text, &grid);
}

Result<Level> parseLevel(std::string_view text, const std::string& fileName) {
    return inFile(levelFromText(text), fileName);
}

Result<Level> loadLevel(const std::filesystem::path& file) {
    const auto text = readTextFile(file);
    if (!text) return text.error();
    return parseLevel(*text, displayName(file));
}

} // namespace waysmith
