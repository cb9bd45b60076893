using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;
using static Waysmith.Tests.Runner;

namespace Waysmith.Tests {
    internal static class MisuseTests {
        private static readonly Cell Far = new(9, 9);

        private static void Refused(Action work, [CallerLineNumber] int line = 0) =>
            Equal(Throws<WaysmithException>(work, "", line).Status, Status.BadArgument, line);

        private static unsafe bool IsNativelyOpen(IntPtr world) {
            var info = new WorldInfo { size = (uint)sizeof(WorldInfo) };
            return Native.wsWorldInfo(world, &info) == Status.Ok;
        }

        public static void AStaleIdIsRefused() {
            using World world = Levels.Open();
            uint obstacle = world.Apply(Edit.AddCircle(new Position(5, 5), 1));
            world.Apply(Edit.RemoveObstacle(obstacle));
            Refused(() => world.Apply(Edit.RemoveObstacle(obstacle)));
            using Simulation play = world.NewSimulation();
            ulong agent = play.Add(new AgentSetup { At = new Position(1, 1) });
            play.Give(agent, Order.Remove);
            Refused(() => play.Find(agent));
            Refused(() => play.Give(ulong.MaxValue, Order.Halt));
            using SpatialIndex index = SpatialIndex.Create();
            ulong body = index.Insert(Shape.Ball(default, 1));
            index.Remove(body);
            Refused(() => index.Move(body, default));
            Refused(() => world.NewFinder().Cancel(7));
        }

        public static void AStaleAnswerIsRefused() {
            using Finder finder = Levels.Open().NewFinder();
            Answer first = finder.FindPath(default, Far, Smoothing.Pulled), second = finder.FindPath(Far, default);
            Throws<InvalidOperationException>(() => _ = first.Cells, "asked again");
            Throws<InvalidOperationException>(() => _ = first.Waypoints, "asked again");
            Check(first.Found);
            Refused(() => finder.Begin(new Query { Profile = "nobody" }));
            Throws<InvalidOperationException>(() => _ = second.Cells, "asked again");
            Equal(default(Answer).Cells.Length, 0);
        }

        public static void WhatIsClosedThrowsAndWhatWasMadeFromItGoesOn() {
            World world = Levels.Open();
            Finder finder = world.NewFinder();
            Fog fog = world.NewFog();
            world.Dispose();
            world.Dispose();
            fog.Dispose();
            Throws<ObjectDisposedException>(() => world.NewFinder(), "World");
            Throws<ObjectDisposedException>(() => finder.Ask(new Query { Fog = fog }), "Fog");
            Answer path = finder.Ask(new Query { Goal = Far });
            Check(path.Found);
            finder.Dispose();
            Throws<ObjectDisposedException>(() => _ = path.Cells, "Finder");
            Throws<ObjectDisposedException>(() => finder.FindPath(default, Far), "Finder");
        }

        public static void WhatIsNotFiniteIsRefused() {
            using World world = Levels.Open();
            foreach (double bad in new[] { double.NaN, double.PositiveInfinity, double.NegativeInfinity }) {
                var at = new Position(bad, 1);
                Refused(() => world.ToCell(new Point(bad, 0, 0)));
                Refused(() => world.Apply(Edit.AddCircle(at, 1)));
                Refused(() => world.Look(new Look { To = at }));
                Refused(() => world.Detect(new Watch { Facing = bad }));
                Refused(() => world.NewFinder().CellsInView(new View { Range = bad }));
                Refused(() => world.NewFinder().Ask(new Query { Question = Question.StraightLine, To = at }));
                Refused(() => world.NewSimulation().Add(new AgentSetup { At = at }));
                Refused(() => world.NewSimulation().Advance(bad));
                Refused(() => world.NewSight().Update(bad));
                Refused(() => world.NewVolume().Begin(new FlightQuery { Goal = new Point(0, 0, bad) }));
                Refused(() => SpatialIndex.Create().Insert(Shape.Ball(default, bad)));
            }
        }

