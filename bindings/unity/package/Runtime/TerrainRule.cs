using System;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Waysmith.Unity {
    /// <summary>A kind of ground, besides plain ground and walls.</summary>
    [Serializable]
    public class TerrainRule {
        internal const byte Plain = 0, Wall = 1, LowWall = 2, FirstOwn = 3;

        [Tooltip("Profiles know it by this.")]
        public string name = "";

        [Tooltip("A step costs its length times (10 + penalty) / 10.")]
        [Range(-9, 1000)] public int penalty;

        public bool blocksMovement;
        public bool blocksSight;

        internal static TerrainKind[] KindsWith(TerrainRule[] rules) => new[] {
            new TerrainKind { Name = "plain" },
            new TerrainKind { Name = "wall", BlocksMovement = true, BlocksSight = true },
            new TerrainKind { Name = "low wall", BlocksMovement = true }
        }.Concat(rules.Select(rule => new TerrainKind {
            Name = rule.name, Penalty = rule.penalty,
            BlocksMovement = rule.blocksMovement, BlocksSight = rule.blocksSight
        })).ToArray();
    }

    [Serializable]
    public sealed class TileTerrain : TerrainRule {
        public TileBase[] tiles = Array.Empty<TileBase>();
    }

    [Serializable]
    public sealed class LayerTerrain : TerrainRule {
        public LayerMask layers;
    }
}
