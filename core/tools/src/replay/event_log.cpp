#include <waysmith/level/object_kinds.hpp>
#include <waysmith/tools/exchange/csv.hpp>
#include <waysmith/tools/replay/event_log.hpp>

namespace waysmith {
namespace {

class LogRows {
public:
    explicit LogRows(const Level& level) {
        for (const LevelObject& object : level.objects)
            names_[object.id] = csvValue(labelOf(object));
    }

    std::vector<std::string> operator()(const Sighting& sighting) {
        return {shortNumber(sighting.time),
                sighting.isSeen ? "spotted" : "lost",
                names_[sighting.watcher],
                names_[sighting.target],
                "",
                "",
                "",
                "",
                "",
                "",
                ""};
    }

    std::vector<std::string> operator()(const LoggedEvent& logged) {
        using Kind = SightEvent::Kind;
        const SightEvent& event = logged.event;
        const bool isGlobal = event.kind == Kind::Weather || event.kind == Kind::Daylight;
        const bool hasPlace = !isGlobal && event.kind != Kind::Door;
        const auto numberIf = [](bool applies, double value) {
            return applies ? shortNumber(value) : std::string();
        };
        const double isOpen = event.open ? 1 : 0;
        return {shortNumber(event.time),
                spellingOf(event.kind),
                isGlobal ? "" : names_[event.object],
                "",
                numberIf(hasPlace, event.at.x),
                numberIf(hasPlace, event.at.y),
                numberIf(event.kind == Kind::Move, event.facing),
                numberIf(hasPlace && event.kind != Kind::Move, event.radius),
                numberIf(event.kind == Kind::Skill, event.duration),
                numberIf(!hasPlace, isGlobal ? event.amount : isOpen),
                std::to_string(logged.watchers)};
    }

private:
    std::map<ObjectId, std::string> names_;
};

} // namespace

EventLog EventLog::of(std::shared_ptr<const PatrolSchedule> schedule,
                      std::span<const SightProvider* const> extra, const KeepGoing& keepGoing) {
    EventLog log;
    Replay replay(std::move(schedule), extra);
    replay.world().subscribe(replay.schedule().level().grid.bounds(),
                             [&log](const SightEvent& event, std::size_t watchers) {
                                 log.entries.emplace_back(LoggedEvent{event, watchers});
                             });
    while (replay.frame() + 1 < replay.schedule().frameCount() && keepGoing()) {
        log.isCutShort = log.entries.size() >= mostEntries;
        if (log.isCutShort) break;
        const SightUpdate& update = replay.step();
        log.entries.insert(log.entries.end(), update.sightings.begin(), update.sightings.end());
        log.mostChecksInFrame = std::max(log.mostChecksInFrame, update.checks);
    }
    return log;
}

double EventLog::timeOf(std::size_t entry) const {
    const auto* sighting = std::get_if<Sighting>(&entries[entry]);
    return sighting != nullptr ? sighting->time : std::get<LoggedEvent>(entries[entry]).event.time;
}

std::string EventLog::csv(const Level& level) const {
    std::string text = "time,event,object,target,x,y,facing,radius,duration,value,recomputed\n";
    LogRows rows(level);
    for (const auto& entry : entries)
        text += joined(std::visit(rows, entry), ",") + '\n';
    return text;
}

} // namespace waysmith
