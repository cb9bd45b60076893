import * as c from './generated/calls.js';
import type * as ws from './generated/types.js';
import { Owner } from './handle.js';

/** A table of chances with its own luck. Keep one for each player or place. */
export class Loot extends Owner<'loot'> {
  /** `World.lootNames` names the entries. */
  draw(count = 1): ws.Drop[] {
    return c.wsDrawLoot(this.handle, count);
  }

  /** Each entry's share of many draws, pity included. */
  chances(): number[] {
    return c.wsLootChances(this.handle);
  }
}
