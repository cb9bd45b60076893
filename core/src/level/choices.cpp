#include <waysmith/level/object_kinds.hpp>

namespace waysmith {

template <class Choice>
std::vector<std::string> spellings();

template <class Choice>
const std::vector<std::string>& namesOf() {
    static const std::vector<std::string> names = spellings<Choice>();
    return names;
}

#define WAYSMITH_NAMES(Choice, ...)                                                                \
    template <>                                                                                    \
    std::vector<std::string> spellings<Choice>() {                                                 \
        return {__VA_ARGS__};                                                                      \
    }                                                                                              \
    template const std::vector<std::string>& namesOf<Choice>();

WAYSMITH_NAMES(Algorithm, "auto", "astar", "dijkstra", "jps", "baked", "bfs", "greedy", "weighted",
               "theta", "hpa")
WAYSMITH_NAMES(Heuristic, "auto", "octile", "manhattan", "euclidean", "chebyshev", "hex", "zero")
WAYSMITH_NAMES(TieBreak, "newest", "oldest", "nearest-goal", "straightest")
WAYSMITH_NAMES(ObjectKind, "npc", "player", "circle", "box", "polygon", "door", "light", "spawn",
               "chest", "mover", "area", "key")
WAYSMITH_NAMES(SightEvent::Kind, "move", "skill", "door", "weather", "daylight", "tell", "withdraw")
WAYSMITH_NAMES(Formation, "loose", "line", "column", "wedge", "box")
WAYSMITH_NAMES(Placement::Axes, "plain", "unity", "godot", "unreal", "blender")
WAYSMITH_NAMES(Check::Kind, "reach", "apart", "unseen", "enters", "kept-out", "avoids", "passes",
               "hidden")
WAYSMITH_NAMES(Skill::Area, "circle", "sector", "rectangle", "line", "single", "chain")
WAYSMITH_NAMES(Skill::Faction, "enemies", "allies", "all")
WAYSMITH_NAMES(Skill::Order, "distance", "health", "threat", "priority")
WAYSMITH_NAMES(ImportRule::Match, "empty", "layer", "collision", "property", "tile", "grey",
               "objects")
WAYSMITH_NAMES(ImportRule::Effect, "terrain", "passable", "opens", "none")
WAYSMITH_NAMES(ImportRule::Basis, "chosen", "shared", "stated", "guessed")
#undef WAYSMITH_NAMES

Result<std::size_t> parseName(std::span<const std::string> names, std::string_view name) {
    if (const auto index = findName(names, name)) return *index;
    return Error{inQuotes(name) + " is none of " + joined(names, ", ")};
}

} // namespace waysmith
