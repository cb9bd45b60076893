using System;
using System.IO;
using System.Net.Sockets;
using System.Runtime.CompilerServices;
using static Waysmith.Tests.Captures;
using static Waysmith.Tests.Runner;

namespace Waysmith.Tests {
    internal static class RecordingTests {
        private static void Play(World world, string label) {
            using Simulation play = world.NewSimulation();
            using Finder finder = world.NewFinder();
            play.Give(play.Add(new AgentSetup { At = new Position(0.5, 0.5) }), Order.Go(new Cell(9, 0)));
            for (int frame = 0; frame < 20; ++frame) {
                if (frame == 10) world.Apply(Edit.SetTerrain(new Cell(5, 0), 1));
                finder.FindPath(new Cell(0, 0), new Cell(9, frame));
                finder.Ask(new Query { Goal = new Cell(9, 9), Unit = 7, Label = label });
                play.Advance(1 / 30.0);
                Check(!world.EndFrame());
            }
        }

        private static CaptureSink Into(MemoryStream stream) => bytes => {
            stream.Write(bytes);
            return true;
        };

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static void RecordAndForget(World world, MemoryStream stream) => world.RecordToSink(Into(stream));

        public static void AGameGoesToAFileASinkAndARing() => InFolder(folder => {
            using World world = Levels.Open();
            using var sunk = new MemoryStream();
            Recorder file = world.RecordToFile($"{folder}/spïel.wscapture"), sink = world.RecordToSink(Into(sunk));
            using Recorder ring = world.RecordInRing(1 << 20);
            Play(world, "first errand");
            file.Finish();
            sink.Dispose();
            Play(world, "second errand");
            ring.Save($"{folder}/ring.wscapture");
            byte[] written = File.ReadAllBytes($"{folder}/spïel.wscapture");
            Check(Holds(written, "first errand") && !Holds(written, "second errand"));
            Check(Holds(sunk.ToArray(), "first errand") && !Holds(sunk.ToArray(), "second errand"));
            Check(Holds(File.ReadAllBytes($"{folder}/ring.wscapture"), "second errand"));
        });

        public static void TheCollectorEndsNoRecording() {
            using World world = Levels.Open();
            using var sunk = new MemoryStream();
            RecordAndForget(world, sunk);
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Play(world, "much later");
            Check(Holds(sunk.ToArray(), "much later"));
        }

        public static void ASinkThatFailsEndsTheRecordingAndNotTheGame() {
            using World world = Levels.Open();
            bool isFull = false;
            CaptureSink sink = _ => isFull ? throw new IOException("full") : true;
            Recorder recorder = world.RecordToSink(sink);
            Throws<WaysmithException>(() => recorder.Contents(), "only a ring");
            isFull = true;
            Play(world, "lost");
            Throws<IOException>(recorder.Finish, "full");
            Check(recorder.IsClosed);
            Throws<IOException>(() => world.RecordToSink(sink), "full");
            Throws<WaysmithException>(() => world.RecordToSink(_ => false), "took no more");
            Throws<ArgumentNullException>(() => world.RecordToSink(null!));
            Throws<WaysmithException>(() => world.RecordInRing(8), "too small");
            Throws<WaysmithException>(() => world.ListenForEditor(new Listening { Port = -1, Token = "x" }), "token");
        }

        public static void AnEditorAttachesAndPaints() {
            using World world = Levels.Open();
            using Finder finder = world.NewFinder();
            world.Apply(Edit.SetTerrain(new Cell(3, 6), 1));
            using Recorder listener = world.ListenForEditor(new Listening { Port = -1 });
            Check(listener.Address.StartsWith("127.0.0.1:", StringComparison.Ordinal) && !listener.IsAttached);
            Equal(GarbageOf(() => world.EndFrame()), 0);
            using TcpClient editor = Attach(listener.Address, listener.Token);
            Until(() => !world.EndFrame() && listener.IsAttached);
            editor.Client.Send(Paint);
            Until(world.EndFrame);
            Equal(finder.Inspect(new Cell(3, 6)).StepCost, 1);
        }
    }
}
