// A folder served from loopback, and Chromium to look at it.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { preview } from 'vite';

const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));

export const chromiumPath =
  process.env.WAYSMITH_CHROMIUM ?? ['chromium', 'chromium-browser', 'google-chrome'].flatMap(onPath).find(existsSync);

export const withoutBrowser = !chromiumPath && 'there is no chromium on the path, or in WAYSMITH_CHROMIUM';

export function launch() {
  return chromium.launch({
    executablePath: chromiumPath,
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
  });
}

/** Plain files, with nothing rewritten. */
export async function serve(folder) {
  const server = await preview({
    configFile: false,
    root: folder,
    appType: 'mpa',
    logLevel: 'silent',
    build: { outDir: '.' },
    preview: { host: '127.0.0.1', port: 0 },
  });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

/** `close` fails if the page threw. */
export async function visit(browser, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const [faults, logged] = [[], []];
  page.on('pageerror', (error) => faults.push(error));
  page.on('console', (message) => message.type() === 'log' && logged.push(message.text()));
  await page.goto(url);
  const close = async () => {
    await page.close();
    assert.deepEqual(faults, []);
  };
  return { page, logged, close };
}
