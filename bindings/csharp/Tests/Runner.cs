using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Waysmith.Tests {
    /// <summary>Runs each public method of each class named ...Tests. The SDK brings no test framework.</summary>
    internal static class Runner {
        private static string checkout = "";

        internal static string InCheckout(string path) => Path.Combine(checkout, path);

        internal static void Check(bool holds, [CallerLineNumber] int line = 0) {
            if (!holds) throw new InvalidOperationException($"line {line} does not hold");
        }

        internal static void Equal<T>(T got, T wanted, [CallerLineNumber] int line = 0) {
            if (!Equals(got, wanted)) throw new InvalidOperationException($"line {line} got {got}, not {wanted}");
        }

        internal static void Near(double got, double wanted, double within = 1e-4, [CallerLineNumber] int line = 0) {
            if (!(Math.Abs(got - wanted) <= within)) Equal(got, wanted, line);
        }

        internal static T Throws<T>(Action work, string words = "", [CallerLineNumber] int line = 0)
            where T : Exception {
            try {
                work();
            } catch (T thrown) when (thrown.Message.Contains(words, StringComparison.Ordinal)) {
                return thrown;
            }
            throw new InvalidOperationException($"line {line} threw nothing");
        }

        /// <summary>The bytes that 100 runs allocate, after a few to let buffers grow.</summary>
        internal static long GarbageOf(Action work) {
            for (int i = 0; i < 5; ++i) work();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 100; ++i) work();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        private static int Main(string[] arguments) {
            checkout = arguments[0];
            MethodInfo[] tests = typeof(Runner).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToArray();
            int failed = tests.Count(test => !Passes(test));
            Console.WriteLine($"{tests.Length - failed} of {tests.Length} tests passed");
            return failed == 0 && tests.Length > 0 ? 0 : 1;
        }

        private static bool Passes(MethodInfo test) {
            try {
                test.Invoke(null, null);
                return true;
            } catch (TargetInvocationException failure) {
                Console.WriteLine($"{test.DeclaringType!.Name}.{test.Name}: {failure.InnerException}");
                return false;
            }
        }
    }
}
