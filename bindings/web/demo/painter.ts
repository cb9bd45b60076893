// Draws a scene, in cells.
import { type Answer, type Cell, Fog, type FogState, type Position } from 'waysmith';
import { MAP, type Scene, TERRAINS } from './scene.js';

const FOG_OPACITY: Record<FogState, number> = { unknown: 235, known: 235, explored: 100, visible: 0 };

export class Painter {
  readonly #canvas: HTMLCanvasElement;
  readonly #pen: CanvasRenderingContext2D;
  readonly #style = getComputedStyle(document.documentElement);
  readonly #fog = new OffscreenCanvas(MAP.width, MAP.height);

  constructor(canvas: HTMLCanvasElement) {
    const pen = canvas.getContext('2d');
    if (pen === null) throw new Error('this browser has no 2D canvas');
    this.#canvas = canvas;
    this.#pen = pen;
  }

  draw(scene: Scene, path: Answer, hasFog: boolean, hovered: Cell | undefined): void {
    const canvas = this.#canvas;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#pen.setTransform(width / MAP.width, 0, 0, height / MAP.height, 0, 0);
    this.#pen.lineCap = this.#pen.lineJoin = 'round';

    const terrain = scene.world.getBlock('terrain', MAP);
    this.#pen.fillStyle = this.#colour('plain');
    this.#pen.fillRect(0, 0, MAP.width, MAP.height);
    this.#drawTerrain(terrain, 'swamp', 0.5);
    this.#drawTerrain(terrain, 'road', 0.35);
    this.#drawGrid(MAP.width / width);
    if (hasFog) this.#drawFog(scene.fogStates());
    this.#drawCone(scene);
    this.#drawTerrain(terrain, 'wall', 0.18);
    if (hovered) this.#drawHover(hovered);
    this.#drawPath(path);
    for (const { place, radius, isSeen } of scene.agents) {
      this.#disc(place, radius, isSeen ? 'white' : this.#colour('agent'), isSeen ? this.#colour('guard') : 'white', isSeen ? 0.16 : 0.06);
    }
    this.#drawGuard(scene);
    this.#drawEnd(scene.world.cellToPosition(scene.ends.start), 'S');
    this.#drawEnd(scene.world.cellToPosition(scene.ends.goal), 'G');
  }

  #colour(name: string): string {
    return this.#style.getPropertyValue(`--${name}`);
  }

  /** As one shape, whose outer corners are rounded. */
  #drawTerrain(terrain: Uint8Array, name: string, rounding: number): void {
    const index = TERRAINS.findIndex((own) => own.name === name);
    const has = (x: number, y: number): boolean =>
      x < 0 || y < 0 || x >= MAP.width || y >= MAP.height || terrain[y * MAP.width + x] === index;
    this.#pen.beginPath();
    terrain.forEach((own, at) => {
      if (own !== index) return;
      const [x, y] = [at % MAP.width, Math.floor(at / MAP.width)];
      const corner = (dx: number, dy: number): number => (has(x + dx, y) || has(x, y + dy) ? 0 : rounding);
      this.#pen.roundRect(x, y, 1, 1, [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)]);
    });
    this.#pen.fillStyle = this.#colour(name);
    this.#pen.fill();
  }

  #drawGrid(pixel: number): void {
    const snapped = (at: number): number => Math.round(at / pixel) * pixel;
    this.#pen.fillStyle = this.#colour('grid');
    for (let x = 1; x < MAP.width; ++x) this.#pen.fillRect(snapped(x), 0, pixel, MAP.height);
    for (let y = 1; y < MAP.height; ++y) this.#pen.fillRect(0, snapped(y), MAP.width, pixel);
  }

  #drawCone({ world, guard }: Scene): void {
    const { at, range } = guard;
    const fade = this.#pen.createRadialGradient(at.x, at.y, 0, at.x, at.y, range);
    fade.addColorStop(0, `${this.#colour('cone')}90`);
    fade.addColorStop(1, `${this.#colour('cone')}30`);
    this.#trace(world.viewOutline(guard));
    this.#pen.closePath();
    this.#pen.fillStyle = fade;
    this.#pen.fill();
    this.#stroke(`${this.#colour('cone')}b0`, 0.05);
  }

  #drawFog(states: Uint8Array): void {
    const image = new ImageData(MAP.width, MAP.height);
    states.forEach((state, at) => {
      image.data.set([76, 87, 105, FOG_OPACITY[Fog.states[state] ?? 'unknown']], 4 * at);
    });
    this.#fog.getContext('2d')?.putImageData(image, 0, 0);
    this.#pen.drawImage(this.#fog, 0, 0);
  }

  #drawHover({ x, y }: Cell): void {
    this.#pen.beginPath();
    this.#pen.roundRect(x, y, 1, 1, 0.18);
    this.#stroke(this.#colour('path'), 0.07);
  }

  #drawPath(path: Answer): void {
    this.#trace(path.waypoints.map(({ at }) => at));
    this.#stroke('#ffffffc0', 0.3);
    this.#stroke(this.#colour('path'), 0.16);
  }

  #drawGuard(scene: Scene): void {
    const { at, facing } = scene.guard;
    const { x, y } = scene.coneTip();
    this.#trace([{ x: x - 0.42, y }, { x, y: y - 0.42 }, { x: x + 0.42, y }, { x, y: y + 0.42 }]);
    this.#pen.closePath();
    this.#stroke('white', 0.18);
    this.#pen.fillStyle = this.#colour('guard');
    this.#pen.fill();
    this.#disc(at, 0.62, this.#colour('guard'), 'white', 0.1);
    const pen = this.#pen;
    pen.save();
    pen.translate(at.x, at.y);
    pen.rotate((facing * Math.PI) / 180);
    this.#trace([{ x: -0.08, y: -0.24 }, { x: 0.18, y: 0 }, { x: -0.08, y: 0.24 }]);
    this.#stroke('white', 0.12);
    pen.restore();
  }

  #drawEnd(at: Position, letter: string): void {
    this.#disc(at, 0.62, this.#colour('path'), 'white', 0.1);
    const pen = this.#pen;
    pen.save();
    // Browsers draw a font of under a pixel badly, whatever the scale.
    pen.translate(at.x, at.y);
    pen.scale(1 / 24, 1 / 24);
    pen.font = '700 16px Inter, system-ui, sans-serif';
    pen.textAlign = 'center';
    pen.fillStyle = 'white';
    pen.fillText(letter, 0, pen.measureText('H').actualBoundingBoxAscent / 2);
    pen.restore();
  }

  #trace(corners: readonly Position[]): void {
    this.#pen.beginPath();
    for (const { x, y } of corners) this.#pen.lineTo(x, y);
  }

  #stroke(colour: string, width: number): void {
    this.#pen.strokeStyle = colour;
    this.#pen.lineWidth = width;
    this.#pen.stroke();
  }

  #disc({ x, y }: Position, radius: number, fill: string, rim: string, rimWidth: number): void {
    this.#pen.beginPath();
    this.#pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.#pen.fillStyle = fill;
    this.#pen.fill();
    this.#stroke(rim, rimWidth);
  }
}
