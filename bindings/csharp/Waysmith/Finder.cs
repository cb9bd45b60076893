using System;
using System.Runtime.ExceptionServices;

namespace Waysmith {
    /// <summary>
    /// Asks a world questions for one profile, and holds the last answers. Keep one for each thread:
    /// different finders search side by side.
    /// </summary>
    public sealed class Finder : Handle {
        private readonly object gate = new();
        private readonly ListBuffer<BareAnswer> bareAnswers = new();
        private readonly ListBuffer<Answer> answers = new();
        private readonly ListBuffer<Cell> cells = new();
        private readonly ListBuffer<Waypoint> waypoints = new();
        // A round ends when the native finder drops its answers.
        private long round;
        private bool hasCells;
        private bool hasWaypoints;

        internal Finder(IntPtr native) : base(native) { }

        internal Prices Prices { get; } = new();

        /// <summary>The cheapest path, with waypoints if a smoothing is given.</summary>
        public unsafe Answer FindPath(Cell start, Cell goal, Smoothing smoothing = Smoothing.Off) {
            // A baked path takes a few microseconds, so this spares it the copying that Ask does.
            var query = new Native.WsQuery {
                size = (uint)sizeof(Native.WsQuery), start = start, goal = goal, smoothing = smoothing
            };
            var bare = new BareAnswer { size = (uint)sizeof(BareAnswer) };
            lock (gate) {
                Call.ThrowIfRunning();
                ThrowIfClosed();
                StartRound(Prices.UnqueuedCount);
                Call.ThrowIfRefused(Native.wsAsk(handle, &query, 1, &bare));
                uint count = bare.CellCount;
                fixed (Cell* room = cells.Resize((int)count)) {
                    Call.ThrowIfRefused(Native.wsAnswerCells(handle, room, count, &count));
                }
                hasCells = true;
                return new Answer(bare, this, round);
            }
        }

        /// <summary>Answers any question. One with no path is no exception, but an outcome.</summary>
        public Answer Ask(Query query) {
            BareAnswer bare = default;
            lock (gate) {
                Ask(One.Of(ref query), One.Of(ref bare));
                return new Answer(bare, this, round);
            }
        }

        /// <summary>Answers each query, in one call. The span lasts until the next question.</summary>
        public ReadOnlySpan<Answer> Ask(ReadOnlySpan<Query> queries) {
            lock (gate) {
                Span<BareAnswer> bare = bareAnswers.Resize(queries.Length);
                Ask(queries, bare);
                return Wrap(bare);
            }
        }

        /// <summary>
        /// Starts a question on the map as it is now, for <see cref="Continue"/> to spread over frames.
        /// </summary>
        public void Begin(in Query query) {
            lock (gate) {
                int earlier = Prices.UnqueuedCount;
                try {
                    Calls.Begin(this, query);
                } catch {
                    Abandon();
                    throw;
                }
                StartRound(earlier);
            }
        }

        /// <summary>
        /// Expands at most so many cells. The outcome is <see cref="Outcome.Searching"/> while there is more to
        /// do.
        /// </summary>
        public Answer Continue(int expansions) {
            lock (gate) {
                Calls.Continue(this, Call.Natural(expansions, nameof(expansions)), out BareAnswer bare);
                hasCells = hasWaypoints = false;
                ThrowIfPriceThrew();
                return new Answer(bare, this, round);
            }
        }

        /// <summary>Copies a query into the queue. It is asked of the map as it is when its turn comes.</summary>
        /// <returns>The ticket that its answer will have.</returns>
        public uint Submit(in Query query) {
            lock (gate) {
                int earlier = Prices.UnqueuedCount;
                try {
                    Calls.Submit(this, query, out uint ticket);
                    if (query.Price != null) Prices.QueueLast(ticket);
                    return ticket;
                } finally {
                    Prices.DropUnqueued(earlier, Prices.UnqueuedCount);
                }
            }
        }

        /// <summary>Takes a query out of the queue.</summary>
        public void Cancel(uint ticket) {
            lock (gate) {
                Calls.Cancel(this, ticket);
                Prices.DropQueued(ticket);
            }
        }

