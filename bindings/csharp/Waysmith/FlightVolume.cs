using System;

namespace Waysmith {
    /// <summary>Free and blocked space, and the search of one flight through it. Keep one for each thread.</summary>
    public sealed class FlightVolume : Handle {
        internal FlightVolume(IntPtr native) : base(native) { }

        /// <summary>Builds a volume round triangles and solids. It needs no world.</summary>
        public static FlightVolume Create(in VolumeSetup setup, ProgressHandler? progress = null) {
            Calls.NewVolume(setup, progress, out FlightVolume volume);
            return volume;
        }

        /// <summary>Sets the balls and boxes that come, move and go, in place of the last call's.</summary>
        public void SetObstacles(ReadOnlySpan<Shape> solids) => Calls.SetVolumeObstacles(this, solids);

        /// <summary>Finds a flight, and gives its points from the start to the goal.</summary>
        public ReadOnlySpan<Point> Fly(in FlightQuery query, out Flight flight, ListBuffer<Point>? buffer = null) {
            Begin(query);
            return Calls.ContinueFlight(this, uint.MaxValue, out flight, buffer);
        }

        /// <summary>Starts a flight in place of the last, for <see cref="Continue"/> to spread over frames.</summary>
        public void Begin(in FlightQuery query) => Calls.BeginFlight(this, query);

        /// <summary>
        /// Expands at most so many leaves. The outcome is <see cref="Outcome.Searching"/> while there is more
        /// to do.
        /// </summary>
        public ReadOnlySpan<Point> Continue(int expansions, out Flight flight, ListBuffer<Point>? buffer = null) =>
            Calls.ContinueFlight(this, Call.Natural(expansions, nameof(expansions)), out flight, buffer);

        /// <summary>What there is at the start of a segment, and along it.</summary>
        public Probe Probe(Point start, Point end) {
            Probe probe = default;
            Probe(One.Of(ref start), One.Of(ref end), One.Of(ref probe));
            return probe;
        }

        /// <summary>Gives a probe for each segment.</summary>
        public void Probe(ReadOnlySpan<Point> starts, ReadOnlySpan<Point> ends, Span<Probe> probes) =>
            Calls.ProbeVolume(this, starts, ends, probes);
    }
}
