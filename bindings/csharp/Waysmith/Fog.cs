using System;

namespace Waysmith {
    /// <summary>What one unit or team knows of each cell. One from a sight or a simulation can only be read.</summary>
    public sealed class Fog : Handle {
        internal Fog(IntPtr native) : base(native) { }

        /// <summary>
        /// Moves on to that time. Just what the views see is then visible, and what was visible is explored.
        /// </summary>
        public void Reveal(double time, ReadOnlySpan<View> views) => Calls.RevealFog(this, time, views);

        /// <summary>Changes what is known of cells. Those off the map are ignored.</summary>
        public void Mark(FogMark mark, ReadOnlySpan<Cell> cells) => Calls.MarkFog(this, mark, cells);

        /// <summary>Each cell takes the better state of the two fogs, and of equal ones the fresher.</summary>
        public void Merge(Fog other) => Calls.MergeFog(this, other);

        /// <summary>
        /// Reads a <see cref="FogState"/> in a byte for each cell of a block, row by row, such as for a
        /// texture.
        /// </summary>
        public void GetBlock(CellRect block, Span<byte> states) {
            Calls.GetFogBlock(this, block, states, out uint count);
            Call.NeedWholeList(states.Length, count, nameof(states));
        }

        /// <summary>All that it knows of a cell.</summary>
        public FogCell Inspect(Cell cell) {
            FogCell info = default;
            Inspect(One.Of(ref cell), One.Of(ref info));
            return info;
        }

        /// <summary>Does the same for each cell.</summary>
        public void Inspect(ReadOnlySpan<Cell> cells, Span<FogCell> infos) => Calls.InspectFog(this, cells, infos);

        /// <summary>The fog as a <c>.wsfog</c> file, for <see cref="World.NewFog"/>.</summary>
        public byte[] Save() {
            Calls.SaveFog(this, out Blob blob);
            return blob.Take();
        }
    }
}
