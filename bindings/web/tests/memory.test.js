import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { init, setLogHandler, World } from 'waysmith';
import * as engine from '../dist/engine.js';
import { refuses, worldOf, xy } from './support.js';

await init();
setFlagsFromString('--expose-gc');
const gc = runInNewContext('gc');

const heapSize = () => engine.exports.memory.buffer.byteLength;

async function collect() {
  for (let round = 0; round < 3; ++round) {
    await pause(1);
    gc();
  }
  await pause(1);
}

function growHeap() {
  const before = heapSize();
  while (heapSize() === before) assert.notEqual(engine.exports.malloc(1 << 20), 0);
}

test('calls, failed ones too, leave nothing behind', () => {
  const cells = Array.from({ length: 10_000 }, (_, i) => xy(i % 100, Math.floor(i / 100)));
  const round = () => {
    const world = World.create({ width: 100, height: 100 });
    world.cellToWorld(cells);
    assert.throws(() => world.cellToWorld([...cells, xy(NaN, 0)]));
    World.load(world.save()).close();
    world.close();
  };
  growHeap();
  for (let count = 0; count < 10; ++count) round();
  const before = heapSize();
  for (let count = 0; count < 100; ++count) round();
  assert.equal(heapSize(), before);
});

test('the collector frees what was never closed, and nothing twice', async () => {
  const round = () => {
    const finder = World.create({ width: 512, height: 512 }).createFinder();
    finder.flow(xy(0, 0));
    finder.begin({ start: xy(0, 0), goal: xy(9, 9), price: () => Number(finder.isClosed) });
    worldOf('..').close();
  };
  const faults = [];
  setLogHandler((_, message) => faults.push(message));
  const first = heapSize();
  round();
  const oneRound = heapSize() - first;
  for (let count = 0; count < 8; ++count) {
    await collect();
    round();
  }
  setLogHandler(undefined);
  assert.ok(oneRound > 1e6 && heapSize() - first < 3 * oneRound, `${oneRound}, then ${heapSize() - first}`);
  assert.deepEqual(faults, []);
});

test('the collector leaves what the module still needs', async () => {
  const finder = worldOf('....').createFinder();
  const query = () => ({ start: xy(0, 0), goal: xy(3, 0), price: () => 10 });
  const heard = [];
  setLogHandler((status) => heard.push(status));
  finder.begin(query());
  finder.submit(query());
  await collect();
  assert.equal(finder.resume(100).cost, 6);
  assert.equal(finder.serve(100).answers[0].cost, 6);
  refuses(() => finder.cancel(99), /ticket/);
  assert.deepEqual(heard, ['badArgument']);
  setLogHandler(undefined);
});

test('results outlast growth, and so does a call in the middle of which it happens', () => {
  const world = worldOf('.#../....');
  const finder = world.createFinder();
  const [block, saved] = [world.getBlock('terrain', { x: 0, y: 0, width: 2, height: 1 }), world.save()];
  growHeap();
  assert.deepEqual([...block], [0, 1]);
  assert.equal(World.load(saved).info().width, 4);

  const goal = { get x() { return growHeap(), finder.findPath(xy(0, 1), xy(1, 1)), 3; }, y: 1 };
  assert.equal(finder.findPath(xy(0, 0), goal, { price: () => (growHeap(), 0) }).cost, 4);
});

test('running out of memory is an error, after which all goes on', () => {
  const finder = World.create({ width: 1024, height: 1024 }).createFinder();
  const taken = [];
  for (let size = 1 << 28; size >= 1 << 16; size /= 16) {
    for (let at = engine.exports.malloc(size); at !== 0; at = engine.exports.malloc(size)) taken.push(at);
  }
  refuses(() => finder.flow(xy(0, 0)), /memory/, 'outOfMemory');
  refuses(() => World.open(new Uint8Array(1 << 20)), /memory/, 'outOfMemory');
  for (const at of taken) engine.exports.free(at);
  finder.flow(xy(0, 0));
  assert.equal(finder.visit(xy(1023, 0)).cost, 1023);
});

test('after a trap, every call is refused', () => {
  const world = worldOf('..');
  refuses(() => engine.run(() => engine.exports.wsWorldInfo(world.handle.number, -8)), /has stopped/, 'stopped');
  refuses(() => world.info(), /has stopped/, 'stopped');
  world.close();
  assert.ok(world.isClosed);
});
