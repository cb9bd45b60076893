#include "capture/events.hpp"

#include "bake/envelope.hpp"
#include "search/question_log.hpp"

namespace waysmith {

// These are found by their arguments, so they cannot be in an anonymous namespace.
// NOLINTBEGIN(misc-use-anonymous-namespace)

static void describe(Archive& archive, SetTerrain& edit) {
    archive(edit.at, edit.terrain);
}
static void describe(Archive& archive, SetHeight& edit) {
    archive(edit.at, edit.height);
}
static void describe(Archive& archive, SetPenalty& edit) {
    archive(edit.at, edit.penalty);
}
static void describe(Archive& archive, AddLink& edit) {
    Link& link = edit.link;
    archive(link.from, link.to, link.cost, link.oneWay, link.profiles);
}
static void describe(Archive& archive, RemoveLinks& edit) {
    archive(edit.from, edit.to);
}
static void describe(Archive& archive, AddBarrier& edit) {
    archive(edit.barrier.from, edit.barrier.to);
    archive.keepChoice(edit.barrier.kind, Barrier::Kind::Ledge);
}
static void describe(Archive& archive, RemoveBarrier& edit) {
    archive(edit.from, edit.to);
}
static void describe(Archive& archive, AddJoin& edit) {
    archive(edit.join.from, edit.join.to);
}
static void describe(Archive& archive, RemoveJoin& edit) {
    archive(edit.from, edit.to);
}
static void describe(Archive& archive, SetDoor& edit) {
    archive(edit.door, edit.open);
}
static void describe(Archive& archive, AddObstacle& edit) {
    Prop& prop = edit.prop;
    Solidity& solidity = prop.solidity;
    archive(edit.at, edit.facing, prop.form, prop.radius, prop.length, prop.width, prop.corners,
            solidity.blocksMovement, solidity.blocksSight, solidity.height, solidity.layer);
}
static void describe(Archive& archive, RemoveObstacle& edit) {
    archive(edit.obstacle);
}

static void describe(Archive& archive, world_call::Edit& call) {
    archive(call.edits);
}
static void describe(Archive& archive, world_call::SetWeather& call) {
    archive(call.isDaylight, call.amount);
}
static void describe(Archive& archive, world_call::Update& call) {
    archive(call.change);
}
static void describe(Archive& archive, world_call::Repair& call) {
    archive(call.expansions);
}

static void describe(Archive& archive, AgentSetup& setup) {
    Vitals& vitals = setup.vitals;
    archive(setup.at, setup.radius, setup.speed, setup.name, setup.team, setup.profile,
            vitals.health, vitals.threat, vitals.priority, vitals.invulnerable, setup.leaves);
}
static void describe(Archive& archive, simulation_call::Remove& call) {
    archive(call.agent);
}
static void describe(Archive& archive, simulation_call::Teleport& call) {
    archive(call.agent, call.at);
}
static void describe(Archive& archive, simulation_call::SetSpeed& call) {
    archive(call.agent, call.speed);
}
static void describe(Archive& archive, simulation_call::SetProfile& call) {
    archive(call.agent, call.profile);
}
static void describe(Archive& archive, simulation_call::Steer& call) {
    archive(call.agent, call.direction);
}
static void describe(Archive& archive, simulation_call::Go& call) {
    archive(call.agents, call.goal, call.formation, call.priority);
}
static void describe(Archive& archive, simulation_call::Halt& call) {
    archive(call.agents);
}
static void describe(Archive& archive, simulation_call::HoldGround& call) {
    archive(call.agents);
}
static void describe(Archive& archive, simulation_call::Cast& call) {
    auto& [skill, aim] = call;
    archive(skill.area, skill.range, skill.radius, skill.angle, skill.length, skill.width,
            skill.faction, skill.skipsDead, skill.skipsInvulnerable, skill.needsSight, skill.order,
            skill.limit, skill.damage, aim.from, aim.at, aim.team, aim.caster);
}

static void describe(Archive& archive, MapRecipe& map) {
    archive(map.profile, map.radius, map.keys, map.revision, map.trial, map.hasHierarchy,
            map.isHierarchyOfThisMap, map.tablesRevision);
    archive.expect(map.radius >= 0 && map.radius <= maxRadius);
}
static void describe(Archive& archive, ExtraCost& cost) {
    archive(cost.at, cost.penalty);
}
static void describe(Archive& archive, Question::Conditions& situation) {
    archive(situation.blocked, situation.stops, situation.extra, situation.prices);
}

// NOLINTEND(misc-use-anonymous-namespace)

namespace capture {
namespace {

constexpr std::size_t lengthBytes = sizeof(std::uint32_t);

void describeOptions(Archive& archive, std::optional<Query>& options) {
    bool isGiven = options.has_value();
    archive(isGiven);
    if (!isGiven) return;
    Query& query = options ? *options : options.emplace();
    archive(query.algorithm, query.heuristic, query.tieBreak, query.weight, query.maxExpansions,
            query.orClosest);
}

void describeQuestion(Archive& archive, Question& question) {
    using Kind = Question::Kind;
    archive.keepChoice(question.kind, Kind::PathCost);
    const auto isOneOf = [&](std::initializer_list<Kind> kinds) {
        return std::ranges::count(kinds, question.kind) > 0;
    };
    archive(question.query.start, question.query.goal, question.situation);
    if (isOneOf({Kind::Flow, Kind::Nearest, Kind::Escape, Kind::PathCost})) archive(question.cells);
    if (isOneOf({Kind::Range, Kind::Escape})) archive(question.budget);
    if (isOneOf({Kind::NearestPassable, Kind::NearestReachable, Kind::StraightLine}))
        archive(question.from, question.to);
}

void appendNumber(std::string& bytes, std::uint32_t number) {
    bytes.append(std::bit_cast<std::array<char, lengthBytes>>(number).data(), lengthBytes);
}

std::uint32_t numberAt(std::string_view bytes) {
    std::uint32_t number = 0;
    std::memcpy(&number, bytes.data(), lengthBytes);
    return number;
}

} // namespace

// NOLINTBEGIN(misc-use-anonymous-namespace)

static void describe(Archive& archive, FrameEnd& event) {
    archive(event.microseconds);
}
static void describe(Archive& archive, QuestionEvent& event) {
    archive(event.map, event.label);
    describeOptions(archive, event.options);
    archive(event.unit, event.isAgent);
    describeQuestion(archive, event.question);
    AnswerSummary& answer = event.answer;
    archive.keepChoice(answer.outcome, Outcome::CutOff);
    archive(answer.algorithm, answer.expanded, answer.cost, answer.digest,
            event.tenthsOfMicroseconds);
}
static void describe(Archive& archive, TickEvent& event) {
    archive(event.simulation, event.result.pace, event.result.digest, event.result.microseconds);
}
static void describe(Archive& archive, UnitsEvent& event) {
    archive(event.source, event.track, event.seen);
}
static void describe(Archive& archive, SimulationEvent& event) {
    archive(event.simulation, event.call.what);
}
static void describe(Archive& archive, WorldEvent& event) {
    archive.keepChoice(event.author, Author::Editor);
    archive(event.call.what);
}
static void describe(Archive& archive, Keyframe& event) {
    archive(event.frame, event.microseconds, event.saved, event.olderLevels);
}
static void describe(Archive& archive, Refusal& event) {
    archive(event.cause);
}

// NOLINTEND(misc-use-anonymous-namespace)

void describe(Archive& archive, Event& event) {
    archive(event);
}

void describeEdits(Archive& archive, std::vector<WorldEdit>& edits) {
    archive(edits);
}

std::string headerOf(std::string_view mark, std::uint32_t version) {
    std::string header(mark);
    appendNumber(header, version);
    return header;
}

std::uint32_t versionIn(std::string_view header) {
    return numberAt(header.substr(fileMark.size()));
}

void appendBlock(std::string& bytes, std::string_view values) {
    const std::size_t first = bytes.size();
    appendNumber(bytes, static_cast<std::uint32_t>(values.size()));
    bytes.append(values).append(checksumBytes, '\0');
    writeChecksum(std::as_writable_bytes(std::span(bytes)).subspan(first));
}

NextBlock::NextBlock(std::string_view bytes, std::size_t mostBytes) {
    if (bytes.size() < lengthBytes) return;
    const std::size_t length = numberAt(bytes);
    if (length > mostBytes) {
        state = State::TooLong;
        return;
    }
    size = lengthBytes + length + checksumBytes;
    if (bytes.size() < size) return;
    values = bytes.substr(lengthBytes, length);
    state =
        checksumHolds(std::as_bytes(std::span(bytes)).first(size)) ? State::Whole : State::Damaged;
}

} // namespace capture
} // namespace waysmith
