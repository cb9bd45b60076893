// The tarball in an empty project, with the manual's code exactly as it is printed.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { build, createServer } from 'vite';
import { launch, serve, visit, withoutBrowser } from './browser.js';
import { inCheckout, openLevel, temporaryFolder } from './support.js';
import { init } from 'waysmith';

const manual = readFileSync(inCheckout('docs/web.md'), 'utf8');
const blocks = (language) => [...manual.matchAll(/^```(\w+)\n(.*?)^```$/gms)].filter((found) => found[1] === language).map((found) => found[2]);
const [quickStart, ...examples] = blocks('js');
const [printed] = blocks('text');

const project = temporaryFolder();
const write = (file, text) => writeFileSync(join(project, file), text);
const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: 'utf8', env: { ...process.env, npm_config_offline: 'true' } });

const tarball = readdirSync(inCheckout('build/web')).find((file) => file.endsWith('.tgz'));
copyFileSync(inCheckout(`build/web/${tarball}`), join(project, tarball));
write('walk.mjs', quickStart);
const output = run('sh', '-ec', blocks('sh').find((block) => block.includes('npm install')));

test('the quick start prints what the manual says', () => {
  assert.ok(output.endsWith(printed), output);
});

test("the manual's other code goes on from it, and all of it passes the type checker", async () => {
  await init();
  write('courtyard.wsnav', openLevel('examples/courtyard.wslevel').bake());
  // The code fetches its files, as a page does.
  const fetchFiles = "globalThis.fetch = async (file) => new Response(fs.readFileSync(file));";
  const all = [quickStart, ...examples].join('\n');
  write('all.mjs', `import fs from 'node:fs';\n${fetchFiles}\n${all}`);
  assert.ok(examples.length > 0);
  assert.ok(run('node', 'all.mjs').startsWith(printed));

  write('all.mts', `${all}\n// @ts-expect-error\nfinder.findPath(start, goal, { smoothing: 'silky' });\n`);
  for (const module of ['nodenext', 'preserve']) {
    run(inCheckout('bindings/web/node_modules/.bin/tsc'), '--strict', '--noEmit', '--target', 'es2022', '--lib', 'es2022,dom', '--module', module, 'all.mts');
  }
});

test('the quick start runs in a browser', { skip: withoutBrowser }, async (t) => {
  const browser = await launch();
  t.after(() => browser.close());
  const check = async (server) => {
    try {
      const { page, logged, close } = await visit(browser, server.url);
      while (logged.length < printed.trim().split('\n').length) await page.waitForEvent('console');
      await close();
      assert.equal(`${logged.join('\n')}\n`, printed);
    } finally {
      await server.close();
    }
  };

  await t.test('with no bundler', async () => {
    write('index.html', blocks('html')[0]);
    await check(await serve(project));
  });

  write('index.html', '<!doctype html><script type="module" src="walk.mjs"></script>');
  const settings = { configFile: false, root: project, logLevel: 'error' };
  await t.test('bundled by Vite', async () => {
    await build(settings);
    await check(await serve(join(project, 'dist')));
  });
  await t.test("from Vite's development server", async () => {
    const server = await (await createServer({ ...settings, server: { host: '127.0.0.1', port: 0 } })).listen();
    await check({ url: server.resolvedUrls.local[0], close: () => server.close() });
  });
});
