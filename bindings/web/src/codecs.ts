// Checks values, and copies them to and from the heap. Nothing that comes out is a view of it.
import { heap, scratch, view } from './engine.js';
import { refusal, WaysmithError } from './error.js';

/** An array in scratch memory. */
export interface Items<Given, Returned> {
  /** Room for the call to fill. */
  reserve(count: number): number;
  write(values: ArrayLike<Given>, name: string, count: number): number;
  read(at: number, count: number): Returned;
}

interface Layout<Given, Returned> {
  size: number;
  /** Whether it begins with its size. */
  isSized: boolean;
  write: (at: number, value: Given, name: string) => void;
  read: (at: number) => Returned;
}

export interface Codec<Given, Returned> extends Layout<Given, Returned> {
  items: Items<Given, Returned[]>;
  /** Copies one into scratch memory. */
  place(value: Given, name: string): number;
}

export interface Scalar<Given, Returned, Passed = number> extends Codec<Given, Returned> {
  toNumber(value: Given, name: string): Passed;
}

function oneWay(): never {
  throw new Error('this struct goes only the other way');
}

function codec<Given, Returned>({ size, isSized, write, read }: Layout<Given, Returned>): Codec<Given, Returned> {
  const room = (count: number, cleared: number): number => {
    const at = scratch(size * count);
    heap.fill(0, at, at + size * cleared);
    if (isSized && count > 0) view.setUint32(at, size, true);
    return at;
  };
  return {
    size,
    isSized,
    write,
    read,
    place(value, name) {
      const at = room(1, 1);
      write(at, value, name);
      return at;
    },
    items: {
      reserve: (count) => room(count, 0),
      write(values, name, count) {
        const at = room(count, count);
        for (let index = 0; index < count; ++index) write(at + index * size, values[index] as Given, name);
        return at;
      },
      read(at, count) {
        const values = new Array<Returned>(count);
        for (let index = 0; index < count; ++index) values[index] = read(at + index * size);
        return values;
      },
    },
  };
}

export function struct<Given, Returned>(
  layout: Partial<Layout<Given, Returned>> & { size: number; isSized: boolean; keys?: string[] },
): Codec<Given, Returned> {
  const { size, isSized, keys = [], write = oneWay, read = oneWay } = layout;
  const known = new Set(keys);
  return codec({
    size,
    isSized,
    read,
    write(at, value: Given, name) {
      checkObject(value, name);
      // All the members of such a struct may be left out, so one that is misspelt would go unseen.
      const unknown = isSized ? Object.keys(value).find((key) => !known.has(key)) : undefined;
      if (unknown !== undefined) {
        throw new WaysmithError('badArgument', `"${unknown}" is not one of ${keys.join(', ')}`);
      }
      write(at, value, name);
    },
  });
}

function scalar<Given, Returned, Passed>(
  size: number,
  toNumber: (value: Given, name: string) => Passed,
  store: (at: number, value: Passed) => void,
  read: (at: number) => Returned,
): Scalar<Given, Returned, Passed> {
  const write = (at: number, value: Given, name: string): void => {
    store(at, toNumber(value, name));
  };
  return { ...codec({ size, isSized: false, write, read }), toNumber };
}

function wholeNumbers(lowest: number, highest: number): (value: number, name: string) => number {
  return (value, name) => {
    if (Number.isInteger(value) && value >= lowest && value <= highest) return value;
    throw refusal(name, `a whole number from ${lowest} to ${highest}`, value);
  };
}

export function writePointer(at: number, value: number): void {
  view.setInt32(at, value, true);
}

export const int32 = scalar(4, wholeNumbers(-(2 ** 31), 2 ** 31 - 1), writePointer, (at) =>
  view.getInt32(at, true),
);

export const uint32 = scalar(4, wholeNumbers(0, 2 ** 32 - 1), writePointer, (at) =>
  view.getUint32(at, true),
);

