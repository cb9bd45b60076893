using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Waysmith {
    /// <summary>
    /// Something in the native library. Any thread may dispose of it, in any order, since each keeps
    /// alive what it was made from. One that is forgotten is released by its finalizer.
    /// </summary>
    public abstract class Handle : SafeHandle {
        private protected Handle(IntPtr native) : base(IntPtr.Zero, ownsHandle: true) => SetHandle(native);

        /// <inheritdoc/>
        public override bool IsInvalid => handle == IntPtr.Zero;

        internal void ThrowIfClosed() {
            if (IsClosed) throw new ObjectDisposedException(GetType().Name);
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle() =>
            // The C API refuses every call from inside a callback, so another thread then does it.
            Release() || ThreadPool.QueueUserWorkItem(own => own.Release(), this, preferLocal: false);

        /// <summary>Runs once native code is done with all that it was given for this.</summary>
        private protected virtual void OnReleased() { }

        private bool Release() {
            if (Native.wsRelease(handle) != Status.Ok) return false;
            OnReleased();
            return true;
        }
    }

    internal sealed class Blob : Handle {
        internal Blob(IntPtr native) : base(native) { }

        /// <summary>Gives its bytes, and releases it.</summary>
        internal byte[] Take() {
            using (this) {
                Calls.ReadBlob(this, Span<byte>.Empty, out uint count);
                var bytes = new byte[count];
                Calls.ReadBlob(this, bytes, out _);
                return bytes;
            }
        }
    }
}
