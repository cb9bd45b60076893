using System;

namespace Waysmith {
    public sealed partial class World {
        /// <summary>The daylight and the visibility, from 0 to 1, as events have left them.</summary>
        public (double Daylight, double Visibility) Conditions {
            get {
                Calls.Conditions(this, out double daylight, out double visibility);
                return (daylight, visibility);
            }
        }

        /// <summary>What a line of sight meets.</summary>
        public Sightline Look(Look look) {
            Sightline line = default;
            Look(One.Of(ref look), One.Of(ref line));
            return line;
        }

        /// <summary>Gives a sightline for each look.</summary>
        public void Look(ReadOnlySpan<Look> looks, Span<Sightline> lines) => Calls.Look(this, looks, lines);

        /// <summary>
        /// Whether a watcher notices a target, by the rule that guards use, with light, cover and weather.
        /// </summary>
        public Detection Detect(Watch watch) {
            Detection detection = default;
            Detect(One.Of(ref watch), One.Of(ref detection));
            return detection;
        }

        /// <summary>Gives a detection for each watch.</summary>
        public void Detect(ReadOnlySpan<Watch> watches, Span<Detection> detections) =>
            Calls.Detect(this, watches, detections);

        /// <summary>The polygon that a level gaze covers, to draw a cone by.</summary>
        public ReadOnlySpan<Position> OutlineOf(in View view, ListBuffer<Position>? buffer = null) =>
            Calls.ViewOutline(this, view, buffer);

        /// <summary>Takes an event of a door, the weather or the daylight, and refuses any other.</summary>
        public void Apply(in SightEvent change) => Calls.ApplyToWorld(this, change);
    }
}
