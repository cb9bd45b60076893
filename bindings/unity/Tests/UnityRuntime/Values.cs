// This folder stands in for the few parts of Unity that the package uses. Each does just enough for
// the tests. What Unity does not have is in the namespace StandIn, or is internal.
#nullable disable
using System;
using Numbers = System.Numerics;

namespace UnityEngine {
    public struct Vector2 {
        public float x, y;
        public Vector2(float x, float y) => (this.x, this.y) = (x, y);
    }

    public struct Vector3Int {
        public Vector3Int(int x, int y, int z) => (this.x, this.y, this.z) = (x, y, z);
        public int x { get; }
        public int y { get; }
        public int z { get; }
    }

    public struct Vector3 {
        public float x, y, z;
        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
        public static Vector3 zero => default;
        public static Vector3 one => new(1, 1, 1);
        public static Vector3 right => new(1, 0, 0);
        public static Vector3 up => new(0, 1, 0);
        public static Vector3 down => new(0, -1, 0);
        public static Vector3 forward => new(0, 0, 1);
        public float magnitude => Plain.Length();
        public Vector3 normalized => this / magnitude;
        internal Numbers.Vector3 Plain => new(x, y, z);
        public static Vector3 operator +(Vector3 a, Vector3 b) => Of(a.Plain + b.Plain);
        public static Vector3 operator -(Vector3 a, Vector3 b) => Of(a.Plain - b.Plain);
        public static Vector3 operator -(Vector3 a) => Of(-a.Plain);
        public static Vector3 operator *(Vector3 a, float d) => Of(a.Plain * d);
        public static Vector3 operator /(Vector3 a, float d) => Of(a.Plain / d);
        public static float Dot(Vector3 a, Vector3 b) => Numbers.Vector3.Dot(a.Plain, b.Plain);
        public static Vector3 Cross(Vector3 a, Vector3 b) => Of(Numbers.Vector3.Cross(a.Plain, b.Plain));
        public override string ToString() => Plain.ToString();
        internal static Vector3 Of(Numbers.Vector3 plain) => new(plain.X, plain.Y, plain.Z);
    }

    public struct Quaternion {
        private Numbers.Quaternion plain;
        public static Quaternion identity => new() { plain = Numbers.Quaternion.Identity };

        public static Quaternion AngleAxis(float angle, Vector3 axis) =>
            new() { plain = Numbers.Quaternion.CreateFromAxisAngle(axis.Plain, angle / Mathf.Rad2Deg) };

        /// <summary>Only for a level direction.</summary>
        public static Quaternion LookRotation(Vector3 forward, Vector3 upwards) =>
            AngleAxis(MathF.Atan2(forward.x, forward.z) * Mathf.Rad2Deg, upwards);

        public static Vector3 operator *(Quaternion rotation, Vector3 point) =>
            Vector3.Of(Numbers.Vector3.Transform(point.Plain, rotation.plain));
    }

    public struct Bounds {
        public Bounds(Vector3 center, Vector3 size) => (min, max) = (center - size / 2, center + size / 2);
        public Vector3 min { get; }
        public Vector3 max { get; }

        public bool Intersects(Bounds other) =>
            min.x <= other.max.x && min.y <= other.max.y && min.z <= other.max.z
            && max.x >= other.min.x && max.y >= other.min.y && max.z >= other.min.z;
    }

    public struct BoundsInt {
        public int xMin { get; set; }
        public int yMin { get; set; }
        public int xMax { get; set; }
        public int yMax { get; set; }
    }

    public struct LayerMask {
        private int bits;
        public static implicit operator int(LayerMask mask) => mask.bits;
        public static implicit operator LayerMask(int bits) => new() { bits = bits };
    }

    public struct Color {
        public float r, g, b;
        public Color(float r, float g, float b) => (this.r, this.g, this.b) = (r, g, b);
    }

    public static class Mathf {
        public const float Rad2Deg = 180 / MathF.PI;
        public static float Sin(float f) => MathF.Sin(f);
        public static float Max(float a, float b) => Math.Max(a, b);
    }
}
