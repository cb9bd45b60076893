using System;

namespace Waysmith {
    public sealed partial class World {
        /// <summary>Makes one edit.</summary>
        /// <returns>The id of the obstacle that it added, or 0.</returns>
        public uint Apply(Edit edit) {
            uint added = 0;
            Calls.Edit(this, One.Of(ref edit), One.Of(ref added));
            return added;
        }

        /// <summary>
        /// Makes all of the edits in order, or none if one is refused. If <paramref name="added"/> is
        /// given, it gets for each the id of the obstacle that it added, or 0.
        /// </summary>
        public void Apply(ReadOnlySpan<Edit> edits, Span<uint> added = default) => Calls.Edit(this, edits, added);

        /// <summary>
        /// Sets a layer of a block from a byte a cell, row by row, at the cost of the cells that differ.
        /// </summary>
        public void SetBlock(CellLayer layer, CellRect block, ReadOnlySpan<byte> values) =>
            Calls.SetBlock(this, layer, block, values);

        /// <summary>Opens or shuts every door of that name.</summary>
        public void SetDoor(string name, bool isOpen) => Calls.SetDoor(this, name, isOpen ? 1 : 0);

        /// <summary>
        /// Gives the level more, as a JSON object with keys of a <c>.wslevel</c> file, such as
        /// <c>{"profiles": [{"name": "cart", "radius": 0.8}]}</c>. An entry replaces the one of its name.
        /// </summary>
        public void Describe(string json) => Calls.Describe(this, json);

        /// <summary>Takes an entry out of a list. Terrains, profiles and floors stay.</summary>
        public void RemoveEntry(EntryList list, int index) =>
            Calls.RemoveEntry(this, list, Call.Natural(index, nameof(index)));

        /// <summary>
        /// Puts the doors and the weather back as the level has them, and removes the added obstacles.
        /// </summary>
        public void Reset() => Calls.Reset(this);

        /// <summary>
        /// Gives a profile, or the default one, the speed-up that a bake would. It takes as long too.
        /// </summary>
        public void BuildSpeedUp(string? profile = null, ProgressHandler? progress = null) =>
            Calls.BuildSpeedUp(this, profile, progress);

        /// <summary>
        /// Works on the speed-ups for about as long as A* takes to expand so many cells. From the first
        /// call on, questions leave that work to this one.
        /// </summary>
        /// <returns>Whether they are all ready.</returns>
        public bool RepairSpeedUps(int expansions) =>
            Calls.RepairSpeedUps(this, Call.Natural(expansions, nameof(expansions))) == Status.Ok;
    }
}
