using System;
using UnityEngine;

namespace Waysmith.Unity {
    /// <summary>A world of squares that is read from the colliders in a box round this object.</summary>
    public abstract class PhysicsWorld : WaysmithWorld {
        // A collider that only touches a cell's edge leaves it free.
        private protected const float Inset = 0.98f;

        [Tooltip("The side of a cell.")]
        [Min(0.01f)] public float cellSize = 1;

        [Tooltip("The colliders that count. Those of characters, dynamic bodies and Waysmith obstacles never do.")]
        public LayerMask layers = ~0;

        [Tooltip("Layers whose colliders are neither plain ground nor walls.")]
        public LayerTerrain[] terrains = Array.Empty<LayerTerrain>();

        /// <summary>Reads the cells that a box touches again, after colliders there have come, moved or gone.</summary>
        public void Refresh(Bounds box) {
            World world = World;
            WorldInfo info = world.Info;
            Position one = ToPosition(box.min), other = ToPosition(box.max);
            int left = Within(Math.Min(one.X, other.X), info.Width);
            int top = Within(Math.Min(one.Y, other.Y), info.Height);
            CellRect block = new(left, top, Within(Math.Max(one.X, other.X) + 1, info.Width) - left,
                                 Within(Math.Max(one.Y, other.Y) + 1, info.Height) - top, 0);
            if (block.Width == 0 || block.Height == 0) return;
            (byte[] cells, byte[] heights) = Read(block);
            world.SetBlock(CellLayer.Terrain, block, cells);
            world.SetBlock(CellLayer.Height, block, heights);
        }

        private protected World Make(Vector2 size, Axes axes, Func<float, float, Vector3> cornerOf) {
            int width = (int)Math.Ceiling(size.x / cellSize - 1e-3);
            int height = (int)Math.Ceiling(size.y / cellSize - 1e-3);
            if (width < 1 || height < 1) throw new InvalidOperationException($"{name} needs a size above 0.");
            Corner = cornerOf(width * cellSize, height * cellSize);
            Side = cellSize;
            (byte[] cells, byte[] heights) = Read(new CellRect(0, 0, width, height, 0));
            return World.Create(new WorldSetup {
                Width = width, Height = height, Axes = axes, CellSize = cellSize, Cells = cells, Heights = heights,
                Origin = new Point(Corner.x, Corner.y, Corner.z), Terrains = TerrainRule.KindsWith(terrains)
            });
        }

        /// <summary>The map's top left corner, as of when the world was made.</summary>
        private protected Vector3 Corner { get; private set; }

        /// <summary>The cell size, likewise.</summary>
        private protected float Side { get; private set; }

        private protected abstract void SyncTransforms();

        /// <summary>What lies at a cell's centre, so far to the right of the corner and down from it.</summary>
        private protected abstract (byte Terrain, byte Height) Read(float right, float down);

        private protected byte? TerrainOf(Component collider) {
            for (int i = 0; i < terrains.Length; ++i) {
                if ((terrains[i].layers & 1 << collider.gameObject.layer) != 0) return (byte)(TerrainRule.FirstOwn + i);
            }
            return null;
        }

        private protected static bool IsMember(Component collider) =>
            collider.GetComponentInParent<WaysmithAgent>() != null
                || collider.GetComponentInParent<WaysmithObstacle>() != null;

        private static int Within(double position, int cells) => (int)Math.Clamp(position, 0, cells);

        private (byte[] Cells, byte[] Heights) Read(CellRect block) {
            SyncTransforms();
            var cells = new byte[checked(block.Width * block.Height)];
            var heights = new byte[cells.Length];
            for (int i = 0; i < cells.Length; ++i) {
                int x = block.X + i % block.Width, y = block.Y + i / block.Width;
                (cells[i], heights[i]) = Read((x + 0.5f) * Side, (y + 0.5f) * Side);
            }
            return (cells, heights);
        }
    }
}
