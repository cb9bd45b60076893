using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using UnityEngine;

namespace Waysmith.Unity {
    /// <summary>A scene's recorders. Each is for one world, so they start again when that is made again.</summary>
    internal sealed class Recorders {
        private readonly Dictionary<Kind, Func<World, Recorder>> starters = new();
        private readonly Dictionary<Kind, Recorder> running = new();

        private enum Kind { File, Sink, Ring, Editor }

        internal bool IsActive => starters.Count > 0;

        internal Recorder? Listener => running.GetValueOrDefault(Kind.Editor);

        internal void RecordToFile(World world, string file) {
            int files = 0;
            Start(Kind.File, world, own => own.RecordToFile(
                ++files == 1 ? file : $"{Path.ChangeExtension(file, null)}-{files}{Path.GetExtension(file)}"));
        }

        internal void RecordToSink(World world, CaptureSink sink) =>
            Start(Kind.Sink, world, own => own.RecordToSink(sink));

        internal void RecordInRing(World world, int bytes) => Start(Kind.Ring, world, own => own.RecordInRing(bytes));

        internal void Listen(World world, Listening listening) => Start(Kind.Editor, world, own => {
            Recorder listener = own.ListenForEditor(listening);
            listening.Port = int.Parse(listener.Address.Split(':')[^1], CultureInfo.InvariantCulture);
            listening.Token = listener.Token;
            return listener;
        });

        internal void SaveRing(string file) {
            if (!running.TryGetValue(Kind.Ring, out Recorder? ring)) {
                throw new InvalidOperationException("There is no ring to save. Call RecordInRing first.");
            }
            ring.Save(file);
        }

        internal void Pause() {
            foreach (Kind kind in running.Keys.ToArray()) Finish(kind);
        }

        internal void Resume(World world) {
            foreach (Kind kind in starters.Keys.ToArray()) LogFailure(() => Start(kind, world, starters[kind]));
        }

        internal void Stop() {
            starters.Clear();
            Pause();
        }

        // A recording that fails must not keep the world from opening or closing.
        private static void LogFailure(Action work) {
            try {
                work();
            } catch (Exception failure) {
                Debug.LogException(failure);
            }
        }

        private void Start(Kind kind, World world, Func<World, Recorder> starter) {
            Finish(kind);
            starters.Remove(kind);
            running[kind] = starter(world);
            starters[kind] = starter;
        }

        private void Finish(Kind kind) {
            if (running.Remove(kind, out Recorder? recorder)) LogFailure(recorder.Finish);
        }
    }
}
