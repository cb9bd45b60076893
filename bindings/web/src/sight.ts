import { Fog } from './fog.js';
import * as c from './generated/calls.js';
import type * as ws from './generated/types.js';
import { handleOf, Owner } from './handle.js';
import { many, type OneOrMany } from './lists.js';

/** The units of a world's level, what each sees, and their fog. */
export class Sight extends Owner<'sight'> {
  /** They take effect in order. It stops at one that is refused. */
  apply(events: OneOrMany<ws.SightEvent>): void {
    c.wsApplyToSight(this.handle, many(events));
  }

  /** Call it once a frame. It returns who has begun or ceased to see whom. */
  update(time: number): ws.Sighting[] {
    c.wsUpdateSight(this.handle, time);
    return c.wsSightings(this.handle);
  }

  /** As of the watcher's last check. Both are objects' ids. */
  sees(watcher: number, target: number): boolean {
    return c.wsSees(this.handle, watcher, target);
  }

  /** The fog of a team's name or a unit's id, which each update keeps up. It takes over `remembered`. */
  trackFog(whose: string | number, remembered?: Fog): Fog {
    const [team, unit] = typeof whose === 'string' ? [whose, 0] : [undefined, whose];
    const before = remembered === undefined ? undefined : handleOf(remembered, 'remembered', 'fog');
    return new Fog(c.wsTrackFog(this.handle, team, unit, before));
  }
}
