import * as c from './generated/calls.js';
import { WsFogState } from './generated/structs.js';
import type * as ws from './generated/types.js';
import { handleOf, Owner } from './handle.js';
import { type InKind, inKind, many, type OneOrMany, takeBytes } from './lists.js';

/** What one unit or team knows of each cell. That of a sight or a simulation can only be read. */
export class Fog extends Owner<'fog'> {
  /** What each byte of `getBlock` stands for. */
  static readonly states: readonly ws.FogState[] = [...WsFogState.words];

  /** Moves on to `time`. Just what the views see is then visible, and what was visible is explored. */
  reveal(time: number, views: OneOrMany<ws.View>): void {
    c.wsRevealFog(this.handle, time, many(views));
  }

  /** Cells off the map are ignored. */
  mark(mark: ws.FogMark, cells: OneOrMany<ws.Cell>): void {
    c.wsMarkFog(this.handle, mark, many(cells));
  }

  /** Each cell takes the better state, and of equal ones the fresher. */
  merge(other: Fog): void {
    c.wsMergeFog(this.handle, handleOf(other, 'other', 'fog'));
  }

  /** An index into `Fog.states` for each cell of a block, row by row, such as for a texture. */
  getBlock(block: ws.Rect): Uint8Array<ArrayBuffer> {
    return c.wsGetFogBlock(this.handle, block);
  }

  inspect<Given extends OneOrMany<ws.Cell>>(cells: Given): InKind<Given, ws.FogCell> {
    return inKind(cells, c.wsInspectFog(this.handle, many<ws.Cell>(cells)));
  }

  /** As a `.wsfog` file. */
  save(): Uint8Array<ArrayBuffer> {
    return takeBytes(c.wsSaveFog(this.handle));
  }
}
