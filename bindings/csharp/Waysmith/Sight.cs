using System;

namespace Waysmith {
    /// <summary>The units of a world's level, what each sees, and their fog.</summary>
    public sealed class Sight : Handle {
        internal Sight(IntPtr native) : base(native) { }

        /// <summary>Moves a unit, or changes something else that is seen.</summary>
        public void Apply(SightEvent change) => Apply(One.Of(ref change));

        /// <summary>The events take effect in order. It stops at one that is refused.</summary>
        public void Apply(ReadOnlySpan<SightEvent> changes) => Calls.ApplyToSight(this, changes);

        /// <summary>Call it once a frame. Watchers look when it is their turn, and fogs follow.</summary>
        public void Update(double time) => Calls.UpdateSight(this, time);

        /// <summary>Who began or ceased to see whom in the last update.</summary>
        public ReadOnlySpan<Sighting> Sightings(ListBuffer<Sighting>? buffer = null) => Calls.Sightings(this, buffer);

        /// <summary>Whether one unit saw another at its last check.</summary>
        public bool Sees(uint watcher, uint target) {
            Calls.Sees(this, watcher, target, out bool sees);
            return sees;
        }

        /// <summary>A team's fog, which this keeps up from its next update. It takes over what is remembered.</summary>
        public Fog TrackFog(string team, Fog? remembered = null) {
            Calls.TrackFog(this, team ?? throw new ArgumentNullException(nameof(team)), 0, remembered, out Fog fog);
            return fog;
        }

        /// <summary>The same for one unit.</summary>
        public Fog TrackFog(uint unit, Fog? remembered = null) {
            Calls.TrackFog(this, null, unit, remembered, out Fog fog);
            return fog;
        }
    }
}
