using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Waysmith.Unity {
    /// <summary>A world with a cell for each tile of a grid, which follows the tiles as they change.</summary>
    [AddComponentMenu("Waysmith/Tilemap World"), DefaultExecutionOrder(-100)]
    public sealed class TilemapWorld : WaysmithWorld {
        // Cells round the tiles, which can be painted without making the world again.
        private const int Margin = 8;

        [Tooltip("Its tiles can be walked on, and its gaps cannot. Without it, all between the walls can.")]
        public Tilemap? ground;

        [Tooltip("Their tiles are walls. They must lie on the same cells as the ground.")]
        public Tilemap[] walls = Array.Empty<Tilemap>();

        [Tooltip("Tiles that are neither plain ground nor walls, on any of those tilemaps.")]
        public TileTerrain[] terrains = Array.Empty<TileTerrain>();

        private readonly Dictionary<TileBase, byte> terrainOfTile = new();
        private readonly List<Vector3Int> changed = new();
        private int left, top, width, height;

        public Cell CellOfTile(Vector3Int tile) {
            _ = World;
            return CellOf(tile);
        }

        public Vector3Int TileOfCell(Cell cell) {
            _ = World;
            return TileOf(cell);
        }

        /// <summary>Reads a box of tiles again, after a change that the tilemap did not announce.</summary>
        public void Refresh(BoundsInt box) {
            for (int y = box.yMin; y < box.yMax; ++y) {
                for (int x = box.xMin; x < box.xMax; ++x) changed.Add(new Vector3Int(x, y, 0));
            }
        }

        protected override void OnEnable() {
            base.OnEnable();
            Tilemap.tilemapTileChanged += OnTilesChanged;
        }

        protected override void OnDisable() {
            Tilemap.tilemapTileChanged -= OnTilesChanged;
            base.OnDisable();
        }

        protected override World Make(out SceneFrame frame) {
            Tilemap[] maps = walls.Prepend(ground!).Where(map => map != null).ToArray();
            if (maps.Length == 0) throw new InvalidOperationException($"{name} needs a tilemap of ground or of walls.");
            left = maps.Min(map => map.cellBounds.xMin) - Margin;
            top = maps.Max(map => map.cellBounds.yMax) - 1 + Margin;
            width = maps.Max(map => map.cellBounds.xMax) + Margin - left;
            height = top + 1 - (maps.Min(map => map.cellBounds.yMin) - Margin);
            changed.Clear();
            terrainOfTile.Clear();
            for (int i = 0; i < terrains.Length; ++i) {
                foreach (TileBase tile in terrains[i].tiles.Where(tile => tile != null)) {
                    terrainOfTile.TryAdd(tile, (byte)(TerrainRule.FirstOwn + i));
                }
            }
            var cells = new byte[checked(width * height)];
            for (int i = 0; i < cells.Length; ++i) cells[i] = TerrainAt(TileOf(new Cell(i % width, i / width)));
            World world = World.Create(new WorldSetup {
                Width = width, Height = height, Layout = LayoutOf(maps[0]), Cells = cells,
                Terrains = TerrainRule.KindsWith(terrains)
            });
            frame = FrameOf(maps[0], world);
            return world;
        }

        protected override void CatchUp(World world) {
            if (changed.Count == 0) return;
            var edits = new List<Edit>(changed.Count);
            foreach (Vector3Int tile in changed) {
                Cell cell = CellOf(tile);
                if (cell.X >= 0 && cell.X < width && cell.Y >= 0 && cell.Y < height) {
                    edits.Add(Edit.SetTerrain(cell, TerrainAt(tile)));
                } else if (TerrainAt(tile) != (ground != null ? World.Outside : TerrainRule.Plain)) {
                    Close();
                    return;
                }
            }
            changed.Clear();
            world.Apply(edits.ToArray());
        }

        private void OnTilesChanged(Tilemap map, Tilemap.SyncTile[] tiles) {
            if (map != ground && Array.IndexOf(walls, map) < 0) return;
            foreach (Tilemap.SyncTile tile in tiles) changed.Add(new Vector3Int(tile.position.x, tile.position.y, 0));
        }

        private Cell CellOf(Vector3Int tile) => new(tile.x - left, top - tile.y);

        private Vector3Int TileOf(Cell cell) => new(left + cell.X, top - cell.Y, 0);

        private byte TerrainAt(Vector3Int at) {
            byte terrain = TerrainRule.Plain;
            if (ground != null) terrain = TerrainOn(ground, at, TerrainRule.Plain) ?? World.Outside;
            foreach (Tilemap map in walls) {
                if (map == null || TerrainOn(map, at, TerrainRule.Wall) is not { } above) continue;
                if (above == TerrainRule.Wall || terrains[above - TerrainRule.FirstOwn].blocksMovement) return above;
                terrain = above;
            }
            return terrain;
        }

        private byte? TerrainOn(Tilemap map, Vector3Int at, byte usual) {
            TileBase tile = map.GetTile(at);
            return tile == null ? null : terrainOfTile.GetValueOrDefault(tile, usual);
        }

        // The layout and the frame are measured from the tilemap, and so hold for any swizzle,
        // cell size, scale and rotation.
        private Layout LayoutOf(Tilemap map) {
            if (map.cellLayout != GridLayout.CellLayout.Hexagon) return Layout.Square;
            Vector3 first = CentreOf(map, 0, 0), right = CentreOf(map, 1, 0) - first;
            return Vector3.Dot(CentreOf(map, 0, 1) - first, right) > 0 ? Layout.OddR : Layout.EvenR;
        }

        private SceneFrame FrameOf(Tilemap map, World world) {
            Point first = world.ToPlace(new Cell(0, 0)), below = world.ToPlace(new Cell(0, 1));
            Vector3 centre = CentreOf(map, 0, 0), right = CentreOf(map, 1, 0) - centre;
            Vector3 toNextRow = CentreOf(map, 0, 1) - centre - right * (float)(below.X - first.X);
            Vector3 down = toNextRow / (float)(below.Y - first.Y);
            Vector3 up = Vector3.Cross(right, down).normalized * right.magnitude;
            Vector3 origin = centre - right * (float)first.X - down * (float)first.Y;
            return new SceneFrame(origin, right, down, up.y > up.z ? up : -up);
        }

        /// <summary>Unity places a hex by its centre, and any other cell by a corner.</summary>
        private Vector3 CentreOf(Tilemap map, int x, int y) {
            Vector3 place = map.CellToWorld(TileOf(new Cell(x, y)));
            if (map.cellLayout == GridLayout.CellLayout.Hexagon) return place;
            return (place + map.CellToWorld(TileOf(new Cell(x + 1, y - 1)))) / 2;
        }
    }
}
