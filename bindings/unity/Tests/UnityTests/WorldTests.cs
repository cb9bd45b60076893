using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using StandIn;
using UnityEditor.AssetImporters;
using UnityEngine;
using UnityEngine.Tilemaps;
using Waysmith.Unity;
using static Waysmith.Tests.Make;
using static Waysmith.Tests.Runner;

namespace Waysmith.Tests {
    internal static class WorldTests {
        private const double Blocked = double.PositiveInfinity;

        private static NavigationAsset Import(byte[] bytes) {
            var context = new AssetImportContext { assetPath = Path.GetTempFileName() };
            File.WriteAllBytes(context.assetPath, bytes);
            new NavigationImporter().OnImportAsset(context);
            File.Delete(context.assetPath);
            return (NavigationAsset)context.mainObject;
        }

        public static void AnImportedFileLiesWhereItWasBaked() {
            _ = new Scene();
            BakedWorld world = At<BakedWorld>();
            world.navigation = Import(World.Parse(File.ReadAllText(InCheckout("examples/courtyard.wslevel"))).Bake());
            var corners = new List<Vector3>();
            Equal(world.FindPath(new Vector3(101, 5, 49), new Vector3(113, 5, 49), corners), Outcome.Found);
            IsAt(corners[^1], new Vector3(113, 5, 49));
            Equal((corners.Count, world.CellSize, world.Is2D, Scene.Log.Count), (2, 2, false, 0));
            Equal(world.FindPath(new Vector3(101, 5, 49), default, corners), Outcome.GoalOutside);
            Equal(corners.Count, 0);
            (Vector3 from, Vector3 to) = Scene.GizmoOf(world)[0];
            IsAt((from + to) / 2, new Vector3(109, 5, 47));
        }

        public static void ADamagedFileIsReportedAndItsWorldFailsOnce() {
            var scene = new Scene();
            BakedWorld world = At<BakedWorld>();
            world.navigation = Import(new byte[64]);
            Equal(Scene.Log.Count, 1);
            Throws<WaysmithException>(() => scene.Play(0.1));
            scene.Play(0.1);
            Throws<InvalidOperationException>(() => _ = world.World, "not enabled");
        }

        public static void CellsLieOnTilesInEachLayoutAndPose() {
            foreach (GridLayout.CellLayout layout in Enum.GetValues<GridLayout.CellLayout>()) {
                for (int pose = 0; pose < 6; ++pose) {
                    _ = new Scene(layout);
                    TilemapWorld world = Room(bottom: -5 - pose % 2);
                    Transform grid = world.ground.transform;
                    grid.position = new Vector3(3, 4, 5);
                    grid.localScale = new Vector3(pose < 4 ? 2 : -2, 1, 1);
                    grid.rotation = Quaternion.AngleAxis(pose / 2 == 1 ? 90 : 0, Vector3.right);
                    IsAt(world.Up, pose / 2 == 1 ? Vector3.up : -Vector3.forward);
                    for (int i = 0; i < 81; ++i) CheckTile(world, new Vector3Int(i % 9 - 3, i / 9 - 5, 0));
                }
            }
        }

        private static void CheckTile(TilemapWorld world, Vector3Int tile) {
            Vector3 centre = world.ground.CellToWorld(tile);
            if (world.ground.cellLayout != GridLayout.CellLayout.Hexagon) {
                centre = (centre + world.ground.CellToWorld(new Vector3Int(tile.x + 1, tile.y + 1, 0))) / 2;
            }
            Cell cell = world.CellOfTile(tile);
            IsAt(world.ToScene(cell), centre);
            Equal((world.ToCell(centre), world.TileOfCell(cell)), (cell, tile));
            Equal(world.Finder.Inspect(cell).StepCost, 1);
        }

        public static void TheWorldFollowsItsTiles() {
            _ = new Scene();
            TilemapWorld world = Room();
            var mud = new TileBase();
            world.terrains = new[] { new TileTerrain { name = "mud", penalty = 20, tiles = new[] { mud } } };
            World first = world.World;
            world.walls[0].SetTile(new Vector3Int(0, 0, 0), Tile);
            world.ground.SetTile(new Vector3Int(1, 0, 0), mud);
            world.ground.SetTile(new Vector3Int(2, 0, 0), null);
            world.ground.SetTile(new Vector3Int(7, 0, 0), Tile);
            Equal(string.Join(" ", new[] { 0, 1, 2, 3, 7, 8 }.Select(x => world.StepCost(x + 0.5f, 0.5f, 0))),
                  "Infinity 3 Infinity 1 1 Infinity");
            world.walls[0].ClearAllTiles();
            world.Refresh(new BoundsInt { xMax = 1, yMax = 1 });
            Equal(world.StepCost(0.5f, 0.5f, 0), 1);
            Check(world.World == first);
        }

        public static void TheWorldGrowsWithItsTilesAndAgentsComeAlong() {
            var scene = new Scene();
            TilemapWorld world = Room();
            int opened = 0;
            world.Opened += () => ++opened;
            WaysmithAgent agent = At<WaysmithAgent>(0.5f, 0.5f), waiting = At<WaysmithAgent>(39.5f, 0.5f);
            At<WaysmithObstacle>(3.5f, 0.5f);
            agent.SetDestination(new Vector3(6.5f, 0.5f, 0));
            scene.Play(0.3);
            Check(!waiting.IsOnMap);
            for (int x = 7; x < 40; ++x) world.ground.SetTile(new Vector3Int(x, 0, 0), Tile);
            scene.Play(4);
            Equal((opened, waiting.IsOnMap, world.StepCost(3.5f, 0.5f, 0)), (2, true, Blocked));
            IsAt(agent.transform.position, new Vector3(6.5f, 0.5f, 0), 0.3);
        }

