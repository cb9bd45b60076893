/* Waysmith's C API, for any engine or language that can load a library. These rules hold for all
 * of it.
 *
 * Units. A WsPoint is in the game's world, as are the lengths of flights and of spatial indexes.
 * Every other place, length, height, speed and cost is in cells, whatever the cell size. Times are
 * in seconds. Angles are in degrees, with 0 along the map's +x and 90 along its +y, and a cone's
 * angle is its whole width.
 *
 * Handles. A handle is a number that is looked up, so one that is null, released or of another
 * kind is WsBadArgument. Any thread may use or release any handle, in any order: each keeps alive
 * what it was made from. Calls on one world take turns, except that searches by different finders
 * run side by side.
 *
 * Structs. One that begins with `size` may grow. Fill it with zeros, which stand for the usual
 * values, and set `size` to its sizeof, also when the call only writes to it. In an array, the
 * first item's `size` counts for all. Other structs never change.
 *
 * Memory. A call keeps no pointer that it is given unless it says so, and no pointer may be null
 * unless it says so or its count is 0. A list comes back in the caller's `items, capacity, count`:
 * `count` is how many there are, and if that is over `capacity`, the call fills what fits and
 * returns WsTooSmall. Text is UTF-8, and comes back likewise, with its closing zero counted. A text
 * in a struct may be null for none. Where it lists names, a line feed separates them.
 *
 * Callbacks. One runs on the thread of the call that causes it, unless it says otherwise. Any call
 * that it makes in turn is refused.
 *
 * Failure. A call that is refused changes no world, and wsMessage says why. */
#ifndef WAYSMITH_H
#define WAYSMITH_H

#include <stddef.h>
#include <stdint.h>

/* Define WAYSMITH_STATIC to link the API into the program itself. */
#if defined(_WIN32) && defined(WAYSMITH_STATIC)
#define WS_API
#elif defined(_WIN32) && defined(WAYSMITH_BUILDS_C_API)
#define WS_API __declspec(dllexport)
#elif defined(_WIN32)
#define WS_API __declspec(dllimport)
#elif defined(__GNUC__)
#define WS_API __attribute__((visibility("default")))
#else
#define WS_API
#endif

