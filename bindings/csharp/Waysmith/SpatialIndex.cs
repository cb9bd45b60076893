using System;

namespace Waysmith {
    /// <summary>Finds bodies by where they are. It needs no world.</summary>
    public sealed class SpatialIndex : Handle {
        internal SpatialIndex(IntPtr native) : base(native) { }

        /// <summary>Makes an empty index.</summary>
        public static SpatialIndex Create(in IndexSetup setup = default) {
            Calls.NewIndex(setup, out SpatialIndex index);
            return index;
        }

        /// <summary>Adds a body. Its id is never 0, and never given out twice.</summary>
        public ulong Insert(Shape shape) {
            ulong body = 0;
            Insert(One.Of(ref shape), One.Of(ref body));
            return body;
        }

        /// <summary>Adds a body for each shape, and gives their ids.</summary>
        public void Insert(ReadOnlySpan<Shape> shapes, Span<ulong> bodies) => Calls.InsertBodies(this, shapes, bodies);

        /// <summary>Moves a body to a new centre.</summary>
        public void Move(ulong body, Point centre) => Move(One.Of(ref body), One.Of(ref centre));

        /// <summary>Moves each body to its new centre.</summary>
        public void Move(ReadOnlySpan<ulong> bodies, ReadOnlySpan<Point> centres) =>
            Calls.MoveBodies(this, bodies, centres);

        /// <summary>Removes a body. Its id is refused from then on.</summary>
        public void Remove(ulong body) => Remove(One.Of(ref body));

        /// <summary>Removes each body.</summary>
        public void Remove(ReadOnlySpan<ulong> bodies) => Calls.RemoveBodies(this, bodies);

        /// <summary>The bodies in a region. Touching counts.</summary>
        public ReadOnlySpan<ulong> Overlapping(Shape region, ListBuffer<ulong>? buffer = null) {
            buffer ??= new ListBuffer<ulong>();
            Overlapping(One.Of(ref region), default, buffer);
            return buffer.Span;
        }

        /// <summary>
        /// The bodies in each region, one region after another. <paramref name="counts"/> gets how many each
        /// has.
        /// </summary>
        public ReadOnlySpan<ulong> Overlapping(ReadOnlySpan<Shape> regions, Span<uint> counts,
                                               ListBuffer<ulong>? buffer = null) =>
            Calls.Overlapping(this, regions, counts, buffer);

        /// <summary>The first hit of a ray. If there is none, the body is 0.</summary>
        public BodyHit Cast(BodyRay ray) {
            BodyHit hit = default;
            Cast(One.Of(ref ray), One.Of(ref hit));
            return hit;
        }

        /// <summary>Gives the first hit of each ray.</summary>
        public void Cast(ReadOnlySpan<BodyRay> rays, Span<BodyHit> hits) => Calls.CastRays(this, rays, hits);

        /// <summary>Fills <paramref name="hits"/> with the bodies nearest to a point, the nearest first.</summary>
        /// <returns>The part that was filled.</returns>
        public Span<BodyHit> Nearest(Point point, Span<BodyHit> hits, uint ignoredLayers = 0) {
            Calls.NearestBodies(this, point, ignoredLayers, hits, out uint count);
            return hits[..(int)count];
        }

        /// <summary>Each pair of bodies that touch, once.</summary>
        public ReadOnlySpan<BodyPair> FindPairs(ListBuffer<BodyPair>? buffer = null) => Calls.FindPairs(this, buffer);
    }
}
