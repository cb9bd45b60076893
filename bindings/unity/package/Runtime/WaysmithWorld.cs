using System;
using System.Collections.Generic;
using UnityEngine;

namespace Waysmith.Unity {
    /// <summary>
    /// A running world in a scene, whose agents it ticks. It opens when it is first needed, and closes
    /// when it is disabled.
    /// </summary>
    [DefaultExecutionOrder(-100)]
    public abstract class WaysmithWorld : MonoBehaviour {
        private static readonly List<WaysmithWorld> enabledWorlds = new();

        [Tooltip("More for the level, as JSON with keys of a .wslevel file, such as profiles.")]
        [TextArea] public string description = "";

        [Tooltip("The floor whose cells are drawn while this is selected.")]
        [Min(0)] public int gizmoFloor;

        private readonly Recorders recorders = new();
        private Running? running;

        /// <summary>Is raised each time that the world has been made, for the game to add links and the like.</summary>
        public event Action? Opened;

        /// <summary>Is raised when an attached editor has changed the world.</summary>
        public event Action? EditedByEditor;

        /// <summary>The first that is enabled. Components that name no world use it.</summary>
        public static WaysmithWorld? Main => enabledWorlds.Count > 0 ? enabledWorlds[0] : null;

        /// <summary>The whole library. Do not keep it, as <see cref="Rebuild"/> replaces it.</summary>
        public World World => Current.World;

        /// <summary>A finder for the default profile and the main thread.</summary>
        public Finder Finder => Current.Finder;

        public Simulation Simulation => Current.Simulation;

        /// <summary>Turns the library's points into places in the scene, and back.</summary>
        public SceneFrame Frame => Current.Frame;

        /// <summary>The scene's units between neighbouring centres, along a row.</summary>
        public float CellSize => Frame.DirectionToScene(Current.Info.Right).magnitude;

        /// <summary>The direction of height, with a length of 1.</summary>
        public Vector3 Up => Frame.DirectionToScene(Current.Info.Up).normalized;

        /// <summary>Whether the map lies in the plane of x and y, where things face along their x axes.</summary>
        public bool Is2D => Math.Abs(Up.z) > Math.Abs(Up.y);

        /// <summary>Whether <see cref="ListenForEditor"/> also works outside a development build.</summary>
        public bool ListensInRelease { get; set; }

        /// <summary>Has the address and the token to give an editor, or is null. Do not keep it.</summary>
        public Recorder? Listener => recorders.Listener;

        private Running Current {
            get {
                if (running != null) CatchUp(running.World);
                return running ?? Open();
            }
        }

        /// <summary>The cell under a place, or -1,-1 off the map.</summary>
        public Cell ToCell(Vector3 place) => World.ToCell(Frame.FromScene(place));

        public Position ToPosition(Vector3 place) => World.ToPosition(Frame.FromScene(place));

        public Heading ToHeading(Vector3 direction) => World.ToHeading(Frame.DirectionFromScene(direction));

        public Vector3 ToScene(Cell cell) => Frame.ToScene(World.ToPlace(cell));

        public Vector3 ToScene(Position position) => Frame.ToScene(World.ToPlace(position));

        /// <summary>
        /// Fills the list with the corners of the cheapest path, or empties it if there is none. A capture lists
        /// it under the unit and the label.
        /// </summary>
        public Outcome FindPath(Vector3 from, Vector3 to, List<Vector3> corners, string? profile = null,
                                ulong unit = 0, string? label = null) {
            Answer path = Finder.Ask(new Query {
                Start = ToCell(from), Goal = ToCell(to), Smoothing = Smoothing.Pulled, Profile = profile,
                Unit = unit, Label = label
            });
            ToScene(path.Waypoints, corners);
            return path.Outcome;
        }

        /// <summary>
        /// Makes the world again from its source. Agents and obstacles come along, and other edits do not.
        /// </summary>
        public void Rebuild() {
            Close();
            Open();
        }

        /// <summary>
        /// Records in a <c>.wscapture</c>. If the world is made again, "game.wscapture" ends and
        /// "game-2.wscapture" begins.
        /// </summary>
        public void RecordToFile(string file) => recorders.RecordToFile(World, file);

