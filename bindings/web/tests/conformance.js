// Runs the conformance script on the package. Its folder's README.md says what each line does.
// It imports nothing, so that a page can run it too.

const words = (text) => text.split(' ');
// In the order of waysmith.h, written out so that the generator's numbering is checked too.
const EDITS = words('setTerrain setHeight setPenalty addLink removeLinks addBarrier removeBarrier setDoor addObstacle removeObstacle addJoin removeJoin');
const FORMS = words('circle box polygon');
const QUESTIONS = words('path backward nearest beside inRange escape range flow reach nearestPassable nearestReachable random nearestUnexplored straightLine checkPath repairPath');
const ALGORITHMS = words('auto aStar dijkstra jumpPoints baked breadthFirst greedy weighted theta hierarchical');
const SMOOTHINGS = words('off centres corners pulled spline');
const OUTCOMES = words('nothing searching found startOutside goalOutside startBlocked goalBlocked separateRegions exhausted startTooNarrow goalTooNarrow limitReached closest cutOff');
const BLOCKERS = words('none terrain ground thinWall object floor');
const HIDDEN_BY = words('nothing target range angle line score');
const FORMATIONS = words('loose line column wedge box');
const VERDICTS = words('hit outside caster faction dead invulnerable hidden overLimit');
const EVENTS = words('arrived blocked enteredLink leftLink openedDoor shutDoor');
const STATES = words('idle waiting walking crossing arrived cutOff left dead');

