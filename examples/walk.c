/* Usage: walk-c FILE.wsnav DOOR
 * Walks a unit from the marker "start" to "goal". After its third step, the door shuts. */
#include <waysmith/waysmith.h>

#include <stdio.h>
#include <stdlib.h>

static void check(WsStatus status) {
    if (status == WsOk) return;
    fprintf(stderr, "%s\n", wsMessage());
    exit(status == WsNoPath ? 1 : 2);
}

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    WsNavigation* world = NULL;
    WsFinder* finder = NULL;
    check(wsOpen(argv[1], &world));
    check(wsNewFinder(world, NULL, &finder));

    WsCell unit;
    WsCell goal;
    check(wsMarker(world, "start", &unit));
    check(wsMarker(world, "goal", &goal));
    for (int step = 0; unit.x != goal.x || unit.y != goal.y; ++step) {
        WsCells path;
        WsPoint place;
        if (step == 3) check(wsSetDoor(world, argv[2], 0));
        check(wsFindPath(finder, unit, goal, &path));
        unit = path.cells[1];
        check(wsToWorld(world, unit, &place));
        printf("%.1f %.1f %.1f\n", place.x, place.y, place.z);
    }
    wsFreeFinder(finder);
    wsClose(world);
    return 0;
}
