// Usage: dotnet run FILE.wsnav DOOR, as the Program.cs of a project that has the package Waysmith.
// Walks a unit from the marker "start" to "goal". After its third step, the door shuts.
using System;
using Waysmith;

using World world = World.Open(args[0]);
using Finder finder = world.NewFinder();

Cell unit = world.Marker("start"), goal = world.Marker("goal");
for (int step = 0; unit != goal; ++step) {
    if (step == 3) world.SetDoor(args[1], isOpen: false);
    Answer path = finder.FindPath(unit, goal);
    if (!path.Found) return 1;
    unit = path.Cells[1];
    var (x, y, z) = world.ToPlace(unit);
    Console.WriteLine(FormattableString.Invariant($"{x:F1} {y:F1} {z:F1}"));
}
return 0;
