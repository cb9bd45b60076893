using UnityEngine;

namespace Waysmith.Unity {
    /// <summary>Where a world's points lie in the scene. Its axes may be skewed, as an isometric grid's are.</summary>
    public readonly struct SceneFrame {
        private readonly Vector3 origin, x, y, z;

        public SceneFrame(Vector3 origin, Vector3 x, Vector3 y, Vector3 z) =>
            (this.origin, this.x, this.y, this.z) = (origin, x, y, z);

        /// <summary>That of a world whose points are the scene's own.</summary>
        public static SceneFrame Identity => new(Vector3.zero, Vector3.right, Vector3.up, Vector3.forward);

        public Vector3 ToScene(Point place) => origin + DirectionToScene(place);

        public Point FromScene(Vector3 place) => DirectionFromScene(place - origin);

        public Vector3 DirectionToScene(Point direction) =>
            x * (float)direction.X + y * (float)direction.Y + z * (float)direction.Z;

        public Point DirectionFromScene(Vector3 direction) {
            double volume = Volume(x, y, z);
            return new Point(Volume(direction, y, z) / volume, Volume(x, direction, z) / volume,
                             Volume(x, y, direction) / volume);
        }

        private static float Volume(Vector3 a, Vector3 b, Vector3 c) => Vector3.Dot(a, Vector3.Cross(b, c));
    }
}
