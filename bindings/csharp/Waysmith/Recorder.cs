using System;
using System.Collections.Concurrent;
using System.IO;

namespace Waysmith {
    /// <summary>
    /// Records a world's state, and then every edit, question, order and tick, until it is disposed of. The
    /// collector never ends a recording.
    /// </summary>
    public sealed class Recorder : Handle {
        private static readonly ConcurrentDictionary<Recorder, bool> running = new();

        private readonly KeptSink? sink;

        internal Recorder(IntPtr native, KeptSink? sink = null) : base(native) {
            this.sink = sink;
            if (!IsInvalid) running[this] = true;
        }

        /// <summary>What to give the editor, as in "127.0.0.1:7477". It is empty unless this listens.</summary>
        public string Address => Call.Text(Calls.EditorAddress(this, null));

        /// <summary>What to give the editor. It is empty unless this listens.</summary>
        public string Token => Call.Text(Calls.EditorToken(this, null));

        /// <summary>Whether an editor is attached now.</summary>
        public bool IsAttached {
            get {
                Calls.IsEditorAttached(this, out bool isAttached);
                return isAttached;
            }
        }

        /// <summary>What a ring holds now, as a <c>.wscapture</c>. It goes on recording.</summary>
        public byte[] Contents() {
            Calls.RingContents(this, out Blob blob);
            return blob.Take();
        }

        /// <summary>Writes <see cref="Contents"/> to a file.</summary>
        public void Save(string file) => File.WriteAllBytes(file, Contents());

        /// <summary>Ends the capture as disposing of it does, but throws if some could not be written.</summary>
        public void Finish() {
            try {
                Calls.FinishRecording(this);
            } catch (WaysmithException) {
                sink?.ThrowIfItThrew();
                throw;
            } finally {
                Dispose();
            }
        }

        private protected override void OnReleased() {
            sink?.Drop();
            running.TryRemove(this, out _);
        }
    }
}
