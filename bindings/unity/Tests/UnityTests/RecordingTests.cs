using System;
using System.Collections.Generic;
using System.IO;
using System.Net.Sockets;
using StandIn;
using UnityEngine;
using Waysmith.Unity;
using static Waysmith.Tests.Captures;
using static Waysmith.Tests.Make;
using static Waysmith.Tests.Runner;

namespace Waysmith.Tests {
    internal static class RecordingTests {
        private static void Play(Scene scene, WaysmithWorld world, string label) {
            At<WaysmithAgent>(0.5f, 0.5f).SetDestination(new Vector3(5.5f, 3.5f, 0));
            world.FindPath(default, new Vector3(4, 4, 0), new List<Vector3>(), unit: 7, label: label);
            scene.Play(0.5);
        }

        public static void RecordingGoesOnWhenTheWorldIsMadeAgain() => InFolder(folder => {
            var scene = new Scene();
            TilemapWorld world = Room();
            world.RecordToFile($"{folder}/game.wscapture");
            world.RecordInRing(1 << 20);
            Check(world.ListenForEditor(new Listening { Port = -1 }));
            (string, string) link = (world.Listener.Address, world.Listener.Token);
            Play(scene, world, "before");
            world.ground.SetTile(new Vector3Int(40, 40, 0), Make.Tile);
            Play(scene, world, "afterwards");
            Equal((world.Listener.Address, world.Listener.Token), link);
            world.SaveRing($"{folder}/ring.wscapture");
            world.enabled = false;
            byte[] Read(string name) => File.ReadAllBytes($"{folder}/{name}.wscapture");
            Check(Holds(Read("game"), "before") && !Holds(Read("game"), "afterwards"));
            Check(Holds(Read("game-2"), "afterwards") && Holds(Read("ring"), "afterwards"));
            Equal((world.Listener, Scene.Log.Count), (null, 0));
        });

        public static void AnEditorIsServedInEachFrame() {
            var scene = new Scene();
            TilemapWorld world = Room();
            int edits = 0;
            world.EditedByEditor += () => ++edits;
            world.ListenForEditor(new Listening { Port = -1 });
            using TcpClient editor = Attach(world.Listener.Address, world.Listener.Token);
            editor.Client.Send(Paint);
            Until(() => {
                scene.Play(0.01);
                return edits == 1;
            });
            Equal(world.Finder.Inspect(new Cell(3, 6)).StepCost, 1);
        }

        public static void TheManualsBugReportIsSaved() => InFolder(folder => {
            var scene = new Scene();
            Scene.IsRelease = true; // The usual port may be taken.
            Application.persistentDataPath = folder;
            BugReports reports = At<BugReports>();
            reports.world = Room();
            scene.Play(0.1);
            Play(scene, reports.world, "the silly path");
            reports.Report();
            Check(Holds(File.ReadAllBytes($"{folder}/bug.wscapture"), "the silly path"));
        });

        public static void AReleaseBuildListensOnlyIfItsCodeInsists() {
            _ = new Scene();
            Scene.IsRelease = true;
            TilemapWorld world = Room();
            Check(!world.ListenForEditor(new Listening { Port = -1 }) && world.Listener == null);
            world.ListensInRelease = true;
            Check(world.ListenForEditor(new Listening { Port = -1 }) && world.Listener != null);
        }

        public static void ASinkThatFailsIsLoggedAndTheWorldGoesOn() {
            var scene = new Scene();
            TilemapWorld world = Room();
            bool isFull = false;
            world.RecordToSink(_ => isFull ? throw new IOException("full") : true);
            isFull = true;
            world.Rebuild();
            Play(scene, world, "lost");
            Equal(string.Join(" ", Scene.Log), "full full");
            Throws<InvalidOperationException>(() => world.SaveRing("bug.wscapture"), "no ring");
        }
    }
}
