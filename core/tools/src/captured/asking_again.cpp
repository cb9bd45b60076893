#include "world/world.hpp"

#include <waysmith/level/footprints.hpp>
#include <waysmith/level/members.hpp>
#include <waysmith/search/questions.hpp>
#include <waysmith/tools/captured/asking_again.hpp>

namespace waysmith {
namespace {

/// One profile's map, repaired from each level to the next that it is asked for.
struct FollowingMap {
    void follow(const std::shared_ptr<const Level>& next) {
        if (level && level != next) {
            if (level->grid != next->grid ||
                tableLimitsOf(*level).bytes != tableLimitsOf(*next).bytes)
                map.tables = {};
            map.note(changesBetween(*level, *next), next->grid);
        }
        level = next;
        map.catchUp(*level);
    }

    ProfileMap map;
    std::shared_ptr<const Level> level{};
};

ProfileMap::Key keyOf(const MapRecipe& recipe) {
    return {recipe.profile, recipe.radius, recipe.keys};
}

void beginAgain(PathFinder& finder, const CostMap& map, const Question& question,
                SearchObserver* observer) {
    const Cell start = question.query.start;
    switch (question.kind) {
    case Question::Kind::Path: finder.begin(map, question.query, observer); break;
    case Question::Kind::Backward: finder.beginBackward(map, question.query, observer); break;
    case Question::Kind::Flow: finder.beginFlow(map, question.cells, observer); break;
    case Question::Kind::Range: finder.beginRange(map, start, question.budget, observer); break;
    case Question::Kind::Nearest: finder.beginNearest(map, start, question.cells, observer); break;
    default: finder.beginEscape(map, start, question.cells, question.budget, observer);
    }
}

} // namespace

Situation situationOf(const Question::Conditions& recorded) {
    Situation situation{recorded.blocked, recorded.stops, recorded.extra};
    if (recorded.prices.empty()) return situation;
    std::map<std::pair<int, int>, int> prices;
    for (const auto [at, penalty] : recorded.prices)
        prices[{at.x, at.y}] = penalty;
    situation.price = [prices = std::move(prices)](Cell cell) -> std::optional<int> {
        const auto found = prices.find({cell.x, cell.y});
        if (found == prices.end()) return 0;
        return found->second >= 0 ? std::optional(found->second) : std::nullopt;
    };
    return situation;
}

struct CapturedMaps::Kept {
    explicit Kept(const ProfileMap::Key& key) : costs{ProfileMap(key)}, tables{ProfileMap(key)} {}

    std::shared_ptr<const Hierarchy> hierarchyFor(const AskedQuestion& asked, BakeWork& work) {
        if (askedOfHierarchy == asked.level) return hierarchy;
        Level bare = withDoorsOpen(*asked.level);
        bare.objects.resize(asked.ownObjects);
        if (!hierarchy || LevelChange::between(levelOfHierarchy, bare).affectsPaths())
            hierarchy = hierarchyWithDoorsOpen(
                bare, ProfileMap({asked.recipe->profile}).profileIn(bare), work);
        levelOfHierarchy = std::move(bare);
        askedOfHierarchy = hierarchy ? asked.level : nullptr;
        return hierarchy;
    }

    FollowingMap costs;
    FollowingMap tables;
    std::shared_ptr<const Hierarchy> hierarchy;
    Level levelOfHierarchy;
    std::shared_ptr<const Level> askedOfHierarchy;
};

CapturedMaps::CapturedMaps() = default;
CapturedMaps::CapturedMaps(CapturedMaps&& other) noexcept = default;
CapturedMaps& CapturedMaps::operator=(CapturedMaps&& other) noexcept = default;
CapturedMaps::~CapturedMaps() = default;

Result<CostMap> CapturedMaps::mapOf(const AskedQuestion& asked, const KeepGoing& keepGoing) {
    constexpr std::size_t mostKept = 16;
    const ProfileMap::Key key = keyOf(*asked.recipe);
    auto own =
        std::ranges::find_if(kept_, [&](const auto& kept) { return kept->costs.map.key == key; });
    if (own == kept_.end()) {
        if (kept_.size() == mostKept) kept_.erase(kept_.begin());
        own = kept_.insert(kept_.end(), std::make_unique<Kept>(key));
    }
    Kept& kept = **own;
    kept.costs.follow(asked.level);

    BakeWork work(nullptr, [&](double /*share*/) { return keepGoing(); });
    SpeedUp speedUp;
    if (asked.recipe->hasHierarchy) speedUp.hierarchy = kept.hierarchyFor(asked, work);
    speedUp.isOfThisMap = asked.recipe->isHierarchyOfThisMap && speedUp.hierarchy &&
                          speedUp.hierarchy->isOf(*kept.costs.map.field());
    if (asked.tablesLevel) {
        kept.tables.follow(asked.tablesLevel);
        ProfileMap& older = kept.tables.map;
        if (older.tables.finish({asked.tablesLevel, older.field()}, work))
            older.tables.lendTo(speedUp);
    }
    if (!keepGoing()) return Error{"the map was given up"};
    const CostMap map = speedUp.addedTo(costMapOver(kept.costs.map.field()));
    return asked.question.situation ? map.with(situationOf(*asked.question.situation)) : map;
}

AnswerSummary askAgain(PathFinder& finder, const CostMap& map, const AskedQuestion& asked,
                       SearchObserver* observer) {
    const Question& question = asked.question;
    const Query& query = question.query;
    finder.cancel();
    switch (question.kind) {
    case Question::Kind::Reach: return summaryOf(canReach(finder, map, query.start, query.goal));
    case Question::Kind::NearestPassable: return summaryOf(nearestPassable(map, question.to));
    case Question::Kind::NearestReachable:
        return summaryOf(nearestReachable(finder, map, question.to, query.start));
    case Question::Kind::StraightLine:
        return summaryOf(straightLineCost(map, question.from, question.to));
    case Question::Kind::PathCost: return summaryOf(pathCost(map, question.cells));
    default: beginAgain(finder, map, question, observer);
    }
    finder.run(asked.answer.outcome == Outcome::Searching ? asked.answer.expanded : SIZE_MAX);
    return summaryOf(finder);
}

Profile profileOf(const AskedQuestion& asked) {
    const ProfileMap own(keyOf(*asked.recipe));
    Profile profile = own.profileIn(*asked.level);
    if (!own.key.isPlain()) profile.name += " as asked";
    return profile;
}

} // namespace waysmith
