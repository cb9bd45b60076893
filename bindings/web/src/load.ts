// Finds, compiles and starts the module.
import * as callbacks from './callbacks.js';
import * as engine from './engine.js';
import { WaysmithError } from './error.js';
import { system } from './system.js';

/** An address, a response, bytes, or in Node a `file:` URL. */
export type Source = string | URL | Response | Promise<Response> | ArrayBuffer | ArrayBufferView;

interface NodeProcess {
  getBuiltinModule(name: 'node:fs/promises'): { readFile(file: URL): Promise<Uint8Array<ArrayBuffer>> };
}

export function bytesOf(data: ArrayBuffer | ArrayBufferView): Uint8Array {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  throw new WaysmithError('badArgument', 'the bytes must be an ArrayBuffer or a view of one');
}

async function download(source: string | URL | Response | Promise<Response>): Promise<ArrayBuffer | Uint8Array> {
  // No import names Node's modules, as a bundler would look for them.
  const { process } = globalThis as { process?: Partial<NodeProcess> };
  if (source instanceof URL && source.protocol === 'file:' && process?.getBuiltinModule) {
    return process.getBuiltinModule('node:fs/promises').readFile(source);
  }
  const response = await (typeof source === 'string' || source instanceof URL ? fetch(source) : source);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${response.url}`);
  return response.arrayBuffer();
}

async function instantiate(source: Source | WebAssembly.Module): Promise<WebAssembly.Instance> {
  const imports = { ...system, waysmith: callbacks.imports };
  if (source instanceof WebAssembly.Module) return WebAssembly.instantiate(source, imports);
  const isBytes = source instanceof ArrayBuffer || ArrayBuffer.isView(source);
  const bytes = bytesOf(isBytes ? source : await download(source)) as Uint8Array<ArrayBuffer>;
  return (await WebAssembly.instantiate(bytes, imports)).instance;
}

let loading: Promise<void> | undefined;

/**
 * Loads the module, by default from `waysmith.wasm` beside this file. Wait for it before any other
 * call. Calling it again does nothing, unless it failed.
 */
export function init(source?: Source | WebAssembly.Module): Promise<void> {
  loading ??= instantiate(source ?? new URL('./waysmith.wasm', import.meta.url))
    .then(engine.start)
    .catch((cause: unknown) => {
      loading = undefined;
      const reason = cause instanceof Error ? cause.message : String(cause);
      throw new WaysmithError('notLoaded', `could not load waysmith.wasm: ${reason}`, { cause });
    });
  return loading;
}