        /// <summary>
        /// Works on the queue until it has expanded so many cells, or has <paramref name="most"/>
        /// answers. The span lasts until the next question.
        /// </summary>
        public ReadOnlySpan<Answer> Serve(int expansions, out bool hasMore, int most = 64) {
            lock (gate) {
                Span<BareAnswer> bare = bareAnswers.Resize((int)Call.Natural(most, nameof(most)));
                Status status = Calls.Serve(this, Call.Natural(expansions, nameof(expansions)), bare, out uint count);
                hasMore = status == Status.Searching;
                StartRound(Prices.UnqueuedCount);
                return Wrap(bare[..(int)count]);
            }
        }

        /// <summary>What the last flow field or range knows of a cell.</summary>
        public Visit FieldAt(Cell cell) {
            Visit visit = default;
            FieldAt(One.Of(ref cell), One.Of(ref visit));
            return visit;
        }

        /// <summary>Gives a visit for each cell.</summary>
        public void FieldAt(ReadOnlySpan<Cell> cells, Span<Visit> visits) => Calls.AnswerField(this, cells, visits);

        /// <summary>A cell as the finder's profile meets it.</summary>
        public CellInfo Inspect(Cell cell) {
            CellInfo info = default;
            Inspect(One.Of(ref cell), One.Of(ref info));
            return info;
        }

        /// <summary>Does the same for each cell.</summary>
        public void Inspect(ReadOnlySpan<Cell> cells, Span<CellInfo> infos) => Calls.InspectCells(this, cells, infos);

        /// <summary>The cells that are seen from the centre of the view's cell, row by row.</summary>
        public ReadOnlySpan<SeenCell> CellsInView(in View view, ListBuffer<SeenCell>? buffer = null) =>
            Calls.ViewCells(this, view, buffer);

        /// <summary>
        /// The steering alone, for bodies that the game moves: a velocity for each, to move with for so
        /// many seconds. With <paramref name="mindsWalls"/>, none crosses a wall.
        /// </summary>
        public void Avoid(ReadOnlySpan<MovingBody> bodies, double seconds, Span<Position> velocities,
                          bool mindsWalls = true) =>
            Calls.Avoid(this, bodies, seconds, mindsWalls, velocities);

        internal ReadOnlySpan<Cell> CellsOf(long answered) {
            if (answered == round && hasCells) return cells.Span;
            lock (gate) {
                ThrowIfStale(answered);
                if (!hasCells) Calls.AnswerCells(this, cells);
                hasCells = true;
                return cells.Span;
            }
        }

        internal ReadOnlySpan<Waypoint> WaypointsOf(long answered) {
            lock (gate) {
                ThrowIfStale(answered);
                if (!hasWaypoints) Calls.AnswerWaypoints(this, waypoints);
                hasWaypoints = true;
                return waypoints.Span;
            }
        }

        private void Ask(ReadOnlySpan<Query> queries, Span<BareAnswer> bare) {
            int earlier = Prices.UnqueuedCount;
            try {
                Calls.Ask(this, queries, bare);
            } catch {
                Abandon();
                throw;
            }
            StartRound(earlier);
        }

        private void StartRound(int earlierPrices) {
            ++round;
            hasCells = hasWaypoints = false;
            Prices.DropUnqueued(0, earlierPrices);
            ThrowIfPriceThrew();
        }

        private ReadOnlySpan<Answer> Wrap(ReadOnlySpan<BareAnswer> bare) {
            Span<Answer> wrapped = answers.Resize(bare.Length);
            for (int i = 0; i < bare.Length; ++i) {
                wrapped[i] = new Answer(bare[i], this, round, Prices.DropQueued(bare[i].Ticket));
            }
            return wrapped;
        }

        private void ThrowIfPriceThrew() {
            if (Prices.Fault() is not { } fault) return;
            Abandon();
            ExceptionDispatchInfo.Throw(fault);
        }

        /// <summary>Leaves nothing of a question that failed, nor of the one before it.</summary>
        private void Abandon() {
            // A callback that is refused must not disturb the question that it is serving.
            if (Call.Running != null || IsClosed) return;
            Calls.Ask(this, default, default);
            ++round;
            Prices.DropUnqueued(0, Prices.UnqueuedCount);
        }

        private void ThrowIfStale(long answered) {
            if (answered != round) {
                throw new InvalidOperationException(
                    "The finder has been asked again since this answer. Copy its cells first, with ToArray.");
            }
        }
    }
}
