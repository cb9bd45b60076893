using System;

namespace Waysmith {
    public sealed partial class World {
        /// <summary>The cell's centre on the map.</summary>
        public Position ToPosition(Cell cell) {
            Position position = default;
            ToPositions(One.Of(ref cell), One.Of(ref position));
            return position;
        }

        /// <summary>Does <see cref="ToPosition(Cell)"/> for each.</summary>
        public void ToPositions(ReadOnlySpan<Cell> cells, Span<Position> positions) =>
            Calls.CellsToPositions(this, cells, positions);

        /// <summary>
        /// Where a place in the game's world is on the map. One off the map gives a position off the map.
        /// </summary>
        public Position ToPosition(Point place) {
            Position position = default;
            ToPositions(One.Of(ref place), One.Of(ref position));
            return position;
        }

        /// <summary>Does <see cref="ToPosition(Point)"/> for each.</summary>
        public void ToPositions(ReadOnlySpan<Point> places, Span<Position> positions) =>
            Calls.WorldToPositions(this, places, positions);

        /// <summary>The cell that holds a position, or -1,-1 off the map.</summary>
        public Cell ToCell(Position position) {
            Cell cell = default;
            ToCells(One.Of(ref position), One.Of(ref cell));
            return cell;
        }

        /// <summary>Does <see cref="ToCell(Position)"/> for each.</summary>
        public void ToCells(ReadOnlySpan<Position> positions, Span<Cell> cells) =>
            Calls.PositionsToCells(this, positions, cells);

        /// <summary>The cell under a place in the game's world, or -1,-1 off the map.</summary>
        public Cell ToCell(Point place) {
            Cell cell = default;
            ToCells(One.Of(ref place), One.Of(ref cell));
            return cell;
        }

        /// <summary>Does <see cref="ToCell(Point)"/> for each.</summary>
        public void ToCells(ReadOnlySpan<Point> places, Span<Cell> cells) =>
            Calls.WorldToCells(this, places, cells);

        /// <summary>The cell's centre in the game's world, on its surface.</summary>
        public Point ToPlace(Cell cell) {
            Point place = default;
            ToPlaces(One.Of(ref cell), One.Of(ref place));
            return place;
        }

        /// <summary>Does <see cref="ToPlace(Cell)"/> for each.</summary>
        public void ToPlaces(ReadOnlySpan<Cell> cells, Span<Point> places) =>
            Calls.CellsToWorld(this, cells, places);

        /// <summary>A position in the game's world, on the surface.</summary>
        public Point ToPlace(Position position) {
            Point place = default;
            ToPlaces(One.Of(ref position), One.Of(ref place));
            return place;
        }

        /// <summary>Does <see cref="ToPlace(Position)"/> for each.</summary>
        public void ToPlaces(ReadOnlySpan<Position> positions, Span<Point> places) =>
            Calls.PositionsToWorld(this, positions, places);

        /// <summary>A direction or a velocity in the game's world, as one on the map.</summary>
        public Heading ToHeading(Point direction) {
            Heading heading = default;
            ToHeadings(One.Of(ref direction), One.Of(ref heading));
            return heading;
        }

        /// <summary>Does <see cref="ToHeading(Point)"/> for each.</summary>
        public void ToHeadings(ReadOnlySpan<Point> directions, Span<Heading> headings) =>
            Calls.WorldToHeadings(this, directions, headings);

        /// <summary>The cell straight above or below, on that floor. On floor 0, a cell is its own x and y.</summary>
        public Cell ToFloor(Cell cell, int floor) {
            Cell moved = default;
            ToFloor(One.Of(ref cell), floor, One.Of(ref moved));
            return moved;
        }

        /// <summary>
        /// Does the same for each. If <paramref name="floors"/> is given, it gets the floor that each was on.
        /// </summary>
        public void ToFloor(ReadOnlySpan<Cell> cells, int floor, Span<Cell> moved, Span<int> floors = default) =>
            Calls.CellsToFloor(this, cells, floor, moved, floors);

        /// <summary>The floor that a cell is on.</summary>
        public int FloorOf(Cell cell) {
            Cell moved = default;
            int floor = 0;
            ToFloor(One.Of(ref cell), 0, One.Of(ref moved), One.Of(ref floor));
            return floor;
        }
    }
}
