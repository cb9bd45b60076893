import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { init } from 'waysmith';
import { refuses, worldOf, xy } from './support.js';

await init();
setFlagsFromString('--expose-gc');
const gc = runInNewContext('gc');

const ROOMS = '....#..../........./....#....';

function play(world, label) {
  closing(world.createSimulation(), (crowd) => {
    crowd.goTo(crowd.add({ at: xy(0.5, 0.5) }), xy(8, 0));
    for (let frame = 0; frame < 20; ++frame) {
      if (frame === 10) world.setTerrain(xy(6, 1), 'wall');
      crowd.tick(1);
      world.endFrame();
    }
  });
  closing(world.createFinder(), (finder) => finder.findPath(xy(0, 0), xy(8, 2), { unit: 7, label }));
  world.endFrame();
}

function closing(owner, work) {
  work(owner);
  owner.close();
}

function holds(bytes, label) {
  assert.equal(Buffer.from(bytes).toString('latin1', 0, 4), 'WSCP');
  return Buffer.from(bytes).includes(label);
}

test('a game goes to a sink and a ring', () => {
  const world = worldOf(ROOMS);
  const pieces = [];
  const sunk = world.recordToSink((bytes) => pieces.push(bytes));
  const ring = world.recordInRing(1 << 20);
  play(world, 'first errand');
  sunk.finish();
  play(world, 'second errand');
  assert.ok(holds(Buffer.concat(pieces), 'first errand') && !holds(Buffer.concat(pieces), 'second errand'));
  assert.ok(holds(ring.bytes(), 'first errand') && holds(ring.bytes(), 'second errand'));
  ring.finish();
  refuses(() => ring.bytes(), /closed/);
});

test('a sink is served though the game holds neither it nor its recorder', async () => {
  const world = worldOf(ROOMS);
  const pieces = [];
  world.recordToSink((bytes) => pieces.push(bytes));
  for (let round = 0; round < 4; ++round) {
    await pause(1);
    gc();
  }
  play(world, 'much later');
  assert.ok(holds(Buffer.concat(pieces), 'much later'));
});

test('a sink that fails ends the recording, and not the game', () => {
  const world = worldOf(ROOMS);
  let isFull = false;
  const sink = () => {
    if (isFull) throw new RangeError('full');
  };
  const recorder = world.recordToSink(sink);
  isFull = true;
  play(world, 'lost');
  assert.throws(() => recorder.finish(), RangeError);
  assert.ok(recorder.isClosed);
  assert.throws(() => world.recordToSink(sink), RangeError);
  refuses(() => world.recordToSink(() => false), /took no more/);
  refuses(() => world.recordToSink('game.wscapture'), /a function/);
  refuses(() => world.recordInRing(8), /too small/);
});
