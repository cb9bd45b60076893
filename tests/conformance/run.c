/* Usage: conformance-c FOLDER [trace]
 * Runs the conformance script on the C API. README.md says what each line does. */
#include <waysmith/waysmith.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MostNumbers = 64, Room = 32768 };

/* A line, and all that lasts from one to the next. */
static char name[64];
static double n[MostNumbers];
static uint32_t numberCount;
static const char* folder;
static int64_t digest;
static WsNavigation* world;
static WsFinder* finder;
static WsSight* sight;
static WsFog* fog;
static WsSimulation* simulation;
static WsIndex* bodies;
static uint64_t bodyIds[MostNumbers];
static uint32_t bodyCount;
static char profile[64];
static WsCell blocked[MostNumbers];
static uint32_t blockedCount;
static WsEdit tried[MostNumbers];
static uint32_t triedCount;
static uint32_t count;

static void quit(const char* cause) {
    fprintf(stderr, "%s\n", cause);
    exit(2);
}

static WsStatus check(WsStatus status) {
    if (status > WsSearching) quit(wsMessage());
    return status;
}

static FILE* openInFolder(const char* file) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, file);
    FILE* opened = fopen(path, "rb");
    if (opened == NULL) quit("a file of the script cannot be read");
    return opened;
}

static void mix(int64_t value) {
    digest = ((digest * 65599 + value) % 1000000007 + 1000000007) % 1000000007;
}
static void mixReal(double value) {
    mix(fabs(value) == HUGE_VAL ? -1 : (int64_t)floor((double)(float)value * 4096 + 0.5));
}
static void mixCell(WsCell cell) {
    mix(cell.x);
    mix(cell.y);
}
static void mixPosition(WsPosition position) {
    mixReal(position.x);
    mixReal(position.y);
}
static void mixPoint(WsPoint point) {
    mixReal(point.x);
    mixReal(point.y);
    mixReal(point.z);
}

static WsCell cellAt(uint32_t first) {
    return (WsCell){(int32_t)n[first], (int32_t)n[first + 1]};
}
static WsPosition positionAt(uint32_t first) {
    return (WsPosition){n[first], n[first + 1]};
}
static uint32_t cellsFrom(uint32_t first, WsCell* cells) {
    uint32_t found = 0;
    for (; first + 1 < numberCount; first += 2)
        cells[found++] = cellAt(first);
    return found;
}

static void adopt(WsNavigation* made) {
    check(wsRelease(world));
    check(wsRelease(finder));
    world = made;
    check(wsNewFinder(world, NULL, &finder));
    profile[0] = '\0';
}

/* The caller frees them. Their number is in `count`. */
static uint8_t* takeBytes(WsBlob* blob) {
    wsReadBlob(blob, NULL, 0, &count);
    uint8_t* bytes = malloc(count);
    check(wsReadBlob(blob, bytes, count, &count));
    check(wsRelease(blob));
    return bytes;
}

static void runNew(void) {
    const WsWorldSetup setup = {
        .size = sizeof setup, .width = (int32_t)n[0], .height = (int32_t)n[1]};
    WsNavigation* made = NULL;
    check(wsNewWorld(&setup, &made));
    adopt(made);
}

static void runOpen(void) {
    static char text[Room];
    FILE* file = openInFolder(name);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    WsNavigation* made = NULL;
    check(wsParseLevel(text, &made));
    adopt(made);
}

static void runBake(void) {
    WsBlob* blob = NULL;
    WsNavigation* made = NULL;
    check(wsBake(world, NULL, NULL, &blob));
    uint8_t* bytes = takeBytes(blob);
    check(wsOpenCopy(bytes, count, &made));
    free(bytes);
    adopt(made);
}

static void runReload(void) {
    WsBlob* blob = NULL;
    WsNavigation* made = NULL;
    WsSimulation* old = simulation;
    check(old != NULL ? wsSaveSimulation(old, &blob) : wsSave(world, &blob));
    uint8_t* bytes = takeBytes(blob);
    check(old != NULL ? wsLoadSimulation(bytes, count, NULL, &made, &simulation)
                      : wsLoad(bytes, count, NULL, &made));
    free(bytes);
    check(wsRelease(old));
    adopt(made);
}

static void runRepair(void) {
    mix(check(wsRepairSpeedUps(world, (uint32_t)n[0])) == WsOk);
}

