// What the conformance script leaves out.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Fog, init, outcomeText, setLogHandler, SpatialIndex, VERSION, version, Volume, World } from 'waysmith';
import * as calls from '../dist/generated/calls.js';
import { inCheckout, near, openLevel, refuses, worldOf, xy } from './support.js';

await init();

test('the classes reach every call of the lowest layer', () => {
  const folder = inCheckout('bindings/web/src');
  const source = readdirSync(folder).filter((file) => file.endsWith('.ts')).map((file) => readFileSync(`${folder}/${file}`, 'utf8')).join('');
  assert.ok(Object.keys(calls).length > 80);
  assert.deepEqual(Object.keys(calls).filter((name) => !source.includes(`${name}(`)), []);
  assert.equal(version(), VERSION);
});

test('areas are asked about by name and by position', () => {
  const world = openLevel('tests/data/version2-stealth.wslevel');
  assert.deepEqual(world.areasAt(xy(4.5, 0.5)), ['hall']);
  assert.equal(world.isInArea('vault', xy(4.5, 0.5)), false);
});

test('a level is read, edited by name, and written again', () => {
  const world = openLevel('examples/courtyard.wslevel');
  const finder = world.createFinder();
  const cost = () => finder.findPath(world.marker('start'), world.marker('GOAL')).cost;
  assert.equal(cost(), 6);
  world.setDoor('gate', false);
  assert.ok(cost() > 8);
  assert.equal(world.objectOutline(1).length, 4);
  world.setDoor(1, true);
  assert.equal(cost(), 6);

  const crate = world.addObstacle({ form: 'polygon', position: xy(2.5, 0.5), corners: [xy(-0.4, -0.4), xy(0.4, -0.4), xy(0, 0.4)] });
  assert.deepEqual(world.objects().map(({ kind }) => kind), ['door', 'polygon']);
  assert.ok(cost() > 6);
  world.removeObstacle(crate);
  world.setDoor('gate', false);
  world.reset();
  assert.equal(cost(), 6);

  world.describe({ markers: [{ name: 'żółw 🐢', at: [1, 2] }] });
  world.removeEntry('markers', 'start');
  world.setTerrain([xy(0, 2), xy(6, 2)], 'wall');
  const again = World.fromLevel(JSON.parse(world.toLevel()));
  assert.deepEqual(again.names('markers'), ['goal', 'żółw 🐢']);
  assert.deepEqual([...again.getBlock('terrain', { x: 0, y: 2, width: 7, height: 1 })], [1, 0, 0, 0, 0, 0, 1]);
  assert.equal(again.description().world.axes, 'unity');
});

test('places convert both ways, singly and in batches', () => {
  const world = World.create({ width: 4, height: 3, floors: 2, cellSize: 2, axes: 'godot', origin: { x: 10, y: 0, z: 20 } });
  assert.deepEqual(world.info().down, { x: 0, y: 0, z: 2 });
  assert.deepEqual(world.cellToPosition([xy(1, 2)]), [xy(1.5, 2.5)]);
  assert.deepEqual(world.positionToCell([xy(1.9, 2.1), xy(-5, 0)]), [xy(1, 2), xy(-1, -1)]);
  assert.deepEqual(world.positionToWorld(xy(1, 2)), { x: 12, y: 0, z: 24 });
  assert.deepEqual(world.worldToPosition({ x: 12, y: 0, z: 24 }), xy(1, 2));
  near(world.worldToHeading({ x: 0, y: 0, z: 2 }).facing, 90);
  assert.equal(world.floorOf(world.toFloor(xy(1, 2), 1)), 1);
  assert.equal(world.cellCorners(xy(0, 0)).length, 4);
  assert.deepEqual(world.pattern('line', xy(0, 0), xy(2, 0)), [xy(0, 0), xy(1, 0), xy(2, 0)]);
  assert.deepEqual(world.cellToWorld([]), []);
});

test('a link is for the profiles that it names, and is listed as its edit', () => {
  const world = worldOf('.#.', { profiles: [{ name: 'bat' }, { name: 'cat' }, { name: 'dog' }] });
  world.edit({ kind: 'addLink', at: xy(0, 0), to: xy(2, 0), cost: 3, profiles: ['bat', 'cat'] });
  const found = ['bat', 'cat', 'dog'].map((profile) => world.createFinder(profile).findPath(xy(0, 0), xy(2, 0)).found);
  assert.deepEqual(found, [true, true, false]);

  const other = worldOf('.#.');
  other.edit(world.connections());
  assert.equal(other.createFinder().findPath(xy(0, 0), xy(2, 0)).cost, 3);
});

