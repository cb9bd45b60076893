using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Waysmith.Unity {
    /// <summary>A cone of sight along this object's z axis, or its x axis in 2D.</summary>
    [AddComponentMenu("Waysmith/Vision"), DefaultExecutionOrder(-70)]
    public sealed class WaysmithVision : WorldMember {
        [Tooltip("Up to 256 cells.")]
        [Min(0.1f)] public float range = 8;

        [Tooltip("The cone's whole width, in degrees.")]
        [Range(1, 360)] public float angle = 90;

        [Tooltip("Within it a target is noticed all round.")]
        [Min(0)] public float nearRange;

        [Tooltip("Of its eye and of its targets, above the ground. It is ignored in 2D.")]
        [Min(0.01f)] public float height = 1.5f;

        [Tooltip("What it looks for in each frame.")]
        public List<Transform> targets = new();

        public UnityEvent<Transform> spotted = new();
        public UnityEvent<Transform> lost = new();

        private readonly List<Transform> seen = new();
        private readonly List<Transform> seenBefore = new();

        /// <summary>The targets that it saw in this frame.</summary>
        public IReadOnlyList<Transform> Seen => seen;

        public bool CanSee(Vector3 place) => Home is { } home && CanSee(home, place);

        private protected override void Follow(WaysmithWorld? home) {
            seenBefore.Clear();
            foreach (Transform target in seen) seenBefore.Add(target);
            seen.Clear();
            if (home == null) return;
            foreach (Transform target in targets) {
                if (target == null || !target.gameObject.activeInHierarchy) continue;
                if (CanSee(home, target.position)) seen.Add(target);
            }
        }

        private protected override void Announce() {
            foreach (Transform target in seenBefore) {
                if (!seen.Contains(target)) lost.Invoke(target);
            }
            foreach (Transform target in seen) {
                if (!seenBefore.Contains(target)) spotted.Invoke(target);
            }
        }

        private void OnDrawGizmosSelected() {
            if (!Application.isPlaying || Home is not { } home) return;
            Color colour = seen.Count > 0 ? WorldGizmos.Blocked : WorldGizmos.Dear;
            WorldGizmos.DrawLoop(home, home.World.OutlineOf(ViewIn(home)), colour);
        }

        private View ViewIn(WaysmithWorld home) => new() {
            At = home.ToPosition(transform.position),
            Facing = home.ToHeading(home.Is2D ? transform.right : transform.forward).Facing,
            Range = range / home.CellSize,
            Angle = angle,
            EyeHeight = home.Is2D ? 0 : height / home.CellSize
        };

        private bool CanSee(WaysmithWorld home, Vector3 place) {
            View view = ViewIn(home);
            return home.World.Detect(new Watch {
                At = view.At, Facing = view.Facing, Range = view.Range, Angle = view.Angle, EyeHeight = view.EyeHeight,
                NearRange = nearRange / home.CellSize, Target = home.ToPosition(place), TargetHeight = view.EyeHeight
            }).HiddenBy == HiddenBy.Nothing;
        }
    }
}
