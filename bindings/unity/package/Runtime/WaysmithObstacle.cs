using System;
using UnityEngine;

namespace Waysmith.Unity {
    /// <summary>A box or a circle that blocks paths and sight, and moves, turns and scales with this object.</summary>
    [AddComponentMenu("Waysmith/Obstacle"), DefaultExecutionOrder(-90)]
    public sealed class WaysmithObstacle : WorldMember {
        // The world is edited once a corner has moved by this share of a cell.
        private const float Tolerance = 0.1f;

        [Tooltip("Along this object's x and z axes, or x and y in 2D.")]
        public Vector2 size = new(1, 1);

        [Tooltip("A circle as wide as the longer side, instead of a box.")]
        public bool isRound;

        public bool blocksMovement = true;
        public bool blocksSight = true;

        private readonly Position[] corners = new Position[24];
        private readonly Edit[] edits = new Edit[2];
        private readonly uint[] added = new uint[2];
        private World? joined;
        private (Vector3 Centre, Vector3 Across, Vector3 Along) placed;
        private (bool, bool, bool) given;

        /// <summary>Its id in the world, or 0.</summary>
        public uint Id { get; private set; }

        private protected override void Follow(WaysmithWorld? home) {
            if (home == null || joined != home.World) Leave();
            if (home == null) return;
            (Vector3 centre, Vector3 across, Vector3 along) = Reach(home.Is2D);
            float moved = (centre - placed.Centre).magnitude + (across - placed.Across).magnitude
                + (along - placed.Along).magnitude;
            if (Id != 0 && moved < Tolerance * home.CellSize && given == (isRound, blocksMovement, blocksSight)) return;
            Vector3 anchor = home.OntoMap(centre);
            bool isAway = (centre - anchor).magnitude > across.magnitude + along.magnitude + 2 * home.CellSize;
            // It may be scaled to next to nothing, as when it grows into view.
            if (isAway || Vector3.Cross(across, along).magnitude < 1e-4f * home.CellSize * home.CellSize) {
                Leave();
                return;
            }
            // One batch, so that the world is never without it.
            edits[0] = Outline(home, anchor, centre, across, along);
            edits[0].AllowsMovement = !blocksMovement;
            edits[0].AllowsSight = !blocksSight;
            edits[1] = Edit.RemoveObstacle(Id);
            joined = home.World;
            joined.Apply(edits.AsSpan(0, Id != 0 ? 2 : 1), added);
            (Id, placed, given) = (added[0], (centre, across, along), (isRound, blocksMovement, blocksSight));
        }

        // So that it is there for the paths that other scripts ask for when they start.
        private void Start() => Update();

        private void OnDisable() => Leave();

        private void OnDrawGizmosSelected() {
            if (joined is { IsClosed: false } && Id != 0 && Home is { } home && joined == home.World) {
                WorldGizmos.DrawLoop(home, joined.OutlineOf(Id), WorldGizmos.Blocked);
            }
        }

        private (Vector3 Centre, Vector3 Across, Vector3 Along) Reach(bool is2D) =>
            (transform.position, transform.TransformVector(Vector3.right * (size.x / 2)),
             transform.TransformVector((is2D ? Vector3.up : Vector3.forward) * (size.y / 2)));

        // An obstacle's position must be on the map, so one that reaches in from beyond its edge is a
        // polygon whose corners are measured from there.
        private Edit Outline(WaysmithWorld home, Vector3 anchor, Vector3 centre, Vector3 across, Vector3 along) {
            Position at = home.ToPosition(anchor);
            float radius = Math.Max(across.magnitude, along.magnitude);
            if (isRound && home.ToCell(centre).X >= 0) return Edit.AddCircle(at, radius / home.CellSize);
            (across, along) = isRound
                ? (across.normalized * radius, along.normalized * radius)
                : (across + along, along - across);
            int count = isRound ? corners.Length : 4;
            for (int i = 0; i < count; ++i) {
                float angle = 2 * MathF.PI * i / count;
                Vector3 corner = centre + across * MathF.Cos(angle) + along * MathF.Sin(angle);
                corners[i] = home.ToHeading(corner - anchor).Offset;
            }
            return Edit.AddPolygon(at, corners.AsMemory(0, count));
        }

        private void Leave() {
            uint id = Id;
            Id = 0;
            if (id != 0 && joined is { IsClosed: false }) joined.Apply(Edit.RemoveObstacle(id));
            joined = null;
        }
    }
}
