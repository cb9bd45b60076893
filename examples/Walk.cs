// Usage: mcs Walk.cs && mono Walk.exe FILE.wsnav DOOR, with libwaysmith on the library path.
// Walks a unit from the marker "start" to "goal". After its third step, the door shuts.
using System;
using System.Runtime.InteropServices;

struct Cell { public int X, Y; }
struct Point { public double X, Y, Z; }

struct Cells {
    public IntPtr First;
    public UIntPtr Count;
    public double Cost;

    public Cell this[int index] => Marshal.PtrToStructure<Cell>(First + index * Marshal.SizeOf<Cell>());
}

static class Waysmith {
    const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

    [DllImport("waysmith")] public static extern IntPtr wsMessage();
    [DllImport("waysmith")] public static extern int wsOpen([MarshalAs(Utf8)] string file, out IntPtr world);
    [DllImport("waysmith")] public static extern void wsClose(IntPtr world);
    [DllImport("waysmith")] public static extern int wsMarker(IntPtr world, [MarshalAs(Utf8)] string name, out Cell cell);
    [DllImport("waysmith")] public static extern int wsToWorld(IntPtr world, Cell cell, out Point place);
    [DllImport("waysmith")] public static extern int wsSetDoor(IntPtr world, [MarshalAs(Utf8)] string name, int open);
    [DllImport("waysmith")] public static extern int wsNewFinder(IntPtr world, [MarshalAs(Utf8)] string profile, out IntPtr finder);
    [DllImport("waysmith")] public static extern void wsFreeFinder(IntPtr finder);
    [DllImport("waysmith")] public static extern int wsFindPath(IntPtr finder, Cell start, Cell goal, out Cells path);
}

static class Walk {
    static void Check(int status) {
        const int noPath = 2;
        if (status == 0) return;
        Console.Error.WriteLine(Marshal.PtrToStringUTF8(Waysmith.wsMessage()));
        Environment.Exit(status == noPath ? 1 : 2);
    }

    static void Main(string[] arguments) {
        Check(Waysmith.wsOpen(arguments[0], out IntPtr world));
        Check(Waysmith.wsNewFinder(world, null, out IntPtr finder));
        Check(Waysmith.wsMarker(world, "start", out Cell unit));
        Check(Waysmith.wsMarker(world, "goal", out Cell goal));
        for (int step = 0; !unit.Equals(goal); ++step) {
            if (step == 3) Check(Waysmith.wsSetDoor(world, arguments[1], 0));
            Check(Waysmith.wsFindPath(finder, unit, goal, out Cells path));
            unit = path[1];
            Check(Waysmith.wsToWorld(world, unit, out Point place));
            Console.WriteLine(FormattableString.Invariant($"{place.X:F1} {place.Y:F1} {place.Z:F1}"));
        }
        Waysmith.wsFreeFinder(finder);
        Waysmith.wsClose(world);
    }
}
