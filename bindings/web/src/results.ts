// How a call ends: its status, and the list that it fills.
import { type Items, readText, uint32 } from './codecs.js';
import { exports, throwCallbackFault } from './engine.js';
import { type ErrorCode, WaysmithError } from './error.js';
import { WsStatus } from './generated/structs.js';

/** Throws unless the call went well. */
export function check(code: number): 'ok' | 'searching' {
  throwCallbackFault();
  const status = WsStatus.wordOf(code);
  if (status === 'ok' || status === 'searching') return status;
  throw new WaysmithError(status as ErrorCode, readText(exports.wsMessage()));
}

const LEAST_CAPACITY = 64;
/** By function. A game's next list is usually about as long as its last. */
const lastCounts = new Map<string, number>();

export class List<Returned> {
  readonly countAt = uint32.items.reserve(1);
  capacity: number;
  at: number;
  readonly #call: string;
  readonly #items: Items<never, Returned>;

  constructor(call: string, items: Items<never, Returned>, capacity: number | undefined) {
    this.#call = call;
    this.#items = items;
    this.capacity = capacity ?? LEAST_CAPACITY + Math.ceil(1.25 * (lastCounts.get(call) ?? 0));
    lastCounts.delete(call); // So that a guess that is too large fails at most once.
    this.at = items.reserve(this.capacity);
  }

  /** Makes the call, and again with more room if the list did not fit. Returns its status. */
  fill(call: () => number): number {
    const status = call();
    if (WsStatus.wordOf(status) !== 'tooSmall') return status;
    this.capacity = uint32.read(this.countAt);
    this.at = this.#items.reserve(this.capacity);
    return call();
  }

  read(): Returned {
    const count = uint32.read(this.countAt);
    lastCounts.set(this.#call, count);
    return this.#items.read(this.at, count);
  }
}
