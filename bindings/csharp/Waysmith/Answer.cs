using System;

namespace Waysmith {
    /// <summary>
    /// How a question ended. Its cells and waypoints lie in its finder, and last until that finder's
    /// next question: call <c>ToArray</c> to keep them.
    /// </summary>
    public readonly struct Answer {
        private readonly BareAnswer bare;
        private readonly Finder? finder;
        private readonly long round;

        internal Answer(in BareAnswer bare, Finder finder, long round, Exception? fault = null) {
            this.bare = fault == null ? bare : new BareAnswer { Ticket = bare.Ticket };
            this.finder = finder;
            this.round = round;
            Fault = fault;
        }

        /// <summary>Whether what was asked for was found.</summary>
        public bool Found => bare.Outcome == Outcome.Found;

        /// <summary>How the question ended, or that it is still searching.</summary>
        public Outcome Outcome => bare.Outcome;

        /// <summary>The cost along the cells, or along the line.</summary>
        public double Cost => bare.Cost;

        /// <summary>The cost along the waypoints.</summary>
        public double SmoothCost => bare.SmoothCost;

        /// <summary>The last of its cells, if it has any.</summary>
        public Cell End => bare.End;

        /// <summary>The algorithm that ran.</summary>
        public Algorithm Algorithm => bare.Algorithm;

        /// <summary>How many cells the search expanded.</summary>
        public long Expanded => bare.Expanded;

        /// <summary>Which of the goals of <see cref="Question.Nearest"/> was reached.</summary>
        public int GoalIndex => (int)bare.GoalIndex;

        /// <summary>What <see cref="Finder.Submit"/> gave for the question.</summary>
        public uint Ticket => bare.Ticket;

        /// <summary>
        /// What the price of a queued question threw. The outcome is then <see cref="Outcome.Nothing"/>.
        /// </summary>
        public Exception? Fault { get; }

        /// <summary>Its cells. A path has both its ends.</summary>
        /// <exception cref="InvalidOperationException">The finder has been asked again.</exception>
        public ReadOnlySpan<Cell> Cells =>
            bare.CellCount == 0 ? default : finder!.CellsOf(round).Slice((int)bare.FirstCell, (int)bare.CellCount);

        /// <summary>The corners of the route, if the query asked for smoothing.</summary>
        /// <exception cref="InvalidOperationException">The finder has been asked again.</exception>
        public ReadOnlySpan<Waypoint> Waypoints =>
            bare.WaypointCount == 0
                ? default
                : finder!.WaypointsOf(round).Slice((int)bare.FirstWaypoint, (int)bare.WaypointCount);
    }
}
