using System;
using UnityEngine;

namespace Waysmith.Unity {
    internal static class WorldGizmos {
        internal static readonly Color Blocked = new(0.84f, 0.37f, 0);
        internal static readonly Color Dear = new(0.94f, 0.89f, 0.26f);
        internal static readonly Color Way = new(0.34f, 0.71f, 0.91f);

        // Of a larger map, only so many cells each way round the camera are drawn.
        private const int Side = 128;

        /// <summary>A cross on each blocked cell, and a dash on each that is dearer than plain ground.</summary>
        internal static void DrawCells(WaysmithWorld home) {
            WorldInfo info = home.World.Info;
            Position eye = Camera.current != null ? home.ToPosition(Camera.current.transform.position) : default;
            int left = FirstShown(eye.X, info.Width), top = FirstShown(eye.Y, info.Height);
            int floor = Math.Min(home.gizmoFloor, info.Floors - 1);
            Vector3 right = home.Frame.DirectionToScene(info.Right) * 0.35f;
            Vector3 down = home.Frame.DirectionToScene(info.Down) * 0.35f;
            for (int y = top; y < Math.Min(top + Side, info.Height); ++y) {
                for (int x = left; x < Math.Min(left + Side, info.Width); ++x) {
                    Cell cell = new(x, y);
                    DrawCell(home, floor == 0 ? cell : home.World.ToFloor(cell, floor), right, down);
                }
            }
        }

        internal static void DrawLoop(WaysmithWorld home, ReadOnlySpan<Position> corners, Color colour) {
            Gizmos.color = colour;
            for (int i = 0; i < corners.Length; ++i) {
                Gizmos.DrawLine(home.ToScene(corners[i]), home.ToScene(corners[(i + 1) % corners.Length]));
            }
        }

        private static int FirstShown(double eye, int cells) =>
            (int)Math.Max(0, Math.Min(eye - Side / 2, cells - Side));

        private static void DrawCell(WaysmithWorld home, Cell cell, Vector3 right, Vector3 down) {
            CellInfo info = home.Finder.Inspect(cell);
            if (!info.IsOnMap || info.StepCost <= 1) return;
            Vector3 centre = home.ToScene(cell);
            if (double.IsInfinity(info.StepCost)) {
                Gizmos.color = Blocked;
                Gizmos.DrawLine(centre - right - down, centre + right + down);
                Gizmos.DrawLine(centre - right + down, centre + right - down);
            } else {
                Gizmos.color = Dear;
                Gizmos.DrawLine(centre - right, centre + right);
            }
        }
    }
}