        /// <summary>Records to a function. If the world is made again, that is given a new capture.</summary>
        public void RecordToSink(CaptureSink sink) => recorders.RecordToSink(World, sink);

        /// <summary>Keeps the latest part in so many bytes, or in 32 MB, since the world was last made.</summary>
        public void RecordInRing(int bytes = 0) => recorders.RecordInRing(World, bytes);

        /// <summary>Saves what the ring holds now, as a <c>.wscapture</c>. It goes on recording.</summary>
        public void SaveRing(string file) {
            _ = World;
            recorders.SaveRing(file);
        }

        /// <summary>Lets in an editor that has the token. It must attach again if the world is made again.</summary>
        /// <returns>False in a release build, unless <see cref="ListensInRelease"/> is set.</returns>
        public bool ListenForEditor(Listening listening = default) {
            if (!Debug.isDebugBuild && !ListensInRelease) return false;
            recorders.Listen(World, listening);
            return true;
        }

        /// <summary>Ends all recording and listening, as disabling the world does.</summary>
        public void StopRecording() => recorders.Stop();

        /// <summary>The place itself, or if that is off the map, one a little inside its nearest edge.</summary>
        internal Vector3 OntoMap(Vector3 place) {
            if (ToCell(place).X >= 0) return place;
            WorldInfo info = Current.Info;
            Vector3 first = ToScene(new Cell(0, 0)), last = ToScene(new Cell(info.Width - 1, info.Height - 1));
            Position at = ToHeading(place - first).Offset, end = ToHeading(last - first).Offset;
            static float Inwards(double at, double end) => (float)(Math.Min(Math.Max(at, 0.5), end - 0.4) - at);
            return place + Frame.DirectionToScene(info.Right) * Inwards(at.X, end.X)
                         + Frame.DirectionToScene(info.Down) * Inwards(at.Y, end.Y);
        }

        internal void ToScene(ReadOnlySpan<Waypoint> waypoints, List<Vector3> corners) {
            SceneFrame frame = Frame;
            corners.Clear();
            foreach (Waypoint waypoint in waypoints) corners.Add(frame.ToScene(waypoint.Place));
        }

        protected abstract World Make(out SceneFrame frame);

        /// <summary>Takes in what has changed in the source, before each use of the world.</summary>
        protected virtual void CatchUp(World world) { }

        protected void Close() {
            recorders.Pause();
            running?.Close();
            running = null;
        }

        protected virtual void OnEnable() => enabledWorlds.Add(this);

        protected virtual void OnDisable() {
            enabledWorlds.Remove(this);
            StopRecording();
            Close();
        }

        // This runs before the game's own scripts, so it ends the frame before.
        protected void Update() {
            if (recorders.IsActive && World.EndFrame()) EditedByEditor?.Invoke();
            if (enabled) Simulation.Advance(Time.deltaTime);
        }

        protected virtual void OnDrawGizmosSelected() {
            if (running != null) WorldGizmos.DrawCells(this);
        }

        private Running Open() {
            if (!enabledWorlds.Contains(this)) throw new InvalidOperationException($"The world {name} is not enabled.");
            World? world = null;
            try {
                world = Make(out SceneFrame frame);
                if (!string.IsNullOrWhiteSpace(description)) world.Describe(description);
                running = new Running(world, frame);
            } catch {
                world?.Dispose();
                enabled = false; // Or it would fail again in every frame.
                throw;
            }
            recorders.Resume(world);
            Opened?.Invoke();
            return Current;
        }

        private sealed class Running {
            internal readonly World World;
            internal readonly Finder Finder;
            internal readonly Simulation Simulation;
            internal readonly WorldInfo Info;
            internal readonly SceneFrame Frame;

            internal Running(World world, SceneFrame frame) {
                (World, Info, Frame) = (world, world.Info, frame);
                (Finder, Simulation) = (world.NewFinder(), world.NewSimulation());
            }

            internal void Close() {
                Simulation.Dispose();
                Finder.Dispose();
                World.Dispose();
            }
        }
    }
}
