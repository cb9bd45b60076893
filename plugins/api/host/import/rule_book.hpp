// Which of a mapping's rules decide a tile, an object or a shape.
#pragma once

#include <waysmith/plugin/map_format.hpp>

namespace waysmith {

/// The property by which rules know what a terrain brush has painted.
inline constexpr const char* terrainSetKey = "terrain set";

/// What a rule is about. A mapping has at most one rule for each.
using RuleKey = std::pair<ImportRule::Match, std::string>;

inline RuleKey keyOf(const ImportRule& rule) {
    return {rule.match, rule.name};
}

/// The first of the level's terrains that block the most.
inline TerrainId wallTerrainOf(const Level& level) {
    const auto wall = std::ranges::max_element(level.terrains, {}, [](const Terrain& terrain) {
        return std::pair(terrain.blocksMovement, terrain.blocksSight);
    });
    return static_cast<TerrainId>(wall - level.terrains.begin());
}

/// A rule, with its names looked up.
struct Ruling {
    const ImportRule* rule = nullptr;
    std::optional<TerrainId> terrain{};
    bool blocks = false;
    int penalty = 0;
    bool isWall = false;  ///< It blocks sight too.
    unsigned noEntry = 0; ///< Bits in the order of `sideNames`.
    unsigned noExit = 0;
    int weight = 0; ///< Among the rules that say whether one thing blocks, the highest counts.
};

struct Verdict {
    const Ruling* whole = nullptr;  ///< Gives the terrain of all of it.
    const Ruling* shapes = nullptr; ///< Gives that of its collision shapes.
    const Ruling* passes = nullptr; ///< Keeps it from blocking.
    const Ruling* sides = nullptr;  ///< The last that closes a side.
    bool isFirm = false;            ///< What it blocks stays blocked under decoration.
    bool opens = false;             ///< It opens even that.
    unsigned noEntry = 0;
    unsigned noExit = 0;

    [[nodiscard]] bool blocks() const {
        return (whole != nullptr && whole->blocks) || (shapes != nullptr && shapes->blocks);
    }
};

/// Its tile's properties, its own over them, and its name and class.
SourceProperties allPropertiesOf(const SourceObject& object, const SourceMap& map);

/// A tile's name, without what tells it from a tile of that name in another tileset.
inline std::string plainTileName(const std::string& name) {
    return name.substr(0, name.find(" @"));
}

class RuleBook {
public:
    /// It points into the level's rules. One that names no terrain of the level adds a warning.
    RuleBook(const Level& level, QStringList& warnings);

    /// Null if there is none.
    [[nodiscard]] const Ruling* find(ImportRule::Match match, const std::string& name = {}) const;

    /// What a layer says about all that it holds.
    [[nodiscard]] Verdict ofLayer(const std::string& name, const std::vector<std::string>& groups,
                                  const SourceProperties& properties) const;
    /// Of a tile or an object. `tile` is a tile's name, or empty. `foremost` are those of
    /// its properties that beat the rest: an object's own.
    [[nodiscard]] Verdict of(const std::string& tile, const SourceProperties& properties,
                             bool hasShapes, const Verdict& layer,
                             const SourceProperties& foremost = {}) const;
    /// Of one collision shape of something that has the verdict `owner`.
    [[nodiscard]] Verdict ofShape(const SourceShape& shape, const Verdict& owner) const;
    /// The terrain that most of the parts nearest to `place` show. Half is enough to beat the
    /// ground, and between two others the harder to cross wins, so no side or flip is favoured.
    [[nodiscard]] std::string partAt(const SourceTile& tile, Point place) const;

private:
    struct Claims;
    [[nodiscard]] Verdict withShapes(Verdict verdict, const Ruling* ground) const;
    [[nodiscard]] Claims claimsOf(const SourceProperties& properties) const;

    std::map<RuleKey, Ruling> rulings_;
};

} // namespace waysmith
