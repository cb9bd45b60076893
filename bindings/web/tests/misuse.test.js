import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, SpatialIndex, Volume, WaysmithError, World } from 'waysmith';
import { openLevel, refuses, worldOf, xy } from './support.js';

const [start, goal] = [xy(0, 0), xy(3, 0)];

test('nothing works before init, and a failed init may be tried again', async () => {
  refuses(() => worldOf('.'), /await init/, 'notLoaded');
  for (const source of [new Uint8Array(8), new URL('none.wasm', import.meta.url), new Response('', { status: 404 })]) {
    await assert.rejects(init(source), { code: 'notLoaded', message: /^could not load waysmith.wasm: ./ });
  }
  await Promise.all([init(), init()]);
  assert.equal(worldOf('.').info().width, 1);
});

test('what is closed is refused, and what was made from it goes on', () => {
  const world = worldOf('....');
  const [finder, fog] = [world.createFinder(), world.createFog()];
  world.close();
  world[Symbol.dispose]();
  fog.close();
  assert.ok(world.isClosed);
  refuses(() => world.info(), /the world is closed/);
  refuses(() => finder.ask({ question: 'nearestUnexplored', start, fog }), /the fog is closed/);
  assert.equal(finder.findPath(start, goal).cost, 3);
});

test('a stale id is refused', () => {
  const world = worldOf('....');
  const [simulation, index] = [world.createSimulation(), SpatialIndex.create()];
  const agent = simulation.add({ at: xy(0.5, 0.5) });
  const body = index.insert({ radius: 1 });
  const obstacle = world.addObstacle({ position: xy(2.5, 0.5), radius: 0.4 });
  simulation.remove(agent);
  index.remove(body);
  index.insert({ radius: 1 });
  world.removeObstacle(obstacle);
  refuses(() => simulation.goTo(agent, goal), /agent/);
  refuses(() => simulation.agent(agent), /agent/);
  refuses(() => index.move(body, goal), /body/);
  refuses(() => world.removeObstacle(obstacle), /obstacle/);
  refuses(() => world.createFinder().cancel(7), /ticket/);
});

test('a value that C would take for another is refused by name', () => {
  const world = worldOf('....');
  const finder = world.createFinder();
  for (const x of [NaN, 0.5, 2 ** 32, '1', undefined, null, 1n]) refuses(() => finder.findPath({ x, y: 0 }, goal), /"x" must be a whole number/);
  refuses(() => finder.findPath([0, 0], goal), /"start" must be an object, not an array/);
  refuses(() => finder.findPath(start), /"goal" must be an object, not undefined/);
  refuses(() => finder.findPath(start, goal, { smothing: 'pulled' }), /"smothing" is not one of/);
  refuses(() => finder.findPath(start, goal, { smoothing: 'silky' }), /one of off, .*not "silky"/);
  refuses(() => finder.findPath(start, goal, { orClosest: 'false' }), /true or false/);
  refuses(() => finder.findPath(start, goal, { keys: 'gold' }), /"keys" must be an array/);
  refuses(() => finder.findPath(start, goal, { fog: finder }), /"fog" must be a fog/);
  refuses(() => finder.range(start, NaN), /"budget" must be a number, not NaN/);
  refuses(() => world.createSimulation().add({ at: xy(NaN, 0) }), /NaN/);
  refuses(() => world.createSimulation().agent(-1n), /not negative/);
  refuses(() => world.createFinder('default\0x'), /no zero/);
  refuses(() => world.describe({ sight: { daylight: NaN } }), /"daylight" must be a finite number/);
  refuses(() => world.setBlock('terrain', { x: 0, y: 0, width: 1, height: 1 }, [257]), /from 0 to 255/);
  refuses(() => World.create({ width: 2, height: 1, cells: [0, 0], heights: [0] }), /"heights" must be 2 long/);
  refuses(() => SpatialIndex.create().move([1n, 2n], [start]), /"centres" must be 2 long/);
  refuses(() => World.open('level.wsnav'), /ArrayBuffer/);
  assert.equal(finder.findPath(start, goal).cost, 3);
});