static void runBlock(void) {
    static uint8_t values[Room];
    const WsRect block = {(int32_t)n[0], (int32_t)n[1], (int32_t)n[2], (int32_t)n[3], 0};
    count = (uint32_t)(n[2] * n[3]);
    if (count > Room) quit("the block is too large");
    for (int64_t i = 0; i < count; ++i) {
        const int64_t k = (i * i + (int64_t)n[4] * i) % 101 % 23;
        values[i] = (uint8_t)(k < 7 && n[4] > 0 ? k : 0);
    }
    check(wsSetBlock(world, WsLayerTerrain, &block, values, count));
}

static void runEdit(void) {
    const WsEdit edit = {.size = sizeof edit,
                         .kind = (WsEditKind)n[0],
                         .at = cellAt(1),
                         .to = cellAt(3),
                         .value = (int32_t)n[5],
                         .object = (uint32_t)n[6],
                         .cost = n[7],
                         .isOneWay = (WsBool)n[8]};
    check(wsEdit(world, &edit, 1, NULL));
}

static void runObstacle(void) {
    const WsEdit edit = {.size = sizeof edit,
                         .kind = WsEditAddObstacle,
                         .form = (WsForm)n[0],
                         .position = positionAt(1),
                         .facing = n[3],
                         .radius = n[4],
                         .length = n[5],
                         .width = n[6]};
    uint32_t id = 0;
    check(wsEdit(world, &edit, 1, &id));
    mix(id);
}

static void runPlace(void) {
    WsCell cell = cellAt(0);
    WsPoint place;
    check(wsCellsToWorld(world, &cell, 1, &place));
    check(wsWorldToCells(world, &place, 1, &cell));
    mixPoint(place);
    mixCell(cell);
}

static void runProfile(void) {
    memcpy(profile, name, sizeof profile);
}

static void runBlocked(void) {
    blockedCount = cellsFrom(0, blocked);
}

static void runTry(void) {
    for (triedCount = 0; 2 * triedCount < numberCount; ++triedCount)
        tried[triedCount] =
            (WsEdit){.size = sizeof(WsEdit), .at = cellAt(2 * triedCount), .value = 1};
}

static void runAsk(void) {
    static WsCell cells[Room];
    static WsWaypoint waypoints[Room];
    const WsQuery query = {.size = sizeof query,
                           .question = (WsQuestion)n[0],
                           .start = cellAt(1),
                           .goal = cellAt(3),
                           .from = {n[1] + 0.5, n[2] + 0.5},
                           .to = {n[3] + 0.5, n[4] + 0.5},
                           .budget = n[5],
                           .range = n[5],
                           .seed = (uint64_t)n[5],
                           .algorithm = (WsAlgorithm)n[6],
                           .smoothing = (WsSmoothing)n[7],
                           .cellCount = cellsFrom(8, cells),
                           .blockedCount = blockedCount,
                           .editCount = triedCount,
                           .cells = cells,
                           .blocked = blocked,
                           .edits = tried,
                           .profile = profile,
                           .fog = fog};
    WsAnswer answer = {.size = sizeof answer};
    check(wsAsk(finder, &query, 1, &answer));
    mix(answer.outcome);
    mixReal(answer.cost);
    check(wsAnswerCells(finder, cells, Room, &count));
    mix(count);
    for (uint32_t i = 0; i < count; ++i)
        mixCell(cells[i]);
    check(wsAnswerWaypoints(finder, waypoints, Room, &count));
    mix(count);
    for (uint32_t i = 0; i < count; ++i)
        mixPosition(waypoints[i].at);
}

static void runField(void) {
    const WsCell cell = cellAt(0);
    WsVisit visit;
    check(wsAnswerField(finder, &cell, 1, &visit));
    mixCell(visit.next);
    mixReal(visit.cost);
}

static void runLook(void) {
    const WsLook look = {.size = sizeof look, .from = positionAt(0), .to = positionAt(2)};
    WsSightline line = {.size = sizeof line};
    check(wsLook(world, &look, 1, &line));
    mix(line.blocker);
    mixReal(line.clarity);
}

static void runView(void) {
    static WsSeenCell cells[Room];
    static WsPosition corners[Room];
    const WsView view = {
        .size = sizeof view, .at = positionAt(0), .facing = n[3], .range = n[2], .angle = n[4]};
    check(wsViewCells(finder, &view, cells, Room, &count));
    mix(count);
    for (uint32_t i = 0; i < count; ++i) {
        mixCell(cells[i].at);
        mixReal(cells[i].clarity);
    }
    check(wsViewOutline(world, &view, corners, Room, &count));
    mix(count);
    for (uint32_t i = 0; i < count; ++i)
        mixPosition(corners[i]);
}

