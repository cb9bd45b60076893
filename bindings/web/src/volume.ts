import * as c from './generated/calls.js';
import type * as ws from './generated/types.js';
import { Owner } from './handle.js';
import { budgetOf, type InKind, inKind, many, type OneOrMany } from './lists.js';

export interface Flight extends ws.FlightSummary {
  /** Whether the outcome is 'found'. */
  found: boolean;
  /** From the start to the goal. */
  points: Required<ws.Point>[];
}

/** Free and blocked space, and the search of one flight through it. */
export class Volume extends Owner<'volume'> {
  /** Round triangles, balls and boxes. It needs no world. */
  static create(setup: ws.VolumeSetup, progress?: ws.Progress): Volume {
    return new Volume(c.wsNewVolume(setup, progress));
  }

  /** Balls and boxes that come, move and go. They replace the last call's. */
  setObstacles(solids: readonly ws.Shape[]): void {
    c.wsSetVolumeObstacles(this.handle, solids);
  }

  /** It is short, but not always the shortest. */
  fly(start: ws.Point, goal: ws.Point, options?: Omit<ws.FlightQuery, 'start' | 'goal'>): Flight {
    this.begin({ ...options, start, goal });
    return this.resume(Infinity);
  }

  /** Starts a flight in place of the last, for `resume`. */
  begin(query: ws.FlightQuery): void {
    c.wsBeginFlight(this.handle, query);
  }

  /** Expands at most so many leaves. The outcome is 'searching' while there is more to do. */
  resume(expansions: number): Flight {
    const { flight, points } = c.wsContinueFlight(this.handle, budgetOf(expansions));
    return { ...flight, found: flight.outcome === 'found', points };
  }

  /** What there is at the start of a segment, and along it. */
  probe<Given extends OneOrMany<ws.Point>>(starts: Given, ends: OneOrMany<ws.Point> = starts): InKind<Given, ws.Probe> {
    return inKind(starts, c.wsProbeVolume(this.handle, many<ws.Point>(starts), many(ends)));
  }
}
