using System;

namespace Waysmith {
    /// <summary>A table of chances, with its own luck. <see cref="World.LootNames"/> names its entries.</summary>
    public sealed class Loot : Handle {
        internal Loot(IntPtr native) : base(native) { }

        /// <summary>Draws once.</summary>
        public Drop Draw() {
            Drop drop = default;
            Draw(One.Of(ref drop));
            return drop;
        }

        /// <summary>Fills the span with draws.</summary>
        public void Draw(Span<Drop> drops) => Calls.DrawLoot(this, drops);

        /// <summary>Each entry's share of many draws, pity included.</summary>
        public ReadOnlySpan<double> Chances(ListBuffer<double>? buffer = null) => Calls.LootChances(this, buffer);
    }
}
