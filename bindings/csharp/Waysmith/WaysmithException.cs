using System;

namespace Waysmith {
    /// <summary>The native library refused a call, for the reason in the message.</summary>
    public sealed class WaysmithException : Exception {
        internal WaysmithException(Status status, string message) : base(message) => Status = status;

        /// <summary>The kind of failure.</summary>
        public Status Status { get; }
    }
}
