using System.Collections.Generic;
using System.Runtime.CompilerServices;
using UnityEngine;
using UnityEngine.Tilemaps;
using Waysmith.Unity;

namespace Waysmith.Tests {
    internal static class Make {
        internal static readonly TileBase Tile = new();

        internal static T At<T>(float x = 0, float y = 0, float z = 0) where T : Component {
            var made = new GameObject();
            made.transform.position = new Vector3(x, y, z);
            return made.AddComponent<T>();
        }

        internal static T Box<T>(Vector3 centre, Vector3 size, int layer = 0) where T : Component {
            T box = At<T>(centre.x, centre.y, centre.z);
            box.transform.localScale = size;
            box.gameObject.layer = layer;
            return box;
        }

        /// <summary>Ground from -10 to 10 each way, at a height of 0.</summary>
        internal static ColliderWorld Yard() {
            Box<Collider>(new Vector3(0, -0.5f, 0), new Vector3(20, 1, 20));
            ColliderWorld world = At<ColliderWorld>();
            world.size = new Vector3(24, 10, 24);
            return world;
        }

        /// <summary>Ground of 10 by 10 tiles from -3,bottom, and an empty tilemap of walls.</summary>
        internal static TilemapWorld Room(int bottom = -5) {
            TilemapWorld world = At<TilemapWorld>();
            world.ground = At<Tilemap>();
            world.walls = new[] { At<Tilemap>() };
            for (int i = 0; i < 100; ++i) world.ground.SetTile(new Vector3Int(i % 10 - 3, i / 10 + bottom, 0), Tile);
            return world;
        }

        internal static double StepCost(this WaysmithWorld world, float x, float y, float z) =>
            world.Finder.Inspect(world.ToCell(new Vector3(x, y, z))).StepCost;

        internal static bool Reaches(this WaysmithWorld world, Vector3 from, Vector3 to) =>
            world.FindPath(from, to, new List<Vector3>()) == Outcome.Found;

        internal static void IsAt(Vector3 got, Vector3 wanted, double within = 1e-3, [CallerLineNumber] int line = 0) {
            if (!((got - wanted).magnitude <= within)) Runner.Equal(got, wanted, line);
        }
    }
}
