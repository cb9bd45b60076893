using System.Collections.Generic;
using UnityEngine;

namespace Waysmith.Unity {
    /// <summary>A world in which each cell that a 2D collider reaches into is a wall.</summary>
    [AddComponentMenu("Waysmith/Collider World 2D"), DefaultExecutionOrder(-100)]
    public sealed class ColliderWorld2D : PhysicsWorld {
        [Tooltip("The box that is read, round this object and along the scene's axes.")]
        public Vector2 size = new(50, 50);

        private readonly List<Collider2D> touched = new();

        protected override World Make(out SceneFrame frame) {
            frame = SceneFrame.Identity;
            return Make(size, Axes.Blender, (width, height) =>
                transform.position + new Vector3(-width / 2, height / 2, 0));
        }

        protected override void OnDrawGizmosSelected() {
            Gizmos.color = WorldGizmos.Way;
            Gizmos.DrawWireCube(transform.position, new Vector3(size.x, size.y, 0));
            base.OnDrawGizmosSelected();
        }

        private protected override void SyncTransforms() => Physics2D.SyncTransforms();

        private static bool Moves(Collider2D collider) =>
            IsMember(collider)
            || (collider.attachedRigidbody != null && collider.attachedRigidbody.bodyType == RigidbodyType2D.Dynamic);

        private protected override (byte Terrain, byte Height) Read(float right, float down) {
            ContactFilter2D filter = new() { useTriggers = true, useLayerMask = true, layerMask = layers };
            // Unity's 2D shapes have a skin of 0.01 each, which would reach into the next cell.
            float side = Mathf.Max(Inset * Side - 0.05f, Side / 2);
            int count = Physics2D.OverlapBox(new Vector2(Corner.x + right, Corner.y - down), new Vector2(side, side), 0,
                                             filter, touched);
            byte terrain = World.Outside;
            for (int i = 0; i < count; ++i) {
                if (Moves(touched[i])) continue;
                byte? own = TerrainOf(touched[i]);
                if (own == null && !touched[i].isTrigger) return (TerrainRule.Wall, 0);
                if (own < terrain) terrain = own.Value;
            }
            return (terrain == World.Outside ? TerrainRule.Plain : terrain, 0);
        }
    }
}
