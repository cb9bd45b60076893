using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using static Waysmith.Tests.Runner;

namespace Waysmith.Tests {
    /// <summary>Runs the script that tests/conformance/README.md describes, on the public classes.</summary>
    internal sealed class ConformanceTests {
        private const string Folder = "tests/conformance/";

        private readonly SpatialIndex index = SpatialIndex.Create();
        private readonly List<ulong> bodies = new();
        private World world = null!;
        private Finder finder = null!;
        private Sight sight = null!;
        private Fog? fog;
        private Simulation? simulation;
        private string? profile;
        private Cell[] blocked = Array.Empty<Cell>();
        private Edit[] tried = Array.Empty<Edit>();
        private double[] numbers = Array.Empty<double>();
        private string name = "";
        private long digest;

        public static void TheScriptGivesItsDigest() {
            var runner = new ConformanceTests();
            foreach (string line in File.ReadLines(InCheckout(Folder + "script.txt"))) {
                if (line.Length > 0 && line[0] != '#') runner.Run(line.Split(' '));
            }
            Console.WriteLine($"The conformance digest is {runner.digest}");
            string wanted = File.ReadAllText(InCheckout(Folder + "digest.txt"));
            Equal(runner.digest, long.Parse(wanted, CultureInfo.InvariantCulture));
        }

        private void Run(string[] words) {
            name = words.Skip(1).FirstOrDefault(word => word[0] >= 'a') ?? "";
            numbers = words.Where(word => word[0] < 'a')
                .Select(word => double.Parse(word, CultureInfo.InvariantCulture)).ToArray();
            Action verb = words[0] switch {
                "new" => () => Adopt(Levels.Open(Whole(0), Whole(1))),
                "open" => () => Adopt(Levels.Read(Folder + name)),
                "bake" => () => Adopt(World.Open(world.Bake())),
                "reload" => Reload,
                "repair" => () => Mix(world.RepairSpeedUps(Whole(0))),
                "block" => SetBlock,
                "edit" => ApplyEdit,
                "obstacle" => AddObstacle,
                "place" => Place,
                "profile" => () => profile = name,
                "blocked" => () => blocked = CellsFrom(0),
                "try" => () => tried = CellsFrom(0).Select(cell => Edit.SetTerrain(cell, 1)).ToArray(),
                "ask" => Ask,
                "field" => Field,
                "look" => Look,
                "view" => View,
                "detect" => Detect,
                "sight" => () => fog = (sight = world.NewSight()).TrackFog(name),
                "move" => Move,
                "fog" => ReadFog,
                "body" => () => bodies.Add(index.Insert(Ball())),
                "overlap" => () => Mix(index.Overlapping(Ball()), body => Mix(bodies.IndexOf(body))),
                "ray" => () => Mix(index.Cast(new BodyRay { Origin = Flat(0), Direction = Flat(2) }).Distance),
                "pairs" => () => Mix(index.FindPairs().Length),
                "fly" => Fly,
                "loot" => DrawLoot,
                "play" => () => simulation = world.NewSimulation(),
                "agent" => () => Mix((long)simulation!.Add(new AgentSetup { At = PositionAt(0) })),
                "order" => GiveOrder,
                "cast" => Cast,
                "tick" => Tick,
                _ => throw new InvalidDataException($"the verb {words[0]} is unknown")
            };
            verb();
        }

        private double Real(int at) => at < numbers.Length ? numbers[at] : 0;
        private int Whole(int at) => (int)Real(at);
        private Cell CellAt(int at) => new(Whole(at), Whole(at + 1));
        private Position PositionAt(int at) => new(Real(at), Real(at + 1));
        private Point PointAt(int at) => new(Real(at), Real(at + 1), Real(at + 2));
        private Point Flat(int at) => new(Real(at), Real(at + 1), 0);
        private Shape Ball() => Shape.Ball(Flat(0), Real(2));

        private Cell[] CellsFrom(int at) =>
            Enumerable.Range(0, Math.Max(numbers.Length - at, 0) / 2).Select(i => CellAt(at + 2 * i)).ToArray();

        private void Mix(long value) => digest = ((digest * 65599 + value) % 1000000007 + 1000000007) % 1000000007;
        private void Mix(double value) =>
            Mix(double.IsInfinity(value) ? -1 : (long)Math.Floor((double)(float)value * 4096 + 0.5));
        private void Mix(bool value) => Mix(value ? 1 : 0);
        private void Mix(Enum value) => Mix(Convert.ToInt64(value, CultureInfo.InvariantCulture));
        private void Mix(Cell cell) { Mix(cell.X); Mix(cell.Y); }
        private void Mix(Position at) { Mix(at.X); Mix(at.Y); }
        private void Mix(Point at) { Mix(at.X); Mix(at.Y); Mix(at.Z); }

        private void Mix<T>(ReadOnlySpan<T> items, Action<T> mix) {
            Mix(items.Length);
            foreach (T item in items) mix(item);
        }

        private void Adopt(World made) => (world, finder, profile) = (made, made.NewFinder(), null);

