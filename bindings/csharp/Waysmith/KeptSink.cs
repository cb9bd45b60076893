using System;
using System.Collections.Concurrent;
using System.Runtime.ExceptionServices;
using System.Threading;

namespace Waysmith {
    /// <summary>A game's sink. Native code is given a number that is looked up, so it may outlive this.</summary>
    internal sealed class KeptSink {
        private static readonly ConcurrentDictionary<long, KeptSink> byContext = new();
        private static int lastContext;

        private readonly CaptureSink sink;
        private Exception? fault;

        internal KeptSink(CaptureSink sink) {
            this.sink = sink ?? throw new ArgumentNullException(nameof(sink));
            Context = (IntPtr)Interlocked.Increment(ref lastContext);
            byContext[(long)Context] = this;
        }

        internal IntPtr Context { get; }

        /// <summary>Any call on the world may run it, so what it throws waits for the recorder's end.</summary>
        internal static unsafe bool Take(IntPtr context, byte* bytes, uint count) {
            if (!byContext.TryGetValue((long)context, out KeptSink? kept)) return false;
            try {
                return kept.sink(new ReadOnlySpan<byte>(bytes, checked((int)count)));
            } catch (Exception thrown) {
                kept.fault = thrown;
                return false;
            }
        }

        internal void ThrowIfItThrew() {
            if (fault != null) ExceptionDispatchInfo.Throw(fault);
        }

        internal void Drop() => byContext.TryRemove((long)Context, out _);
    }
}
