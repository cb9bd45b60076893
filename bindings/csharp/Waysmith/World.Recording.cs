using System;

namespace Waysmith {
    public sealed partial class World {
        /// <summary>Records in a <c>.wscapture</c>, which is written at the end of each frame.</summary>
        public Recorder RecordToFile(string file) {
            Calls.RecordToFile(this, file, out Recorder recorder);
            return recorder;
        }

        /// <summary>Records to the game's own function. What that throws ends the recording.</summary>
        public unsafe Recorder RecordToSink(CaptureSink sink) {
            var kept = new KeptSink(sink);
            try {
                using Call call = Call.Begin();
                IntPtr recorder;
                call.Check(Native.wsRecordToSink(call.Use(this), Callbacks.Sink, kept.Context, &recorder));
                return new Recorder(recorder, kept);
            } catch {
                kept.Drop();
                kept.ThrowIfItThrew();
                throw;
            }
        }

        /// <summary>Keeps the latest part in so many bytes, or in 32 MB, for <see cref="Recorder.Save"/>.</summary>
        public Recorder RecordInRing(int bytes = 0) {
            Calls.RecordInRing(this, Call.Natural(bytes, nameof(bytes)), out Recorder recorder);
            return recorder;
        }

        /// <summary>
        /// Listens for an editor that has the token, and records only while one is attached. All of its work is
        /// done in <see cref="EndFrame"/>, which never waits for the editor.
        /// </summary>
        public Recorder ListenForEditor(in Listening listening = default) {
            Calls.ListenForEditor(this, listening, out Recorder recorder);
            return recorder;
        }

        /// <summary>Ends a frame of the timeline, and serves any editor. Call it once a frame.</summary>
        /// <returns>Whether an editor has changed the world, so that paths should be asked for again.</returns>
        public bool EndFrame() {
            Calls.EndFrame(this, out bool wasEdited);
            return wasEdited;
        }
    }
}
