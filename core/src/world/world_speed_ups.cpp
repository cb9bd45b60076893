// Which speed-up each of a world's maps has, and when it is made or repaired.
#include "world/archive.hpp"
#include "world/world.hpp"

#include <waysmith/level/footprints.hpp>
#include <waysmith/level/members.hpp>

namespace waysmith {
namespace {

constexpr Revision revisionOfBake = -1;

TableKeeper::Source sourceOf(const std::shared_ptr<const Level>& level, const ProfileMap& own,
                             Revision revision = 0) {
    return {level,
            level ? std::make_shared<BuiltCostField>(*level, own.profileIn(*level)) : nullptr,
            revision};
}

PathTables::Pointer buildTables(const TableKeeper::Source& source) {
    TableBuilder builder(source.field, tableLimitsOf(*source.level));
    builder.advance(SIZE_MAX);
    return builder.result();
}

/// As a file would hold them.
PathTables::Pointer flattened(const PathTables::Pointer& tables, const CostField& field) {
    const auto words = std::make_shared<std::vector<Length>>();
    tables->forEachRun(
        [&](std::span<const Length> run) { words->insert(words->end(), run.begin(), run.end()); });
    const auto opened = PathTables::open(field, tables->grain, *words, words);
    return opened ? *opened : tables;
}

Level withoutObjectsAfter(Level level, std::size_t count) {
    level.objects.resize(std::min(count, level.objects.size()));
    return level;
}

bool haveSamePaths(const Level& a, const Level& b) {
    return !LevelChange::between(a, b).affectsPaths();
}

} // namespace

const SpeedUp* World::bakedSpeedUp(std::string_view profile) const {
    const auto map = bakedLevel_ ? baked_->costMap(profile) : Error();
    return map ? speedUpOf(*map) : nullptr;
}

void World::adoptBakedTables(ProfileMap& own) {
    const SpeedUp* baked = bakedSpeedUp(own.key.profile);
    if (baked == nullptr || !baked->tables || !own.key.isPlain()) return;
    own.catchUp(*bakedLevel_);
    own.tables.adopt({bakedLevel_, own.field(), revisionOfBake}, baked->tables, true);
    own.note(changesBetween(*bakedLevel_, *level_), grid());
}

SpeedUp World::hierarchyOf(const ProfileMap::Key& key) const {
    const auto found = hierarchies_.find(key.profile);
    if (found == hierarchies_.end() || !found->second) return {};
    return {found->second,
            key.isPlain() && level_->objects.size() == ownObjects_ && !hasDoorInTheWay(*level_)};
}

bool World::wantsTables(ProfileMap& own) const {
    own.catchUp(*level_);
    return gainsFromTables(*own.field(), tableLimitsOf(*level_)) &&
           !hierarchyOf(own.key).isOfThisMap;
}

const CostMap& World::mapOf(ProfileMap& own) {
    // A copy of a world must not give out the original's.
    if (own.current && detail::Inside<CostMap>::origin(*own.current)->tap == taps_.questions)
        return *own.current;
    SpeedUp speedUp = hierarchyOf(own.key);
    if (wantsTables(own)) {
        own.tables.lendTo(speedUp);
        if (repairsOnDemand_ && !isFollowed(own)) speedUp.demand = own.tables.demand();
    }
    return own.current.emplace(givenOut(speedUp.addedTo(costMapOver(own.field())),
                                        {own.key.profile, own.key.radius, own.key.keys}));
}

bool World::isFollowed(const ProfileMap& own) const {
    return std::ranges::any_of(maps_,
                               [&](const ProfileMap& followed) { return &followed == &own; });
}

std::size_t World::repairTables(ProfileMap& own, std::size_t expansions) {
    if (expansions == 0 || !wantsTables(own)) return 0;
    const std::size_t spent =
        own.tables.advance({level_, own.field(), presentRevision()}, expansions);
    if (spent > 0) own.current.reset();
    return spent;
}

const CostMap& World::askedMapOf(ProfileMap& own) {
    if (repairsOnDemand_ && !isFollowed(own) && *own.tables.demand() > 0) {
        own.catchUp(*level_);
        const std::size_t allowance = own.tables.takeAllowance();
        *own.tables.demand() += allowance - std::min(allowance, repairTables(own, allowance));
    }
    return mapOf(own);
}

bool World::repairFollowedTables(std::size_t expansions) {
    bool isDone = true;
    for (ProfileMap& own : maps_) {
        if (own.tables.isCurrent() || !wantsTables(own)) continue;
        expansions -= std::min(expansions, repairTables(own, expansions));
        isDone = isDone && own.tables.isCurrent();
    }
    return isDone;
}

void World::openBakedMaps() {
    for (const std::string& profile :
         bakedLevel_ ? baked_->profileNames() : std::vector<std::string>()) {
        if (bakedSpeedUp(profile) != nullptr) mapFor({profile});
    }
}

void World::repairFollowedSpeedUps(std::size_t expansions) {
    for (ProfileMap& own : maps_)
        expansions -= std::min(expansions, repairTables(own, expansions));
}

bool World::hasFollowedSpeedUps() const {
    std::map<Revision, std::shared_ptr<const Level>> levels;
    for (const ProfileMap& own : maps_) {
        own.tables.addLevelsTo(levels);
        if (!levels.empty() || hierarchyOf(own.key).hierarchy) return true;
    }
    return false;
}

std::map<Revision, std::shared_ptr<const Level>> World::levelsOfTables() {
    std::map<Revision, std::shared_ptr<const Level>> levels;
    forEachMap([&](const ProfileMap& own) { own.tables.addLevelsTo(levels); });
    levels.erase(presentRevision());
    return levels;
}

bool World::repairSpeedUps(std::size_t expansions) {
    if (log() != nullptr && !maps_.empty()) log()->addCall(*this, {world_call::Repair{expansions}});
    repairsOnDemand_ = false;
    openBakedMaps();
    bool isDone = true;
    forEachMap([&](ProfileMap& own) {
        expansions -= std::min(expansions, repairTables(own, expansions));
        isDone = isDone &&
                 (!wantsTables(own) || (own.tables.isCurrent() && !own.tables.isHardToRepair()));
    });
    return isDone;
}

std::optional<Error> World::buildSpeedUp(std::string_view profile, const WorkOptions& options) {
    const auto found = level_->findProfile(profile);
    if (!found) return found.error();
    constexpr const char* givenUp = "the speed-up was given up";
    ProfileMap& own = mapFor({found->name});
    own.catchUp(*level_);
    BakeWork work(options.executor, options.progress);
    const bool hasWork =
        !hierarchies_.contains(found->name) || (wantsTables(own) && !own.tables.isCurrent());
    if (log() != nullptr && hasWork) log()->noteSpeedUps();
    if (!hierarchies_.contains(found->name)) {
        // It must still hold once the obstacles have gone.
        const auto bare =
            level_->objects.size() == ownObjects_
                ? TableKeeper::Source{level_, own.field()}
                : sourceOf(std::make_shared<Level>(withoutObjectsAfter(*level_, ownObjects_)), own);
        auto hierarchy = hierarchyFor(*bare.level, *found, *bare.field, work);
        if (!hierarchy && !work.reach(0)) return Error{givenUp};
        isAsBaked_ = isAsBaked_ && !hierarchy;
        hierarchies_[found->name] = std::move(hierarchy);
    }
    forEachMap([](ProfileMap& each) { each.current.reset(); });
    if (wantsTables(own) && !own.tables.finish({level_, own.field(), presentRevision()}, work))
        return Error{givenUp};
    return std::nullopt;
}

void World::forgetSpeedUps() {
    hierarchies_.clear();
    bakedLevel_.reset();
    forEachMap([](ProfileMap& own) { own.tables = {}; });
}

std::shared_ptr<const Hierarchy> World::loadHierarchy(const Level& level,
                                                      const ProfileMap& own) const {
    const Level bare = withoutObjectsAfter(level, ownObjects_);
    const SpeedUp* baked = bakedSpeedUp(own.key.profile);
    if (baked != nullptr && baked->hierarchy &&
        haveSamePaths(withDoorsOpen(bare), withDoorsOpen(*bakedLevel_)))
        return baked->hierarchy;
    BakeWork work(nullptr, {});
    return hierarchyWithDoorsOpen(bare, ProfileMap({own.key.profile}).profileIn(bare), work);
}

PathTables::Pointer World::loadTables(const TableKeeper::Source& source, const ProfileMap& own,
                                      bool isFromFile) const {
    const SpeedUp* baked =
        own.key.isPlain() && isFromFile ? bakedSpeedUp(own.key.profile) : nullptr;
    if (baked != nullptr && baked->tables && haveSamePaths(*source.level, *bakedLevel_))
        return baked->tables;
    return isFromFile ? flattened(buildTables(source), *source.field) : buildTables(source);
}

std::vector<World::SavedSpeedUp> World::saveSpeedUps() {
    openBakedMaps();
    std::vector<SavedSpeedUp> saved;
    forEachMap([&](ProfileMap& own) {
        own.catchUp(*level_);
        SavedSpeedUp entry{own.key, hierarchyOf(own.key).hierarchy != nullptr, !repairsOnDemand_,
                           own.tables.save()};
        if (entry.hasHierarchy || entry.isRepairedByGame || entry.tables.level ||
            entry.tables.target || entry.tables.demand > 0)
            saved.push_back(std::move(entry));
    });
    return saved;
}

bool World::loadSpeedUps(std::span<const SavedSpeedUp> saved) {
    const auto isOfThisWorld = [&](const std::shared_ptr<const Level>& level) {
        return !level || level->grid == grid();
    };
    const auto bakedLevel = std::exchange(bakedLevel_, nullptr);
    for (const SavedSpeedUp& entry : saved) {
        const bool hasSoundRadius = entry.key.radius >= 0 && entry.key.radius <= maxRadius;
        if (!hasSoundRadius || !isOfThisWorld(entry.tables.level) ||
            !isOfThisWorld(entry.tables.target) || !entry.tables.isWithin(grid()))
            return false;
        mapFor(entry.key).catchUp(*level_);
    }
    bakedLevel_ = bakedLevel;
    Revision earlier = revisionOfBake; // A save does not say which they were.
    for (const auto& [key, hasHierarchy, isRepairedByGame, tables] : saved) {
        ProfileMap& own = mapFor(key);
        repairsOnDemand_ = !isRepairedByGame;
        if (hasHierarchy && !hierarchies_.contains(key.profile))
            hierarchies_[key.profile] = loadHierarchy(*level_, own);
        if (const auto source = sourceOf(tables.level, own, --earlier); source.level)
            own.tables.adopt(source, loadTables(source, own, tables.isFromFile), tables.isFromFile);
        own.tables.resume(tables, sourceOf(tables.target, own, --earlier));
    }
    return true;
}

void World::describeMap(Archive& archive, std::size_t number,
                        const std::shared_ptr<const Level>& level, std::optional<CostMap>& map) {
    SpeedUp speedUp = map && speedUpOf(*map) != nullptr ? *speedUpOf(*map) : SpeedUp();
    ProfileMap& own = maps_.at(number);
    SpeedUp present = hierarchyOf(own.key);
    own.tables.lendTo(present);
    bool hasSpeedUp = !speedUp.isEmpty();
    bool hasHierarchy = speedUp.hierarchy != nullptr;
    bool hasSameHierarchy = speedUp.hierarchy == present.hierarchy;
    bool hasSameTables = speedUp.tables == present.tables;
    archive(hasSpeedUp);
    if (hasSpeedUp) archive(hasHierarchy, hasSameHierarchy, speedUp.isOfThisMap, hasSameTables);
    if (hasSpeedUp && !hasSameTables) archive(speedUp.tablesLevel);
    if (!archive.isLoading() ||
        !archive.expect(level->grid == grid() &&
                        (!speedUp.tablesLevel || speedUp.tablesLevel->grid == grid())))
        return;
    if (hasHierarchy)
        speedUp.hierarchy = hasSameHierarchy ? present.hierarchy : loadHierarchy(*level, own);
    if (hasSpeedUp && hasSameTables) {
        own.tables.lendTo(speedUp);
    } else if (speedUp.tablesLevel) {
        speedUp.tables = buildTables(sourceOf(speedUp.tablesLevel, own));
        if (speedUp.tables->isEmpty()) speedUp.tables.reset();
    }
    const auto field = level == level_ ? own.field() : sourceOf(level, own).field;
    speedUp.isOfThisMap =
        speedUp.isOfThisMap && speedUp.hierarchy && speedUp.hierarchy->isOf(*field);
    map = speedUp.addedTo(costMapOver(field));
}

} // namespace waysmith
