// Checking and making a game's edits.
#include "level/level_rules.hpp"
#include "world/world.hpp"

#include <waysmith/grid/names.hpp>
#include <waysmith/level/joins.hpp>
#include <waysmith/level/object_kinds.hpp>

namespace waysmith {
namespace {

std::string idText(ObjectId id) {
    return std::to_string(static_cast<std::uint32_t>(id));
}

/// Says why an edit is refused. It counts what a batch adds, and not what that removes.
struct EditChecker {
    const World& world;
    std::span<const LevelObject> obstacles;
    const Level& level = world.level();
    std::size_t links = level.links.size();
    std::size_t barriers = level.barriers.size();
    std::size_t joins = level.joins.size();
    std::size_t objects = level.objects.size();

    [[nodiscard]] Cause place(Cell cell) const {
        if (level.grid.isOnAFloor(cell)) return std::nullopt;
        return "the cell " + nameOf(cell, level.grid) + " is outside the " + sizeOf(level.grid) +
               " map";
    }

    Cause operator()(const SetTerrain& edit) const {
        const auto index = static_cast<std::size_t>(edit.terrain);
        if (edit.terrain == TerrainId::Outside || index < level.terrains.size())
            return place(edit.at);
        return "the level has no terrain " + std::to_string(index);
    }
    Cause operator()(const SetHeight& edit) const { return place(edit.at); }
    Cause operator()(const SetPenalty& edit) const { return place(edit.at); }
    Cause operator()(const AddLink& edit) {
        return ++links > maxLinks ? "there can be at most 100000 links"
                                  : linkFault(level, edit.link);
    }
    Cause operator()(const RemoveLinks& edit) const {
        return linkFault(level, {edit.from, edit.to});
    }
    Cause operator()(const AddBarrier& edit) {
        return ++barriers > maxBarriers ? "there can be at most 100000 barriers"
                                        : barrierFault(level, edit.barrier);
    }
    Cause operator()(const RemoveBarrier& edit) const {
        return barrierFault(level, {edit.from, edit.to});
    }
    Cause operator()(const AddJoin& edit) {
        return ++joins > maxJoins ? "there can be at most 100000 joins"
                                  : joinFault(level, edit.join);
    }
    Cause operator()(const RemoveJoin& edit) const {
        return joinFault(level, {edit.from, edit.to});
    }
    Cause operator()(const SetDoor& edit) const {
        return world.findDoor(edit.door) != nullptr ? Cause()
                                                    : "no door has the id " + idText(edit.door);
    }
    Cause operator()(const AddObstacle& edit) {
        if (++objects > maxObjects) return "there can be at most 50000 objects";
        const Cause cause = objectFault(level, {ObjectId{1}, {}, edit.at, edit.facing, edit.prop});
        return cause ? "the obstacle: " + *cause : cause;
    }
    Cause operator()(const RemoveObstacle& edit) const {
        if (std::ranges::count(obstacles, edit.obstacle, &LevelObject::id) > 0) return std::nullopt;
        return "no obstacle was added with the id " + idText(edit.obstacle);
    }
};

} // namespace

/// Edits the world's level, and lists what that changes. Nothing that is derived hears of it.
class World::Editor {
public:
    Editor(World& world, std::span<const WorldEdit> edits)
        : world_(world), level_(world.editableLevel()) {
        for (const WorldEdit& edit : edits)
            std::visit([this](const auto& own) { make(own); }, edit);
    }

    /// Only for edits of cells.
    void undoCells() {
        for (; !undoing_.empty(); undoing_.pop_back())
            undoing_.back().first(level_, undoing_.back().second);
    }

    std::vector<MapChange> forPaths;
    std::vector<MapChange> forSight;
    std::vector<Extent> seen; ///< Where sight has changed.
    std::vector<ObjectId> added;
    std::vector<SetDoor> swung; ///< The doors that block sight, and have moved.
    bool endsHierarchies = false;

private:
    using Part = MapChange::Part;
    struct OldValue {
        Cell at{};
        std::uint8_t value = 0;
    };