/* An enum takes 32 bits, and may hold any value, so that a wrong one can be refused. */
#ifdef __cplusplus
#define WS_INT32 : int32_t
extern "C" {
#else
#define WS_INT32
#endif

/* NOLINTBEGIN(modernize-macro-to-enum): a game may test these constants with #if. */

/* == The library == */

/* It grows whenever this header does. */
#define WS_VERSION 3

typedef enum WsStatus WS_INT32 {
    WsOk = 0,
    WsSearching = 1, /* The budget ran out. Call again to go on. */
    WsNoPath = 2,    /* Only from the short forms. Other calls give an outcome. */
    WsBadArgument = 3,
    WsBadFile = 4,
    WsNotBaked = 5, /* The file lacks what the call needs, such as an octree. */
    WsOutOfMemory = 6,
    WsTooSmall = 7 /* The list did not fit. Call again with room for `count`. */
} WsStatus;

/* 0 is false, and all else true. */
typedef int32_t WsBool;

/* A running world. */
typedef struct WsNavigation WsNavigation;
/* Asks a world questions for one profile, and holds the last answers. */
typedef struct WsFinder WsFinder;
/* Bytes that a call has made, such as a save. */
typedef struct WsBlob WsBlob;
/* The units of a world's level, what each sees, and their fog. */
typedef struct WsSight WsSight;
/* What one unit or team knows of each cell. */
typedef struct WsFog WsFog;
/* Finds bodies by where they are. */
typedef struct WsIndex WsIndex;
/* Free and blocked space, and the search of one flight through it. */
typedef struct WsVolume WsVolume;
/* Agents on a world, at 30 ticks a second. */
typedef struct WsSimulation WsSimulation;
/* A table of chances, with its own luck. */
typedef struct WsLoot WsLoot;
/* Records a world, for the editor to show. */
typedef struct WsRecorder WsRecorder;

/* Column and row, from the top left. Other floors lie beside the first: see wsCellOnFloor. */
typedef struct WsCell {
    int32_t x;
    int32_t y;
} WsCell;

/* A place on the map, in cells. The centre of the square 3,4 is 3.5,4.5. */
typedef struct WsPosition {
    double x;
    double y;
} WsPosition;

/* A place or a direction in the game's world. */
typedef struct WsPoint {
    double x;
    double y;
    double z;
} WsPoint;

/* A block of cells on one floor, with `x` and `y` from that floor's top left. */
typedef struct WsRect {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
    int32_t floor;
} WsRect;

/* The message lasts until it returns. */
typedef void (*WsLogHandler)(WsStatus status, const char* message, void* context);
/* Is told the share that is done, from 0 to 1, on any thread. False ends the work with an error. */
typedef WsBool (*WsProgress)(double share, void* context);
/* A further penalty for a cell, or below 0 to block it. It must answer alike throughout. */
typedef int32_t (*WsPrice)(int32_t x, int32_t y, void* context);
/* Takes the next bytes of a capture, on any thread that calls on its world, one at a time. False
 * ends the recording. */
typedef WsBool (*WsSink)(const uint8_t bytes[], uint32_t count, void* context);
/* Hears a broken invariant. */
typedef void (*WsAssertHandler)(const char* condition, const char* file, int line);

/* The library's WS_VERSION. It serves every header up to that. */
WS_API uint32_t wsVersion(void);
/* Why this thread's last call that did not return WsOk or WsSearching failed. */
WS_API const char* wsMessage(void);
/* Hears each failure on any thread, except WsNoPath and WsTooSmall. It keeps both pointers, and
 * either may be null. Once this returns, the handler before is no longer running. */
WS_API WsStatus wsSetLogHandler(WsLogHandler handler, void* context);
/* Hears a broken invariant, in a library built without NDEBUG, before it aborts. It may be null. */
WS_API void wsSetAssertHandler(WsAssertHandler handler);
/* How many threads share a bake, a tick, the build of a volume or a search for pairs: 1 at first,
 * or 0 for one a core. It changes no result. Set it to 1 before the library is unloaded. */
WS_API WsStatus wsSetThreads(uint32_t count);
/* Takes a handle of any kind, or null. */
WS_API WsStatus wsRelease(void* handle);
/* The blob's contents. */
WS_API WsStatus wsReadBlob(const WsBlob* blob, uint8_t bytes[], uint32_t capacity, uint32_t* count);

/* == Making and saving a world == */

/* Squares, or hexes whose odd or even rows shift right, or columns down. */
typedef enum WsLayout WS_INT32 {
    WsLayoutSquare = 0,
    WsLayoutOddR = 1,
    WsLayoutEvenR = 2,
    WsLayoutOddQ = 3,
    WsLayoutEvenQ = 4
} WsLayout;

/* When a diagonal step between squares is allowed. */
typedef enum WsDiagonals WS_INT32 {
    WsDiagonalsNoCorners = 0, /* Both side cells are passable. */
    WsDiagonalsOneCorner = 1, /* At least one is. */
    WsDiagonalsAlways = 2,
    WsDiagonalsNever = 3
} WsDiagonals;

/* Where the map's right, down and up point in the game's world. */
typedef enum WsAxes WS_INT32 {
    WsAxesPlain = 0,  /* +x, +y, +z, as Godot has it in 2D. */
    WsAxesUnity = 1,  /* +x, -z, +y. */
    WsAxesGodot = 2,  /* +x, +z, +y. */
    WsAxesUnreal = 3, /* +x, +y, +z. */
    WsAxesBlender = 4 /* +x, -y, +z, as Unity has it in 2D. */
} WsAxes;

/* The terrain of a cell that is not part of the map. */
#define WS_OUTSIDE 255

/* A kind of ground. */
typedef struct WsTerrain {
    uint32_t size;
    int32_t penalty; /* From -9 to 10,000. A step costs its length times (10 + penalty) / 10. */
    WsBool blocksMovement;
    WsBool blocksSight;
    double cover;     /* From 0 to 1: how much each cell of it that is crossed dims a view. */
    double height;    /* If it blocks sight or gives cover. 0 for no top. */
    const char* name; /* Without one, "terrain" and its index. */
} WsTerrain;

/* A game's own map. Each layer has a byte a cell, row by row and then floor by floor, or is null
 * for zeros. */
typedef struct WsWorldSetup {
    uint32_t size;
    int32_t width;
    int32_t height;
    int32_t floors; /* 0 for 1. */
    WsLayout layout;
    WsDiagonals diagonals;
    WsAxes axes;
    uint32_t terrainCount; /* 0 for plain, wall, road, grass, forest, swamp and water. */
    double cellSize;       /* World units between neighbouring centres. 0 for 1. */
    WsPoint origin;        /* Of the map's top left corner. */
    const WsTerrain* terrains;
    const uint8_t* cells;     /* Indexes into the terrains, or WS_OUTSIDE. */
    const uint8_t* heights;   /* In height steps. */
    const uint8_t* penalties; /* Added to the terrain's. */
    uint32_t cellCount;       /* Of each layer that is given. */
} WsWorldSetup;

/* Opens a `.wsnav` file. */
WS_API WsStatus wsOpen(const char* file, WsNavigation** navigation);
/* Copies nothing. The bytes must start at a multiple of 8, and outlast all that is made from it. */
WS_API WsStatus wsOpenMemory(const void* bytes, size_t size, WsNavigation** navigation);
/* Opens a copy of a `.wsnav` file's bytes. */
WS_API WsStatus wsOpenCopy(const uint8_t bytes[], uint32_t count, WsNavigation** navigation);
/* From the text of a `.wslevel` file. */
WS_API WsStatus wsParseLevel(const char* text, WsNavigation** navigation);
/* From the game's own cells. wsDescribe adds profiles, doors and the rest. */
WS_API WsStatus wsNewWorld(const WsWorldSetup* setup, WsNavigation** navigation);
/* From wsSave. `baked` is null, or the world of the `.wsnav` that the saved one came from, whose
 * speed-ups and octree then need not be built again. */
WS_API WsStatus wsLoad(const uint8_t bytes[], uint32_t count, const WsNavigation* baked,
                       WsNavigation** navigation);
/* All of the world, with the ids of its obstacles. For agents too, use wsSaveSimulation. */
WS_API WsStatus wsSave(const WsNavigation* navigation, WsBlob** blob);
/* The world as it is now, as the text of a `.wslevel` file, with no closing zero. */
WS_API WsStatus wsSaveLevel(const WsNavigation* navigation, WsBlob** blob);
/* The world as it is now, as a `.wsnav` file. `progress` and `context` may be null. */
WS_API WsStatus wsBake(const WsNavigation* navigation, WsProgress progress, void* context,
                       WsBlob** blob);

/* == Editing a world == */

/* What a cell holds. */
typedef enum WsLayer WS_INT32 { WsLayerTerrain = 0, WsLayerHeight = 1, WsLayerPenalty = 2 } WsLayer;

/* Each names the members of WsEdit that it reads. */
typedef enum WsEditKind WS_INT32 {
    WsEditSetTerrain = 0,     /* The cell `at` takes `value`. */
    WsEditSetHeight = 1,      /* Likewise. */
    WsEditSetPenalty = 2,     /* Likewise. */
    WsEditAddLink = 3,        /* From `at` to `to`, with `cost`, `isOneWay` and `profiles`. */
    WsEditRemoveLinks = 4,    /* Any that lead from `at` to `to`. */
    WsEditAddBarrier = 5,     /* A thin wall between `at` and `to`, or with `isOneWay` a ledge. */
    WsEditRemoveBarrier = 6,  /* Any between `at` and `to`. */
    WsEditSetDoor = 7,        /* The door `object` opens, or shuts if `value` is 0. */
    WsEditAddObstacle = 8,    /* `form` and the members after it. */
    WsEditRemoveObstacle = 9, /* `object`, which an edit added. */
    WsEditAddJoin = 10,       /* A ramp between `at` and `to`, which are on different floors. */
    WsEditRemoveJoin = 11     /* Between `at` and `to`. */
} WsEditKind;

/* The outline of an obstacle. */
typedef enum WsForm WS_INT32 { WsFormCircle = 0, WsFormBox = 1, WsFormPolygon = 2 } WsForm;

/* One change to a world. */
typedef struct WsEdit {
    uint32_t size;
    WsEditKind kind;
    WsCell at;
    WsCell to;
    int32_t value;
    uint32_t object;
    double cost; /* 0 for 1. */
    WsBool isOneWay;
    WsForm form;
    WsPosition position;
    double facing;
    double radius; /* Of a circle. */
    double length; /* Of a box, along its facing. */
    double width;  /* Of a box. */
    double height; /* 0 for no top. */
    WsBool allowsMovement;
    WsBool allowsSight;
    int32_t layer; /* From 0 to 31. */
    uint32_t cornerCount;
    const WsPosition* corners; /* Of a polygon, from its position, at a facing of 0. */
    const char* profiles;      /* The names of those that may use a link. None for all. */
} WsEdit;

/* The lists of a level whose entries have names. */
typedef enum WsList WS_INT32 {
    WsListTerrains = 0,
    WsListProfiles = 1, /* The first is "default". */
    WsListFloors = 2,
    WsListMarkers = 3,
    WsListObjects = 4, /* As wsObjects lists them. One with no name is like "door 12". */
    WsListSkills = 5,
    WsListTables = 6,
    WsListAirObstacles = 7 /* The file's "obstacles". */
} WsList;

/* Makes all of them in order, or none if one is refused. `added` may be null. Otherwise it gets a
 * number for each edit: the id of the obstacle that it added, or 0. */
WS_API WsStatus wsEdit(WsNavigation* navigation, const WsEdit edits[], uint32_t count,
                       uint32_t added[]);
/* Sets a layer of a block from a byte a cell, row by row, at the cost of the cells that differ. */
WS_API WsStatus wsSetBlock(WsNavigation* navigation, WsLayer layer, const WsRect* block,
                           const uint8_t values[], uint32_t count);
/* Gives the level more, as a JSON object with keys of a `.wslevel` file, such as
 * {"profiles": [{"name": "cart", "radius": 0.8}], "world": {"axes": "unity"}}.
 * In "terrains", "profiles", "markers", "guardTypes", "skills", "tables" and "obstacles", an entry
 * replaces the one of its name, and in "objects" and "providers" that of its id. Others, and
 * "events", go at the end. "floors" gives each floor's name and elevation. In "grid", "sight",
 * "volume", "play", "bake", "world" and "nearWalls", keys that are left out stay. An unknown key is
 * refused. A simulation or a sight takes its units from the level when it is made. */
WS_API WsStatus wsDescribe(WsNavigation* navigation, const char* text);
/* Takes an entry out of a list. Terrains, profiles and floors stay. */
WS_API WsStatus wsRemoveEntry(WsNavigation* navigation, WsList list, uint32_t index);
/* Puts the doors and the weather back as the level has them, and removes the added obstacles. */
WS_API WsStatus wsReset(WsNavigation* navigation);
/* Gives a profile, or the default if it is null, the speed-up that a bake would. It takes as long
 * too. `progress` and `context` may be null. */
WS_API WsStatus wsBuildSpeedUp(WsNavigation* navigation, const char* profile, WsProgress progress,
                               void* context);
/* Works on the speed-ups of the maps that have been asked, for about as long as A* takes to expand
 * so many cells. WsSearching while they need more. From the first call on, questions leave that
 * work to this one. */
WS_API WsStatus wsRepairSpeedUps(WsNavigation* navigation, uint32_t expansions);

/* == Reading a world == */

/* The shape of a map, and its place in the game's world. */
typedef struct WsWorldInfo {
    uint32_t size;
    int32_t width; /* Of one floor. */
    int32_t height;
    int32_t floors;
    WsLayout layout;
    WsDiagonals diagonals;
    WsAxes axes;
    WsBool isBaked; /* Whether it was opened from a `.wsnav`. */
    double cellSize;
    WsPoint origin;
    WsPoint right; /* One cell's length along the map's +x, in the world. */
    WsPoint down;  /* Along its +y. */
    WsPoint up;
} WsWorldInfo;

/* What an object is. */
typedef enum WsObjectKind WS_INT32 {
    WsObjectNpc = 0,
    WsObjectPlayer = 1,
    WsObjectCircle = 2,
    WsObjectBox = 3,
    WsObjectPolygon = 4,
    WsObjectDoor = 5,
    WsObjectLight = 6,
    WsObjectSpawn = 7,
    WsObjectChest = 8,
    WsObjectMover = 9,
    WsObjectArea = 10,
    WsObjectKey = 11
} WsObjectKind;

/* Something that is placed on a level, or an obstacle that was added. */
typedef struct WsObject {
    uint32_t size;
    uint32_t id; /* Never 0. */
    WsObjectKind kind;
    WsBool isOpen; /* Of a door. In a simulation, also of a chest, and of a key that is taken. */
    WsPosition at;
    WsPoint place;
    double facing;
} WsObject;

/* Cells in a pattern, whether or not they can be entered. Those off the map are left out. */
typedef enum WsPattern WS_INT32 {
    WsPatternNeighbours = 0, /* One step from `from`. */
    WsPatternRing = 1,       /* As many steps from `from` as `to` is, in order round the ring. */
    WsPatternLine = 2        /* The straightest chain of neighbours, with both ends. */
} WsPattern;

/* A direction on the map. */
typedef struct WsHeading {
    WsPosition offset; /* In cells, as seen from above. */
    double facing;
} WsHeading;

/* It unpacks nothing, and so costs little. */
WS_API WsStatus wsWorldInfo(const WsNavigation* navigation, WsWorldInfo* info);
/* A layer of a block, with a byte a cell, row by row. */
WS_API WsStatus wsGetBlock(const WsNavigation* navigation, WsLayer layer, const WsRect* block,
                           uint8_t values[], uint32_t capacity, uint32_t* count);
/* The names of a list's entries, each followed by a line feed. */
WS_API WsStatus wsNames(const WsNavigation* navigation, WsList list, char text[], uint32_t capacity,
                        uint32_t* count);
/* The index of the first entry of that name, or else of one in another letter case. */
WS_API WsStatus wsFindEntry(const WsNavigation* navigation, WsList list, const char* name,
                            uint32_t* index);
/* The level without its rows of cells, as a file has it: with patrols and custom properties. */
WS_API WsStatus wsDescription(const WsNavigation* navigation, char text[], uint32_t capacity,
                              uint32_t* count);
/* The level's own, and then the obstacles that were added. */
WS_API WsStatus wsObjects(const WsNavigation* navigation, WsObject objects[], uint32_t capacity,
                          uint32_t* count);
/* The corners of a prop, an area, a mover or a shut door, to draw it by. A circle gets 24. */
WS_API WsStatus wsObjectOutline(const WsNavigation* navigation, uint32_t object,
                                WsPosition corners[], uint32_t capacity, uint32_t* count);
/* The names of the areas that hold a position, each followed by a line feed. */
WS_API WsStatus wsAreasAt(const WsNavigation* navigation, const WsPosition* position, char text[],
                          uint32_t capacity, uint32_t* count);
/* Whether an area of that name, in any letter case, holds a position. A name that no area has is
 * refused. */
WS_API WsStatus wsIsInArea(const WsNavigation* navigation, const char* name,
                           const WsPosition* position, WsBool* isInside);
/* The links, barriers and joins, as the edits that would add them, without `profiles`. */
WS_API WsStatus wsConnections(const WsNavigation* navigation, WsEdit edits[], uint32_t capacity,
                              uint32_t* count);
/* A cell's 4 or 6 corners, clockwise on the screen. */
WS_API WsStatus wsCellCorners(const WsNavigation* navigation, const WsCell* cell,
                              WsPosition corners[], uint32_t capacity, uint32_t* count);
/* Both cells must be on the map. */
WS_API WsStatus wsPatternCells(const WsNavigation* navigation, WsPattern pattern,
                               const WsCell* from, const WsCell* to, WsCell cells[],
                               uint32_t capacity, uint32_t* count);

/* The cells' centres. Each of these conversions fills `count` items, and refuses what is not
 * finite. */
WS_API WsStatus wsCellsToPositions(const WsNavigation* navigation, const WsCell cells[],
                                   uint32_t count, WsPosition positions[]);
/* One that is off the map gives -1,-1. */
WS_API WsStatus wsPositionsToCells(const WsNavigation* navigation, const WsPosition positions[],
                                   uint32_t count, WsCell cells[]);
/* The cells' centres, on their surfaces. */
WS_API WsStatus wsCellsToWorld(const WsNavigation* navigation, const WsCell cells[], uint32_t count,
                               WsPoint places[]);
/* With several floors, a place is on the highest surface that is not above it by more than a step.
 * One that is off the map gives -1,-1. */
WS_API WsStatus wsWorldToCells(const WsNavigation* navigation, const WsPoint places[],
                               uint32_t count, WsCell cells[]);
/* On the surface. */
WS_API WsStatus wsPositionsToWorld(const WsNavigation* navigation, const WsPosition positions[],
                                   uint32_t count, WsPoint places[]);
/* On the floor that wsWorldToCells chooses. A place off the map gives a position off the map. */
WS_API WsStatus wsWorldToPositions(const WsNavigation* navigation, const WsPoint places[],
                                   uint32_t count, WsPosition positions[]);
/* For velocities, and for the way that something looks. WsWorldInfo has the way back. */
WS_API WsStatus wsWorldToHeadings(const WsNavigation* navigation, const WsPoint directions[],
                                  uint32_t count, WsHeading headings[]);
/* Puts cells that are on any floor straight above or below, on another. `floors` may be null.
 * Otherwise it gets the floor that each was on. On floor 0, a cell is its own x and y. */
WS_API WsStatus wsCellsToFloor(const WsNavigation* navigation, const WsCell cells[], uint32_t count,
                               int32_t floor, WsCell moved[], int32_t floors[]);

/* == Questions == */

/* Each names the members of WsQuery that it reads, besides the options. */
typedef enum WsQuestion WS_INT32 {
    WsQuestionPath = 0,     /* The cheapest path from `start` to `goal`. */
    WsQuestionBackward = 1, /* The same, by A* from the goal. */
    WsQuestionNearest = 2,  /* From `start` to whichever of `cells` is the cheapest to reach. */
    WsQuestionBeside = 3,   /* From `start` to a cell that is one step from `goal`. */
    WsQuestionInRange = 4,  /* From `start` to a cell within `range` of `goal`. */
    WsQuestionEscape = 5,   /* From `start`, within `budget`, as far as it can from `cells`. */
    WsQuestionRange = 6,    /* Each cell that costs at most `budget` from `start`, by rows. */
    WsQuestionFlow = 7,     /* A flow field towards `cells`, for wsAnswerField. */
    WsQuestionReach = 8,    /* Whether there is a path from `start` to `goal`. It has no cells. */
    WsQuestionNearestPassable = 9,   /* The one cell that is nearest to `to`. */
    WsQuestionNearestReachable = 10, /* The same, of those that `start` can reach. */
    WsQuestionRandom = 11, /* One that costs at most `budget` from `start`, drawn by `seed`. */
    WsQuestionNearestUnexplored = 12, /* From `start`, the cheapest that `fog` has never seen. */
    WsQuestionStraightLine = 13,      /* The cost of walking straight `from` a place `to` one. */
    WsQuestionCheckPath = 14, /* The path `cells` and its cost now, if it can still be walked. */
    WsQuestionRepairPath = 15 /* The path `cells`, mended where it can no longer be walked. */
} WsQuestion;

/* The first five find the cheapest path, and the rest may miss it. */
typedef enum WsAlgorithm WS_INT32 {
    WsAlgorithmAuto = 0, /* The fastest that is exact on the map. */
    WsAlgorithmAStar = 1,
    WsAlgorithmDijkstra = 2,
    WsAlgorithmJumpPoints = 3,
    WsAlgorithmBaked = 4,
    WsAlgorithmBreadthFirst = 5,
    WsAlgorithmGreedy = 6,
    WsAlgorithmWeighted = 7,
    WsAlgorithmTheta = 8, /* Straight lines at any angle, which are its waypoints. */
    WsAlgorithmHierarchical = 9
} WsAlgorithm;

/* How A*, weighted A* and greedy search estimate the rest of the way. */
typedef enum WsHeuristic WS_INT32 {
    WsHeuristicAuto = 0,
    WsHeuristicOctile = 1,
    WsHeuristicManhattan = 2,
    WsHeuristicEuclidean = 3,
    WsHeuristicChebyshev = 4,
    WsHeuristicHex = 5,
    WsHeuristicZero = 6
} WsHeuristic;

/* Which of two open cells that look as good is expanded first. */
typedef enum WsTieBreak WS_INT32 {
    WsTieBreakNewest = 0,
    WsTieBreakOldest = 1,
    WsTieBreakNearestGoal = 2,
    WsTieBreakStraightest = 3
} WsTieBreak;

/* Which waypoints a path gets besides its cells. */
typedef enum WsSmoothing WS_INT32 {
    WsSmoothingOff = 0,     /* None. */
    WsSmoothingCentres = 1, /* Every cell's centre. */
    WsSmoothingCorners = 2, /* Without those that lie on a straight line. */
    WsSmoothingPulled = 3,  /* Straight wherever that is no dearer. */
    WsSmoothingSpline = 4   /* A curve that keeps off the walls. */
} WsSmoothing;

/* How a question ended. */
typedef enum WsOutcome WS_INT32 {
    WsOutcomeNothing = 0, /* There is no such cell, or the line or the path cannot be walked. */
    WsOutcomeSearching = 1,
    WsOutcomeFound = 2, /* Also for a range or a flow field that is complete. */
    WsOutcomeStartOutside = 3,
    WsOutcomeGoalOutside = 4,
    WsOutcomeStartBlocked = 5,
    WsOutcomeGoalBlocked = 6,
    WsOutcomeSeparateRegions = 7,
    WsOutcomeExhausted = 8, /* Every reachable cell was tried. */
    WsOutcomeStartTooNarrow = 9,
    WsOutcomeGoalTooNarrow = 10,
    WsOutcomeLimitReached = 11,
    WsOutcomeClosest = 12, /* The path ends as near to the goal as it could. */
    WsOutcomeCutOff = 13   /* Every cell that the situation leaves in reach was tried. */
} WsOutcome;

/* A penalty that is added to a cell's own. */
typedef struct WsExtraCost {
    WsCell at;
    int32_t penalty;
} WsExtraCost;

/* A question and its options. `blocked`, `stops`, `extra` and `price` are its situation. */
typedef struct WsQuery {
    uint32_t size;
    WsQuestion question;
    WsCell start;
    WsCell goal;
    WsPosition from;
    WsPosition to;
    double budget; /* A cost, which may be infinite. */
    double range;
    uint64_t seed;
    double weight; /* Of weighted A*, from 1 to 100. 0 for 1.5. */
    WsAlgorithm algorithm;
    WsHeuristic heuristic;
    WsTieBreak tieBreak;
    uint32_t maxExpansions; /* 0 for no limit. */
    WsBool orClosest;       /* If the goal cannot be reached, go as near to it as possible. */
    WsSmoothing smoothing;
    uint32_t cellCount;
    uint32_t blockedCount;
    uint32_t stopCount;
    uint32_t extraCount;
    uint32_t editCount;
    int32_t priority; /* In a queue, the higher goes first, and then the older. */
    const WsCell* cells;
    const WsCell* blocked; /* They count as walls, except under the start. */
    const WsCell* stops;   /* They can be entered, but not left. */
    const WsExtraCost* extra;
    const WsEdit* edits; /* Ask as if these were made. They cannot go with `keys`. */
    const char* profile; /* None for the finder's. */
    const char* keys;    /* For locked doors, besides the profile's own. */
    const WsFog* fog;
    WsPrice price; /* Null for none. It and its context are kept until the question ends. */
    void* priceContext;
    const char* label; /* These two are what a capture lists the question under. */
    uint64_t unit;     /* The game's own id, or 0 for none. */
} WsQuery;

/* An answer. Its cells and waypoints are among those that the finder holds. */
typedef struct WsAnswer {
    uint32_t size;
    WsOutcome outcome;
    double cost;           /* Along the cells, or along the line. */
    double smoothCost;     /* Along the waypoints. */
    WsCell end;            /* The last of its cells, if it has any. */
    WsAlgorithm algorithm; /* The one that ran. */
    uint32_t expanded;
    uint32_t goalIndex; /* For WsQuestionNearest. */
    uint32_t ticket;    /* From wsSubmit. */
    uint32_t firstCell;
    uint32_t cellCount; /* A path has both its ends. */
    uint32_t firstWaypoint;
    uint32_t waypointCount;
} WsAnswer;

/* A corner of a route. */
typedef struct WsWaypoint {
    WsPosition at;
    WsPoint place; /* On the surface. */
    WsBool byLink; /* Whether a link leads here from the waypoint before. */
    WsBool byJoin; /* Whether a join does, from another floor. */
} WsWaypoint;

/* What a flow field or a range knows of a cell. One out of reach has itself and infinity. */
typedef struct WsVisit {
    WsCell next; /* Towards the nearest goal, or back to the start. */
    double cost; /* Of the whole way. */
} WsVisit;

/* A cell as one profile meets it. */
typedef struct WsCellInfo {
    uint32_t size;
    uint32_t region;  /* 0 if it cannot be entered. No path leads to another region. */
    double stepCost;  /* Of a straight step into it. Infinite if it cannot be entered. */
    double clearance; /* To the nearest wall as it was baked, up to 8. -1 without a bake. */
    WsBool isOnMap;
    WsBool isTooNarrow; /* Whether only the profile's radius or size keeps it out. */
} WsCellInfo;

/* The profile is null for the default. Keep a finder for each thread. */
WS_API WsStatus wsNewFinder(WsNavigation* navigation, const char* profile, WsFinder** finder);
/* Answers each query. One with no path is still WsOk, while an algorithm that does not fit the map
 * is refused. This, wsBegin and wsServe each drop the finder's last answers and sliced question. */
WS_API WsStatus wsAsk(WsFinder* finder, const WsQuery queries[], uint32_t count,
                      WsAnswer answers[]);
/* Starts a question on the map as it is now, for wsContinue. Those after WsQuestionFlow are not
 * sliced, and are answered at once. */
WS_API WsStatus wsBegin(WsFinder* finder, const WsQuery* query);
/* Expands at most so many cells. WsSearching while there is more to do. */
WS_API WsStatus wsContinue(WsFinder* finder, uint32_t expansions, WsAnswer* answer);
/* Copies a query into the finder's queue. It is asked of the map as it is when its turn comes. */
WS_API WsStatus wsSubmit(WsFinder* finder, const WsQuery* query, uint32_t* ticket);
/* Takes a query out of the queue. */
WS_API WsStatus wsCancel(WsFinder* finder, uint32_t ticket);
/* Works on the queue until it has expanded so many cells, or has `capacity` answers. WsSearching
 * while queries are left. One that can no longer be asked is logged, and has WsOutcomeNothing. */
WS_API WsStatus wsServe(WsFinder* finder, uint32_t expansions, WsAnswer answers[],
                        uint32_t capacity, uint32_t* count);
/* Those of all the last answers, one answer after another. */
WS_API WsStatus wsAnswerCells(const WsFinder* finder, WsCell cells[], uint32_t capacity,
                              uint32_t* count);
/* Likewise. */
WS_API WsStatus wsAnswerWaypoints(const WsFinder* finder, WsWaypoint waypoints[], uint32_t capacity,
                                  uint32_t* count);
/* A visit for each cell, if the last question that was not queued was a flow field or a range. */
WS_API WsStatus wsAnswerField(const WsFinder* finder, const WsCell cells[], uint32_t count,
                              WsVisit visits[]);
/* For the finder's profile. */
WS_API WsStatus wsInspectCells(WsFinder* finder, const WsCell cells[], uint32_t count,
                               WsCellInfo infos[]);
/* In words, such as "the goal is on a blocked cell". It lasts for ever. */
WS_API const char* wsOutcomeText(WsOutcome outcome);

/* == Sight == */

/* An eye and its cone. A height is above the ground: 0 for the usual 1.5, or below 0 for none. */
typedef struct WsView {
    uint32_t size;
    uint32_t ignoredLayers; /* A bit for each layer that blocks nothing. Terrain is on layer 0. */
    WsPosition at;
    double facing;
    double range; /* Up to 256. */
    double angle; /* 0 for all round. */
    double eyeHeight;
    double targetHeight;
} WsView;

/* A cell in view. */
typedef struct WsSeenCell {
    WsCell at;
    double clarity; /* Above 0, up to 1. */
} WsSeenCell;

/* A line of sight. Its heights and layers are as in WsView. */
typedef struct WsLook {
    uint32_t size;
    uint32_t ignoredLayers;
    WsPosition from;
    WsPosition to;
    double eyeHeight;
    double targetHeight;
} WsLook;

/* What stops a line of sight. */
typedef enum WsBlocker WS_INT32 {
    WsBlockerNone = 0,
    WsBlockerTerrain = 1,
    WsBlockerGround = 2,
    WsBlockerThinWall = 3,
    WsBlockerObject = 4,
    WsBlockerFloor = 5
} WsBlocker;

/* What a line of sight meets. */
typedef struct WsSightline {
    uint32_t size;
    WsBlocker blocker;
    double clarity; /* From 0, hidden, to 1. */
    double light;   /* At the target, from 0 to 1. */
    WsPosition at;  /* Where it meets the blocker. */
    WsCell cell;    /* Of a blocker that is no object. */
    uint32_t object;
} WsSightline;

/* A watcher, and a target that it may notice. Its heights and layers are as in WsView. */
typedef struct WsWatch {
    uint32_t size;
    uint32_t ignoredLayers;
    WsPosition at;
    double facing;
    double range;
    double angle;     /* 0 for all round. */
    double nearRange; /* Within it a target is noticed all round, however dark it is. */
    double peripheralRange;
    double peripheralAngle; /* 0 for 180. */
    double loseRange;       /* How far a target that it is tracking is followed. */
    double eyeHeight;
    double threshold; /* The lowest score that counts as seen. 0 for 0.1, or below 0 for any. */
    WsPosition target;
    double targetHeight;
    double invisibility; /* Of the target, from 0 to 1. */
    WsBool isTracking;   /* Whether it saw the target at its last check. */
    WsBool watcherCrouches;
    WsBool targetCrouches;
} WsWatch;

/* The first test that hid a target. */
typedef enum WsHiddenBy WS_INT32 {
    WsHiddenByNothing = 0, /* It is seen. */
    WsHiddenByTarget = 1,
    WsHiddenByRange = 2,
    WsHiddenByAngle = 3,
    WsHiddenByLine = 4,
    WsHiddenByScore = 5
} WsHiddenBy;

/* The part of a watcher's vision that holds a target. */
typedef enum WsZone WS_INT32 { WsZoneNear = 0, WsZoneFocus = 1, WsZonePeripheral = 2 } WsZone;

/* Whether a watcher notices a target. */
typedef struct WsDetection {
    uint32_t size;
    WsHiddenBy hiddenBy;
    double score; /* From 0 to 1. */
    double distance;
    double offAxis; /* From the watcher's facing. */
    WsZone zone;
} WsDetection;

/* Each names the members of WsSightEvent that it reads. */
typedef enum WsSightEventKind WS_INT32 {
    WsSightEventMove = 0,     /* The unit `object` is `at`, `facing`. */
    WsSightEventSkill = 1,    /* It reveals `radius` round `at`, from `time` for `duration`. */
    WsSightEventDoor = 2,     /* The door `object` opens, or shuts if `amount` is 0. */
    WsSightEventWeather = 3,  /* `amount` is the new visibility, from 0 to 1. */
    WsSightEventDaylight = 4, /* `amount` is the new daylight, from 0 to 1. */
    WsSightEventTell = 5,     /* The unit is told about `radius` round `at`. */
    WsSightEventWithdraw = 6  /* It forgets what it was told there. */
} WsSightEventKind;

/* Something that changes what is seen. */
typedef struct WsSightEvent {
    uint32_t size;
    WsSightEventKind kind;
    double time;
    WsPosition at;
    double facing;
    double radius;
    double duration;
    double amount;
    uint32_t object;
} WsSightEvent;

/* A watcher has begun or ceased to see a target. Both are objects' ids. */
typedef struct WsSighting {
    uint32_t watcher;
    uint32_t target;
    WsBool isSeen;
} WsSighting;

/* A sightline for each look. */
WS_API WsStatus wsLook(WsNavigation* navigation, const WsLook looks[], uint32_t count,
                       WsSightline lines[]);
/* A detection for each watch, by the rule that guards use, with light, cover and weather. */
WS_API WsStatus wsDetect(WsNavigation* navigation, const WsWatch watches[], uint32_t count,
                         WsDetection detections[]);
/* The polygon that a level gaze covers, to draw a cone by. */
WS_API WsStatus wsViewOutline(WsNavigation* navigation, const WsView* view, WsPosition corners[],
                              uint32_t capacity, uint32_t* count);
/* The cells that are seen from the centre of the view's cell, row by row. */
WS_API WsStatus wsViewCells(WsFinder* finder, const WsView* view, WsSeenCell cells[],
                            uint32_t capacity, uint32_t* count);
/* Takes an event of a door, the weather or the daylight, and refuses any other. */
WS_API WsStatus wsApplyToWorld(WsNavigation* navigation, const WsSightEvent* event);
/* The daylight and the visibility, as events have left them. */
WS_API WsStatus wsConditions(const WsNavigation* navigation, double* light, double* visibility);

/* It follows all that changes in the world. */
WS_API WsStatus wsNewSight(WsNavigation* navigation, WsSight** sight);
/* They take effect in order. It stops at one that is refused. */
WS_API WsStatus wsApplyToSight(WsSight* sight, const WsSightEvent events[], uint32_t count);
/* Call it once a frame. Watchers look when it is their turn, and fogs follow. */
WS_API WsStatus wsUpdateSight(WsSight* sight, double time);
/* Those of the last update. */
WS_API WsStatus wsSightings(const WsSight* sight, WsSighting sightings[], uint32_t capacity,
                            uint32_t* count);
/* As of the watcher's last check. */
WS_API WsStatus wsSees(const WsSight* sight, uint32_t watcher, uint32_t target, WsBool* sees);

/* == Fog == */

/* What is known of a cell. */
typedef enum WsFogState WS_INT32 {
    WsFogUnknown = 0,
    WsFogKnown = 1,    /* Told of but never seen. */
    WsFogExplored = 2, /* Seen before. */
    WsFogVisible = 3
} WsFogState;

/* A change to cells of a fog. */
typedef enum WsFogMark WS_INT32 {
    WsFogMarkSee = 0,     /* They become visible. */
    WsFogMarkLeave = 1,   /* Visible becomes explored. */
    WsFogMarkTell = 2,    /* Unknown becomes known. */
    WsFogMarkWithdraw = 3 /* Known becomes unknown. */
} WsFogMark;

/* A cell of a fog. */
typedef struct WsFogCell {
    WsFogState state;
    int32_t source; /* An index into the level's providers, or 15 if it was told of. */
    double age;     /* Since it was last seen, or first told of. */
} WsFogCell;

/* One that the game keeps up itself. It is all unknown, unless there are bytes from wsSaveFog. */
WS_API WsStatus wsNewFog(WsNavigation* navigation, const uint8_t bytes[], uint32_t count,
                         WsFog** fog);
/* That of a team, or if `team` is null of a unit. The sight keeps it up from its next update, and
 * it can only be read. `remembered` may be null, or else is taken over. */
WS_API WsStatus wsTrackFog(WsSight* sight, const char* team, uint32_t unit, const WsFog* remembered,
                           WsFog** fog);
/* That of a team which has a scout. It can only be read. */
WS_API WsStatus wsScoutedFog(WsSimulation* simulation, const char* team, WsFog** fog);
/* Moves on to `time`. Just what the views see is then visible, and what was visible is explored. */
WS_API WsStatus wsRevealFog(WsFog* fog, double time, const WsView views[], uint32_t count);
/* Cells off the map are ignored. */
WS_API WsStatus wsMarkFog(WsFog* fog, WsFogMark mark, const WsCell cells[], uint32_t count);
/* Each cell takes the better state, and of equal ones the fresher. */
WS_API WsStatus wsMergeFog(WsFog* fog, const WsFog* other);
/* A WsFogState in a byte for each cell of a block, row by row, such as for a texture. */
WS_API WsStatus wsGetFogBlock(const WsFog* fog, const WsRect* block, uint8_t states[],
                              uint32_t capacity, uint32_t* count);
/* All that it knows of each cell. */
WS_API WsStatus wsInspectFog(const WsFog* fog, const WsCell cells[], uint32_t count,
                             WsFogCell infos[]);
/* As a `.wsfog` file. */
WS_API WsStatus wsSaveFog(const WsFog* fog, WsBlob** blob);

/* == Spatial indexes == */

/* Every kind gives the same answers. */
typedef enum WsIndexKind WS_INT32 {
    WsIndexGrid = 0,
    WsIndexHash = 1,
    WsIndexSweep = 2,
    WsIndexOrthtree = 3, /* A quadtree or an octree. */
    WsIndexBvh = 4,
    WsIndexDynamic = 5,
    WsIndexBrute = 6
} WsIndexKind;

/* How a BVH is built. */
typedef enum WsBvhBuild WS_INT32 { WsBvhSah = 0, WsBvhMedian = 1, WsBvhBottomUp = 2 } WsBvhBuild;

/* Values out of range are taken as the nearest that is not. */
typedef struct WsIndexSetup {
    uint32_t size;
    WsBool is3d; /* Otherwise every z is ignored. */
    WsIndexKind kind;
    WsBvhBuild build;
    double cellSize;    /* Of a grid or a hash. 0 chooses it from the bodies. */
    double margin;      /* Round a body in a dynamic tree, in its own sizes. 0 for 0.5. */
    int32_t capacity;   /* Of a node. 0 for 8. */
    int32_t depthLimit; /* Of an orthtree. 0 for 12. */
    WsBool isLoose;     /* Whether an orthtree's nodes reach past their cells. */
    WsBool rebuilds;    /* Whether a BVH is built again when bodies only move. */
} WsIndexSetup;

/* Each names the members of WsShape that it reads. The last two are never bodies. */
typedef enum WsShapeKind WS_INT32 {
    WsShapeBall = 0,    /* `radius` round `centre`. */
    WsShapeBox = 1,     /* `half` each way from `centre`, along the axes. */
    WsShapePolygon = 2, /* In 2D, `corners`. Its centre is that of its bounding box. */
    WsShapeSector = 3,  /* `radius` from `centre`, within half of `angle` of `direction`. */
    WsShapeFrustum = 4  /* All that is not wholly outside one of the `planes`. */
} WsShapeKind;

/* Inside is where the dot product of `normal` and a point is at most `offset`. */
typedef struct WsPlane {
    WsPoint normal;
    double offset;
} WsPlane;

/* A body, or a region to look in. Touching counts. */
typedef struct WsShape {
    uint32_t size;
    WsShapeKind kind;
    WsPoint centre;
    WsPoint half;
    WsPoint direction;
    double radius;
    double angle;
    uint32_t layers;        /* A bit for each layer that a body is on. 0 for the first. */
    uint32_t ignoredLayers; /* Those that a region does not find, or a body does not pair with. */
    WsBool isFixed;         /* Fixed bodies never pair with each other. */
    uint32_t cornerCount;
    uint32_t planeCount;
    const WsPoint* corners;
    const WsPlane* planes;
} WsShape;

/* A ray among bodies. */
typedef struct WsRay {
    uint32_t size;
    uint32_t ignoredLayers;
    WsPoint origin;
    WsPoint direction; /* Of any length above 0. */
    double length;     /* 0 for no end. */
} WsRay;

/* A body, and how far its outline is. For a ray that hits nothing, they are 0 and infinity. */
typedef struct WsHit {
    uint64_t body;
    double distance;
} WsHit;

/* Two bodies that touch. */
typedef struct WsPair {
    uint64_t first;
    uint64_t second;
} WsPair;

/* It needs no world. */
WS_API WsStatus wsNewIndex(const WsIndexSetup* setup, WsIndex** index);
/* An id is never 0, and never given out twice. */
WS_API WsStatus wsInsertBodies(WsIndex* index, const WsShape shapes[], uint32_t count,
                               uint64_t bodies[]);
/* Each to its new centre. */
WS_API WsStatus wsMoveBodies(WsIndex* index, const uint64_t bodies[], const WsPoint centres[],
                             uint32_t count);
/* Their ids are refused from then on. */
WS_API WsStatus wsRemoveBodies(WsIndex* index, const uint64_t bodies[], uint32_t count);
/* The bodies in each region, one region after another. `counts` may be null. Otherwise it gets how
 * many each region has. */
WS_API WsStatus wsOverlapping(WsIndex* index, const WsShape regions[], uint32_t regionCount,
                              uint32_t counts[], uint64_t bodies[], uint32_t capacity,
                              uint32_t* count);
/* The first hit of each ray. */
WS_API WsStatus wsCastRays(WsIndex* index, const WsRay rays[], uint32_t count, WsHit hits[]);
/* Up to `capacity` of them, the nearest first. It is never WsTooSmall. */
WS_API WsStatus wsNearestBodies(WsIndex* index, const WsPoint* point, uint32_t ignoredLayers,
                                WsHit hits[], uint32_t capacity, uint32_t* count);
/* Each pair once. Over 20 million are WsOutOfMemory. */
WS_API WsStatus wsFindPairs(WsIndex* index, WsPair pairs[], uint32_t capacity, uint32_t* count);

/* == Flight == */

/* A scene to build a volume round. */
typedef struct WsVolumeSetup {
    uint32_t size;
    int32_t depthLimit; /* Voxels grow to keep within it. 0 for none. */
    double minSize;     /* The side of a voxel. 0 chooses it. */
    double radius;      /* Of what flies. */
    WsPoint low;        /* Unless these two are equal, all beyond them is solid. */
    WsPoint high;
    uint32_t cornerCount; /* Three for each triangle. */
    uint32_t solidCount;
    const WsPoint* corners;
    const WsShape* solids; /* Balls and boxes. */
} WsVolumeSetup;

/* A flight and its options. */
typedef struct WsFlightQuery {
    uint32_t size;
    WsBool keepsToFaces; /* A* from leaf to leaf, instead of lines at any angle. */
    WsPoint start;
    WsPoint goal;
    double minOpening; /* The least area to pass through. 0 for the level's, or below 0 for any. */
    WsBool skipsSmoothing;
} WsFlightQuery;

/* It is short, but not always the shortest. */
typedef struct WsFlight {
    uint32_t size;
    WsOutcome outcome; /* Searching, found, exhausted, or the start or the goal blocked. */
    double length;
    uint32_t expanded;
} WsFlight;

/* What a volume has at the start of a segment, and along it. */
typedef struct WsProbe {
    uint32_t size;
    uint32_t region;     /* 0 if the start is blocked. Flights stay within their region. */
    WsPoint nearestFree; /* To the start. It is the start if nothing is free. */
    WsPoint low; /* Of the leaf that holds the start. Beyond the root, both are the start. */
    WsPoint high;
    double blockedAfter; /* How far the segment gets. Infinite if it is all free. */
} WsProbe;

/* The world's own. That of a painted map follows every edit, and one baked from a mesh does not. */
WS_API WsStatus wsWorldVolume(WsNavigation* navigation, WsVolume** volume);
/* It needs no world. `progress` and `context` may be null. */
WS_API WsStatus wsNewVolume(const WsVolumeSetup* setup, WsProgress progress, void* context,
                            WsVolume** volume);
/* Balls and boxes that come, move and go: they replace the last call's, for this handle alone. */
WS_API WsStatus wsSetVolumeObstacles(WsVolume* volume, const WsShape solids[], uint32_t count);
/* Starts a flight in place of the last. */
WS_API WsStatus wsBeginFlight(WsVolume* volume, const WsFlightQuery* query);
/* Expands at most so many leaves. WsSearching while there is more to do. After that it gives the
 * same answer again, with the points from the start to the goal. */
WS_API WsStatus wsContinueFlight(WsVolume* volume, uint32_t expansions, WsFlight* flight,
                                 WsPoint points[], uint32_t capacity, uint32_t* count);
/* A probe for each segment. The first call after a change labels the whole volume. */
WS_API WsStatus wsProbeVolume(WsVolume* volume, const WsPoint starts[], const WsPoint ends[],
                              uint32_t count, WsProbe probes[]);

/* == Agents == */

#define WS_TICKS_PER_SECOND 30

/* A new agent. */
typedef struct WsAgentSetup {
    uint32_t size;
    WsBool leaves; /* Whether it leaves the level when it enters its goal's cell. */
    WsPosition at;
    double radius; /* From 0.05 to 4. 0 for 0.3. */
    double speed;  /* On plain ground. 0 for 4. */
    double health; /* 0 for 100. */
    double threat;
    int32_t priority; /* As a target of skills. */
    WsBool isInvulnerable;
    const char* name;
    const char* team;    /* None for "crowd". */
    const char* profile; /* None for the default. */
} WsAgentSetup;

/* What an agent is doing. */
typedef enum WsAgentState WS_INT32 {
    WsAgentIdle = 0,
    WsAgentWaiting = 1, /* For its first path. */
    WsAgentWalking = 2,
    WsAgentCrossing = 3, /* On a link. It reappears at the other end. */
    WsAgentArrived = 4,
    WsAgentCutOff = 5, /* As near to its goal as it can get. It goes on when a way opens. */
    WsAgentLeft = 6,
    WsAgentDead = 7
} WsAgentState;

/* What one of the level's own units has in mind. */
typedef enum WsDuty WS_INT32 {
    WsDutyNone = 0,
    WsDutyPatrolling = 1,
    WsDutyNoticing = 2,
    WsDutyChasing = 3,
    WsDutySearching = 4,
    WsDutyReturning = 5,
    WsDutyExploring = 6
} WsDuty;

/* What an agent follows. */
typedef enum WsPlan WS_INT32 {
    WsPlanNone = 0,
    WsPlanPath = 1,
    WsPlanCoarsePath = 2,
    WsPlanGroupPath = 3,
    WsPlanFlow = 4
} WsPlan;

/* An agent as it is now. */
typedef struct WsAgent {
    uint32_t size;
    WsAgentState state;
    uint64_t id;   /* From 0. None is given out twice. */
    WsPosition at; /* If it covers several cells, the centre of the top left one. */
    WsPosition velocity;
    WsPosition wanted; /* The velocity that it would have with nothing in its way. */
    WsPoint place;     /* Where to draw its middle. After wsAdvance, it is between two ticks. */
    WsPoint worldVelocity;
    WsPoint forward; /* Its facing, with a length of 1. */
    double facing;
    double radius;
    double speed;
    double health;
    WsCell goal;
    WsBool hasGoal;
    WsBool holdsGround;
    WsDuty duty;
    WsPlan plan;
    uint32_t object;  /* The level's unit that it is, or 0. */
    uint32_t opening; /* The door that it waits at, or 0. */
} WsAgent;

/* The texts of an agent. */
typedef enum WsLabel WS_INT32 { WsLabelName = 0, WsLabelTeam = 1, WsLabelProfile = 2 } WsLabel;

/* Each names the members of WsOrder that it reads. */
typedef enum WsOrderKind WS_INT32 {
    WsOrderGo = 0,         /* To `goal` as a group, with `formation` and `priority`. */
    WsOrderHalt = 1,       /* They forget their goal. */
    WsOrderHoldGround = 2, /* They halt, and are obstacles until their next order. */
    WsOrderSteer = 3,      /* Along `direction`, as by a stick, until that is 0,0. */
    WsOrderTeleport = 4,   /* To `at`. This and the next two keep their goal. */
    WsOrderSetSpeed = 5,   /* To `speed`. */
    WsOrderSetProfile = 6, /* To `profile`. */
    WsOrderRemove = 7      /* Their ids are refused from then on. */
} WsOrderKind;

/* How a group stands. */
typedef enum WsFormation WS_INT32 {
    WsFormationLoose = 0,
    WsFormationLine = 1,
    WsFormationColumn = 2,
    WsFormationWedge = 3,
    WsFormationBox = 4
} WsFormation;

/* What agents are told. */
typedef struct WsOrder {
    uint32_t size;
    WsOrderKind kind;
    WsCell goal;
    WsFormation formation;
    int32_t priority; /* Of waiting requests for paths, the higher goes first. */
    WsPosition at;
    WsPosition direction;
    double speed;
    const char* profile;
} WsOrder;

/* What the ticks of one call did. */
typedef struct WsTickReport {
    uint32_t size;
    uint32_t ticks;      /* That it ran. */
    uint32_t totalTicks; /* Since the simulation began. */
    uint32_t eventCount;
    uint32_t expanded;
    uint32_t waiting; /* Requests for paths that are left. */
    uint32_t searches;
    uint32_t cacheHits;
} WsTickReport;

/* What can happen to an agent. */
typedef enum WsAgentEventKind WS_INT32 {
    WsAgentEventArrived = 0,
    WsAgentEventBlocked = 1,     /* It has gone as near to its goal as it can. */
    WsAgentEventEnteredLink = 2, /* It reappears at `to` after `seconds`, if there is room. */
    WsAgentEventLeftLink = 3,
    WsAgentEventOpenedDoor = 4,
    WsAgentEventShutDoor = 5
} WsAgentEventKind;

/* Something that happened to an agent in a tick. */
typedef struct WsAgentEvent {
    uint32_t size;
    WsAgentEventKind kind;
    uint64_t agent;
    WsCell at; /* The agent's cell, or the door's. */
    WsCell to;
    double seconds;
    uint32_t door;
} WsAgentEvent;

/* Where an agent first got nowhere for three seconds. */
typedef struct WsStuckMark {
    uint32_t size;
    uint32_t tick;
    uint64_t agent;
    WsPosition at;
} WsStuckMark;

/* A body that the game moves itself. */
typedef struct WsMovingBody {
    uint32_t size;
    WsBool isRigid; /* It is never turned or pushed, and stops rather than crush anyone. */
    WsPosition at;
    WsPosition velocity; /* That it has moved with. */
    WsPosition wanted;   /* That it would take with nothing in its way. */
    double radius;       /* From 0.05 to 4. 0 for 0.3. */
    double topSpeed;     /* 0 for 4. */
} WsMovingBody;

/* The level's units become the first agents, and then its spawn points fill. They answer to each
 * edit of the world. The same calls give the same ticks on every platform. */
WS_API WsStatus wsNewSimulation(WsNavigation* navigation, WsSimulation** simulation);
/* With its world, and the searches that are under way. */
WS_API WsStatus wsSaveSimulation(const WsSimulation* simulation, WsBlob** blob);
/* It goes on as it would have, in a new world. `baked` may be null, as for wsLoad. */
WS_API WsStatus wsLoadSimulation(const uint8_t bytes[], uint32_t count, const WsNavigation* baked,
                                 WsNavigation** navigation, WsSimulation** simulation);
/* An id for each. */
WS_API WsStatus wsAddAgents(WsSimulation* simulation, const WsAgentSetup setups[], uint32_t count,
                            uint64_t agents[]);
/* Gives one order to all of the agents. */
WS_API WsStatus wsOrder(WsSimulation* simulation, const WsOrder* order, const uint64_t agents[],
                        uint32_t count);
/* Runs so many ticks. `report` may be null. */
WS_API WsStatus wsTick(WsSimulation* simulation, uint32_t ticks, WsTickReport* report);
/* Runs the ticks that are due after a frame of that length, and keeps the rest of the time for the
 * next call. It drops time beyond 30 ticks. `report` may be null. */
WS_API WsStatus wsAdvance(WsSimulation* simulation, double seconds, WsTickReport* report);
/* Limits each tick by the clock, so that runs no longer repeat. 0 ends that. */
WS_API WsStatus wsSetTimeBudget(WsSimulation* simulation, double seconds);
/* All but those that were removed. */
WS_API WsStatus wsAgents(const WsSimulation* simulation, WsAgent agents[], uint32_t capacity,
                         uint32_t* count);
/* The agent of each id. */
WS_API WsStatus wsFindAgents(const WsSimulation* simulation, const uint64_t ids[], uint32_t count,
                             WsAgent agents[]);
/* Its name, its team or its profile. */
WS_API WsStatus wsAgentLabel(const WsSimulation* simulation, uint64_t agent, WsLabel label,
                             char text[], uint32_t capacity, uint32_t* count);
/* What is left of its way, from where it stands. */
WS_API WsStatus wsAgentPath(const WsSimulation* simulation, uint64_t agent, WsWaypoint waypoints[],
                            uint32_t capacity, uint32_t* count);
/* The keys that a player has picked up, each followed by a line feed. */
WS_API WsStatus wsAgentKeys(const WsSimulation* simulation, uint64_t agent, char text[],
                            uint32_t capacity, uint32_t* count);
/* The unit that a guard saw at its last look, and goes after: one id, or none. */
WS_API WsStatus wsAgentQuarry(const WsSimulation* simulation, uint64_t guard, uint64_t agents[],
                              uint32_t capacity, uint32_t* count);
/* Those of the last wsTick or wsAdvance. */
WS_API WsStatus wsAgentEvents(const WsSimulation* simulation, WsAgentEvent events[],
                              uint32_t capacity, uint32_t* count);
/* All so far, the oldest first. */
WS_API WsStatus wsStuckMarks(const WsSimulation* simulation, WsStuckMark marks[], uint32_t capacity,
                             uint32_t* count);
/* As wsObjects, but with movers where they are now, and chests open once they have been opened. */
WS_API WsStatus wsSimulationObjects(const WsSimulation* simulation, WsObject objects[],
                                    uint32_t capacity, uint32_t* count);
/* The steering alone: a velocity for each body, to move with for `seconds`. With `mindsWalls`,
 * none crosses a wall of the finder's profile. */
WS_API WsStatus wsAvoid(WsFinder* finder, const WsMovingBody bodies[], uint32_t count,
                        double seconds, WsBool mindsWalls, WsPosition velocities[]);

/* == Skills and loot == */

/* A use of one of the level's skills. wsDescribe adds more. */
typedef struct WsAim {
    uint32_t size;
    WsBool hasCaster;
    uint64_t caster; /* A target that is never hit. */
    WsPosition from;
    WsPosition at;
    const char* skill;
    const char* team; /* The caster's. */
} WsAim;

/* Something of the game's own that a skill may hit. */
typedef struct WsTarget {
    uint32_t size;
    int32_t priority;
    WsPosition at;
    double radius;
    double health; /* 0 for 100, or below 0 if it is dead. */
    double threat;
    WsBool isInvulnerable;
    const char* team;
} WsTarget;

/* After the first, the tests that can spare a target, in the order that they are made. */
typedef enum WsVerdict WS_INT32 {
    WsVerdictHit = 0,
    WsVerdictOutside = 1,
    WsVerdictCaster = 2,
    WsVerdictFaction = 3,
    WsVerdictDead = 4,
    WsVerdictInvulnerable = 5,
    WsVerdictHidden = 6,
    WsVerdictOverLimit = 7
} WsVerdict;

/* One that is in a skill's area. A list of them has the hits first, in the skill's order. */
typedef struct WsTargeted {
    uint32_t size;
    WsVerdict verdict;
    uint64_t target; /* An agent's id, or an index into the game's own targets. */
} WsTargeted;

/* A draw from a table. */
typedef struct WsDrop {
    uint32_t size;
    uint32_t table; /* An index into WsListTables, or UINT32_MAX once it has been removed. */
    uint32_t entry; /* An index into the table's entries. */
    WsBool byPity;
    uint32_t tick;   /* In a simulation. */
    uint32_t source; /* There, the chest or the spawn point. */
} WsDrop;

/* Whom a skill would hit among the game's own targets. */
WS_API WsStatus wsSelectTargets(WsNavigation* navigation, const WsAim* aim,
                                const WsTarget targets[], uint32_t targetCount,
                                WsTargeted targeted[], uint32_t capacity, uint32_t* count);
/* Whom it hits among the agents. With `dealsDamage` it does that too, unless it is WsTooSmall. */
WS_API WsStatus wsCast(WsSimulation* simulation, const WsAim* aim, WsBool dealsDamage,
                       WsTargeted targeted[], uint32_t capacity, uint32_t* count);
/* What chests and spawn points have drawn, the oldest first, without the first `skipped`. */
WS_API WsStatus wsDrops(const WsSimulation* simulation, uint32_t skipped, WsDrop drops[],
                        uint32_t capacity, uint32_t* count);
/* For one of the level's tables. Streams of one seed are unrelated. It counts its own misses, so
 * keep one for each player or place that has its own luck. */
WS_API WsStatus wsNewLoot(WsNavigation* navigation, const char* table, uint64_t seed,
                          uint64_t stream, WsLoot** loot);
/* So many draws. */
WS_API WsStatus wsDrawLoot(WsLoot* loot, uint32_t count, WsDrop drops[]);
/* Each entry's share of many draws, pity included. */
WS_API WsStatus wsLootChances(const WsLoot* loot, double chances[], uint32_t capacity,
                              uint32_t* count);
/* The names of a table's entries, each followed by a line feed. */
WS_API WsStatus wsLootNames(const WsNavigation* navigation, uint32_t table, char text[],
                            uint32_t capacity, uint32_t* count);

/* == Recording == */

/* A recorder takes the world's state, and then every edit, question, order and tick, until it is
 * released. The editor opens what it gives as a .wscapture. The file is written at the end of each
 * frame, so a game that is killed loses at most one. */
WS_API WsStatus wsRecordToFile(WsNavigation* navigation, const char* file, WsRecorder** recorder);
/* It keeps both pointers until it is finished or released. */
WS_API WsStatus wsRecordToSink(WsNavigation* navigation, WsSink sink, void* context,
                               WsRecorder** recorder);
/* Keeps the latest part in so many bytes, or in 32 MB for 0. */
WS_API WsStatus wsRecordInRing(WsNavigation* navigation, uint32_t bytes, WsRecorder** recorder);
/* What a ring holds now, as a capture. It goes on recording. */
WS_API WsStatus wsRingContents(WsRecorder* recorder, WsBlob** blob);

/* Where a game waits for an editor. */
typedef struct WsListening {
    uint32_t size;
    int32_t port;        /* 0 for 7477, or -1 for any that is free. */
    const char* token;   /* From 8 to 64 bytes. None for a random one. */
    const char* address; /* None for 127.0.0.1. Any other lets in other machines. */
} WsListening;

/* Listens for an editor that has the token, and records only while one is attached. All of its
 * work is done in wsEndFrame, which never waits for the editor. A web page cannot listen. */
WS_API WsStatus wsListenForEditor(WsNavigation* navigation, const WsListening* listening,
                                  WsRecorder** recorder);
/* What to give the editor: the address with its port, and the token. */
WS_API WsStatus wsEditorAddress(const WsRecorder* recorder, char text[], uint32_t capacity,
                                uint32_t* count);
WS_API WsStatus wsEditorToken(const WsRecorder* recorder, char text[], uint32_t capacity,
                              uint32_t* count);
/* Whether an editor is attached now. */
WS_API WsStatus wsIsEditorAttached(const WsRecorder* recorder, WsBool* isAttached);
/* Call it once a frame in a game that may be recorded. It ends a frame of the timeline, and serves
 * any editor. `wasEdited` says whether that has changed the world. */
WS_API WsStatus wsEndFrame(WsNavigation* navigation, WsBool* wasEdited);
/* Ends the capture, as releasing the recorder does. WsBadFile if some could not be written. */
WS_API WsStatus wsFinishRecording(WsRecorder* recorder);

/* == Short forms == */

/* For a small program. These take structs by value and ask with the usual options. The arrays of
 * their results belong to the finder, and last until its next question. */

/* A list of cells that a finder holds. */
typedef struct WsCells {
    const WsCell* cells;
    size_t count;
    double cost; /* Of a path. */
} WsCells;

/* A flight that a finder holds. */
typedef struct WsPoints {
    const WsPoint* points;
    size_t count;
    double length;
} WsPoints;

/* These two do what wsRelease does. */
WS_API void wsClose(WsNavigation* navigation);
WS_API void wsFreeFinder(WsFinder* finder);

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
/* A round one, which blocks movement and sight. Its radius is in cells. */
WS_API WsStatus wsAddObstacle(WsNavigation* navigation, WsPoint place, double radius, uint32_t* id);
WS_API WsStatus wsRemoveObstacle(WsNavigation* navigation, uint32_t id);

/* The cheapest path, with both ends. */
WS_API WsStatus wsFindPath(WsFinder* finder, WsCell start, WsCell goal, WsCells* path);
/* The same in slices, each of at most `budget` expansions. */
WS_API WsStatus wsBeginPath(WsFinder* finder, WsCell start, WsCell goal);
WS_API WsStatus wsContinuePath(WsFinder* finder, size_t budget, WsCells* path);
/* Every cell that costs at most `budget` to reach, in reading order. WsNoPath from a wall. */
WS_API WsStatus wsRange(WsFinder* finder, WsCell start, double budget, WsCells* cells);
/* Fills the finder with a flow field, which lasts until its next path, range or flow, even one
 * that fails. Goals in walls are left out; WsNoPath if that leaves none. */
WS_API WsStatus wsFlow(WsFinder* finder, const WsCell goals[], size_t count);
/* The next cell towards the nearest goal, and the cost of the whole way. If it fails, they are
 * the cell itself and infinity. */
WS_API WsStatus wsFlowAt(const WsFinder* finder, WsCell cell, WsCell* next, double* cost);

/* Between the cells' centres, 1.5 above the ground. `clarity` is from 0, hidden, to 1. */
WS_API WsStatus wsLineOfSight(WsFinder* finder, WsCell from, WsCell to, double* clarity);
/* `angle` is the cone's whole width, and `range` is at most 256. */
WS_API WsStatus wsFieldOfView(WsFinder* finder, WsCell from, double range, double facing,
                              double angle, WsCells* cells);

/* Through the world's volume. On a painted map, these points alone are not in the game's world:
 * x and y are a position, and z is a height in cells. */
WS_API WsStatus wsFly(WsFinder* finder, WsPoint start, WsPoint goal, WsPoints* flight);

/* NOLINTEND(modernize-macro-to-enum) */

#ifdef __cplusplus
}
#endif

#endif
