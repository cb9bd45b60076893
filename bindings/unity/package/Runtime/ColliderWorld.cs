using System;
using UnityEngine;

namespace Waysmith.Unity {
    /// <summary>A world whose ground is, in each cell, the lowest surface with room to stand on it.</summary>
    [AddComponentMenu("Waysmith/Collider World"), DefaultExecutionOrder(-100)]
    public sealed class ColliderWorld : PhysicsWorld {
        // Of the heights from 0 to 254, so that ground at this object's own height is exact.
        private const int MiddleStep = 127;

        [Tooltip("The box that is read, round this object and along the scene's axes.")]
        public Vector3 size = new(50, 10, 50);

        [Tooltip("The most that the ground may rise or fall from one cell to the next.")]
        [Min(0.01f)] public float stepHeight = 0.6f;

        [Tooltip("The room that an agent needs above the ground.")]
        [Min(0.1f)] public float headroom = 2;

        private RaycastHit[] hits = new RaycastHit[8];
        private Collider[] touched = new Collider[8];
        private float heightStep;

        protected override World Make(out SceneFrame frame) {
            frame = SceneFrame.Identity;
            double stepInCells = Math.Max(size.y / (2 * MiddleStep) / cellSize, 0.01);
            heightStep = (float)(stepInCells * cellSize);
            World world = Make(new Vector2(size.x, size.z), Axes.Unity, (width, depth) =>
                transform.position + new Vector3(-width / 2, -MiddleStep * heightStep, depth / 2));
            int climb = (int)Math.Min(Math.Ceiling(stepHeight / heightStep), 255);
            world.Describe(FormattableString.Invariant($@"{{""sight"": {{""heightStep"": {stepInCells:R} }},
                ""profiles"": [{{""name"": ""default"", ""maxClimb"": {climb}, ""maxDrop"": {climb} }}]}}"));
            return world;
        }

        protected override void OnDrawGizmosSelected() {
            Gizmos.color = WorldGizmos.Way;
            Gizmos.DrawWireCube(transform.position, size);
            base.OnDrawGizmosSelected();
        }

        private protected override void SyncTransforms() => Physics.SyncTransforms();

        private protected override (byte Terrain, byte Height) Read(float right, float down) {
            Vector3 above = Corner + new Vector3(right, MiddleStep * heightStep + size.y / 2, -down);
            int count;
            while ((count = Physics.RaycastNonAlloc(above, Vector3.down, hits, size.y, layers,
                                                    QueryTriggerInteraction.Ignore)) == hits.Length) {
                hits = new RaycastHit[2 * count];
            }
            RaycastHit? lowest = null, lowestFree = null;
            foreach (RaycastHit hit in hits.AsSpan(0, count)) {
                if (Moves(hit.collider)) continue;
                if (IsLower(hit, lowest)) lowest = hit;
                if (IsLower(hit, lowestFree) && IsFree(hit.point, stepHeight)) lowestFree = hit;
            }
            if (lowestFree is { } floor) {
                RaycastHit ground = TopOfKerb(floor, hits.AsSpan(0, count));
                return (TerrainOf(ground.collider) ?? TerrainRule.Plain, HeightOf(ground));
            }
            if (lowest is not { } foot) return (IsSolid(above) ? TerrainRule.Wall : World.Outside, 0);
            return (IsFree(foot.point, 0.7f * headroom) ? TerrainRule.LowWall : TerrainRule.Wall, HeightOf(foot));
        }

        private static bool Moves(Collider collider) =>
            IsMember(collider) || collider is CharacterController
            || (collider.attachedRigidbody != null && !collider.attachedRigidbody.isKinematic);

        private static bool IsLower(RaycastHit hit, RaycastHit? other) =>
            other == null || hit.point.y < other.Value.point.y;

        /// <summary>What lies on a floor and is too low to be in the way is stood on.</summary>
        private RaycastHit TopOfKerb(RaycastHit floor, ReadOnlySpan<RaycastHit> others) {
            RaycastHit top = floor;
            foreach (RaycastHit hit in others) {
                if (IsLower(top, hit) && hit.point.y <= floor.point.y + stepHeight && !Moves(hit.collider)) top = hit;
            }
            return top;
        }

        private byte HeightOf(RaycastHit hit) =>
            (byte)Math.Clamp(Math.Round((hit.point.y - Corner.y) / heightStep), 0, 255);

        /// <summary>A ray misses a collider that it starts in, such as a wall that is higher than the box.</summary>
        private bool IsSolid(Vector3 above) => !IsFree(above + Vector3.down * headroom, 0);

        private bool IsFree(Vector3 ground, float from) {
            Vector3 half = new(Inset * Side / 2, Math.Max(headroom - from, 0.01f) / 2, Inset * Side / 2);
            Vector3 centre = ground + Vector3.up * (from + half.y);
            int count;
            while ((count = Physics.OverlapBoxNonAlloc(centre, half, touched, Quaternion.identity, layers,
                                                       QueryTriggerInteraction.Ignore)) == touched.Length) {
                touched = new Collider[2 * count];
            }
            foreach (Collider other in touched.AsSpan(0, count)) {
                if (!Moves(other)) return false;
            }
            return true;
        }
    }
}
