// The built demo, worked with the mouse. Places are in cells.
import { fileURLToPath } from 'node:url';
import { visit } from './browser.js';

export const demoFolder = fileURLToPath(new URL('../../../build/web/demo', import.meta.url));

export async function openDemo(browser, url, options) {
  const { page, close } = await visit(browser, url, options);
  await page.getByText('The path costs').waitFor();
  const box = await page.locator('#map').boundingBox();
  const onScreen = ([x, y]) => [box.x + (x * box.width) / 48, box.y + (y * box.height) / 26];
  const drawn = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const status = async () => (await drawn(), page.locator('#path').textContent());
  return {
    page,
    close,
    status,
    cost: async () => Number((await status()).match(/costs ([\d.]+)/)[1]),
    async drag(places, button = 'left') {
      await page.mouse.move(...onScreen(places[0]));
      await page.mouse.down({ button });
      for (const place of places.slice(1)) await page.mouse.move(...onScreen(place), { steps: 3 });
      await page.mouse.up({ button });
      await page.mouse.move(0, 0);
    },
    /** Red, green and blue. */
    async colourAt(place) {
      await drawn();
      return page.locator('#map').evaluate((canvas, [x, y]) => {
        const { data } = canvas.getContext('2d').getImageData((x * canvas.width) / 48, (y * canvas.height) / 26, 1, 1);
        return [...data.slice(0, 3)];
      }, place);
    },
  };
}
