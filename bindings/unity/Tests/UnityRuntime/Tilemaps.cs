#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;

namespace UnityEngine {
    public class GridLayout : Component {
        public enum CellLayout { Rectangle, Hexagon, Isometric }

        public CellLayout cellLayout => Scene.GridLayout;

        public Vector3 CellToWorld(Vector3Int cell) => transform.position + transform.TransformVector(Local(cell));

        private Vector3 Local(Vector3Int cell) => cellLayout switch {
            CellLayout.Hexagon => new Vector3(cell.x + (cell.y & 1) / 2f, cell.y * 0.75f, 0),
            CellLayout.Isometric => new Vector3((cell.x - cell.y) / 2f, (cell.x + cell.y) / 2f, 0),
            _ => new Vector3(cell.x, cell.y, 0)
        };
    }
}

namespace UnityEngine.Tilemaps {
    public class TileBase : ScriptableObject { }

    public sealed class Tilemap : GridLayout {
        private readonly Dictionary<(int X, int Y), TileBase> tiles = new();

        public static event Action<Tilemap, SyncTile[]> tilemapTileChanged;

        public BoundsInt cellBounds => tiles.Count == 0 ? default : new BoundsInt {
            xMin = tiles.Keys.Min(at => at.X), xMax = tiles.Keys.Max(at => at.X) + 1,
            yMin = tiles.Keys.Min(at => at.Y), yMax = tiles.Keys.Max(at => at.Y) + 1
        };

        public TileBase GetTile(Vector3Int position) => tiles.GetValueOrDefault((position.x, position.y));

        public void SetTile(Vector3Int position, TileBase tile) {
            tiles[(position.x, position.y)] = tile;
            tilemapTileChanged?.Invoke(this, new[] { new SyncTile { position = position } });
        }

        public void ClearAllTiles() => tiles.Clear();

        public struct SyncTile {
            public Vector3Int position { get; internal set; }
        }
    }
}
