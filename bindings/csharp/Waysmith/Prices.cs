using System;
using System.Collections.Generic;

namespace Waysmith {
    /// <summary>
    /// The prices of a finder's questions that have not ended. Native code knows each by a number,
    /// so it holds nothing that could dangle or keep the finder alive.
    /// </summary>
    internal sealed class Prices {
        private readonly Dictionary<int, CellPrice> prices = new();
        private readonly Dictionary<int, Exception> faults = new();
        private readonly Dictionary<uint, int> queued = new();
        private readonly List<int> unqueued = new();
        private int last;

        internal int UnqueuedCount => unqueued.Count;

        internal IntPtr Add(CellPrice price) {
            prices[++last] = price;
            unqueued.Add(last);
            return (IntPtr)last;
        }

        /// <summary>One that has thrown blocks every cell, so that its search ends soon.</summary>
        internal int Of(Cell cell, IntPtr context) {
            int number = (int)context;
            if (!prices.TryGetValue(number, out CellPrice price)) return -1;
            try {
                return price(cell);
            } catch (Exception fault) {
                prices.Remove(number);
                faults[number] = fault;
                return -1;
            }
        }

        /// <summary>What the price of a question that is not queued has thrown.</summary>
        internal Exception? Fault() {
            for (int i = 0; i < unqueued.Count; ++i) {
                if (faults.TryGetValue(unqueued[i], out Exception fault)) return fault;
            }
            return null;
        }

        internal void DropUnqueued(int from, int to) {
            if (from == to) return;
            for (int i = from; i < to; ++i) Drop(unqueued[i]);
            unqueued.RemoveRange(from, to - from);
        }

        internal void QueueLast(uint ticket) {
            queued[ticket] = last;
            unqueued.RemoveAt(unqueued.Count - 1);
        }

        /// <returns>What it threw.</returns>
        internal Exception? DropQueued(uint ticket) => queued.Remove(ticket, out int number) ? Drop(number) : null;

        private Exception? Drop(int number) {
            prices.Remove(number);
            return faults.Remove(number, out Exception fault) ? fault : null;
        }
    }
}
