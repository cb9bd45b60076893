import * as c from './generated/calls.js';
import type * as ws from './generated/types.js';
import { Owner } from './handle.js';
import { type InKind, inKind, many, type OneOrMany } from './lists.js';

/** Finds bodies by where they are. It needs no world. */
export class SpatialIndex extends Owner<'index'> {
  static create(setup: ws.IndexSetup = {}): SpatialIndex {
    return new SpatialIndex(c.wsNewIndex(setup));
  }

  /** An id is never 0, and never given out twice. */
  insert<Given extends OneOrMany<ws.Shape>>(shapes: Given): InKind<Given, bigint> {
    return inKind(shapes, c.wsInsertBodies(this.handle, many<ws.Shape>(shapes)));
  }

  /** Each to its new centre. */
  move(bodies: OneOrMany<bigint>, centres: OneOrMany<ws.Point>): void {
    c.wsMoveBodies(this.handle, many(bodies), many(centres));
  }

  /** Their ids are refused from then on. */
  remove(bodies: OneOrMany<bigint>): void {
    c.wsRemoveBodies(this.handle, many(bodies));
  }

  /** The bodies in a region. Touching counts. */
  overlapping<Given extends OneOrMany<ws.Shape>>(regions: Given): InKind<Given, bigint[]> {
    const { counts, bodies } = c.wsOverlapping(this.handle, many<ws.Shape>(regions));
    let end = 0;
    return inKind(regions, counts.map((count) => bodies.slice(end, (end += count))));
  }

  /** The first hit of a ray, if it has one. */
  castRay<Given extends OneOrMany<ws.Ray>>(rays: Given): InKind<Given, ws.Hit | undefined> {
    const hits = c.wsCastRays(this.handle, many<ws.Ray>(rays));
    return inKind(rays, hits.map((hit) => (hit.body === 0n ? undefined : hit)));
  }

  /** Up to `count` of them, the nearest first. */
  nearest(point: ws.Point, count = 1, ignoredLayers = 0): ws.Hit[] {
    return c.wsNearestBodies(this.handle, point, ignoredLayers, count);
  }

  /** Each pair of bodies that touch, once. */
  pairs(): ws.Pair[] {
    return c.wsFindPairs(this.handle);
  }
}