test('each answer of a batch has its own cells and waypoints', () => {
  const finder = worldOf('..../..#.').createFinder();
  const [first, none, last] = finder.ask([
    { start: xy(0, 0), goal: xy(3, 0), smoothing: 'corners' },
    { start: xy(0, 0), goal: xy(2, 1) },
    { start: xy(1, 1), goal: xy(0, 1), smoothing: 'centres' },
  ]);
  assert.deepEqual(first.waypoints.map(({ at }) => at), [xy(0.5, 0.5), xy(3.5, 0.5)]);
  assert.deepEqual([none.found, none.cells, outcomeText(none.outcome)], [false, [], 'the goal is on a blocked cell']);
  assert.deepEqual([last.cells, last.waypoints[0].at], [[xy(1, 1), xy(0, 1)], xy(1.5, 1.5)]);
  assert.equal(finder.range(xy(0, 0), 1).cells.length, 3);
  finder.flow(xy(0, 0));
  assert.deepEqual(finder.visit(xy(2, 0)), { next: xy(1, 0), cost: 2 });
  assert.equal(finder.inspect(xy(2, 1)).stepCost, Infinity);
});

test('slices and the queue give what one call does', () => {
  const finder = World.create({ width: 60, height: 60 }).createFinder();
  const query = { start: xy(0, 0), goal: xy(59, 40), algorithm: 'dijkstra', price: (x, y) => (x === 30 && y < 55 ? -1 : 0) };
  const whole = finder.ask(query);
  assert.ok(whole.cells.some(({ y }) => y >= 55));

  finder.begin(query);
  assert.equal(finder.resume(10).outcome, 'searching');
  assert.deepEqual(finder.resume(Infinity).cells, whole.cells);

  const [low, dropped, high] = [0, 1, 2].map((priority) => finder.submit({ ...query, priority }));
  finder.cancel(dropped);
  assert.deepEqual(finder.serve(10), { answers: [], isSearching: true });
  const { answers, isSearching } = finder.serve(Infinity);
  assert.deepEqual([answers.map(({ ticket }) => ticket), isSearching], [[high, low], false]);
  assert.deepEqual(answers[1].cells, whole.cells);
});

test('long work reports its progress, and ends if that is false', () => {
  const cells = Uint8Array.from({ length: 120 * 120 }, (_, i) => ((i * i) % 101) % 7 && 3 * (i % 5 === 0));
  const world = World.create({ width: 120, height: 120, cells });
  const shares = [];
  world.buildSpeedUp(undefined, (share) => void shares.push(share));
  assert.ok(shares.length > 0 && shares.every((share) => share >= 0 && share <= 1));
  assert.throws(() => world.bake(() => false), { name: 'WaysmithError' });

  const bytes = world.bake();
  const shifted = new Uint8Array(bytes.length + 3);
  shifted.set(bytes, 3);
  for (const form of [bytes.buffer, shifted.subarray(3)]) assert.ok(World.open(form).info().isBaked);
  assert.equal(World.load(world.save(), World.open(bytes)).info().width, 120);
});

test('the log handler hears failures until it is taken away', () => {
  const heard = [];
  const world = worldOf('..');
  setLogHandler((status, message) => heard.push(`${status}: ${message}`));
  refuses(() => world.createFinder('yeti'), /yeti/);
  setLogHandler(undefined);
  refuses(() => world.createFinder('ogre'), /ogre/);
  assert.equal(heard.length, 1);
  assert.match(heard[0], /^badArgument: .*yeti/);
});

test('a fog is revealed, marked, merged and saved', () => {
  const world = worldOf('..#..');
  const states = (fog) => [...fog.getBlock({ x: 0, y: 0, width: 5, height: 1 })].map((state) => Fog.states[state]).join(' ');
  const [fog, other] = [world.createFog(), world.createFog()];
  fog.reveal(1, { at: xy(0.5, 0.5), range: 9 });
  assert.equal(states(fog), 'visible visible visible unknown unknown');
  fog.reveal(3, []);
  other.mark('tell', xy(4, 0));
  fog.merge(other);
  assert.equal(states(world.createFog(fog.save())), 'explored explored explored unknown known');
  assert.equal(fog.inspect(xy(4, 0)).state, 'known');
});

test('a guard sees a player until night falls', () => {
  const world = worldOf('......', { objects: [{ id: 1, kind: 'npc', at: [0.5, 0.5] }, { id: 2, kind: 'player', at: [4.5, 0.5] }] });
  const sight = world.createSight();
  const fog = sight.trackFog(2, world.createFog());
  sight.update(1);
  assert.ok(sight.sees(1, 2));
  assert.equal(fog.inspect(xy(0, 0)).state, 'visible');
  world.apply({ kind: 'daylight', amount: 0 });
  assert.deepEqual(world.conditions(), { daylight: 0, visibility: 1 });
  assert.ok(sight.update(2).some(({ watcher, isSeen }) => watcher === 1 && !isSeen));
});

