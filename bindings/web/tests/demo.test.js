import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach, describe, test } from 'node:test';
import { launch, serve, withoutBrowser } from './browser.js';
import { demoFolder, openDemo } from './demo-page.js';

const WALL = [0x36, 0x41, 0x4f];
const PLAIN = [0xfd, 0xfc, 0xf9];
const [START, GOAL, GUARD] = [[3.5, 21.5], [41.5, 5.5], [35.5, 21.5]];

describe('the demo', { skip: withoutBrowser }, () => {
  let browser, server, demo;
  before(async () => ([browser, server] = await Promise.all([launch(), serve(demoFolder)])));
  after(() => Promise.all([browser.close(), server.close()]));
  beforeEach(async () => (demo = await openDemo(browser, server.url)));
  afterEach(() => demo.close());

  test('a quick stroke leaves a wall with no gaps, and the right button erases it', async () => {
    const cost = await demo.cost();
    const stroke = [[22.5, 0.5], [22.5, 30]];
    await demo.drag(stroke);
    assert.match(await demo.status(), /^No path: /);
    assert.deepEqual(await demo.colourAt([22.5, 2.5]), WALL);

    await demo.drag([[22.5, 2.5]], 'right');
    assert.notDeepEqual(await demo.colourAt([22.5, 2.5]), WALL);
    assert.ok((await demo.cost()) > cost + 10);

    await demo.page.getByRole('button', { name: 'Reset' }).click();
    assert.equal(await demo.cost(), cost);
  });

  test('the ends are dragged, but not into a wall, and each brush has its cost', async () => {
    await demo.drag([START, [2.5, 0.5]]);
    await demo.drag([GOAL, [12.5, 0.5]]);
    assert.equal(await demo.cost(), 10);
    await demo.drag([[12.5, 0.5], [12.5, 1.5], [12.5, 2.5]]);
    assert.equal(await demo.cost(), 10.4);

    await demo.drag([[12.5, 1.5], [12.5, 0.5]]);
    for (const [brush, cost] of [['Swamp', 13], ['Road', 9.5], ['Erase', 10]]) {
      await demo.page.getByRole('radio', { name: brush }).click();
      await demo.drag([[7.5, 0.5], [7.5, 1.5]]);
      assert.equal(await demo.cost(), cost, brush);
    }
  });

  test('the cone follows the guard, and a wall casts a shadow in it', async () => {
    const [lit, behind] = [[18.5, 0.5], [19.5, 1.5]];
    assert.deepEqual(await demo.colourAt(behind), PLAIN);
    await demo.drag([GUARD, [22.5, 11.5]]);
    assert.notDeepEqual(await demo.colourAt([21.5, 9.5]), PLAIN);
    await demo.drag([[22.5 + 13 * Math.cos(-2.129), 11.5 + 13 * Math.sin(-2.129)], lit]);
    assert.notDeepEqual(await demo.colourAt(behind), PLAIN);
    await demo.drag([[19.5, 8.5], [23.5, 8.5]]);
    assert.deepEqual(await demo.colourAt(behind), PLAIN);
  });

  test('agents walk past the guard to the goal, and lift the fog', async () => {
    await demo.drag([START, [27.5, 15.5]]);
    await demo.drag([GOAL, [38.5, 10.5]]);
    const beyond = [44.5, 11.5];
    await demo.page.getByRole('switch').click();
    const [unknown] = await demo.colourAt(beyond);
    assert.ok(unknown < 100);

    await demo.page.getByRole('button', { name: 'Send agents' }).click();
    await demo.page.getByText(/ [1-9]\d* seen/).waitFor();
    await demo.page.getByText('0 on their way · 0 seen · 30 arrived').waitFor({ timeout: 90_000 });
    const [explored] = await demo.colourAt(beyond);
    assert.ok(explored > 120 && explored < 200, `${explored}`);
  });

  test('it fits a phone', async () => {
    await demo.page.setViewportSize({ width: 360, height: 740 });
    assert.equal(await demo.page.evaluate(() => document.documentElement.scrollWidth), 360);
  });
});
