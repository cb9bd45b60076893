// Small conversions that the classes share.
import { wsReadBlob } from './generated/calls.js';
import type { Handle } from './handle.js';

/** The one answer to a batch of one. */
export function only<T>(items: readonly T[]): T {
  return items[0] as T;
}

export type OneOrMany<Item> = Item | readonly Item[];

/** A result for one item, or an array of them for an array. */
export type InKind<Given, Result> = Given extends readonly unknown[] ? Result[] : Result;

export function many<Item>(given: OneOrMany<Item>): readonly Item[] {
  return Array.isArray(given) ? (given as readonly Item[]) : [given as Item];
}

/** The results of a batched call, in the form that its items were given in. */
export function inKind<Given, Result>(given: Given, results: Result[]): InKind<Given, Result> {
  return (Array.isArray(given) ? results : results[0]) as InKind<Given, Result>;
}

export function namesIn(lines: string): string[] {
  return lines.split('\n').slice(0, -1);
}

export function takeBytes(blob: Handle<'blob'>): Uint8Array<ArrayBuffer> {
  try {
    return wsReadBlob(blob);
  } finally {
    blob.close();
  }
}

/** The C API counts work in 32 bits. */
export function budgetOf(expansions: number): number {
  return expansions === Infinity ? 2 ** 32 - 1 : expansions;
}
