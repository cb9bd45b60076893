import { refusal } from './error.js';
import * as c from './generated/calls.js';
import type * as ws from './generated/types.js';
import { type Handle, Owner } from './handle.js';
import { takeBytes } from './lists.js';

/** A game need not hold a recorder for its sink to be served, so each is held here until it ends. */
const sinks = new Map<Recorder, KeptSink>();

/** Any call on the world may run a sink, so what that throws waits for `finish`. */
class KeptSink {
  readonly take: ws.Sink;
  #fault: { thrown: unknown } | undefined;

  constructor(sink: ws.Sink) {
    if (typeof sink !== 'function') throw refusal('sink', 'a function', sink);
    this.take = (bytes) => {
      try {
        return sink(bytes);
      } catch (thrown) {
        this.#fault = { thrown };
        return false;
      }
    };
  }

  /** What the sink has thrown is the cause of any refusal. */
  explain<Result>(call: () => Result): Result {
    try {
      return call();
    } catch (refused) {
      throw this.#fault ? this.#fault.thrown : refused;
    }
  }
}

/** Records a world's state, and then every edit, question, order and tick, as a `.wscapture`. */
export class Recorder extends Owner<'recorder'> {
  /** What a ring holds now, ready for a `Blob`. It goes on recording. */
  bytes(): Uint8Array<ArrayBuffer> {
    return takeBytes(c.wsRingContents(this.handle));
  }

  /** Ends the capture and closes this. Unlike `close`, it throws if the sink took no more. */
  finish(): void {
    const finish = () => {
      c.wsFinishRecording(this.handle);
    };
    try {
      const sink = sinks.get(this);
      if (sink) sink.explain(finish);
      else finish();
    } finally {
      this.close();
    }
  }

  override close(): void {
    super.close();
    sinks.delete(this);
  }
}

export function recordToSink(world: Handle<'navigation'>, sink: ws.Sink): Recorder {
  const kept = new KeptSink(sink);
  const recorder = new Recorder(kept.explain(() => c.wsRecordToSink(world, kept.take)));
  sinks.set(recorder, kept);
  return recorder;
}
