#nullable disable
using System.Collections.Generic;
using System.Linq;
using StandIn;

namespace UnityEngine {
    public enum QueryTriggerInteraction { Ignore }
    public enum RigidbodyType2D { Dynamic }

    /// <summary>Each is a box along the axes, which follows its transform when they are synchronised.</summary>
    public class Collider : Component {
        public Rigidbody attachedRigidbody => GetComponent<Rigidbody>();
        internal float height = 1;
        public Bounds bounds { get; internal set; }
    }

    public sealed class CharacterController : Collider { }

    public sealed class Rigidbody : Component {
        public bool isKinematic { get; set; }
    }

    public sealed class Rigidbody2D : Component {
        public RigidbodyType2D bodyType { get; set; }
    }

    public sealed class Collider2D : Component {
        public Rigidbody2D attachedRigidbody => GetComponent<Rigidbody2D>();
        public bool isTrigger { get; set; }
        public Bounds bounds { get; internal set; }
    }

    public struct RaycastHit {
        public Collider collider { get; internal set; }
        public Vector3 point { get; internal set; }
    }

    public struct ContactFilter2D {
        public bool useTriggers, useLayerMask;
        public LayerMask layerMask;
    }

    public static class Physics {
        public static void SyncTransforms() {
            foreach (Collider own in Scene.Components.OfType<Collider>()) {
                Vector3 size = own.transform.localScale;
                own.bounds = new Bounds(own.transform.position, new Vector3(size.x, size.y * own.height, size.z));
            }
        }

        /// <summary>Only straight down. Like Unity's, it misses a collider that it starts in.</summary>
        public static int RaycastNonAlloc(Vector3 origin, Vector3 direction, RaycastHit[] results, float maxDistance,
                                          int layerMask, QueryTriggerInteraction triggers) {
            var ray = new Bounds(origin + direction * (maxDistance / 2), Vector3.up * maxDistance);
            return Fill(results, Touching(ray, layerMask).Where(own => own.bounds.max.y < origin.y).Select(own =>
                new RaycastHit { collider = own, point = new Vector3(origin.x, own.bounds.max.y, origin.z) }));
        }

        public static int OverlapBoxNonAlloc(Vector3 center, Vector3 halfExtents, Collider[] results,
                                             Quaternion orientation, int mask, QueryTriggerInteraction triggers) =>
            Fill(results, Touching(new Bounds(center, halfExtents * 2), mask));

        private static IEnumerable<Collider> Touching(Bounds box, int mask) =>
            Scene.Components.OfType<Collider>()
                .Where(own => (mask & 1 << own.gameObject.layer) != 0 && own.bounds.Intersects(box));

        private static int Fill<T>(T[] results, IEnumerable<T> found) {
            T[] taken = found.Take(results.Length).ToArray();
            taken.CopyTo(results, 0);
            return taken.Length;
        }
    }

    public static class Physics2D {
        public static void SyncTransforms() {
            foreach (Collider2D own in Scene.Components.OfType<Collider2D>()) {
                own.bounds = new Bounds(own.transform.position, own.transform.localScale);
            }
        }

        public static int OverlapBox(Vector2 point, Vector2 size, float angle, ContactFilter2D contactFilter,
                                     List<Collider2D> results) {
            var box = new Bounds(new Vector3(point.x, point.y, 0), new Vector3(size.x, size.y, float.MaxValue));
            results.Clear();
            results.AddRange(Scene.Components.OfType<Collider2D>().Where(own =>
                own.bounds.Intersects(box) && (contactFilter.useTriggers || !own.isTrigger)
                && (!contactFilter.useLayerMask || (contactFilter.layerMask & 1 << own.gameObject.layer) != 0)));
            return results.Count;
        }
    }
}
