// A moment of a capture as a level that stands alone.
#include "search/question_log.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/level/limits.hpp>
#include <waysmith/tools/captured/asking_again.hpp>

#include <set>

namespace waysmith {
namespace {

void paintSituation(Level& level, const Question& question, int unitSize) {
    const Cell start = question.query.start;
    const CellRect underStart{start.x, start.y, start.x + unitSize, start.y + unitSize};
    const auto block = [&](Cell cell) {
        // No profile can cross what is outside the map.
        if (!underStart.contains(cell)) level.cells.set(cell, TerrainId::Outside);
    };
    std::ranges::for_each(question.situation->blocked, block);
    for (const auto& list : {question.situation->extra, question.situation->prices}) {
        for (const auto [at, penalty] : list) {
            if (penalty < 0) block(at);
            if (!level.grid.isOnAFloor(at) || penalty <= 0) continue;
            level.penalties.set(at, static_cast<ExtraPenalty>(std::min(
                                        std::min(penalty, 255) + level.penalties.at(at), 255)));
        }
    }
}

std::string addMarker(Level& level, const std::string& name, Cell at) {
    std::erase_if(level.markers,
                  [&](const Marker& own) { return equalsIgnoringCase(own.name, name); });
    level.markers.push_back({name, at});
    return name;
}

} // namespace

Level asOwnLevel(Level level) {
    // The game's count down from the highest id, which would leave none for the designer's.
    const auto isAdded = [](ObjectId id) { return id > ObjectId{maxObjectId / 2}; };
    std::uint32_t last = 0;
    for (const LevelObject& object : level.objects) {
        if (!isAdded(object.id)) last = std::max(last, static_cast<std::uint32_t>(object.id));
    }
    for (LevelObject& object : level.objects) {
        if (isAdded(object.id) && object.as<Prop>() != nullptr) object.id = ObjectId{++last};
    }
    return level;
}

Level levelAsAsked(const AskedQuestion& asked) {
    Level level = asOwnLevel(*asked.level);
    const Profile profile = profileOf(asked);
    if (level.findProfile(profile.name)) return level;
    level.profiles.push_back(profile);
    for (Link& link : level.links) {
        if (!link.profiles.empty() && link.serves(asked.recipe->profile))
            link.profiles.push_back(profile.name);
    }
    return level;
}

Level levelWithQuestion(const AskedQuestion& asked, const std::string& name) {
    Level level = levelAsAsked(asked);
    const Question& question = asked.question;
    const Profile profile = profileOf(asked);
    if (question.situation) paintSituation(level, question, profile.size);
    Query query = question.query;
    if (!question.cells.empty()) query.goal = question.cells.front();
    if (question.kind == Question::Kind::Flow) query.start = query.goal;
    if (question.kind == Question::Kind::Range) query.goal = query.start;
    if (!level.grid.isOnAFloor(query.start) || !level.grid.isOnAFloor(query.goal)) return level;
    level.searches.push_back({name, profile.name, query});
    Check check{Check::Kind::Reach, addMarker(level, "start", query.start),
                addMarker(level, "goal", query.goal), profile.name};
    if (question.kind != Question::Kind::Path) return level;
    if (asked.answer.outcome == Outcome::Found && asked.answer.cost > 0)
        check.maxCost = std::ceil(static_cast<double>(asked.answer.cost) * 100 + 0.01) / 100;
    level.checks.push_back(check);
    return level;
}

} // namespace waysmith
