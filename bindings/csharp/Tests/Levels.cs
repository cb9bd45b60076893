using System.IO;

namespace Waysmith.Tests {
    internal static class Levels {
        /// <summary>7 by 3, with a gate at 4,0 and a wall below it.</summary>
        internal static World Courtyard() => Read("examples/courtyard.wslevel");

        /// <summary>Two floors, with one of each kind of object.</summary>
        internal static World Keep() => Read("tests/conformance/keep.wslevel");

        internal static World Open(int width = 20, int height = 20) =>
            World.Create(new WorldSetup { Width = width, Height = height });

        internal static World Read(string file) => World.Parse(File.ReadAllText(Runner.InCheckout(file)));
    }
}