    template <auto layer, class Value>
    bool set(Cell at, Value value, Part part) {
        const Value old = (level_.*layer).at(at);
        if (old == value) return false;
        (level_.*layer).set(at, value);
        undoing_.emplace_back(
            [](Level& level, OldValue own) {
                (level.*layer).set(own.at, static_cast<Value>(own.value));
            },
            OldValue{at, static_cast<std::uint8_t>(old)});
        forPaths.push_back({part, CellRect::of(at)});
        return true;
    }
    void see(const MapChange& change, Extent extent) {
        forSight.push_back(change);
        seen.push_back(extent);
    }
    void seeCell(Cell cell) { see(forPaths.back(), Extent::around(level_.grid.centre(cell), 1)); }

    void make(const SetTerrain& edit) {
        if (!set<&Level::cells>(edit.at, edit.terrain, Part::Cells)) return;
        seeCell(edit.at);
        endsHierarchies = true;
    }
    void make(const SetHeight& edit) {
        if (!set<&Level::heights>(edit.at, edit.height, Part::Heights)) return;
        seeCell(edit.at);
        // What stands there rises with it, and a lamp's light reaches far.
        for (const LevelObject& object : level_.objects) {
            if (isScenery(object) && level_.grid.cellAt(object.at) == edit.at)
                seen.push_back(world_.everywhere());
        }
        endsHierarchies =
            endsHierarchies || std::ranges::any_of(level_.profiles, &Profile::mindsHeights);
    }
    void make(const SetPenalty& edit) {
        if (set<&Level::penalties>(edit.at, edit.penalty, Part::Cells)) endsHierarchies = true;
    }

    void note(const Link& link) {
        std::ranges::copy(changesAtEndsOf(link), std::back_inserter(forPaths));
        endsHierarchies = true;
    }
    void make(const AddLink& edit) { note(level_.links.emplace_back(edit.link)); }
    void make(const RemoveLinks& edit) {
        if (std::erase_if(level_.links,
                          [&](const Link& link) { return link.leads(edit.from, edit.to); }) > 0)
            note(Link{edit.from, edit.to});
    }

    void note(const Barrier& barrier) {
        forPaths.push_back(changeOf(barrier));
        seeCell(barrier.from);
        endsHierarchies = true;
    }
    bool eraseBarriers(Cell a, Cell b) {
        return std::erase_if(level_.barriers, [&](const Barrier& own) {
                   return (own.from == a && own.to == b) || (own.from == b && own.to == a);
               }) > 0;
    }
    void make(const AddBarrier& edit) {
        eraseBarriers(edit.barrier.from, edit.barrier.to);
        note(level_.barriers.emplace_back(edit.barrier));
    }
    void make(const RemoveBarrier& edit) {
        if (eraseBarriers(edit.from, edit.to)) note(Barrier{edit.from, edit.to});
    }

    void note(const Join& join) {
        for (const Barrier& wall : thinWallsOf(join, level_.grid))
            note(wall);
        note(Link{join.from, join.to});
    }
    void make(const AddJoin& edit) {
        if (std::ranges::none_of(level_.joins, [&](const Join& own) {
                return own.isBetween(edit.join.from, edit.join.to);
            }))
            note(level_.joins.emplace_back(edit.join));
    }
    void make(const RemoveJoin& edit) {
        if (std::erase_if(level_.joins,
                          [&](const Join& own) { return own.isBetween(edit.from, edit.to); }) > 0)
            note(Join{edit.from, edit.to});
    }

