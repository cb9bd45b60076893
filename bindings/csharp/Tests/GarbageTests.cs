using static Waysmith.Tests.Runner;

namespace Waysmith.Tests {
    internal static class GarbageTests {
        public static void TheMeasureSeesGarbage() {
            using World world = Levels.Keep();
            Check(GarbageOf(() => world.Objects()) > 0);
        }

        public static void QuestionsMakeNone() {
            using World world = Levels.Keep();
            using Finder finder = world.NewFinder();
            var laden = new Query {
                Goal = new Cell(29, 11), Start = new Cell(12, 15), Profile = "cart", Smoothing = Smoothing.Spline,
                Blocked = new Cell[5000], Price = cell => cell.X % 3, Edits = new[] { Edit.SetDoor(1, false) }
            };
            Query[] batch = { laden, new() { Question = Question.Range, Budget = 5 } };
            Equal(GarbageOf(() => {
                Check(finder.FindPath(laden.Start, laden.Goal).Cells.Length > 16);
                Check(finder.Ask(laden).Waypoints.Length > 2);
                Check(finder.Ask(batch)[1].Cells.Length > 9);
                Check(finder.FieldAt(new Cell(1, 0)).Cost == 1);
                finder.Begin(laden);
                while (finder.Continue(50).Outcome == Outcome.Searching) { }
                finder.Submit(laden);
                Check(finder.Serve(int.MaxValue, out _)[0].Found);
            }), 0);
        }

        public static void AFrameOfAGameMakesNone() {
            using World world = Levels.Keep();
            using Finder finder = world.NewFinder();
            using Simulation play = world.NewSimulation();
            using FlightVolume volume = Levels.Courtyard().NewVolume();
            using SpatialIndex index = SpatialIndex.Create();
            using Fog fog = world.NewFog();
            ulong body = index.Insert(Shape.Ball(default, 1));
            View[] views = { new() { At = new Position(9, 9), Range = 6 } };
            var flight = new FlightQuery { Start = new Point(101, 6, 49), Goal = new Point(113, 6, 47) };
            (ListBuffer<Agent> agents, ListBuffer<AgentEvent> events) = (new(), new());
            (ListBuffer<Point> points, ListBuffer<ulong> bodies, ListBuffer<SeenCell> seen) = (new(), new(), new());
            Equal(GarbageOf(() => {
                world.Apply(Edit.RemoveObstacle(world.Apply(Edit.AddCircle(new Position(9, 1), 1))));
                play.Give(0, Order.Go(world.ToCell(world.ToPlace(new Cell(3, 3)))));
                play.Advance(0.1);
                play.Events(events);
                Check(play.Agents(agents).Length > 16);
                Check(world.Look(new Look { To = new Position(2, 2) }).Clarity > 0);
                Check(finder.CellsInView(views[0], seen).Length > 16);
                fog.Reveal(0, views);
                Check(volume.Fly(flight, out _, points).Length >= 2);
                index.Move(body, default);
                Check(index.Overlapping(Shape.Ball(default, 1), bodies).Length == 1);
            }), 0);
        }
    }
}
