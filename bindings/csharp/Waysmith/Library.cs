using System;

namespace Waysmith {
    /// <summary>What holds for the whole process.</summary>
    public static unsafe class Library {
        private static readonly object gate = new();
        private static volatile Action<Status, string>? logHandler;
        private static volatile Action<string, string, int>? assertHandler;

        // Unity's editor unloads scripts and keeps native libraries, which would then call dead code.
        static Library() => AppDomain.CurrentDomain.DomainUnload += (_, _) => {
            if (logHandler != null) LogHandler = null;
            if (assertHandler != null) AssertHandler = null;
        };

        /// <summary>The version of the C API that the native library has.</summary>
        public static int Version => (int)Native.wsVersion();

        /// <summary>Hears each failure and its message, on the thread that met it.</summary>
        public static Action<Status, string>? LogHandler {
            get => logHandler;
            set {
                using Call call = Call.Begin();
                lock (gate) {
                    call.Check(Native.wsSetLogHandler(value == null ? IntPtr.Zero : Callbacks.Log, IntPtr.Zero));
                    logHandler = value;
                }
            }
        }

        /// <summary>
        /// Hears a broken invariant, its file and its line, before a debug build of the library aborts.
        /// </summary>
        public static Action<string, string, int>? AssertHandler {
            get => assertHandler;
            set {
                lock (gate) {
                    Native.wsSetAssertHandler(value == null ? IntPtr.Zero : Callbacks.Assert);
                    assertHandler = value;
                }
            }
        }

        /// <summary>
        /// Sets how many threads share a bake, a tick, the build of a volume or a search for pairs: 1 at
        /// first, or 0 for one a core. It changes no result.
        /// </summary>
        public static void SetThreads(int count) => Calls.SetThreads(Call.Natural(count, nameof(count)));

        /// <summary>The outcome in words, such as "the goal is on a blocked cell".</summary>
        public static string Describe(this Outcome outcome) => Call.Text(Native.wsOutcomeText(outcome));
    }
}
