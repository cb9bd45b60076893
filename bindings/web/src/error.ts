import type { Status } from './generated/types.js';

/** Why a call failed. After 'stopped', the module takes no more calls. */
export type ErrorCode =
  | Exclude<Status, 'ok' | 'searching' | 'noPath' | 'tooSmall'>
  | 'notLoaded'
  | 'stopped';

/** What a refused call throws. Such a call changes no world. */
export class WaysmithError extends Error {
  override readonly name = 'WaysmithError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return 'an array';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export function refusal(name: string, expected: string, value: unknown): WaysmithError {
  return new WaysmithError('badArgument', `"${name}" must be ${expected}, not ${shown(value)}`);
}

/** For an argument that goes into a struct, where one that is left out would mean 0. */
export function required<T>(value: T | undefined, name: string): T {
  if (value === undefined) throw new WaysmithError('badArgument', `"${name}" is missing`);
  return value;
}
