// Paths by the package and by PathFinding.js, in one process, and the package's size.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import PF from 'pathfinding';
import { init, World } from 'waysmith';

/**
 * @typedef {import('waysmith').Cell} Cell
 * @typedef {{start: Cell, goal: Cell, cost: number}} Row
 * @typedef {{name: string, prepare?: () => void, find: (row: Row) => () => number}} Runner
 *   `find` is timed, and returns what works out the path's length.
 */

const MAPS = ['brc202d', 'Aftershock'];
const ROWS = 150;
const ROUNDS = 3;

const root = fileURLToPath(new URL('../../..', import.meta.url));
const data = join(process.env.WAYSMITH_TEST_DATA ?? join(root, '../shared/data'), 'movingai');

/** @param {number} value */
const figure = (value) => value.toLocaleString('en', value < 100 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 });
/** @param {number[]} values */
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
/** @param {string[]} cells */
const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

/** @template Result @param {() => Result} work @returns {[Result, number]} With its microseconds. */
function timed(work) {
  const began = performance.now();
  const result = work();
  return [result, 1000 * (performance.now() - began)];
}

/** @param {string} name */
function readMap(name) {
  const lines = (/** @type {string} */ file) => readFileSync(join(data, file), 'utf8').trim().split(/\r?\n/);
  const walls = lines(`${name}.map`).slice(4).map((line) => Array.from(line, (glyph) => Number(!'.GS'.includes(glyph))));
  const all = lines(`${name}.map.scen`).slice(1);
  const rows = Array.from({ length: ROWS }, (_, index) => {
    const fields = all[Math.floor(((index + 0.5) * all.length) / ROWS)]?.split('\t') ?? [];
    const [x = NaN, y = NaN, toX = NaN, toY = NaN, cost = NaN] = fields.slice(4).map(Number);
    return { start: { x, y }, goal: { x: toX, y: toY }, cost };
  });
  return { walls, rows };
}

/** @param {number[][]} walls @returns {Runner[]} */
function peers(walls) {
  const grid = new PF.Grid(walls);
  /** @type {(PF.Node & Partial<Record<'g' | 'f' | 'h' | 'opened' | 'closed' | 'parent', unknown>>)[]} */
  const nodes = walls.flatMap((line, y) => line.flatMap((isWall, x) => (isWall ? [] : [grid.getNodeAt(x, y)])));
  const options = { diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles, heuristic: PF.Heuristic.octile };
  /** @param {string} name @param {PF.Finder} finder @returns {Runner} */
  const runner = (name, finder) => ({
    name,
    // A search spoils the grid. Its manual clones that, which would cost more than this.
    prepare() {
      for (const node of nodes) {
        node.g = node.f = node.h = 0;
        node.opened = node.closed = false;
        node.parent = null;
      }
    },
    find({ start, goal }) {
      const path = finder.findPath(start.x, start.y, goal.x, goal.y, grid);
      return () => lengthOf(path.map(([x = NaN, y = NaN]) => ({ x, y })));
    },
  });
  return [runner('PathFinding.js, A\\*', new PF.AStarFinder(options)), runner('PathFinding.js, jump points', PF.JumpPointFinder(options))];
}

/** @param {Cell[]} cells */
function lengthOf(cells) {
  return cells.reduce((sum, { x, y }, index) => {
    const before = cells[index - 1] ?? { x, y };
    return sum + Math.hypot(x - before.x, y - before.y);
  }, 0);
}

/** @param {string} name @param {World} world @param {import('waysmith').Algorithm} algorithm @returns {Runner} */
function own(name, world, algorithm) {
  const finder = world.createFinder();
  return {
    name,
    find({ start, goal }) {
      const { cells } = finder.findPath(start, goal, { algorithm });
      return () => lengthOf(cells);
    },
  };
}

/** Each row's best time, and the longest of any single query. @param {Runner[]} runners @param {Row[]} rows */
function race(runners, rows) {
  const results = runners.map((runner) => ({ runner, best: rows.map(() => Infinity), longest: 0 }));
  for (let round = 0; round < ROUNDS; ++round) {
    for (const result of results) {
      result.best = rows.map((row, index) => {
        result.runner.prepare?.();
        const [length, time] = timed(() => result.runner.find(row));
        if (!(Math.abs(length() - row.cost) < 0.01)) throw new Error(`${result.runner.name} gave ${length()}, not ${row.cost}`);
        result.longest = Math.max(result.longest, time);
        return Math.min(time, result.best[index] ?? Infinity);
      });
    }
  }
  return results;
}

/** @param {string} name */
function measure(name) {
  const { walls, rows } = readMap(name);
  const setup = { width: walls[0]?.length ?? 0, height: walls.length, cells: Uint8Array.from(walls.flat()) };
  const [plain, making] = timed(() => World.create(setup));
  const [bytes, baking] = timed(() => World.create(setup).bake());
  const [baked, opening] = timed(() => World.open(bytes));
  const results = race([...peers(walls), own('no bake', plain, 'auto'), own('no bake, `aStar`', plain, 'aStar'), own('baked', baked, 'auto')], rows);

  const [aStar = [], jumpPoints = []] = results.map(({ best }) => best);
  for (const { runner, best, longest } of results) {
    const worstRatio = Math.min(...best.map((time, index) => (aStar[index] ?? NaN) / time));
    const ratios = [mean(aStar) / mean(best), mean(jumpPoints) / mean(best), worstRatio].map((ratio) => `${figure(ratio)}×`);
    printRow(name, runner.name, figure(mean(best)), ...ratios, figure(Math.max(...best)), figure(longest));
  }
  return `${name}: made in ${figure(making / 1000)} ms, baked in ${figure(baking / 1000)} ms into ${figure(bytes.length / 1000)} kB, opened in ${figure(opening / 1000)} ms`;
}

function printSizes() {
  const [dist, built] = [join(root, 'bindings/web/dist'), join(root, 'build/web')];
  const files = readdirSync(dist, { recursive: true, encoding: 'utf8' });
  console.log('\n| part | kB | gzip | Brotli |\n|---|--:|--:|--:|');
  for (const ending of ['.wasm', '.js']) {
    const bytes = Buffer.concat(files.filter((file) => file.endsWith(ending)).map((file) => readFileSync(join(dist, file))));
    printRow(ending, ...[bytes, gzipSync(bytes), brotliCompressSync(bytes)].map(({ length }) => (length / 1000).toFixed(0)));
  }
  for (const file of readdirSync(built).filter((name) => name.endsWith('.tgz'))) {
    console.log(`\n${file}: ${figure(statSync(join(built, file)).size / 1000)} kB`);
  }
}

const began = performance.now();
await init();
console.log(`Node ${process.version}; init took ${figure(performance.now() - began)} ms\n`);
if (existsSync(data)) {
  printRow('map', 'search', 'mean, µs', 'against A\\*', 'against jump points', 'worst row against A\\*', 'slowest row, µs', 'longest call, µs');
  console.log('|---|---|--:|--:|--:|--:|--:|--:|');
  const notes = MAPS.map(measure);
  console.log(`\n${notes.join('\n')}`);
} else {
  console.log(`Paths are skipped, as there is no ${data}. WAYSMITH_TEST_DATA names its parent.`);
}
printSizes();
