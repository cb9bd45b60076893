// Asking a finder: at once, in slices, or from a queue.
#include "capi/finder.hpp"

#include <waysmith/base/text.hpp>

namespace waysmith::capi {
namespace {

/// Works on the request that is under way, or else on the next in the queue.
WsAnswer serveNext(Finder& finder, std::size_t expansions) {
    Asker& server = finder.server;
    if (!server.hasQuestion()) {
        server.request = std::move(finder.queue.extract(finder.queue.begin()).mapped());
        finder.servedExpansions = 0;
        Call own;
        server.begin(own, *finder.world);
        if (own.finish() != WsOk) {
            WsAnswer refused{};
            refused.ticket = server.request.ticket;
            return refused;
        }
    }
    return server.run(*finder.world, expansions, finder.lists);
}

} // namespace
} // namespace waysmith::capi

using namespace waysmith;
using namespace waysmith::capi;

WsStatus wsNewFinder(WsNavigation* navigation, const char* profile, WsFinder** finder) {
    const NewHandle made(finder);
    return with<OpenWorld>(navigation, [&](Call& call, OpenWorld& world) {
        const auto own = std::make_shared<Finder>();
        own->world = world.shared_from_this();
        own->bounds = world.grid().bounds();
        own->profile = call.text(profile);
        if (own->profile.empty()) {
            own->profile = defaultProfile;
        } else {
            call.accept(findProfileName(world.profileNames(), own->profile));
        }
        made.publish(call, own);
    });
}

WsStatus wsAsk(WsFinder* finder, const WsQuery* queries, uint32_t count, WsAnswer* answers) {
    return with<Finder>(finder, [&](Call& call, Finder& own) {
        own.asker.cancel();
        own.lists.clear();
        call.answerEach(queries, count, answers, [&](const WsQuery& query) {
            own.begin(call, query);
            return call.failed() ? WsAnswer{} : own.asker.run(*own.world, SIZE_MAX, own.lists);
        });
        if (call.failed()) own.lists.clear();
    });
}

WsStatus wsBegin(WsFinder* finder, const WsQuery* query) {
    return with<Finder>(finder, [&](Call& call, Finder& own) {
        own.lists.clear();
        own.begin(call, call.one(query));
    });
}

WsStatus wsContinue(WsFinder* finder, uint32_t expansions, WsAnswer* answer) {
    return with<Finder>(finder, [&](Call& call, Finder& own) {
        const auto room = call.items(answer, 1);
        if (!call.expect(own.asker.hasQuestion(), "no question was begun")) return;
        const WsAnswer& found = own.asker.run(*own.world, expansions, own.lists);
        room.set(0, found);
        call.goesOnIf(found.outcome == WsOutcomeSearching);
    });
}

WsStatus wsSubmit(WsFinder* finder, const WsQuery* query, uint32_t* ticket) {
    return with<Finder>(finder, [&](Call& call, Finder& own) {
        const WsQuery given = call.one(query);
        Request request;
        request.read(call, given, own.profile);
        if (!call.needs({ticket})) return;
        *ticket = request.ticket = static_cast<std::uint32_t>(own.submitted % UINT32_MAX + 1);
        own.queue[{-std::int64_t{given.priority}, own.submitted++}] = std::move(request);
    });
}

WsStatus wsCancel(WsFinder* finder, uint32_t ticket) {
    return with<Finder>(finder, [&](Call& call, Finder& own) {
        const auto isIt = [&](const auto& entry) { return entry.second.ticket == ticket; };
        if (own.server.hasQuestion() && own.server.request.ticket == ticket) {
            own.server.cancel();
        } else if (std::erase_if(own.queue, isIt) == 0) {
            call.refuse("no query in the queue has the ticket " + std::to_string(ticket));
        }
    });
}

WsStatus wsServe(WsFinder* finder, uint32_t expansions, WsAnswer* answers, uint32_t capacity,
                 uint32_t* count) {
    return with<Finder>(finder, [&](Call& call, Finder& own) {
        const auto room = call.list(0, answers, capacity, count);
        if (call.failed()) return;
        own.asker.dropAnswer();
        own.lists.clear();
        const auto hasWork = [&] { return own.server.hasQuestion() || !own.queue.empty(); };
        for (std::uint32_t left = expansions; left > 0 && *count < capacity && hasWork();) {
            const WsAnswer answer = serveNext(own, left);
            const std::uint32_t before = std::exchange(own.servedExpansions, answer.expanded);
            left -= std::clamp(answer.expanded - before, std::uint32_t{1}, left);
            if (answer.outcome == WsOutcomeSearching) continue;
            room.set((*count)++, answer);
            own.server.cancel();
        }
        call.goesOnIf(hasWork());
    });
}

WsStatus wsAnswerCells(const WsFinder* finder, WsCell* cells, uint32_t capacity, uint32_t* count) {
    return with<Finder>(finder, [&](Call& call, const Finder& own) {
        call.give(std::span(own.lists.cells), cells, capacity, count);
    });
}

WsStatus wsAnswerWaypoints(const WsFinder* finder, WsWaypoint* waypoints, uint32_t capacity,
                           uint32_t* count) {
    return with<Finder>(finder, [&](Call& call, const Finder& own) {
        call.give(std::span(own.lists.waypoints), waypoints, capacity, count);
    });
}

WsStatus wsAnswerField(const WsFinder* finder, const WsCell* cells, uint32_t count,
                       WsVisit* visits) {
    return with<Finder>(finder, [&](Call& call, const Finder& own) {
        call.expect(own.asker.hasField(), "the finder holds no flow field or range");
        call.answerEach(cells, count, visits,
                        [&](WsCell cell) { return own.asker.visit(fromC(cell)); });
    });
}

WsStatus wsInspectCells(WsFinder* finder, const WsCell* cells, uint32_t count, WsCellInfo* infos) {
    return with<Finder>(finder, [&](Call& call, const Finder& own) {
        const auto map = own.costMap(call);
        const std::optional<Navigation>& baked = own.world->baked;
        const bool hasClearance = baked && baked->clearance({}, own.profile);
        call.answerEach(cells, count, infos, [&](WsCell given) {
            const Cell cell = fromC(given);
            const auto region = map->regionAt(cell);
            return WsCellInfo{0,
                              region ? static_cast<std::uint32_t>(*region) + 1 : 0,
                              map->stepCost(cell).value_or(HUGE_VAL),
                              hasClearance ? *baked->clearance(cell, own.profile) : -1,
                              inC(map->isOnMap(cell)),
                              inC(map->isTooNarrow(cell))};
        });
    });
}

const char* wsOutcomeText(WsOutcome outcome) {
    if (outcome == WsOutcomeNothing) return "nothing was found";
    if (outcome < 0 || outcome > WsOutcomeCutOff) return "the outcome is unknown";
    // Each is a literal, and so ends with a zero.
    return describe(outcome == WsOutcomeCutOff ? Outcome::CutOff : static_cast<Outcome>(outcome))
        .data();
}
