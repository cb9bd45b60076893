using System;
using System.Text;

namespace Waysmith {
    /// <summary>A running world. Any thread may use it, and calls on it take turns.</summary>
    public sealed partial class World : Handle {
        /// <summary>The terrain of a cell that is not part of the map.</summary>
        public const byte Outside = Native.WS_OUTSIDE;

        internal World(IntPtr native) : base(native) { }

        /// <summary>Opens a <c>.wsnav</c> file.</summary>
        public static World Open(string file) {
            Calls.Open(file, out World world);
            return world;
        }

        /// <summary>Opens a copy of a <c>.wsnav</c> file's bytes.</summary>
        public static World Open(ReadOnlySpan<byte> bytes) {
            Calls.OpenCopy(bytes, out World world);
            return world;
        }

        /// <summary>
        /// Opens a <c>.wsnav</c> file where it lies, such as in a mapped file. The bytes must start at a
        /// multiple of 8, and outlast all that is made from the world.
        /// </summary>
        public static unsafe World OpenInPlace(void* bytes, UIntPtr size) {
            using Call call = Call.Begin();
            IntPtr world;
            call.Check(Native.wsOpenMemory((IntPtr)bytes, size, &world));
            return new World(world);
        }

        /// <summary>Makes a world from the text of a <c>.wslevel</c> file.</summary>
        public static World Parse(string level) {
            Calls.ParseLevel(level, out World world);
            return world;
        }

        /// <summary>Makes a world from the game's own cells.</summary>
        public static World Create(in WorldSetup setup) {
            Calls.NewWorld(setup, out World world);
            return world;
        }

        /// <summary>
        /// Makes a world from the bytes of <see cref="Save"/>. If the saved one came from a <c>.wsnav</c>,
        /// pass that file's world as <paramref name="baked"/>, and its speed-ups are not built again.
        /// </summary>
        public static World Load(ReadOnlySpan<byte> saved, World? baked = null) {
            Calls.Load(saved, baked, out World world);
            return world;
        }

        /// <summary>
        /// All of the world, with the ids of its obstacles. <see cref="Simulation.Save"/> has agents too.
        /// </summary>
        public byte[] Save() {
            Calls.Save(this, out Blob blob);
            return blob.Take();
        }

        /// <summary>The world as it is now, as the text of a <c>.wslevel</c> file.</summary>
        public string SaveLevel() {
            Calls.SaveLevel(this, out Blob blob);
            return Encoding.UTF8.GetString(blob.Take());
        }

        /// <summary>The world as it is now, as a <c>.wsnav</c> file.</summary>
        public byte[] Bake(ProgressHandler? progress = null) {
            Calls.Bake(this, progress, out Blob blob);
            return blob.Take();
        }

        /// <summary>Makes a finder for a profile, or for the default one. Keep one for each thread.</summary>
        public Finder NewFinder(string? profile = null) {
            Calls.NewFinder(this, profile, out Finder finder);
            return finder;
        }

        /// <summary>Makes a simulation, whose first agents are the level's units.</summary>
        public Simulation NewSimulation() {
            Calls.NewSimulation(this, out Simulation simulation);
            return simulation;
        }

        /// <summary>Makes a sight of the level's units, which follows all that changes in the world.</summary>
        public Sight NewSight() {
            Calls.NewSight(this, out Sight sight);
            return sight;
        }

        /// <summary>
        /// Makes a fog that the game keeps up: all unknown, or from the bytes of <see cref="Fog.Save"/>.
        /// </summary>
        public Fog NewFog(ReadOnlySpan<byte> saved = default) {
            Calls.NewFog(this, saved, out Fog fog);
            return fog;
        }

        /// <summary>Makes a volume of the world's own. That of a painted map follows every edit.</summary>
        public FlightVolume NewVolume() {
            Calls.WorldVolume(this, out FlightVolume volume);
            return volume;
        }

        /// <summary>Makes the luck of one player or place, for one of the level's tables.</summary>
        public Loot NewLoot(string table, ulong seed, ulong stream = 0) {
            Calls.NewLoot(this, table, seed, stream, out Loot loot);
            return loot;
        }
    }
}