        public static void CollidersGiveGroundWallsAndRoofs() {
            _ = new Scene();
            ColliderWorld world = Yard();
            world.terrains = new[] { new LayerTerrain { name = "road", penalty = -5, layers = 1 << 4 } };
            Box<Collider>(new Vector3(-5, 0.25f, 0), new Vector3(2, 0.5f, 2), layer: 4);
            Box<Collider>(new Vector3(5, 1, 0), new Vector3(2, 2, 2));
            Box<Collider>(new Vector3(0.5f, 10, 5.5f), new Vector3(1, 30, 1));
            Box<Collider>(new Vector3(0, 0.5f, -5), new Vector3(4, 1, 0.2f));
            for (int i = 0; i < 20; ++i) Box<Collider>(new Vector3(0, 2.5f + i * 0.1f, 0), new Vector3(2, 0.05f, 2));
            Box<Collider>(new Vector3(8.5f, 1, 8.5f), Vector3.one).gameObject.AddComponent<WaysmithAgent>();
            Box<Collider>(new Vector3(8.5f, 1, 8.5f), Vector3.one).gameObject.AddComponent<Rigidbody>();
            Box<CharacterController>(new Vector3(8.5f, 1, 8.5f), Vector3.one);

            Vector3 start = new(-8.5f, 0, 8.5f), kerb = new(-4.5f, 0.5f, 0.5f), top = new(4.5f, 2, 0.5f);
            Near(world.StepCost(kerb.x, kerb.y, kerb.z), 0.5);
            IsAt(world.ToScene(world.ToCell(kerb)), kerb, 0.03);
            IsAt(world.ToScene(world.ToCell(top)), top, 0.03);
            Check(world.Reaches(start, kerb) && !world.Reaches(start, top));
            IsAt(world.ToScene(world.ToCell(new Vector3(0.5f, 0, 0.5f))), new Vector3(0.5f, 0, 0.5f));
            Check(world.Reaches(start, new Vector3(0.5f, 0, 0.5f)) && world.Reaches(start, new Vector3(8.5f, 0, 8.5f)));
            Equal((world.StepCost(0.5f, 0, 5.5f), world.StepCost(0.5f, 0, -4.5f), world.StepCost(11, 0, 0)),
                  (Blocked, Blocked, Blocked));
            WaysmithVision eye = At<WaysmithVision>(0.5f, 0, -8);
            Check(eye.CanSee(new Vector3(0.5f, 0, -2)));
            eye.transform.position = new Vector3(0.5f, 0, 2);
            Check(!eye.CanSee(new Vector3(0.5f, 0, 8)));
        }

        public static void OnlyTheBoxIsReadAgain() {
            _ = new Scene();
            ColliderWorld world = Yard();
            Equal(world.StepCost(3.5f, 0, 2.5f), 1);
            Box<Collider>(new Vector3(3, 1, 2), new Vector3(0.5f, 2, 0.5f));
            Box<Collider>(new Vector3(-3, 1, -2), new Vector3(0.5f, 2, 0.5f));
            world.Refresh(new Bounds(new Vector3(3, 1, 2), new Vector3(0.5f, 2, 0.5f)));
            world.Refresh(new Bounds(new Vector3(500, 0, 0), Vector3.one));
            Equal((world.StepCost(3.5f, 0, 2.5f), world.StepCost(2.5f, 0, 1.5f), world.StepCost(-3.5f, 0, -2.5f)),
                  (Blocked, Blocked, 1));
            world.Refresh(new Bounds(default, Vector3.one * 1000));
            Equal(world.StepCost(-3.5f, 0, -2.5f), Blocked);
        }

        public static void FlatCollidersGiveWallsAndTerrain() {
            _ = new Scene();
            ColliderWorld2D world = At<ColliderWorld2D>(100, 100);
            world.cellSize = 0.5f;
            world.terrains = new[] { new LayerTerrain { name = "mud", penalty = 10, layers = 1 << 4 } };
            Collider2D wall = Box<Collider2D>(new Vector3(103, 105, 0), Vector3.one);
            Box<Collider2D>(new Vector3(100, 100, 0), Vector3.one, layer: 4).isTrigger = true;
            Box<Collider2D>(new Vector3(90, 90, 0), Vector3.one).isTrigger = true;
            Box<Collider2D>(new Vector3(90, 90, 0), Vector3.one).gameObject.AddComponent<Rigidbody2D>();
            Equal((world.StepCost(103.4f, 105.4f, 0), world.StepCost(103.6f, 105, 0)), (Blocked, 1));
            Equal((world.StepCost(100, 100, 0), world.StepCost(90, 90, 0), world.Is2D), (2, 1, true));
            Bounds before = wall.bounds;
            wall.transform.position = default;
            world.Refresh(before);
            Equal(world.StepCost(103.4f, 105.4f, 0), 1);
        }
    }
}
