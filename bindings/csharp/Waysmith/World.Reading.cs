using System;

namespace Waysmith {
    public sealed partial class World {
        /// <summary>The shape of the map, and its place in the game's world.</summary>
        public WorldInfo Info {
            get {
                Calls.WorldInfo(this, out WorldInfo info);
                return info;
            }
        }

        /// <summary>Reads a layer of a block, with a byte a cell, row by row.</summary>
        public void GetBlock(CellLayer layer, CellRect block, Span<byte> values) {
            Calls.GetBlock(this, layer, block, values, out uint count);
            Call.NeedWholeList(values.Length, count, nameof(values));
        }

        /// <summary>The cell of the marker of that name.</summary>
        public Cell Marker(string name) {
            Calls.Marker(this, name, out Cell cell);
            return cell;
        }

        /// <summary>The names of a list's entries.</summary>
        public string[] Names(EntryList list) => Call.Lines(Calls.Names(this, list, null));

        /// <summary>The index of the first entry of that name, or else of one in another letter case.</summary>
        public int IndexOf(EntryList list, string name) {
            Calls.FindEntry(this, list, name, out uint index);
            return (int)index;
        }

        /// <summary>The names of the entries of the table with that index.</summary>
        public string[] LootNames(int table) =>
            Call.Lines(Calls.LootNames(this, Call.Natural(table, nameof(table)), null));

        /// <summary>The level without its rows of cells, as JSON, with patrols and custom properties.</summary>
        public string Description() => Call.Text(Calls.Description(this, null));

        /// <summary>The level's own objects, and then the obstacles that were added.</summary>
        public ReadOnlySpan<LevelObject> Objects(ListBuffer<LevelObject>? buffer = null) => Calls.Objects(this, buffer);

        /// <summary>The corners of a prop, an area, a mover or a shut door, to draw it by.</summary>
        public ReadOnlySpan<Position> OutlineOf(uint id, ListBuffer<Position>? buffer = null) =>
            Calls.ObjectOutline(this, id, buffer);

        /// <summary>The names of the areas that hold a position.</summary>
        public string[] AreasAt(Position position) => Call.Lines(Calls.AreasAt(this, position, null));

        /// <summary>Whether an area of that name, in any letter case, holds a position. It throws if there is no such area.</summary>
        public bool IsInArea(string name, Position position) {
            Calls.IsInArea(this, name, position, out bool isInside);
            return isInside;
        }

        /// <summary>The links, barriers and joins, as the edits that would add them, without their profiles.</summary>
        public Edit[] Connections() {
            ReadOnlySpan<Native.WsEdit> native = Calls.Connections(this, null);
            var edits = new Edit[native.Length];
            for (int i = 0; i < edits.Length; ++i) edits[i] = new Edit(native[i]);
            return edits;
        }

        /// <summary>A cell's 4 or 6 corners, clockwise on the screen.</summary>
        public ReadOnlySpan<Position> CornersOf(Cell cell, ListBuffer<Position>? buffer = null) =>
            Calls.CellCorners(this, cell, buffer);

        /// <summary>Neighbours, a ring or a line of cells, whether or not they can be entered.</summary>
        public ReadOnlySpan<Cell> CellsIn(Pattern pattern, Cell from, Cell to, ListBuffer<Cell>? buffer = null) =>
            Calls.PatternCells(this, pattern, from, to, buffer);

        /// <summary>Whom a skill would hit among the game's own targets.</summary>
        public ReadOnlySpan<Targeted> SelectTargets(in Aim aim, ReadOnlySpan<Target> targets,
                                                    ListBuffer<Targeted>? buffer = null) =>
            Calls.SelectTargets(this, aim, targets, buffer);
    }
}
