// The game's functions, as the module calls them. A context is the number of one.
import { bytes, int32, readText } from './codecs.js';
import * as engine from './engine.js';
import { refusal } from './error.js';
import { WsStatus } from './generated/structs.js';
import type { LogHandler, Price, Progress, Sink } from './generated/types.js';

interface Callbacks {
  WsLogHandler: LogHandler;
  WsProgress: Progress;
  WsPrice: Price;
  WsSink: Sink;
}
type Callback = Callbacks[keyof Callbacks];

// These are weak, so that a function which names its finder does not keep that alive. Whoever has
// the module keep a function beyond one call must hold it as long.
const byContext = new Map<number, WeakRef<Callback>>();
const contexts = new WeakMap<Callback, number>();
const collected = new FinalizationRegistry<number>((context) => byContext.delete(context));
let lastContext = 0;

export function contextOf(callback: Callback, name: string): number {
  if (typeof callback !== 'function') throw refusal(name, 'a function', callback);
  let context = contexts.get(callback);
  if (context === undefined) {
    do context = lastContext = (lastContext + 1) | 0;
    while (byContext.has(context));
    contexts.set(callback, context);
    collected.register(callback, context);
    byContext.set(context, new WeakRef(callback));
  }
  byContext.get(context)?.deref(); // This holds it until the program next waits.
  return context;
}

/** The pointer to the import of that name. */
export function addressOf(type: keyof Callbacks): number {
  return (engine.exports as unknown as Record<`addressOf${keyof Callbacks}`, () => number>)[`addressOf${type}`]();
}

function callBack(context: number, ifThrown: number, call: (callback: never) => number): number {
  try {
    return call(byContext.get(context)?.deref() as never);
  } catch (thrown) {
    engine.throwAfterCall(thrown);
    return ifThrown;
  }
}

export const imports = {
  WsLogHandler: (status: number, message: number, context: number) =>
    callBack(context, 0, (log: LogHandler) => {
      log(WsStatus.wordOf(status), readText(message));
      return 0;
    }),
  WsProgress: (share: number, context: number) =>
    callBack(context, 0, (progress: Progress) => Number(progress(share) !== false)),
  WsPrice: (x: number, y: number, context: number) =>
    callBack(context, -1, (price: Price) => int32.toNumber(price(x, y), 'price')),
  WsSink: (at: number, count: number, context: number) =>
    callBack(context, 0, (sink: Sink) => Number(sink(bytes.read(at, count)) !== false)),
} satisfies Record<keyof Callbacks, unknown>;