        private void Reload() {
            if (simulation == null) {
                Adopt(World.Load(world.Save()));
                return;
            }
            simulation = Simulation.Load(simulation.Save(), out World made);
            Adopt(made);
        }

        private void SetBlock() {
            var values = new byte[Whole(2) * Whole(3)];
            for (long i = 0; i < values.Length; ++i) {
                long k = (i * i + Whole(4) * i) % 101 % 23;
                values[i] = (byte)(k < 7 && Whole(4) > 0 ? k : 0);
            }
            world.SetBlock(CellLayer.Terrain, new CellRect(Whole(0), Whole(1), Whole(2), Whole(3), 0), values);
        }

        private void ApplyEdit() => world.Apply(new Edit {
            Kind = (EditKind)Whole(0), At = CellAt(1), To = CellAt(3), Value = Whole(5), Object = (uint)Real(6),
            Cost = Real(7), IsOneWay = Whole(8) != 0
        });

        private void AddObstacle() => Mix(world.Apply(new Edit {
            Kind = EditKind.AddObstacle, Form = (Form)Whole(0), Position = PositionAt(1), Facing = Real(3),
            Radius = Real(4), Length = Real(5), Width = Real(6)
        }));

        private void Place() {
            Point place = world.ToPlace(CellAt(0));
            Mix(place);
            Mix(world.ToCell(place));
        }

        private void Ask() {
            Answer answer = finder.Ask(new Query {
                Question = (Question)Whole(0), Start = CellAt(1), Goal = CellAt(3),
                From = new Position(Real(1) + 0.5, Real(2) + 0.5), To = new Position(Real(3) + 0.5, Real(4) + 0.5),
                Budget = Real(5), Range = Real(5), Seed = (ulong)Real(5), Algorithm = (Algorithm)Whole(6),
                Smoothing = (Smoothing)Whole(7), Cells = CellsFrom(8), Blocked = blocked, Edits = tried,
                Profile = profile, Fog = fog
            });
            Mix(answer.Outcome);
            Mix(answer.Cost);
            Mix(answer.Cells, Mix);
            Mix(answer.Waypoints, waypoint => Mix(waypoint.At));
        }

        private void Field() {
            (Cell next, double cost) = finder.FieldAt(CellAt(0));
            Mix(next);
            Mix(cost);
        }

        private void Look() {
            Sightline line = world.Look(new Look { From = PositionAt(0), To = PositionAt(2) });
            Mix(line.Blocker);
            Mix(line.Clarity);
        }

        private void View() {
            var view = new View { At = PositionAt(0), Range = Real(2), Facing = Real(3), Angle = Real(4) };
            Mix(finder.CellsInView(view), seen => { Mix(seen.At); Mix(seen.Clarity); });
            Mix(world.OutlineOf(view), Mix);
        }

        private void Detect() {
            Detection detection = world.Detect(new Watch {
                At = PositionAt(0), Facing = Real(2), Range = Real(3), Angle = Real(4), Target = PositionAt(5)
            });
            Mix(detection.HiddenBy);
            Mix(detection.Score);
        }

        private void Move() {
            sight.Apply(new SightEvent { Object = (uint)Real(0), At = PositionAt(1), Facing = Real(3) });
            sight.Update(Real(4));
            Mix(sight.Sightings(), sighting => { Mix(sighting.Watcher); Mix(sighting.Target); Mix(sighting.IsSeen); });
        }

        private void ReadFog() {
            WorldInfo info = world.Info;
            var states = new byte[info.Width * info.Height];
            fog!.GetBlock(new CellRect(0, 0, info.Width, info.Height, 0), states);
            Mix<byte>(states, state => Mix(state));
        }

        private void Fly() {
            using FlightVolume volume = world.NewVolume();
            var query = new FlightQuery { Start = PointAt(0), Goal = PointAt(3) };
            ReadOnlySpan<Point> points = volume.Fly(query, out Flight flight);
            Mix(flight.Outcome);
            Mix(flight.Length);
            Mix(points, Mix);
        }

        private void DrawLoot() {
            using Loot loot = world.NewLoot(name, (ulong)Real(0));
            for (int i = 0; i < Whole(1); ++i) {
                Drop drop = loot.Draw();
                Mix(drop.Entry);
                Mix(drop.ByPity);
            }
        }

        private void GiveOrder() => simulation!.Give(
            Enumerable.Range(Whole(0), Whole(1)).Select(id => (ulong)id).ToArray(),
            Order.Go(CellAt(2), (Formation)Whole(4)));

        private void Cast() => Mix(
            simulation!.Cast(new Aim { From = PositionAt(0), At = PositionAt(2), Skill = name }, dealsDamage: true),
            targeted => { Mix((long)targeted.Target); Mix(targeted.Verdict); });

        private void Tick() {
            simulation!.Tick(Whole(0));
            Mix(simulation.Events(), happened => { Mix(happened.Kind); Mix((long)happened.Agent); });
            Mix(simulation.Agents(), agent => { Mix(agent.State); Mix(agent.At); Mix(agent.Health); });
        }
    }
}
