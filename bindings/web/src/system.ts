// The little that the module asks of its system.
import { renewViews, view } from './engine.js';

const SUCCESS = 0;

export const system = {
  env: { emscripten_notify_memory_growth: renewViews },
  wasi_snapshot_preview1: {
    clock_time_get(_clock: number, _precision: bigint, timeAt: number): number {
      view.setBigUint64(timeAt, BigInt(Math.round(performance.now() * 1e6)), true);
      return SUCCESS;
    },
    proc_exit(status: number): never {
      throw new WebAssembly.RuntimeError(`the module exited with ${status}`);
    },
  },
};