static void runDetect(void) {
    const WsWatch watch = {.size = sizeof watch,
                           .at = positionAt(0),
                           .facing = n[2],
                           .range = n[3],
                           .angle = n[4],
                           .target = positionAt(5)};
    WsDetection detection = {.size = sizeof detection};
    check(wsDetect(world, &watch, 1, &detection));
    mix(detection.hiddenBy);
    mixReal(detection.score);
}

static void runSight(void) {
    check(wsRelease(sight));
    check(wsRelease(fog));
    check(wsNewSight(world, &sight));
    check(wsTrackFog(sight, name, 0, NULL, &fog));
}

static void runMove(void) {
    const WsSightEvent event = {.size = sizeof event,
                                .kind = WsSightEventMove,
                                .at = positionAt(1),
                                .facing = n[3],
                                .object = (uint32_t)n[0]};
    WsSighting sightings[MostNumbers];
    check(wsApplyToSight(sight, &event, 1));
    check(wsUpdateSight(sight, n[4]));
    check(wsSightings(sight, sightings, MostNumbers, &count));
    mix(count);
    for (uint32_t i = 0; i < count; ++i) {
        mix(sightings[i].watcher);
        mix(sightings[i].target);
        mix(sightings[i].isSeen);
    }
}

static void runFog(void) {
    static uint8_t states[Room];
    WsWorldInfo info = {.size = sizeof info};
    check(wsWorldInfo(world, &info));
    const WsRect block = {0, 0, info.width, info.height, 0};
    check(wsGetFogBlock(fog, &block, states, Room, &count));
    mix(count);
    for (uint32_t i = 0; i < count; ++i)
        mix(states[i]);
}

static void runBody(void) {
    const WsShape ball = {.size = sizeof ball, .centre = {n[0], n[1], 0}, .radius = n[2]};
    if (bodyCount == MostNumbers) quit("there are too many bodies");
    check(wsInsertBodies(bodies, &ball, 1, &bodyIds[bodyCount++]));
}

static void runOverlap(void) {
    const WsShape ball = {.size = sizeof ball, .centre = {n[0], n[1], 0}, .radius = n[2]};
    uint64_t found[MostNumbers];
    check(wsOverlapping(bodies, &ball, 1, NULL, found, MostNumbers, &count));
    mix(count);
    for (uint32_t i = 0; i < count; ++i) {
        for (uint32_t number = 0; number < bodyCount; ++number) {
            if (bodyIds[number] == found[i]) mix(number);
        }
    }
}

static void runRay(void) {
    const WsRay ray = {.size = sizeof ray, .origin = {n[0], n[1], 0}, .direction = {n[2], n[3], 0}};
    WsHit hit;
    check(wsCastRays(bodies, &ray, 1, &hit));
    mixReal(hit.distance);
}

static void runPairs(void) {
    WsPair pairs[MostNumbers];
    check(wsFindPairs(bodies, pairs, MostNumbers, &count));
    mix(count);
}

static void runFly(void) {
    static WsPoint points[Room];
    const WsFlightQuery query = {
        .size = sizeof query, .start = {n[0], n[1], n[2]}, .goal = {n[3], n[4], n[5]}};
    WsFlight flight = {.size = sizeof flight};
    WsVolume* volume = NULL;
    check(wsWorldVolume(world, &volume));
    check(wsBeginFlight(volume, &query));
    check(wsContinueFlight(volume, UINT32_MAX, &flight, points, Room, &count));
    check(wsRelease(volume));
    mix(flight.outcome);
    mixReal(flight.length);
    mix(count);
    for (uint32_t i = 0; i < count; ++i)
        mixPoint(points[i]);
}

static void runLoot(void) {
    WsLoot* loot = NULL;
    check(wsNewLoot(world, name, (uint64_t)n[0], 0, &loot));
    for (int i = 0; i < (int)n[1]; ++i) {
        WsDrop drop = {.size = sizeof drop};
        check(wsDrawLoot(loot, 1, &drop));
        mix(drop.entry);
        mix(drop.byPity);
    }
    check(wsRelease(loot));
}

static void runPlay(void) {
    check(wsRelease(simulation));
    check(wsNewSimulation(world, &simulation));
}