/** `read` gives the text of a file in the script's folder. */
export async function conformanceDigest({ World, SpatialIndex }, read) {
  let digest = 0;
  let world, finder, sight, fog, simulation, profile, name, numbers;
  let [blocked, edits] = [[], []];
  const index = SpatialIndex.create();
  const bodies = [];

  const mix = (value) => (digest = (((digest * 65599 + Number(value)) % 1000000007) + 1000000007) % 1000000007);
  const real = (value) => mix(Number.isFinite(value) ? Math.floor(Math.fround(value) * 4096 + 0.5) : -1);
  const cell = ({ x, y }) => [x, y].forEach(mix);
  const position = ({ x, y }) => [x, y].forEach(real);
  const point = ({ x, y, z }) => [x, y, z].forEach(real);
  const list = (items, each) => (mix(items.length), items.forEach((item) => each(item)));

  const n = (at) => numbers[at] ?? 0;
  const xy = (at, shift = 0) => ({ x: n(at) + shift, y: n(at + 1) + shift });
  const xyz = (at) => ({ ...xy(at), z: n(at + 2) });
  const cellsFrom = (at) => (at + 1 < numbers.length ? [xy(at), ...cellsFrom(at + 2)] : []);
  const adopt = (made) => {
    world?.close();
    finder?.close();
    [world, finder, profile] = [made, made.createFinder(), undefined];
  };

  const verbs = {
    new: () => adopt(World.create({ width: n(0), height: n(1) })),
    open: async () => adopt(World.fromLevel(await read(name))),
    bake: () => adopt(World.open(world.bake())),
    reload() {
      const loaded = simulation ? World.loadSimulation(simulation.save()) : { world: World.load(world.save()) };
      simulation?.close();
      simulation = loaded.simulation;
      adopt(loaded.world);
    },
    repair: () => mix(world.repairSpeedUps(n(0))),
    block() {
      const values = Array.from({ length: n(2) * n(3) }, (_, i) => ((i * i + n(4) * i) % 101) % 23);
      world.setBlock('terrain', { ...xy(0), width: n(2), height: n(3) }, values.map((k) => (k < 7 && n(4) > 0 ? k : 0)));
    },
    edit: () => world.edit({ kind: EDITS[n(0)], at: xy(1), to: xy(3), value: n(5), object: n(6), cost: n(7), isOneWay: n(8) !== 0 }),
    obstacle: () => mix(world.addObstacle({ form: FORMS[n(0)], position: xy(1), facing: n(3), radius: n(4), length: n(5), width: n(6) })),
    place() {
      const place = world.cellToWorld(xy(0));
      point(place);
      cell(world.worldToCell(place));
    },
    profile: () => (profile = name),
    blocked: () => (blocked = cellsFrom(0)),
    try: () => (edits = cellsFrom(0).map((at) => ({ at, value: 1 }))),
    ask() {
      const answer = finder.ask({
        question: QUESTIONS[n(0)], start: xy(1), goal: xy(3), from: xy(1, 0.5), to: xy(3, 0.5),
        budget: n(5), range: n(5), seed: n(5), algorithm: ALGORITHMS[n(6)], smoothing: SMOOTHINGS[n(7)],
        cells: cellsFrom(8), blocked, edits, profile, fog,
      });
      mix(OUTCOMES.indexOf(answer.outcome));
      real(answer.cost);
      list(answer.cells, cell);
      list(answer.waypoints, ({ at }) => position(at));
    },
    field() {
      const { next, cost } = finder.visit(xy(0));
      cell(next);
      real(cost);
    },
    look() {
      const { blocker, clarity } = world.look({ from: xy(0), to: xy(2) });
      mix(BLOCKERS.indexOf(blocker));
      real(clarity);
    },
    view() {
      const view = { at: xy(0), range: n(2), facing: n(3), angle: n(4) };
      list(finder.viewCells(view), ({ at, clarity }) => (cell(at), real(clarity)));
      list(world.viewOutline(view), position);
    },
    detect() {
      const { hiddenBy, score } = world.detect({ at: xy(0), facing: n(2), range: n(3), angle: n(4), target: xy(5) });
      mix(HIDDEN_BY.indexOf(hiddenBy));
      real(score);
    },
    sight() {
      sight = world.createSight();
      fog = sight.trackFog(name);
    },
    move() {
      sight.apply({ kind: 'move', object: n(0), at: xy(1), facing: n(3) });
      list(sight.update(n(4)), ({ watcher, target, isSeen }) => [watcher, target, isSeen].forEach(mix));
    },
    fog() {
      const { width, height } = world.info();
      list(fog.getBlock({ x: 0, y: 0, width, height }), mix);
    },
    body: () => bodies.push(index.insert({ centre: xy(0), radius: n(2) })),
    overlap: () => list(index.overlapping({ centre: xy(0), radius: n(2) }), (body) => mix(bodies.indexOf(body))),
    ray: () => real(index.castRay({ origin: xy(0), direction: xy(2) })?.distance ?? Infinity),
    pairs: () => mix(index.pairs().length),
    fly() {
      const { outcome, length, points } = world.createVolume().fly(xyz(0), xyz(3));
      mix(OUTCOMES.indexOf(outcome));
      real(length);
      list(points, point);
    },
    loot: () => world.createLoot(name, n(0)).draw(n(1)).forEach(({ entry, byPity }) => [entry, byPity].forEach(mix)),
    play: () => (simulation = world.createSimulation()),
    agent: () => mix(simulation.add({ at: xy(0) })),
    order: () => simulation.goTo(Array.from({ length: n(1) }, (_, i) => BigInt(n(0) + i)), xy(2), { formation: FORMATIONS[n(4)] }),
    cast: () => list(simulation.cast({ skill: name, from: xy(0), at: xy(2) }), ({ target, verdict }) => [target, VERDICTS.indexOf(verdict)].forEach(mix)),
    tick() {
      list(simulation.tick(n(0)).events, ({ kind, agent }) => [EVENTS.indexOf(kind), agent].forEach(mix));
      list(simulation.agents(), ({ state, at, health }) => (mix(STATES.indexOf(state)), position(at), real(health)));
    },
  };

  for (const line of (await read('script.txt')).split(/\r?\n/)) {
    if (line === '' || line.startsWith('#')) continue;
    const [verb, ...rest] = words(line);
    name = rest.find((word) => word >= 'a');
    numbers = rest.filter((word) => word < 'a').map(Number);
    await verbs[verb]();
  }
  return digest;
}
