import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as waysmith from 'waysmith';
import { launch, serve, visit, withoutBrowser } from './browser.js';
import { conformanceDigest } from './conformance.js';
import { inCheckout, temporaryFolder } from './support.js';

const read = (file) => readFileSync(inCheckout(`tests/conformance/${file}`), 'utf8');
const expected = Number(read('digest.txt'));

test('Node gives the conformance digest', async (t) => {
  await waysmith.init();
  const digest = await conformanceDigest(waysmith, read);
  t.diagnostic(`digest ${digest}`);
  assert.equal(digest, expected);
});

test('Chromium gives the conformance digest', { skip: withoutBrowser }, async (t) => {
  const folder = temporaryFolder();
  cpSync(inCheckout('tests/conformance'), folder, { recursive: true });
  cpSync(inCheckout('bindings/web/dist'), join(folder, 'dist'), { recursive: true });
  cpSync(inCheckout('bindings/web/tests/conformance.js'), join(folder, 'conformance.js'));
  writeFileSync(join(folder, 'index.html'), '<!doctype html><title>Conformance</title>');
  const [browser, server] = await Promise.all([launch(), serve(folder)]);
  t.after(() => Promise.all([browser.close(), server.close()]));

  const { page, close } = await visit(browser, server.url);
  const digest = await page.evaluate(async () => {
    const [library, runner] = await Promise.all([import('./dist/index.js'), import('./conformance.js')]);
    await library.init();
    return runner.conformanceDigest(library, async (file) => (await fetch(file)).text());
  });
  await close();
  t.diagnostic(`digest ${digest}`);
  assert.equal(digest, expected);
});
