/* Waysmith's C API, for any engine or language that can load a shared library.
 *
 * Threads may share a WsNavigation, and each needs a WsFinder of its own. Text is UTF-8. A result's
 * arrays belong to the finder, and last until its next query. No pointer may be null unless its
 * function says so. Lengths and costs are in cells, and angles in degrees. */
#ifndef WAYSMITH_H
#define WAYSMITH_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(WAYSMITH_BUILDS_C_API)
#define WS_API __declspec(dllexport)
#elif defined(_WIN32)
#define WS_API __declspec(dllimport)
#elif defined(__GNUC__)
#define WS_API __attribute__((visibility("default")))
#else
#define WS_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum WsStatus {
    WsOk = 0,
    WsSearching = 1, /* The budget ran out. Call wsContinuePath again. */
    WsNoPath = 2,
    WsBadArgument = 3,
    WsBadFile = 4,
    WsNotBaked = 5, /* The file lacks what the call needs, such as an octree. */
    WsOutOfMemory = 6
} WsStatus;

typedef struct WsNavigation WsNavigation;
typedef struct WsFinder WsFinder;

typedef struct WsCell {
    int32_t x;
    int32_t y;
} WsCell;

typedef struct WsPoint {
    double x;
    double y;
    double z;
} WsPoint;

typedef struct WsCells {
    const WsCell* cells;
    size_t count;
    double cost; /* Of a path. */
} WsCells;

typedef struct WsPoints {
    const WsPoint* points;
    size_t count;
    double length;
} WsPoints;

/* Why this thread's last call that did not return WsOk or WsSearching failed. */
WS_API const char* wsMessage(void);
/* Hears a broken invariant, in a library built without NDEBUG, before it aborts. It may be NULL. */
WS_API void wsSetAssertHandler(void (*handler)(const char* condition, const char* file, int line));

WS_API WsStatus wsOpen(const char* file, WsNavigation** navigation);
/* Copies nothing. The bytes must start at a multiple of 8, and outlast it and its finders. */
WS_API WsStatus wsOpenMemory(const void* bytes, size_t size, WsNavigation** navigation);
/* Takes null too. Its finders go on working. */
WS_API void wsClose(WsNavigation* navigation);

/* The width as x and the height as y, of one floor. */
WS_API WsStatus wsSize(const WsNavigation* navigation, WsCell* size);
WS_API WsStatus wsMarker(const WsNavigation* navigation, const char* name, WsCell* cell);
/* A WsCell says its floor by where it lies: on floor 0 it is its own x and y, and other floors lie
 * beside that one. These turn an x, a y and a floor into such a cell, and back. */
WS_API WsStatus wsFloorCount(const WsNavigation* navigation, int32_t* count);
WS_API WsStatus wsCellOnFloor(const WsNavigation* navigation, WsCell place, int32_t floor,
                              WsCell* cell);
WS_API WsStatus wsFloorOfCell(const WsNavigation* navigation, WsCell cell, WsCell* place,
                              int32_t* floor);
/* Between a cell's centre, at height 0, and the game's world. With several floors, the centre is on
 * the cell's surface, and a place is on the highest that is not above it by more than a step. */
WS_API WsStatus wsToWorld(const WsNavigation* navigation, WsCell cell, WsPoint* place);
WS_API WsStatus wsFromWorld(const WsNavigation* navigation, WsPoint place, WsCell* cell);

/* These count for each query that begins afterwards. Every door of that name opens or shuts. */
WS_API WsStatus wsSetDoor(WsNavigation* navigation, const char* name, int open);
/* A round one, which blocks movement and sight. Its place is in the game's world. */
WS_API WsStatus wsAddObstacle(WsNavigation* navigation, WsPoint place, double radius, uint32_t* id);
WS_API WsStatus wsRemoveObstacle(WsNavigation* navigation, uint32_t id);

/* The profile is null for the default. */
WS_API WsStatus wsNewFinder(WsNavigation* navigation, const char* profile, WsFinder** finder);
/* Takes null too. */
WS_API void wsFreeFinder(WsFinder* finder);

/* The cheapest path, with both ends. */
WS_API WsStatus wsFindPath(WsFinder* finder, WsCell start, WsCell goal, WsCells* path);
/* The same in slices, each of at most `budget` expansions. */
WS_API WsStatus wsBeginPath(WsFinder* finder, WsCell start, WsCell goal);
WS_API WsStatus wsContinuePath(WsFinder* finder, size_t budget, WsCells* path);
/* Every cell that costs at most `budget` to reach, in reading order. WsNoPath from a wall. */
WS_API WsStatus wsRange(WsFinder* finder, WsCell start, double budget, WsCells* cells);
/* Fills the finder with a flow field, which lasts until its next path, range or flow, even one
 * that fails. Goals in walls are left out; WsNoPath if that leaves none. */
WS_API WsStatus wsFlow(WsFinder* finder, const WsCell* goals, size_t count);
/* The next cell towards the nearest goal, and the cost of the whole way. If it fails, they are
 * the cell itself and infinity. */
WS_API WsStatus wsFlowAt(const WsFinder* finder, WsCell cell, WsCell* next, double* cost);

/* Between the cells' centres, 1.5 above the ground. `clarity` is from 0, hidden, to 1. */
WS_API WsStatus wsLineOfSight(WsFinder* finder, WsCell from, WsCell to, double* clarity);
/* `angle` is the cone's whole width, and `range` is at most 256. */
WS_API WsStatus wsFieldOfView(WsFinder* finder, WsCell from, double range, double facing,
                              double angle, WsCells* cells);

/* Through the octree, in its scene's coordinates. That of a painted map follows doors and
 * obstacles; that of a mesh does not. */
WS_API WsStatus wsFly(WsFinder* finder, WsPoint start, WsPoint goal, WsPoints* flight);

#ifdef __cplusplus
}
#endif

#endif
