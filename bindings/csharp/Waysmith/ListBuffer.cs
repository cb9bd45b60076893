using System;

namespace Waysmith {
    /// <summary>
    /// Room for a list that a call returns. It grows as needed, so a call that is given the same one
    /// each frame makes no garbage. The next call that is given it overwrites the list.
    /// </summary>
    public sealed class ListBuffer<T> where T : struct {
        private T[] items = new T[16];
        private int count;

        /// <summary>The last list.</summary>
        public ReadOnlySpan<T> Span => items.AsSpan(0, count);

        internal Span<T> Room => items;

        /// <summary>Takes the list that was written to its room. If that did not fit, it grows instead.</summary>
        internal bool Keep(uint listed) {
            bool fits = listed <= items.Length;
            if (!fits) items = new T[Math.Max(listed, 2L * items.Length)];
            count = fits ? (int)listed : 0;
            return fits;
        }

        internal Span<T> Resize(int length) {
            if (!Keep((uint)length)) count = length;
            return items.AsSpan(0, length);
        }
    }
}
