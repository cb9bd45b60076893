import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { WaysmithError, World } from 'waysmith';

export const inCheckout = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'waysmith-web-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const xy = (x, y) => ({ x, y });

/** Rows apart by slashes, of `.` for plain and `#` for wall. */
export function worldOf(map, more) {
  const rows = map.split('/');
  const world = World.create({ width: rows[0].length, height: rows.length, cells: [...rows.join('')].map((glyph) => Number(glyph === '#')) });
  if (more) world.describe(more);
  return world;
}

export const openLevel = (path) => World.fromLevel(readFileSync(inCheckout(path), 'utf8'));

export function refuses(call, message, code = 'badArgument') {
  assert.throws(call, (error) => {
    assert.ok(error instanceof WaysmithError, error);
    assert.match(error.message, message);
    assert.equal(error.code, code);
    return true;
  });
}

export function near(actual, expected, tolerance = 1e-5) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
}