static void runAgent(void) {
    const WsAgentSetup setup = {.size = sizeof setup, .at = positionAt(0)};
    uint64_t id = 0;
    check(wsAddAgents(simulation, &setup, 1, &id));
    mix((int64_t)id);
}

static void runOrder(void) {
    static uint64_t agents[Room];
    const WsOrder order = {
        .size = sizeof order, .kind = WsOrderGo, .goal = cellAt(2), .formation = (WsFormation)n[4]};
    for (count = 0; count < (uint32_t)n[1] && count < Room; ++count)
        agents[count] = (uint64_t)n[0] + count;
    check(wsOrder(simulation, &order, agents, count));
}

static void runCast(void) {
    const WsAim aim = {
        .size = sizeof aim, .from = positionAt(0), .at = positionAt(2), .skill = name};
    WsTargeted targeted[MostNumbers] = {{.size = sizeof(WsTargeted)}};
    check(wsCast(simulation, &aim, 1, targeted, MostNumbers, &count));
    mix(count);
    for (uint32_t i = 0; i < count; ++i) {
        mix((int64_t)targeted[i].target);
        mix(targeted[i].verdict);
    }
}

static void runTick(void) {
    static WsAgentEvent events[Room];
    WsAgent agents[MostNumbers] = {{.size = sizeof(WsAgent)}};
    events[0].size = sizeof(WsAgentEvent);
    check(wsTick(simulation, (uint32_t)n[0], NULL));
    check(wsAgentEvents(simulation, events, Room, &count));
    mix(count);
    for (uint32_t i = 0; i < count; ++i) {
        mix(events[i].kind);
        mix((int64_t)events[i].agent);
    }
    check(wsAgents(simulation, agents, MostNumbers, &count));
    mix(count);
    for (uint32_t i = 0; i < count; ++i) {
        mix(agents[i].state);
        mixPosition(agents[i].at);
        mixReal(agents[i].health);
    }
}

static const struct {
    const char* verb;
    void (*run)(void);
} verbs[] = {{"new", runNew},         {"open", runOpen},         {"bake", runBake},
             {"reload", runReload},   {"repair", runRepair},     {"block", runBlock},
             {"edit", runEdit},       {"obstacle", runObstacle}, {"place", runPlace},
             {"profile", runProfile}, {"blocked", runBlocked},   {"try", runTry},
             {"ask", runAsk},         {"field", runField},       {"look", runLook},
             {"view", runView},       {"detect", runDetect},     {"sight", runSight},
             {"move", runMove},       {"fog", runFog},           {"body", runBody},
             {"overlap", runOverlap}, {"ray", runRay},           {"pairs", runPairs},
             {"fly", runFly},         {"loot", runLoot},         {"play", runPlay},
             {"agent", runAgent},     {"order", runOrder},       {"cast", runCast},
             {"tick", runTick}};

static void runLine(char* line) {
    const char* verb = strtok(line, " \r\n");
    if (verb == NULL || verb[0] == '#') return;
    memset(n, 0, sizeof n);
    numberCount = 0;
    for (const char* word = strtok(NULL, " \r\n"); word != NULL; word = strtok(NULL, " \r\n")) {
        if (word[0] >= 'a') {
            snprintf(name, sizeof name, "%s", word);
        } else if (numberCount + 1 < MostNumbers) {
            n[numberCount++] = strtod(word, NULL);
        }
    }
    for (size_t i = 0; i < sizeof verbs / sizeof verbs[0]; ++i) {
        if (strcmp(verb, verbs[i].verb) != 0) continue;
        verbs[i].run();
        return;
    }
    quit("a verb is unknown");
}

int main(int argc, char** argv) {
    if (argc < 2) quit("usage: conformance-c FOLDER [trace]");
    folder = argv[1];
    const WsIndexSetup setup = {.size = sizeof setup};
    check(wsNewIndex(&setup, &bodies));
    char line[1024];
    FILE* file = openInFolder("script.txt");
    for (int number = 1; fgets(line, sizeof line, file) != NULL; ++number) {
        runLine(line);
        if (argc > 2) printf("%d %ld\n", number, (long)digest);
    }
    fclose(file);
    file = openInFolder("digest.txt");
    const int isRight = fgets(line, sizeof line, file) != NULL && strtol(line, NULL, 10) == digest;
    fclose(file);
    printf("%ld\n", (long)digest);
    return isRight ? 0 : 1;
}
