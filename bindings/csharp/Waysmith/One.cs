using System;
using System.Runtime.InteropServices;

namespace Waysmith {
    /// <summary>Lets a call for a batch serve for one item.</summary>
    internal static class One {
        internal static Span<T> Of<T>(ref T item) => MemoryMarshal.CreateSpan(ref item, 1);
    }
}
