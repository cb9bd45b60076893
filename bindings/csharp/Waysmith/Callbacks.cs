using System;
using System.Runtime.InteropServices;

namespace Waysmith {
    /// <summary>Is told the share that is done, from 0 to 1, on any thread.</summary>
    /// <returns>False ends the work with an exception.</returns>
    public delegate bool ProgressHandler(double share);

    /// <summary>A further penalty for a cell, or below 0 to block it. It must answer alike throughout.</summary>
    public delegate int CellPrice(Cell cell);

    /// <summary>
    /// Takes the next bytes of a capture, on any thread that calls on its world, one at a time. The span
    /// lasts until it returns.
    /// </summary>
    /// <returns>False ends the recording.</returns>
    public delegate bool CaptureSink(ReadOnlySpan<byte> bytes);

    /// <summary>IL2CPP and Mono's compiler know this attribute by its name alone.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    /// <summary>All that native code ever calls. Each is static, and lets no exception out.</summary>
    internal static unsafe class Callbacks {
        // These fields keep the delegates from being collected.
        private static readonly Native.WsProgress progress = OnProgress;
        private static readonly Native.WsPrice price = OnPrice;
        private static readonly Native.WsSink sink = OnSink;
        private static readonly Native.WsLogHandler log = OnLog;
        private static readonly Native.WsAssertHandler assert = OnAssert;

        internal static readonly IntPtr Progress = Marshal.GetFunctionPointerForDelegate(progress);
        internal static readonly IntPtr Price = Marshal.GetFunctionPointerForDelegate(price);
        internal static readonly IntPtr Sink = Marshal.GetFunctionPointerForDelegate(sink);
        internal static readonly IntPtr Log = Marshal.GetFunctionPointerForDelegate(log);
        internal static readonly IntPtr Assert = Marshal.GetFunctionPointerForDelegate(assert);

        [MonoPInvokeCallback(typeof(Native.WsProgress))]
        private static int OnProgress(double share, IntPtr context) {
            var call = (Call)GCHandle.FromIntPtr(context).Target;
            try {
                return call.Fault == null && call.Progress!(share) ? 1 : 0;
            } catch (Exception fault) {
                call.Fault = fault;
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(Native.WsPrice))]
        private static int OnPrice(int x, int y, IntPtr context) =>
            Call.Running?.Prices?.Of(new Cell(x, y), context) ?? -1;

        [MonoPInvokeCallback(typeof(Native.WsSink))]
        private static int OnSink(byte* bytes, uint count, IntPtr context) =>
            KeptSink.Take(context, bytes, count) ? 1 : 0;

        [MonoPInvokeCallback(typeof(Native.WsLogHandler))]
        private static void OnLog(Status status, byte* message, IntPtr context) {
            try {
                Library.LogHandler?.Invoke(status, Call.Text(message));
            } catch (Exception fault) {
                if (Call.Running is { } call) call.Fault ??= fault;
            }
        }

        [MonoPInvokeCallback(typeof(Native.WsAssertHandler))]
        private static void OnAssert(byte* condition, byte* file, int line) {
            try {
                Library.AssertHandler?.Invoke(Call.Text(condition), Call.Text(file), line);
            } catch (Exception fault) {
                Console.Error.WriteLine(fault);
            }
        }
    }
}