        public static void WrongLengthsAndValuesAreRefused() {
            using World world = Levels.Open();
            var block = new CellRect(0, 0, 4, 4, 0);
            Throws<ArgumentException>(() => world.ToPlaces(new Cell[3], new Point[2]), "room for 2 of 3");
            Throws<ArgumentException>(() => world.Apply(new Edit[3], new uint[1]), "added");
            Throws<ArgumentException>(() => world.GetBlock(CellLayer.Terrain, block, new byte[15]), "15 of 16");
            Throws<ArgumentException>(() => SpatialIndex.Create().Move(new ulong[2], new Point[1]), "centres");
            var uneven = new WorldSetup { Width = 2, Height = 2, Cells = new byte[1], Heights = new byte[4] };
            Throws<ArgumentException>(() => World.Create(uneven), "Heights");
            Throws<ArgumentException>(() => world.Marker("a\0b"), "null character");
            Throws<ArgumentOutOfRangeException>(() => world.NewSimulation().Tick(-1));
            Refused(() => world.ToPlaces(new Cell[3], default));
            Refused(() => world.SetBlock(CellLayer.Terrain, block, new byte[3]));
            Refused(() => world.NewFinder().Ask(new Query { Question = (Question)99 }));
            Refused(() => world.NewFog().Merge(null!));
            Refused(() => World.Parse(null!));
            Equal(Throws<WaysmithException>(() => World.Open(new byte[100])).Status, Status.BadFile);
            Throws<WaysmithException>(() => World.Open("absent.wsnav"), "absent.wsnav");
        }

        public static void ACallbacksExceptionComesOutOfItsCall() {
            using World world = Levels.Open(160, 160);
            using Finder finder = world.NewFinder();
            var broken = new Query { Goal = Far, Price = _ => throw new FormatException("mine") };
            Throws<FormatException>(() => finder.Ask(broken), "mine");
            Throws<FormatException>(() => {
                finder.Begin(broken);
                finder.Continue(100);
            });
            Refused(() => finder.Continue(100));
            Throws<FormatException>(() => world.Bake(_ => throw new FormatException()));
            Throws<WaysmithException>(() => world.Bake(_ => false));
            broken.Price = _ => finder.FindPath(Far, Far).GoalIndex;
            Throws<InvalidOperationException>(() => finder.Ask(broken), "callback");
            Check(finder.FindPath(default, Far).Found);
        }

        public static void TheLogHearsEachFailure() {
            var heard = new List<string>();
            Library.LogHandler = (status, message) => heard.Add($"{status} {message}");
            WaysmithException refusal = Throws<WaysmithException>(() => Levels.Open().NewFinder("nobody"), "nobody");
            Library.LogHandler = (_, _) => throw new FormatException();
            Throws<FormatException>(() => World.Parse("{"));
            Library.LogHandler = null;
            Throws<WaysmithException>(() => World.Parse("{"));
            Equal(heard.Single(), $"BadArgument {refusal.Message}");
        }

        public static void AHandleThatACallbackDisposesOfIsStillReleased() {
            World other = Levels.Open();
            IntPtr native = other.DangerousGetHandle();
            using Finder finder = Levels.Open().NewFinder();
            Check(finder.Ask(new Query { Goal = Far, Price = _ => { other.Dispose(); return 0; } }).Found);
            Check(SpinWait.SpinUntil(() => !IsNativelyOpen(native), 30_000));
        }

        public static void TheFinalizersThreadReleasesWhatWasForgotten() {
            (IntPtr native, Finder finder) = Forget();
            for (int i = 0; i < 20; ++i) {
                Forget();
                GC.Collect();
                Check(finder.FindPath(default, Far).Found);
            }
            GC.WaitForPendingFinalizers();
            Check(!IsNativelyOpen(native));
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static (IntPtr, Finder) Forget() {
            World world = Levels.Keep();
            world.NewSimulation().Tick();
            world.NewSight().TrackFog("players");
            Check(IsNativelyOpen(world.DangerousGetHandle()));
            return (world.DangerousGetHandle(), world.NewFinder());
        }

        public static void DisposingUnderAnotherThreadsCallsIsAnException() {
            for (int i = 0; i < 50; ++i) {
                Finder finder = Levels.Open().NewFinder();
                using var begun = new ManualResetEventSlim();
                Task<Exception> asking = Task.Run(() => Throws<Exception>(() => {
                    while (finder.FindPath(default, Far).Cells.Length == 10) begun.Set();
                }));
                Check(begun.Wait(30_000));
                finder.Dispose();
                Check(asking.Result is ObjectDisposedException or WaysmithException);
            }
        }
    }
}
