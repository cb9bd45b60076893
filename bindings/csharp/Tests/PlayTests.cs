using System;
using System.Linq;
using static Waysmith.Tests.Runner;

namespace Waysmith.Tests {
    /// <summary>What the conformance script leaves out, of agents, sight, indexes and flight.</summary>
    internal static class PlayTests {
        public static void AnAgentObeysEachOrder() {
            using World world = Levels.Open();
            world.Describe("{\"profiles\": [{\"name\": \"cart\"}]}");
            using Simulation play = world.NewSimulation();
            ulong id = play.Add(new AgentSetup { At = new Position(1.5, 1.5), Name = "Zoë", Team = "reds" });
            play.Give(id, Order.SetProfile("cart"));
            Equal((play.NameOf(id), play.TeamOf(id), play.ProfileOf(id)), ("Zoë", "reds", "cart"));
            play.Give(id, Order.SetSpeed(2));
            play.Give(id, Order.Go(new Cell(15, 1)));
            Equal(play.Advance(0.5).Ticks, Simulation.TicksPerSecond / 2u);
            Equal(world.ToCell(play.PathOf(id)[^1].At), new Cell(15, 1));
            Near(play.Find(id).Velocity.X, 2, 0.01);
            play.Give(id, Order.Halt);
            Check(!play.Find(id).HasGoal);
            play.Give(id, Order.Teleport(new Position(9.5, 9.5)));
            play.Give(id, Order.Steer(new Position(0, 1)));
            play.SetTimeBudget(1);
            play.Tick(30);
            Near(play.Find(id).At.Y, 11.5, 0.5);
            play.Give(id, Order.HoldGround);
            Check(play.Find(id).HoldsGround);
            Equal(play.StuckMarks().Length, 0);
            play.Give(id, Order.Remove);
            Equal(play.Agents().Length, 0);
        }

        public static void ALevelHasMoversScoutsAndChests() {
            using World world = Levels.Keep();
            world.Describe(@"{""objects"": [{""id"": 4, ""kind"": ""player"", ""at"": [17.5, 16.5]},
                {""id"": 9, ""kind"": ""npc"", ""team"": ""scouts"", ""explores"": true, ""at"": [1.5, 1.5]}]}");
            using Simulation play = world.NewSimulation();
            play.Tick(30);
            Check(play.Objects()[6].At != world.Objects()[6].At);
            Check(play.ScoutedFog("scouts").Inspect(new Cell(1, 1)).State >= FogState.Explored);
            Equal((play.Drops().Length, play.Drops(1).Length), (3, 2));
            Equal(world.LootNames(0)[2], "ruby");
            Near(world.NewLoot("hoard", 1).Chances().ToArray().Sum(), 1);
        }

        public static void ASkillChoosesAmongTheGamesTargets() {
            using World world = Levels.Keep();
            var aim = new Aim { Skill = "blast", Team = "us", From = new Position(1, 1), At = new Position(3, 1) };
            ReadOnlySpan<Targeted> targeted = world.SelectTargets(aim, new Target[] {
                new() { At = new Position(3, 1), Team = "us" }, new() { At = new Position(4, 1), Team = "them" }
            });
            Equal((targeted[0].Target, targeted[0].Verdict, targeted[1].Verdict), (1ul, Verdict.Hit, Verdict.Faction));
        }

        public static void AFogIsKeptSavedAndMerged() {
            using World world = Levels.Open();
            using Fog seen = world.NewFog(), told = world.NewFog();
            seen.Reveal(1, new View[] {
                new() { At = new Position(2, 2), Range = 3 }, new() { At = new Position(17, 2), Range = 3 }
            });
            told.Mark(FogMark.Tell, new[] { new Cell(15, 15) });
            seen.Merge(told);
            using Fog loaded = world.NewFog(seen.Save());
            Equal(loaded.Inspect(new Cell(18, 2)).State, FogState.Visible);
            Equal(loaded.Inspect(new Cell(15, 15)).State, FogState.Known);
            Equal(loaded.Inspect(new Cell(9, 9)).State, FogState.Unknown);
        }

        public static void AGuardSeesAPlayerAndTheWeatherChanges() {
            using World world = Levels.Keep();
            using Sight sight = world.NewSight();
            using Fog fog = sight.TrackFog(4);
            sight.Apply(new SightEvent { Kind = SightEventKind.Move, Object = 4, At = new Position(18.5, 3.5) });
            sight.Update(1);
            Check(sight.Sees(3, 4));
            Equal(fog.Inspect(new Cell(18, 3)).State, FogState.Visible);
            world.Apply(new SightEvent { Kind = SightEventKind.Weather, Amount = 0.5 });
            Equal(world.Conditions, (0.75, 0.5));
        }

        public static void BodiesMoveAndAreFound() {
            using SpatialIndex index = SpatialIndex.Create(new IndexSetup { Is3d = true, Kind = IndexKind.Dynamic });
            ulong ball = index.Insert(Shape.Ball(default, 1));
            ulong box = index.Insert(Shape.Box(new Point(0, 0, 9), new Point(1, 1, 1)));
            index.Move(ball, new Point(0, 0, 20));
            Equal(index.Nearest(default, new BodyHit[5]).Length, 2);
            Equal(index.Nearest(default, new BodyHit[1])[0], new BodyHit(box, 8));
            var counts = new uint[2];
            var above = new Shape {
                Kind = ShapeKind.Frustum, Planes = new[] { new FrustumPlane(new Point(0, 0, -1), -15) }
            };
            Equal(index.Overlapping(new[] { above, Shape.Ball(default, 50) }, counts)[0], ball);
            Equal((counts[0], counts[1]), (1u, 2u));
            index.Remove(box);
            Equal(index.Cast(new BodyRay { Direction = new Point(0, 0, 1) }), new BodyHit(ball, 19));
        }

        public static void AFlightGoesRoundASolidInSlices() {
            using FlightVolume volume = FlightVolume.Create(new VolumeSetup {
                Low = new Point(-8, -8, -8), High = new Point(8, 8, 8), MinSize = 0.5,
                Solids = new[] { Shape.Ball(default, 2) }
            });
            Point start = new(-6, 0, 0), goal = new(6, 0, 0);
            Near(volume.Probe(start, goal).BlockedAfter, 4, 0.6);
            volume.Begin(new FlightQuery { Start = start, Goal = goal });
            Flight flight;
            int slices = 0;
            while (volume.Continue(1, out flight).IsEmpty && flight.Outcome == Outcome.Searching) ++slices;
            Check(slices > 1 && flight.Length > 12);
            volume.SetObstacles(new[] { Shape.Ball(goal, 1) });
            Equal(volume.Probe(goal, goal).Region, 0u);
        }
    }
}
