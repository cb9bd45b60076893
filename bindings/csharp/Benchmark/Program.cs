using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;

namespace Waysmith.Benchmark {
    /// <summary>Times the same baked paths from C and from C#, by turns in one process.</summary>
    internal static class Program {
        private const int Rounds = 41, WarmUpRounds = 20;
        private const double Target = 1.1;

        [DllImport("paths")] private static extern long sumByShortForm(IntPtr finder, [In] Cell[] ends, int count);
        [DllImport("paths")] private static extern long sumByAsking(IntPtr finder, [In] Cell[] ends, int count);

        private static long SumInCSharp(Finder finder, Cell[] ends) {
            long sum = 0;
            for (int i = 0; i < ends.Length; i += 2) {
                ReadOnlySpan<Cell> cells = finder.FindPath(ends[i], ends[i + 1]).Cells;
                sum += cells.Length + cells[cells.Length / 2].X;
            }
            return sum;
        }

        private static int Main(string[] arguments) {
            Console.WriteLine("| map | paths | C, `wsFindPath` | C, `wsAsk` | C# | C# over the faster C |");
            Console.WriteLine("|---|---|---|---|---|---|");
            double worst = 0;
            foreach (string file in arguments) {
                using World world = Baked(file);
                using Finder finder = world.NewFinder();
                Cell[] ends = EndsOf($"{file}.scen");
                string map = Path.GetFileNameWithoutExtension(file);
                worst = Math.Max(worst, Compare($"{map} | all {ends.Length / 2}", finder, ends));
                Compare($"{map} | the 200 shortest", finder, ends[..400]);
            }
            string verdict = worst <= Target ? "met" : "missed";
            Console.WriteLine($"The target for all paths, {Target - 1:0%}, is {verdict}.");
            return worst <= Target ? 0 : 1;
        }

        private static World Baked(string file) {
            string[] rows = File.ReadAllLines(file)[4..];
            byte[] cells = string.Concat(rows).Select(glyph => (byte)(glyph is '.' or 'G' or 'S' ? 0 : 1)).ToArray();
            var setup = new WorldSetup { Width = rows[0].Length, Height = rows.Length, Cells = cells };
            using World world = World.Create(setup);
            return World.Open(world.Bake());
        }

        /// <summary>A start and a goal for each scenario, the shortest first.</summary>
        private static Cell[] EndsOf(string file) => File.ReadLines(file).Skip(1)
            .Select(line => line.Split('\t')[4..])
            .Select(words => Array.ConvertAll(words, word => double.Parse(word, CultureInfo.InvariantCulture)))
            .OrderBy(words => words[4])
            .SelectMany(words => new Cell[] { new((int)words[0], (int)words[1]), new((int)words[2], (int)words[3]) })
            .ToArray();

        private static double Compare(string title, Finder finder, Cell[] ends) {
            Func<long>[] ways = {
                () => sumByShortForm(finder.DangerousGetHandle(), ends, ends.Length),
                () => sumByAsking(finder.DangerousGetHandle(), ends, ends.Length),
                () => SumInCSharp(finder, ends)
            };
            long wanted = ways[0]();
            double[][] times = ways.Select(_ => new double[WarmUpRounds + Rounds]).ToArray();
            for (int turn = 0; turn < (WarmUpRounds + Rounds) * ways.Length; ++turn) {
                int round = turn / ways.Length, way = (turn + round) % ways.Length;
                var watch = Stopwatch.StartNew();
                if (ways[way]() != wanted) throw new InvalidOperationException($"{title}: the paths differ");
                times[way][round] = watch.Elapsed.TotalMicroseconds / (ends.Length / 2);
            }
            double[] medians = times.Select(own => own.Skip(WarmUpRounds).Order().ElementAt(Rounds / 2)).ToArray();
            double ratio = medians[2] / Math.Min(medians[0], medians[1]);
            string shown = string.Join(" | ", medians.Select(time => $"{time:F2} µs"));
            Console.WriteLine($"| {title} | {shown} | {ratio - 1:0.0%} |");
            return ratio;
        }
    }
}
