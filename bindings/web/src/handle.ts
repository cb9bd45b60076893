// Owning what the module holds: it is released by `close`, by `using`, or by the garbage collector.
/// <reference lib="esnext.disposable" preserve="true" />
import * as engine from './engine.js';
import { refusal, WaysmithError } from './error.js';
import { check } from './results.js';

function release(number: number): void {
  if (engine.isRunning()) engine.enter(() => check(engine.run(() => engine.exports.wsRelease(number))));
}

const abandoned = new FinalizationRegistry(release);

export class Handle<Kind extends string> {
  readonly kind: Kind;
  #number: number;

  constructor(kind: Kind, number: number) {
    this.kind = kind;
    this.#number = number;
    abandoned.register(this, number, this);
  }

  /** 0 once it is closed. */
  get number(): number {
    return this.#number;
  }

  close(): void {
    if (this.#number === 0) return;
    release(this.#number);
    this.#number = 0;
    abandoned.unregister(this);
  }
}

function nounOf(kind: string): string {
  return kind === 'navigation' ? 'world' : kind;
}

export function numberOf(handle: unknown, name: string, kind: string): number {
  if (!(handle instanceof Handle) || handle.kind !== kind) throw refusal(name, `a ${nounOf(kind)}`, handle);
  if (handle.number === 0) throw new WaysmithError('badArgument', `the ${nounOf(kind)} is closed`);
  return handle.number;
}

/** The handle of an argument, which may be anything at all. */
export function handleOf<Kind extends string>(
  owner: { readonly handle: Handle<Kind> },
  name: string,
  kind: Kind,
): Handle<Kind> {
  const given: unknown = owner;
  if (given instanceof Owner && owner.handle.kind === kind) return owner.handle;
  throw refusal(name, `a ${nounOf(kind)}`, owner);
}

export function numberOfOwner<Kind extends string>(
  owner: { readonly handle: Handle<Kind> },
  name: string,
  kind: Kind,
): number {
  return numberOf(handleOf(owner, name, kind), name, kind);
}

/** Each keeps alive what it was made from, so they may be closed in any order. */
export abstract class Owner<Kind extends string> implements Disposable {
  readonly handle: Handle<Kind>;

  constructor(handle: Handle<Kind>) {
    this.handle = handle;
  }

  get isClosed(): boolean {
    return this.handle.number === 0;
  }

  /** Frees its memory now, and not when it is collected. Closing it again does nothing. */
  close(): void {
    this.handle.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }
}