test('bodies move, are found, and are removed', () => {
  const index = SpatialIndex.create({ kind: 'dynamic' });
  const [one, two] = index.insert([{ centre: xy(0, 0), radius: 1 }, { kind: 'box', centre: xy(9, 0), half: xy(1, 1) }]);
  assert.deepEqual(index.overlapping([xy(9, 0), xy(5, 0), xy(0, 0)].map((centre) => ({ centre, radius: 1 }))), [[two], [], [one]]);
  assert.deepEqual(index.nearest(xy(6, 0), 5), [{ body: two, distance: 2 }, { body: one, distance: 5 }]);
  index.move(two, xy(1.5, 0));
  assert.equal(index.pairs().length, 1);
  index.remove(one);
  assert.equal(index.castRay({ origin: xy(0, 0), direction: xy(-1, 0) }), undefined);
});

test('a flight goes round an obstacle that comes', () => {
  const [start, goal] = [{ x: 2, y: 8, z: 8 }, { x: 14, y: 8, z: 8 }];
  const volume = Volume.create({ minSize: 0.5, low: { x: 0, y: 0, z: 0 }, high: { x: 16, y: 16, z: 16 }, solids: [{ centre: { x: 1, y: 1, z: 1 }, radius: 0.5 }] });
  near(volume.fly(start, goal).length, 12);
  volume.setObstacles([{ centre: { x: 8, y: 8, z: 8 }, radius: 3 }]);
  assert.ok(volume.probe(start, goal).blockedAfter <= 3);
  const flight = volume.fly(start, goal);
  assert.ok(flight.found && flight.length > 13);
});

test('agents are labelled, aimed at, and arrive', () => {
  const world = worldOf('........', {
    skills: [{ name: 'zap', area: 'circle', radius: 1, faction: 'all' }],
    tables: [{ name: 'hoard', entries: [{ name: 'gold', weight: 3 }, { name: 'gem', weight: 1 }] }],
    objects: [{ id: 1, kind: 'chest', at: [7.5, 0.5], table: 'hoard' }],
  });
  const simulation = world.createSimulation();
  const ada = simulation.add({ at: xy(0.5, 0.5), name: 'Ada', team: 'players' });
  const aim = { skill: 'zap', from: xy(3.5, 0.5), at: xy(0.5, 0.5) };
  assert.deepEqual(simulation.aim(aim), [{ verdict: 'hit', target: ada }]);
  assert.deepEqual(world.selectTargets(aim, [{ at: xy(6, 0.5) }, { at: xy(0.5, 0.5) }]), [{ verdict: 'hit', target: 1n }]);
  assert.deepEqual([simulation.labelOf(ada, 'name'), simulation.agent(ada).health], ['Ada', 100]);

  simulation.goTo(ada, xy(7, 0));
  assert.equal(simulation.advance(0.11).ticks, 3);
  assert.deepEqual(simulation.pathOf(ada).at(-1).at, xy(7.5, 0.5));
  simulation.setTimeBudget(1);
  assert.deepEqual(simulation.tick(90).events.map(({ kind, agent }) => [kind, agent]), [['arrived', ada]]);
  assert.deepEqual(simulation.stuckMarks(), []);
  assert.deepEqual(world.lootNames('hoard'), ['gold', 'gem']);
  near(world.createLoot('hoard', 2n ** 64n - 1n).chances()[1], 0.25);
});

test('a player opens a chest, and a scout explores', () => {
  const simulation = worldOf('......../........', {
    tables: [{ name: 'hoard', entries: [{ name: 'gold', weight: 1 }] }],
    objects: [
      { id: 1, kind: 'player', at: [0.5, 0.5] },
      { id: 2, kind: 'chest', at: [1.5, 0.5], table: 'hoard' },
      { id: 3, kind: 'npc', at: [7.5, 1.5], team: 'scouts', explores: true, chases: false },
    ],
  }).createSimulation();
  simulation.goTo(0n, xy(1, 0));
  simulation.tick(30);
  assert.deepEqual([simulation.drops().map(({ source }) => source), simulation.drops(1)], [[2], []]);
  assert.ok(simulation.objects()[1].isOpen);
  assert.notEqual(simulation.scoutedFog('scouts').inspect(xy(7, 1)).state, 'unknown');
});

test('bodies that meet head on are steered apart', () => {
  const bodies = [[4, 2], [5, -2]].map(([x, speed]) => ({ at: xy(x, 4.5), velocity: xy(speed, 0), wanted: xy(speed, 0) }));
  const [left, right] = World.create({ width: 9, height: 9 }).createFinder().avoid(bodies, 0.1);
  assert.ok(left.x < 2 && right.x > -2);
});
