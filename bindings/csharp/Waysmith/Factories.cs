using System;

namespace Waysmith {
    public partial struct Edit {
        /// <summary>Gives a cell the terrain of that index.</summary>
        public static Edit SetTerrain(Cell at, int terrain) =>
            new() { Kind = EditKind.SetTerrain, At = at, Value = terrain };

        /// <summary>Gives a cell a height, in height steps.</summary>
        public static Edit SetHeight(Cell at, int height) =>
            new() { Kind = EditKind.SetHeight, At = at, Value = height };

        /// <summary>Gives a cell a penalty besides its terrain's.</summary>
        public static Edit SetPenalty(Cell at, int penalty) =>
            new() { Kind = EditKind.SetPenalty, At = at, Value = penalty };

        /// <summary>Adds a step between any two cells, at its own cost.</summary>
        public static Edit AddLink(Cell from, Cell to, double cost, bool isOneWay = false) =>
            new() { Kind = EditKind.AddLink, At = from, To = to, Cost = cost, IsOneWay = isOneWay };

        /// <summary>Removes any links that lead from one cell to the other.</summary>
        public static Edit RemoveLinks(Cell from, Cell to) => new() { Kind = EditKind.RemoveLinks, At = from, To = to };

        /// <summary>Puts a thin wall between two cells, or a ledge that is crossed only from the first.</summary>
        public static Edit AddBarrier(Cell from, Cell to, bool isLedge = false) =>
            new() { Kind = EditKind.AddBarrier, At = from, To = to, IsOneWay = isLedge };

        /// <summary>Clears the edge between two cells.</summary>
        public static Edit RemoveBarrier(Cell from, Cell to) =>
            new() { Kind = EditKind.RemoveBarrier, At = from, To = to };

        /// <summary>Joins two cells on different floors.</summary>
        public static Edit AddJoin(Cell from, Cell to) => new() { Kind = EditKind.AddJoin, At = from, To = to };

        /// <summary>Parts them again.</summary>
        public static Edit RemoveJoin(Cell from, Cell to) => new() { Kind = EditKind.RemoveJoin, At = from, To = to };

        /// <summary>Opens or shuts the door of that id.</summary>
        public static Edit SetDoor(uint door, bool isOpen) =>
            new() { Kind = EditKind.SetDoor, Object = door, Value = isOpen ? 1 : 0 };

        /// <summary>Adds a round obstacle.</summary>
        public static Edit AddCircle(Position at, double radius) =>
            new() { Kind = EditKind.AddObstacle, Form = Form.Circle, Position = at, Radius = radius };

        /// <summary>Adds a box as an obstacle. Its length is along its facing.</summary>
        public static Edit AddBox(Position at, double length, double width, double facing = 0) => new() {
            Kind = EditKind.AddObstacle, Form = Form.Box, Position = at, Length = length, Width = width, Facing = facing
        };

        /// <summary>Adds a polygon as an obstacle. Its corners are measured from its position.</summary>
        public static Edit AddPolygon(Position at, ReadOnlyMemory<Position> corners, double facing = 0) => new() {
            Kind = EditKind.AddObstacle, Form = Form.Polygon, Position = at, Corners = corners, Facing = facing
        };

        /// <summary>Removes an obstacle that an edit added.</summary>
        public static Edit RemoveObstacle(uint id) => new() { Kind = EditKind.RemoveObstacle, Object = id };
    }

    public partial struct Order {
        /// <summary>They forget their goal.</summary>
        public static Order Halt => new() { Kind = OrderKind.Halt };

        /// <summary>They halt, and are obstacles until their next order.</summary>
        public static Order HoldGround => new() { Kind = OrderKind.HoldGround };

        /// <summary>They are taken out, and their ids are refused from then on.</summary>
        public static Order Remove => new() { Kind = OrderKind.Remove };

        /// <summary>They walk to a goal as a group.</summary>
        public static Order Go(Cell goal, Formation formation = Formation.Loose) =>
            new() { Kind = OrderKind.Go, Goal = goal, Formation = formation };

        /// <summary>They walk as by a stick, until the direction is 0,0.</summary>
        public static Order Steer(Position direction) => new() { Kind = OrderKind.Steer, Direction = direction };

        /// <summary>They are put elsewhere, and keep their goal.</summary>
        public static Order Teleport(Position at) => new() { Kind = OrderKind.Teleport, At = at };

        /// <summary>They walk so many cells a second on plain ground.</summary>
        public static Order SetSpeed(double speed) => new() { Kind = OrderKind.SetSpeed, Speed = speed };

        /// <summary>They meet the world as that profile does.</summary>
        public static Order SetProfile(string? profile) => new() { Kind = OrderKind.SetProfile, Profile = profile };
    }

    public partial struct Shape {
        /// <summary>A circle or a sphere.</summary>
        public static Shape Ball(Point centre, double radius) =>
            new() { Kind = ShapeKind.Ball, Centre = centre, Radius = radius };

        /// <summary>A box that reaches <paramref name="half"/> each way from its centre.</summary>
        public static Shape Box(Point centre, Point half) =>
            new() { Kind = ShapeKind.Box, Centre = centre, Half = half };
    }
}