test('a damaged file is refused', () => {
  const world = openLevel('examples/courtyard.wslevel');
  refuses(() => World.open(world.bake().slice(0, 100)), /./, 'badFile');
  refuses(() => World.load(world.save().reverse()), /./, 'badFile');
  refuses(() => World.fromLevel('{"waysmith": 1,'), /./, 'badFile');
  refuses(() => World.fromLevel(`{"waysmith": 1, "deep": ${'['.repeat(200_000)}${']'.repeat(200_000)}}`), /./, 'badFile');
});

test('what a callback throws comes out of its call, and a callback cannot call back', () => {
  const world = worldOf('..../....');
  const finder = world.createFinder();
  const ask = (price) => finder.findPath(start, goal, { price });
  const thrown = new WebAssembly.RuntimeError("the game's own");
  assert.throws(() => ask(() => { throw thrown; }), (error) => error === thrown);
  refuses(() => ask(() => NaN), /"price" must be a whole number/);
  refuses(() => ask(() => world.setTerrain(goal, 1)), /a callback cannot/);
  refuses(() => ask(() => finder.close()), /a callback cannot/);
  assert.equal(ask(() => 0).cost, 3);
});

test("a queued price that throws costs no other query its answer", () => {
  const finder = worldOf('..../....').createFinder();
  const [first, , last] = [() => 0, () => assert.fail('no price'), undefined].map((price) => finder.submit({ start, goal, price }));
  assert.throws(() => finder.serve(1000), /no price/);
  assert.deepEqual(finder.serve(1000).answers.map(({ ticket, cost }) => [ticket, cost]), [[first, 3], [last, 3]]);
});

test('any arguments to any method give a result or a WaysmithError', () => {
  const world = openLevel('tests/conformance/keep.wslevel');
  const owners = [world, world.createFinder(), world.createSimulation(), world.createSight(), world.createFog(), world.createVolume(), world.createLoot('hoard', 1), SpatialIndex.create()];
  const numbers = [0, 1, 3, -1, 0.5, NaN, Infinity, -Infinity, 1e300, -(2 ** 31)];
  let seed = 1;
  const pick = (values) => values[(seed = (seed * 48271) % 2147483647) % values.length];
  const place = () => ({ x: pick(numbers), y: pick(numbers) });
  const struct = () => Object.fromEntries([0, 1].map(() => pick([
    [pick(['at', 'start', 'goal', 'from', 'to', 'centre', 'position', 'target', 'direction']), place()],
    [pick(['radius', 'range', 'facing', 'speed', 'value', 'object', 'time']), pick(numbers)],
  ])));
  const argument = () => pick([
    place, struct, struct, () => pick(numbers), () => [pick([place, struct])()],
    () => ({ ...place(), width: pick(numbers), height: pick(numbers) }),
    () => pick([undefined, null, true, '', 'terrain', 'markers', 'hoard', 0n, 2n ** 63n, [], {}, ...owners]),
  ])();

  const outcomes = { answered: 0, refused: 0 };
  const faults = new Set();
  const skipped = ['constructor', 'bake', 'buildSpeedUp'];
  for (const owner of [...owners, World, Volume, SpatialIndex]) {
    const holder = typeof owner === 'function' ? owner : Object.getPrototypeOf(owner);
    const methods = Object.getOwnPropertyNames(holder).filter((name) => typeof owner[name] === 'function' && !skipped.includes(name));
    for (const name of methods) {
      for (let round = 0; round < (owner[name].length > 0 ? 300 : 10); ++round) {
        const given = [argument(), argument(), argument()];
        try {
          owner[name](...given);
          ++outcomes.answered;
        } catch (error) {
          if (!(error instanceof WaysmithError) || error.code === 'stopped') faults.add(`${name}: ${error}`);
          ++outcomes.refused;
        }
      }
    }
  }
  assert.deepEqual([...faults], []);
  assert.ok(outcomes.answered > 500 && outcomes.refused > 500, JSON.stringify(outcomes));
  assert.equal(worldOf('....').createFinder().findPath(start, goal).cost, 3);
});
