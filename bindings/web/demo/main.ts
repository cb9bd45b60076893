// The page: its controls, the pointer, and a frame's work.
import { type Answer, type Cell, init, outcomeText, type Position } from 'waysmith';
import { Painter } from './painter.js';
import { MAP, Scene } from './scene.js';

type Drag = (to: Position) => void;

function element<Kind extends Element>(selector: string, kind: new () => Kind): Kind {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

const canvas = element('#map', HTMLCanvasElement);
const fogSwitch = element('#fog', HTMLInputElement);
const pathLine = element('#path', HTMLElement);
const agentsLine = element('#agents', HTMLElement);

try {
  await init();
} catch (error) {
  pathLine.textContent = String(error);
  pathLine.className = 'failed';
  throw error;
}

const painter = new Painter(canvas);
let scene = new Scene();
let drag: Drag | undefined;
let hovered: Cell | undefined;
let lastTime: number | undefined;
let isFrameDue = false;

/** In cells, and on the map wherever the pointer is. */
function positionOf(event: PointerEvent): Position {
  const box = canvas.getBoundingClientRect();
  const within = (share: number, size: number): number => Math.min(Math.max(share * size, 0.01), size - 0.01);
  return {
    x: within((event.clientX - box.left) / box.width, MAP.width),
    y: within((event.clientY - box.top) / box.height, MAP.height),
  };
}

function handleAt(at: Position): Drag | undefined {
  const { world, ends, guard } = scene;
  const reach = Math.max(0.8, (16 * MAP.width) / canvas.clientWidth); // A fingertip, on a small map.
  const isAt = (place: Position): boolean => Math.hypot(place.x - at.x, place.y - at.y) < reach;
  const end = (['goal', 'start'] as const).find((own) => isAt(world.cellToPosition(ends[own])));
  if (end) {
    return (to) => {
      scene.moveEnd(end, world.positionToCell(to));
    };
  }
  if (isAt(guard.at)) {
    return (to) => {
      if (scene.isOpen(world.positionToCell(to))) guard.at = to;
    };
  }
  if (!isAt(scene.coneTip())) return undefined;
  return (to) => {
    guard.facing = (Math.atan2(to.y - guard.at.y, to.x - guard.at.x) * 180) / Math.PI;
    guard.range = Math.max(2, Math.hypot(to.x - guard.at.x, to.y - guard.at.y));
  };
}

function strokeFrom(at: Position, terrain: string): Drag {
  let last = scene.world.positionToCell(at);
  return (to) => {
    hovered = scene.world.positionToCell(to);
    scene.paint(last, hovered, terrain);
    last = hovered;
  };
}

function show(line: HTMLElement, text: string): void {
  if (line.textContent !== text) line.textContent = text;
}

function report(path: Answer): void {
  const { agents, arrived } = scene;
  const seen = agents.filter(({ isSeen }) => isSeen).length;
  pathLine.className = path.found ? '' : 'failed';
  show(pathLine, path.found ? `The path costs ${path.cost.toFixed(1)}` : `No path: ${outcomeText(path.outcome)}`);
  show(agentsLine, agents.length + arrived > 0 ? `${agents.length} on their way · ${seen} seen · ${arrived} arrived` : '');
}

function frame(time: number): void {
  isFrameDue = false;
  scene.advance(Math.min((time - (lastTime ?? time)) / 1000, 0.25));
  const path = scene.path();
  painter.draw(scene, path, fogSwitch.checked, hovered);
  report(path);
  // A page on which nothing moves does no work.
  lastTime = scene.agents.length > 0 ? time : undefined;
  if (lastTime !== undefined) redraw();
}

function redraw(): void {
  if (!isFrameDue) requestAnimationFrame(frame);
  isFrameDue = true;
}

function follow(event: PointerEvent): void {
  const at = positionOf(event);
  if (drag) {
    drag(at);
  } else {
    const isOnHandle = handleAt(at) !== undefined;
    canvas.style.cursor = isOnHandle ? 'grab' : 'crosshair';
    hovered = isOnHandle ? undefined : scene.world.positionToCell(at);
  }
  redraw();
}

canvas.addEventListener('pointerdown', (event) => {
  const at = positionOf(event);
  const brush = element('[name=brush]:checked', HTMLInputElement).value;
  drag = event.button === 2 ? strokeFrom(at, 'plain') : (handleAt(at) ?? strokeFrom(at, brush));
  canvas.setPointerCapture(event.pointerId);
  follow(event);
});
canvas.addEventListener('pointermove', follow);
canvas.addEventListener('lostpointercapture', () => (drag = undefined));
canvas.addEventListener('pointerleave', () => {
  hovered = undefined;
  redraw();
});
canvas.addEventListener('contextmenu', (event) => {
  event.preventDefault();
});
element('#send', HTMLElement).addEventListener('click', () => {
  scene.sendAgents();
  redraw();
});
element('#reset', HTMLElement).addEventListener('click', () => {
  scene.close();
  scene = new Scene();
  drag = undefined;
  redraw();
});
fogSwitch.addEventListener('change', redraw);
new ResizeObserver(redraw).observe(canvas);