export const uint64 = scalar(
  8,
  (value: bigint | number, name) => {
    const whole = Number.isSafeInteger(value) ? BigInt(value) : value;
    if (typeof whole === 'bigint' && BigInt.asUintN(64, whole) === whole) return whole;
    throw refusal(name, 'a whole number of 64 bits that is not negative', value);
  },
  (at, value) => {
    view.setBigUint64(at, value, true);
  },
  (at) => view.getBigUint64(at, true),
);

export const float64 = scalar(
  8,
  (value: number, name) => {
    if (typeof value === 'number' && !Number.isNaN(value)) return value;
    throw refusal(name, 'a number', value);
  },
  (at, value) => {
    view.setFloat64(at, value, true);
  },
  (at) => view.getFloat64(at, true),
);

export const bool = scalar(
  4,
  (value: boolean, name) => {
    if (typeof value === 'boolean') return Number(value);
    throw refusal(name, 'true or false', value);
  },
  writePointer,
  (at) => view.getInt32(at, true) !== 0,
);

export interface Choice<Word> extends Scalar<Word, Word> {
  words: readonly Word[];
  wordOf(value: number): Word;
}

/** An enum, whose values are the indexes of its words. */
export function choice<Word extends string>(words: readonly Word[]): Choice<Word> {
  const wordOf = (value: number): Word => {
    const word = words[value];
    if (word === undefined) throw new WaysmithError('badFile', 'waysmith.wasm is from another version');
    return word;
  };
  const toNumber = (word: Word, name: string): number => {
    const index = words.indexOf(word);
    if (index < 0) throw refusal(name, `one of ${words.join(', ')}`, word);
    return index;
  };
  return { ...scalar(4, toNumber, writePointer, (at) => wordOf(view.getInt32(at, true))), words, wordOf };
}

const toByte = wholeNumbers(0, 255);

export const bytes: Items<number, Uint8Array<ArrayBuffer>> = {
  reserve: scratch,
  write(values, name, count) {
    const at = scratch(count);
    if (values instanceof Uint8Array) {
      heap.subarray(at, at + count).set(values);
    } else {
      for (let index = 0; index < count; ++index) {
        const byte = toByte(values[index] as number, name);
        heap[at + index] = byte;
      }
    }
    return at;
  },
  read: (at, count) => heap.slice(at, at + count),
};

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** A text that a call writes. Its count includes the closing zero. */
export const characters: Items<never, string> = {
  reserve: scratch,
  write: oneWay,
  read: (at, count) => decoder.decode(heap.subarray(at, at + count - 1)),
};

export function readText(at: number): string {
  return characters.read(at, heap.indexOf(0, at) - at + 1);
}

export function text(value: string, name: string): number {
  if (typeof value !== 'string' || value.includes('\0')) throw refusal(name, 'a text with no zero in it', value);
  const encoded = encoder.encode(`${value}\0`);
  return bytes.write(encoded, name, encoded.length);
}

/** A list of names, as one text. */
export function lines(values: readonly string[], name: string): number {
  lengthOf(values, name);
  const names = Array.from(values);
  for (const value of names) {
    if (typeof value !== 'string' || value.includes('\n')) throw refusal(name, 'names of one line', value);
  }
  return text(names.join('\n'), name);
}

export function checkObject(value: unknown, name: string): asserts value is object {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw refusal(name, 'an object', value);
}

/** `expected` is the length of an array that shares its count. */
export function lengthOf(values: ArrayLike<unknown>, name: string, expected?: number): number {
  const length: unknown = typeof values === 'object' ? (values as ArrayLike<unknown> | null)?.length : undefined;
  if (typeof length !== 'number') throw refusal(name, 'an array', values);
  if (expected !== undefined && length !== expected) throw refusal(name, `${expected} long`, length);
  return uint32.toNumber(length, `${name}.length`);
}

/** A struct's array and its count, which an earlier array may have set. */
export function writeList<Given>(
  at: number,
  countAt: number,
  items: Items<Given, unknown>,
  values: ArrayLike<Given>,
  name: string,
): void {
  const shared = uint32.read(countAt);
  const count = lengthOf(values, name, shared > 0 ? shared : undefined);
  if (count === 0) return;
  writePointer(at, items.write(values, name, count));
  writePointer(countAt, count);
}
