"""Usage: python3 walk.py FILE.wsnav DOOR, with libwaysmith on the library path.

Walks a unit from the marker "start" to "goal". After its third step, the door shuts.
"""

import ctypes
import itertools
import sys
from ctypes import byref

NO_PATH = 2


class Cell(ctypes.Structure):
    _fields_ = [("x", ctypes.c_int32), ("y", ctypes.c_int32)]


class Point(ctypes.Structure):
    _fields_ = [("x", ctypes.c_double), ("y", ctypes.c_double), ("z", ctypes.c_double)]


class Cells(ctypes.Structure):
    _fields_ = [
        ("cells", ctypes.POINTER(Cell)),
        ("count", ctypes.c_size_t),
        ("cost", ctypes.c_double),
    ]


ws = ctypes.CDLL("libwaysmith.so")
ws.wsMessage.restype = ctypes.c_char_p


def check(status: int) -> None:
    if status != 0:
        print(ws.wsMessage().decode(), file=sys.stderr)
        sys.exit(1 if status == NO_PATH else 2)


def walk(file: str, door: str) -> None:
    world, finder = ctypes.c_void_p(), ctypes.c_void_p()
    unit, goal, path, place = Cell(), Cell(), Cells(), Point()
    check(ws.wsOpen(file.encode(), byref(world)))
    check(ws.wsNewFinder(world, None, byref(finder)))
    check(ws.wsMarker(world, b"start", byref(unit)))
    check(ws.wsMarker(world, b"goal", byref(goal)))
    for step in itertools.count():
        if (unit.x, unit.y) == (goal.x, goal.y):
            break
        if step == 3:
            check(ws.wsSetDoor(world, door.encode(), 0))
        check(ws.wsFindPath(finder, unit, goal, byref(path)))
        unit = Cell(path.cells[1].x, path.cells[1].y)
        check(ws.wsToWorld(world, unit, byref(place)))
        print(f"{place.x:.1f} {place.y:.1f} {place.z:.1f}")
    ws.wsFreeFinder(finder)
    ws.wsClose(world)


if __name__ == "__main__":
    walk(*sys.argv[1:])
