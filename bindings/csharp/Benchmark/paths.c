/* The C side of the benchmark. Each finds a path for each pair of ends, and sums the paths' lengths
 * and middle cells, so that the cells must really be there. */
#include <waysmith/waysmith.h>

enum { Room = 16384 };

int64_t sumByShortForm(WsFinder* finder, const WsCell* ends, int32_t count) {
    int64_t sum = 0;
    for (int32_t i = 0; i < count; i += 2) {
        WsCells path;
        if (wsFindPath(finder, ends[i], ends[i + 1], &path) != WsOk) return -1;
        sum += (int64_t)path.count + path.cells[path.count / 2].x;
    }
    return sum;
}

int64_t sumByAsking(WsFinder* finder, const WsCell* ends, int32_t count) {
    static WsCell cells[Room];
    int64_t sum = 0;
    for (int32_t i = 0; i < count; i += 2) {
        const WsQuery query = {.size = sizeof query, .start = ends[i], .goal = ends[i + 1]};
        WsAnswer answer = {.size = sizeof answer};
        uint32_t found = 0;
        if (wsAsk(finder, &query, 1, &answer) != WsOk) return -1;
        if (wsAnswerCells(finder, cells, Room, &found) != WsOk) return -1;
        sum += (int64_t)found + cells[found / 2].x;
    }
    return sum;
}
