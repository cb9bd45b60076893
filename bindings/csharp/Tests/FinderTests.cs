using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;
using static Waysmith.Tests.Runner;

namespace Waysmith.Tests {
    internal static class FinderTests {
        private static Query Along(int row, CellPrice? price = null) =>
            new() { Start = new Cell(0, row), Goal = new Cell(19, row), Price = price, Algorithm = Algorithm.AStar };

        private static void Collect() {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }

        public static void EachAnswerOfALargeBatchHasItsOwnCells() {
            using Finder finder = Levels.Open().NewFinder();
            Query[] queries = Enumerable.Range(0, 500)
                .Select(i => new Query { Goal = new Cell(i % 20, i / 25), Smoothing = Smoothing.Centres }).ToArray();
            ReadOnlySpan<Answer> answers = finder.Ask(queries);
            Equal(answers.Length, 500);
            for (int i = 1; i < 500; ++i) {
                Equal(answers[i].Cells[^1], queries[i].Goal);
                Equal(answers[i].Waypoints.Length, answers[i].Cells.Length);
            }
        }

        public static void ASituationHoldsForOneQuestion() {
            using Finder finder = Levels.Open(20, 1).NewFinder();
            Query query = Along(0);
            query.Extra = new[] { new ExtraCost(new Cell(3, 0), 10) };
            Near(finder.Ask(query).Cost, 20);
            query.Stops = new[] { new Cell(5, 0) };
            Check(!finder.Ask(query).Found);
            Near(finder.Ask(Along(0, cell => cell.X == 7 ? 30 : 0)).Cost, 22);
            Near(finder.Ask(Along(0)).Cost, 19);
        }

        public static void ASlicedQuestionKeepsItsPriceAcrossCollectionsAndThreads() {
            using Finder finder = Levels.Open().NewFinder();
            int penalty = Environment.ProcessorCount > 0 ? 10 : 0;
            finder.Begin(Along(4, _ => penalty));
            Equal(finder.Continue(2).Outcome, Outcome.Searching);
            Collect();
            Answer answer = Task.Run(() => finder.Continue(int.MaxValue)).Result;
            Near(answer.Cost, 38);
            Equal(answer.Cells.Length, 20);
        }

        public static void AQueueKeepsEachPriceAndFault() {
            using Finder finder = Levels.Open().NewFinder();
            uint dear = finder.Submit(Along(1, _ => 10)), plain = finder.Submit(Along(2));
            uint broken = finder.Submit(Along(3, _ => throw new FormatException()));
            finder.Cancel(finder.Submit(Along(4, _ => 20)));
            var answers = new Dictionary<uint, Answer>();
            for (bool hasMore = true; hasMore;) {
                Near(finder.Ask(Along(9, _ => 5)).Cost, 28.5);
                foreach (Answer answer in finder.Serve(7, out hasMore)) answers.Add(answer.Ticket, answer);
            }
            Equal(answers.Count, 3);
            Near(answers[dear].Cost, 38);
            Near(answers[plain].Cost, 19);
            Check(answers[broken] is { Outcome: Outcome.Nothing, Fault: FormatException });
        }

        public static void APriceIsLetGoWhenItsQuestionEnds() {
            using Finder finder = Levels.Open().NewFinder();
            WeakReference[] prices = {
                PriceGivenTo(query => finder.Ask(query)), PriceGivenTo(query => finder.Begin(query)),
                PriceGivenTo(query => finder.Submit(query)), PriceGivenTo(query => finder.Cancel(finder.Submit(query)))
            };
            finder.Serve(int.MaxValue, out _);
            Collect();
            Check(prices.All(price => !price.IsAlive));
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static WeakReference PriceGivenTo(Action<Query> ask) {
            var captured = new int[1];
            ask(Along(0, _ => captured[0]));
            return new WeakReference(captured);
        }

        public static void FindersSearchSideBySideWhileTheWorldIsEdited() {
            using World world = Levels.Open();
            Parallel.For(0, 4, row => {
                using Finder finder = world.NewFinder();
                for (int i = 0; i < 300; ++i) {
                    world.Apply(Edit.SetTerrain(new Cell(row, 15), i % 2));
                    Equal(finder.Ask(Along(row)).Cells[7], new Cell(7, row));
                }
            });
        }

        public static void BodiesAvoidEachOther() {
            using Finder finder = Levels.Open().NewFinder();
            var velocities = new Position[2];
            finder.Avoid(new MovingBody[] {
                new() { At = new Position(5, 5), Velocity = new Position(2, 0), Wanted = new Position(2, 0) },
                new() { At = new Position(6, 5.1), IsRigid = true }
            }, 0.1, velocities);
            Check(velocities[0].Y < 0);
            Equal(velocities[1], new Position(0, 0));
        }
    }
}
