// The module's one instance: its heap, and the scratch memory of the calls that are under way.
import { WaysmithError } from './error.js';

export interface CoreExports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): number;
  free(at: number): void;
  wsMessage(): number;
  wsRelease(handle: number): number;
}

const ARENA_BYTES = 1 << 16;
const LARGEST_BLOCK = 2 ** 31 - 1;

export let exports: CoreExports;
// Growth replaces these two. Read them only after all that may allocate or run the game's code.
export let view: DataView;
export let heap: Uint8Array<ArrayBuffer>;

let obstacle: WaysmithError | undefined = new WaysmithError('notLoaded', 'call `await init()` first');
let arenaTop = 0;
let arenaEnd = 0;
const blocks: number[] = [];
let callbackFault: { thrown: unknown } | undefined;

export function renewViews(): void {
  view = new DataView(exports.memory.buffer);
  heap = new Uint8Array(exports.memory.buffer);
}

export function start(instance: WebAssembly.Instance): void {
  exports = instance.exports as unknown as CoreExports;
  renewViews();
  exports._initialize();
  arenaTop = exports.malloc(ARENA_BYTES);
  arenaEnd = arenaTop + ARENA_BYTES;
  obstacle = undefined;
}

export function isRunning(): boolean {
  return obstacle === undefined;
}

/** Memory that is not cleared, and lasts until the call returns. */
export function scratch(bytes: number): number {
  const rounded = Math.ceil(bytes / 8) * 8;
  if (arenaTop + rounded <= arenaEnd) {
    arenaTop += rounded;
    return arenaTop - rounded;
  }
  const at = bytes <= LARGEST_BLOCK ? exports.malloc(bytes) : 0;
  if (at === 0) throw new WaysmithError('outOfMemory', 'there is not enough memory');
  blocks.push(at);
  return at;
}

/** An exception must not unwind the module, so it waits until the call has returned. */
export function throwAfterCall(thrown: unknown): void {
  callbackFault ??= { thrown };
}

export function throwCallbackFault(): void {
  if (callbackFault !== undefined) throw callbackFault.thrown;
}

/** Runs the module's code. If that is cut short, as by a trap, its heap can no longer be trusted. */
export function run(code: () => number): number {
  try {
    return code();
  } catch (cause) {
    obstacle = new WaysmithError('stopped', `Waysmith has stopped: ${String(cause)}`, { cause });
    throw obstacle;
  }
}

/** Frames one call. Calls nest, as a getter or a callback may make another. */
export function enter<Result>(call: () => Result): Result {
  if (obstacle !== undefined) {
    throw new WaysmithError(obstacle.code, obstacle.message, { cause: obstacle.cause });
  }
  const outerTop = arenaTop;
  const outerBlocks = blocks.length;
  const outerFault = callbackFault;
  callbackFault = undefined;
  try {
    return call();
  } finally {
    arenaTop = outerTop;
    callbackFault = outerFault;
    if (blocks.length > outerBlocks && isRunning()) {
      for (const at of blocks.splice(outerBlocks)) exports.free(at);
    }
  }
}
