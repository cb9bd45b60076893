using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Waysmith {
    /// <summary>
    /// What one call into the C API needs until it returns: native copies of its arguments, its
    /// handles kept from the finalizer, and its callbacks. Each thread uses one again and again.
    /// </summary>
    internal sealed unsafe class Call : IDisposable {
        private const int ScratchBytes = 16 * 1024;

        [ThreadStatic] private static Call? current;

        private readonly byte* scratch = (byte*)Marshal.AllocHGlobal(ScratchBytes);
        private readonly List<IntPtr> overflow = new();
        private readonly List<Handle> handles = new();
        private int used;
        private bool isRunning;
        private GCHandle self;

        ~Call() => Marshal.FreeHGlobal((IntPtr)scratch);

        /// <summary>The one that is under way on this thread.</summary>
        internal static Call? Running => current is { isRunning: true } call ? call : null;

        internal Prices? Prices { get; private set; }

        internal ProgressHandler? Progress { get; private set; }

        /// <summary>What a callback threw, as that must not pass through native code.</summary>
        internal Exception? Fault { get; set; }

        internal static Call Begin(Finder? finder = null) {
            ThrowIfRunning();
            Call call = current ?? Start();
            call.isRunning = true;
            call.Prices = finder?.Prices;
            return call;
        }

        /// <summary>Ends the call, and leaves this object ready for the thread's next.</summary>
#pragma warning disable CA1816 // The scratch memory lasts as long as the thread.
        public void Dispose() {
#pragma warning restore CA1816
            for (int i = 0; i < overflow.Count; ++i) Marshal.FreeHGlobal(overflow[i]);
            overflow.Clear();
            handles.Clear();
            if (self.IsAllocated) self.Free();
            Prices = null;
            Progress = null;
            Fault = null;
            used = 0;
            isRunning = false;
        }

        internal Status Check(Status status) {
            if (Fault != null) ExceptionDispatchInfo.Throw(Fault);
            ThrowIfRefused(status);
            return status;
        }

        internal static void ThrowIfRefused(Status status) {
            if (status is not (Status.Ok or Status.Searching or Status.TooSmall)) {
                throw new WaysmithException(status, Text(Native.wsMessage()));
            }
        }

        internal static void ThrowIfRunning() {
            if (Running != null) throw new InvalidOperationException("A callback may not call Waysmith.");
        }

        // No reference is counted, since the C API itself refuses a handle that another thread
        // has released meanwhile.
        internal IntPtr Use(Handle? handle) {
            if (handle == null) return IntPtr.Zero;
            handle.ThrowIfClosed();
            handles.Add(handle);
            return handle.DangerousGetHandle();
        }

        internal IntPtr Use(ProgressHandler? progress, out IntPtr context) {
            context = IntPtr.Zero;
            if (progress == null) return IntPtr.Zero;
            Progress = progress;
            self = GCHandle.Alloc(this);
            context = GCHandle.ToIntPtr(self);
            return Callbacks.Progress;
        }

        internal IntPtr Use(CellPrice? price, out IntPtr context) {
            context = price == null ? IntPtr.Zero : Prices!.Add(price);
            return price == null ? IntPtr.Zero : Callbacks.Price;
        }

        internal T* Take<T>(int count) where T : unmanaged {
            if (count == 0) return null;
            long bytes = ((long)count * sizeof(T) + 7) & ~7L;
            if (bytes > ScratchBytes - used) {
                overflow.Add(Marshal.AllocHGlobal(checked((IntPtr)bytes)));
                return (T*)overflow[^1];
            }
            var taken = (T*)(scratch + used);
            used += (int)bytes;
            return taken;
        }

        internal T* Copy<T>(ReadOnlySpan<T> items) where T : unmanaged {
            T* copy = Take<T>(items.Length);
            items.CopyTo(new Span<T>(copy, items.Length));
            return copy;
        }

        internal byte* Copy(string? text, string name) {
            if (text == null) return null;
            if (text.Contains('\0')) throw new ArgumentException("It has a null character.", name);
            int length = Encoding.UTF8.GetByteCount(text);
            byte* copy = Take<byte>(length + 1);
            Encoding.UTF8.GetBytes(text, new Span<byte>(copy, length));
            copy[length] = 0;
            return copy;
        }

        internal static string Text(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

        /// <summary>From a list of bytes that ends in a zero.</summary>
        internal static string Text(ReadOnlySpan<byte> text) => Encoding.UTF8.GetString(text[..^1]);

        /// <summary>From a text in which each line ends in a line feed.</summary>
        internal static string[] Lines(ReadOnlySpan<byte> text) => Text(text).Split('\n')[..^1];

        internal static uint Natural(int value, string name) =>
            value >= 0 ? (uint)value : throw new ArgumentOutOfRangeException(name, value, "It is negative.");

        internal static uint SharedCount(uint count, int length, string name) {
            if (count != 0) NeedSameLength(length, (int)count, name);
            return (uint)length;
        }

        internal static void NeedSameLength(int length, int count, string name) {
            if (length != count) throw new ArgumentException($"It has {length} items, not {count}.", name);
        }

        /// <summary>An empty span goes as null, which the C API refuses unless it may be left out.</summary>
        internal static void NeedRoom(int length, int count, string name) {
            if (length != 0) NeedWholeList(length, (uint)count, name);
        }

        internal static void NeedWholeList(int length, uint count, string name) {
            if (length < count) throw new ArgumentException($"It has room for {length} of {count} items.", name);
        }

        private static Call Start() {
            uint version = Native.wsVersion();
            if (version < Native.WS_VERSION) {
                throw new NotSupportedException(
                    $"The native library has version {version} of the C API, and {Native.WS_VERSION} is needed.");
            }
            return current = new Call();
        }
    }
}
