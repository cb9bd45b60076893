using System;
using System.IO;
using System.Linq;
using static Waysmith.Tests.Runner;

namespace Waysmith.Tests {
    internal static class WorldTests {
        private static double CostAcross(World world) {
            using Finder finder = world.NewFinder();
            return finder.FindPath(new Cell(0, 0), new Cell(6, 0)).Cost;
        }

        public static unsafe void EachWayOfOpeningGivesTheSameWorld() {
            using World level = Levels.Courtyard();
            byte[] baked = level.Bake();
            string file = Path.Combine(Path.GetTempPath(), $"château-{Guid.NewGuid()}.wsnav");
            File.WriteAllBytes(file, baked);
            using World opened = World.Open(file);
            File.Delete(file);
            Check(opened.Info.IsBaked && !level.Info.IsBaked);
            Equal(CostAcross(opened), 6);
            Equal(CostAcross(World.Parse(level.SaveLevel())), 6);
            Equal(CostAcross(World.Load(opened.Save(), opened)), 6);
            var aligned = new ulong[baked.Length / 8 + 1];
            Buffer.BlockCopy(baked, 0, aligned, 0, baked.Length);
            fixed (ulong* bytes = aligned) {
                using World inPlace = World.OpenInPlace(bytes, (UIntPtr)baked.Length);
                Equal(CostAcross(inPlace), 6);
            }
        }

        public static void AWorldIsMadeOfTheGamesOwnLayers() {
            using World world = World.Create(new WorldSetup {
                Width = 3, Height = 1, CellSize = 2, Axes = Axes.Unity, Origin = new Point(10, 0, 0),
                Terrains = new[] { new TerrainKind { Name = "prés" }, new TerrainKind { Name = "mud", Penalty = 10 } },
                Cells = new byte[] { 0, 1, 0 }, Heights = new byte[] { 0, 0, 3 }, Penalties = new byte[] { 0, 0, 5 }
            });
            Equal(string.Join(",", world.Names(EntryList.Terrains)), "prés,mud");
            Equal(world.IndexOf(EntryList.Terrains, "MUD"), 1);
            Near(world.NewFinder().FindPath(new Cell(0, 0), new Cell(2, 0)).Cost, 3.5);
            Equal(world.ToPlace(new Cell(2, 0)), new Point(15, 6, -1));
            Equal(world.ToPlace(new Position(0.25, 0.5)), new Point(10.5, 0, -1));
            Equal(world.ToPosition(new Point(13, 0, -0.5)), new Position(1.5, 0.25));
            Equal(world.ToCell(world.ToPosition(new Cell(1, 0))), new Cell(1, 0));
            Near(world.ToHeading(new Point(0, 0, -4)).Facing, 90);
        }

        public static void EachEditIsMade() {
            using World world = Levels.Keep();
            Cell a = new(0, 0), b = new(1, 0), far = new(5, 0), upstairs = world.ToFloor(new Cell(20, 9), 1);
            Equal(world.FloorOf(upstairs), 1);
            world.Apply(new[] {
                Edit.SetTerrain(a, 2), Edit.SetHeight(a, 3), Edit.SetPenalty(a, 4), Edit.AddLink(a, far, 1.5, true),
                Edit.AddBarrier(a, b), Edit.RemoveJoin(new Cell(19, 9), upstairs), Edit.SetDoor(1, false)
            });
            var value = new byte[1];
            foreach (CellLayer layer in new[] { CellLayer.Terrain, CellLayer.Height, CellLayer.Penalty }) {
                world.GetBlock(layer, new CellRect(0, 0, 1, 1, 0), value);
                Equal((int)value[0], 2 + (int)layer);
            }
            Check(world.Connections().SequenceEqual(new[] { Edit.AddLink(a, far, 1.5, true), Edit.AddBarrier(a, b) }));
            Check(!world.Objects()[0].IsOpen);
            Edit join = Edit.AddJoin(new Cell(19, 9), upstairs);
            world.Apply(new[] { Edit.RemoveLinks(a, far), Edit.RemoveBarrier(a, b), join });
            Equal(world.Connections().Single(), join);
        }

        public static void ObstaclesComeAndGo() {
            using World world = Levels.Open();
            using Finder finder = world.NewFinder();
            var ids = new uint[3];
            var triangle = new Position[] { new(-1, -1), new(1, -1), new(0, 1) };
            world.Apply(new[] {
                Edit.AddCircle(new Position(3.5, 3.5), 1), Edit.AddBox(new Position(9.5, 9.5), 5, 1, 90),
                Edit.AddPolygon(new Position(15.5, 15.5), triangle)
            }, ids);
            Equal(string.Join(",", ids.Select(id => world.OutlineOf(id).Length)), "24,4,3");
            Equal(finder.Inspect(new Cell(9, 11)).Region, 0u);
            world.Apply(Edit.RemoveObstacle(ids[1]));
            Equal(finder.Inspect(new Cell(9, 11)).StepCost, 1);
            world.Reset();
            Equal(world.Objects().Length, 0);
        }

        public static void ALevelIsDescribed() {
            using World world = Levels.Courtyard();
            world.SetDoor("gate", false);
            Check(CostAcross(world) > 6);
            world.Describe("{\"markers\": [{\"name\": \"well\", \"at\": [2, 1]}]}");
            Equal(world.Marker("well"), new Cell(2, 1));
            Check(world.Description().Contains("well", StringComparison.Ordinal));
            world.RemoveEntry(EntryList.Markers, world.IndexOf(EntryList.Markers, "well"));
            Equal(world.Names(EntryList.Markers).Length, 2);
            Equal(world.Names(EntryList.Skills).Length, 0);
            Equal(world.CornersOf(new Cell(1, 1)).Length, 4);
            Equal(world.CellsIn(Pattern.Line, new Cell(0, 0), new Cell(3, 0))[2], new Cell(2, 0));
        }

        public static void ASpeedUpReportsItsProgressFromAnyThread() {
            using World world = Levels.Open(160, 160);
            world.Apply(Edit.SetTerrain(new Cell(80, 80), 5));
            double last = -1;
            Library.SetThreads(2);
            world.BuildSpeedUp(progress: share => (last = share) <= 1);
            Library.SetThreads(1);
            Check(last >= 0);
            var query = new Query { Goal = new Cell(159, 150), Algorithm = Algorithm.Baked };
            Equal(world.NewFinder().Ask(query).Outcome, Outcome.Found);
        }

        public static void ValuesCompareAndPrint() {
            Check(new Cell(1, 2) == new Cell(1, 2) && new Cell(1, 2) != new Cell(2, 1));
            Equal(new Position(1.5, 2).ToString(), "(1.5, 2)");
            Equal(Outcome.GoalBlocked.Describe(), "the goal is on a blocked cell");
            Check(Library.Version >= Native.WS_VERSION);
        }
    }
}
