// Each member of a level, described once. The file's reader and writer, the rules, the bake,
// merging and undo all go through this list.
#pragma once

#include <waysmith/level/limits.hpp>

#include <bitset>

namespace waysmith {

enum MemberTrait : std::uint8_t {
    Plain = 0,
    ChangesPaths = 1, ///< An edit to it can change a cost map or its speed-up.
    IsBaked = 2,      ///< `Navigation::level` gives it to the game.
    HasNames = 4,     ///< Each entry has a name of its own.
};

template <class Part>
struct Member {
    Part Level::*part;
    std::string_view key;  ///< In the file.
    std::string_view noun; ///< For messages, with its article. Of a list, it names one entry.
    unsigned traits = Plain;
    std::size_t most = 0; ///< Entries in a list.

    [[nodiscard]] std::string bareNoun() const {
        return std::string(noun.substr(noun.find(' ') + 1));
    }
};
template <class Part, class... Rest>
Member(Part Level::*, Rest...) -> Member<Part>;

/// In the order that they are read and written. Each may refer only to those before it.
template <class Visit>
constexpr void forEachMember(Visit&& visit) {
    constexpr unsigned ofPaths = ChangesPaths | IsBaked;
    visit(Member{&Level::grid, "grid", "the grid's settings", ofPaths});
    visit(Member{&Level::unknownInGrid, "", "a key"});
    visit(Member{&Level::terrains, "terrains", "a terrain", ofPaths | HasNames, maxTerrains});
    visit(Member{&Level::floors, "floors", "a floor", ofPaths | HasNames, maxFloors});
    visit(Member{&Level::cells, "rows", "the terrain", ChangesPaths});
    visit(Member{&Level::heights, "heights", "the height"});
    visit(Member{&Level::penalties, "extraPenalties", "the extra penalty", ChangesPaths});
    visit(Member{&Level::profiles, "profiles", "a profile", ofPaths | HasNames, maxProfiles});
    visit(Member{&Level::markers, "markers", "a marker", HasNames, maxMarkers});
    visit(Member{&Level::links, "links", "a link", ofPaths, maxLinks});
    visit(Member{&Level::barriers, "barriers", "a barrier", ofPaths, maxBarriers});
    visit(Member{&Level::joins, "joins", "a join", ofPaths, maxJoins});
    visit(Member{&Level::searches, "searches", "a saved search", HasNames, maxSearches});
    visit(Member{&Level::guardTypes, "guardTypes", "a guard type", IsBaked | HasNames,
                 maxGuardTypes});
    visit(Member{&Level::objects, "objects", "an object", ofPaths, maxObjects});
    visit(Member{&Level::events, "events", "an event", IsBaked, maxEvents});
    visit(Member{&Level::sight, "sight", "the sight settings", IsBaked});
    visit(Member{&Level::volume, "volume", "the volume settings"});
    visit(Member{&Level::obstacles, "obstacles", "an obstacle", Plain, maxObstacles});
    visit(Member{&Level::skills, "skills", "a skill", IsBaked | HasNames, maxSkills});
    visit(Member{&Level::tables, "tables", "a table", IsBaked | HasNames, maxTables});
    visit(Member{&Level::play, "play", "the play settings", IsBaked});
    visit(Member{&Level::bake, "bake", "the bake settings", ChangesPaths});
    visit(Member{&Level::world, "world", "the world placement"});
    visit(Member{&Level::builtInChecks, "builtInChecks", "the built-in checks"});
    visit(Member{&Level::checks, "checks", "a check", Plain, maxChecks});
    visit(Member{&Level::wallCost, "nearWalls", "the cost near walls", ofPaths});
    visit(Member{&Level::art, "art", "the art's settings"});
    visit(Member{&Level::import, "import", "the import's settings"});
    visit(Member{&Level::unknown, "", "a key", IsBaked});
}

/// Whether they have one size, layout and number of floors.
inline bool haveSameCells(const Grid& a, const Grid& b) {
    return a.bounds() == b.bounds() && a.layout == b.layout && a.floors == b.floors;
}

template <class Part>
concept CellLayer = requires(Part part) { part.chunkCount(); };

/// Which members of a level an edit changed.
class LevelChange {
public:
    static LevelChange everything();
    /// Layers of cells cost a comparison for each chunk that the two still share.
    static LevelChange between(const Level& before, const Level& after);

    /// Whether any of these did, as in `touches(&Level::links, &Level::grid)`.
    template <class... Parts>
    [[nodiscard]] bool touches(Parts Level::*... parts) const {
        return (members_[indexOf(parts)] || ...);
    }
    [[nodiscard]] bool empty() const { return members_.none(); }
    [[nodiscard]] bool affectsPaths() const { return affectsPaths_; }
    [[nodiscard]] bool onlyCells() const { return onlyCells_; }
    /// The map has another size, layout or number of floors. Then every member counts as changed.
    [[nodiscard]] bool isReshaped() const { return isReshaped_; }

private:
    template <class Part>
    static std::size_t indexOf(Part Level::*wanted) {
        std::size_t index = 0;
        bool isFound = false;
        forEachMember([&]<class Own>(const Member<Own>& member) {
            if constexpr (std::is_same_v<Own, Part>) isFound = isFound || member.part == wanted;
            index += isFound ? 0 : 1;
        });
        return index;
    }

    std::bitset<64> members_;
    bool affectsPaths_ = false;
    bool onlyCells_ = true;
    bool isReshaped_ = false;
};

} // namespace waysmith