    void note(const LevelObject& object) {
        forPaths.push_back(changeOf(object, level_.grid));
        if (solidityOf(object)->blocksSight) see(forPaths.back(), figureOf(object).extent());
    }
    void make(const SetDoor& edit) {
        DoorState& state = world_.doors_.at(edit.door);
        state.isSet = true;
        LevelObject& object = level_.objects[state.index];
        WAYSMITH_ASSERT(object.id == edit.door);
        if (std::exchange(std::get<Door>(object.body).open, edit.open) == edit.open) return;
        note(object);
        if (solidityOf(object)->blocksSight) swung.push_back(edit);
    }
    void make(const AddObstacle& edit) {
        std::uint32_t& next = world_.nextObstacle_;
        while (next == 0 || level_.findObject(ObjectId{next}) != nullptr)
            next = next > 0 ? next - 1 : maxObjectId;
        added.push_back(ObjectId{next--});
        level_.objects.push_back(
            {.id = added.back(), .at = edit.at, .facing = edit.facing, .body = edit.prop});
        note(level_.objects.back());
    }
    void make(const RemoveObstacle& edit) {
        const LevelObject* obstacle = world_.findObstacle(edit.obstacle);
        if (obstacle == nullptr) return;
        note(*obstacle);
        level_.objects.erase(level_.objects.begin() + (obstacle - level_.objects.data()));
    }

    World& world_;
    Level& level_;
    std::vector<std::pair<void (*)(Level&, OldValue), OldValue>> undoing_;
};

std::optional<Error> World::faultIn(std::span<const WorldEdit> edits) const {
    // NOLINTNEXTLINE(misc-const-correctness): it counts what the edits add.
    EditChecker checker{*this, std::span(level_->objects).subspan(ownObjects_)};
    for (std::size_t index = 0; index < edits.size(); ++index) {
        if (const Cause cause = std::visit(checker, edits[index]))
            return Error{(edits.size() > 1 ? "edit " + std::to_string(index) + ": " : "") + *cause};
    }
    return std::nullopt;
}

void World::edit(std::span<const WorldEdit> edits, std::vector<ObjectId>* added) {
    if (log() != nullptr && !edits.empty())
        log()->addCall(*this, {world_call::Edit{{edits.begin(), edits.end()}}});
    make(edits, added);
}

void World::make(std::span<const WorldEdit> edits, std::vector<ObjectId>* added) {
    if (added != nullptr) added->clear();
    if (edits.empty()) return;
    Editor editor(*this, edits);
    if (added != nullptr) *added = std::move(editor.added);
    if (editor.forPaths.empty()) return;
    if (editor.endsHierarchies) hierarchies_.clear();
    noteForPaths(editor.forPaths);
    sightChanges_.add(editor.seen);
    // Doors alone need no obstacle to be indexed again.
    SightMap* sight = editor.swung.size() == editor.forSight.size() ? editableSight() : nullptr;
    sight_.note(editor.forSight, grid());
    if (sight == nullptr || sight_.isEmpty()) return;
    for (const auto [door, open] : editor.swung)
        sight->setDoor(door, open);
    sight_.latest().missed.clear();
}

Result<CostMap> World::costMapAfter(std::span<const WorldEdit> edits, std::string_view profile) {
    const auto found = profileOrDefault(*level_, profile);
    if (!found) return found.error();
    ProfileMap& own = mapFor({found->name});
    own.catchUp(*level_);
    const auto given = [&](const CostMap& map) {
        if (log() == nullptr) return map;
        return givenOut(map, {.profile = found->name, .trial = {edits.begin(), edits.end()}});
    };
    const auto isOfCell = [](const WorldEdit& edit) {
        return std::holds_alternative<SetTerrain>(edit) ||
               std::holds_alternative<SetHeight>(edit) || std::holds_alternative<SetPenalty>(edit);
    };
    if (std::ranges::all_of(edits, isOfCell)) {
        Editor editor(*this, edits);
        const CostMap map = own.trial(*level_, editor.forPaths);
        editor.undoCells();
        return given(map);
    }
    // Holding the level makes the editor work on a copy.
    auto before = std::tuple(level_, doors_, nextObstacle_);
    const Editor editor(*this, edits);
    const CostMap map = own.trial(*level_, editor.forPaths);
    std::tie(level_, doors_, nextObstacle_) = std::move(before);
    return given(map);
}

} // namespace waysmith
