import * as c from './generated/calls.js';
import type { LogHandler } from './generated/types.js';

/** The module calls this one until the next is set. */
const kept: { log?: LogHandler | undefined } = {};

/** The version of the C API that the module has. */
export function version(): number {
  return c.wsVersion();
}

/** Hears each failure in the module, such as that of a queued query which can no longer be asked. */
export function setLogHandler(handler: LogHandler | undefined): void {
  c.wsSetLogHandler(handler);
  kept.log = handler;
}
