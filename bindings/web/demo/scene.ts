// All that the demo asks of Waysmith.
import { type AgentSnapshot, type Answer, type Cell, type Position, type View, World } from 'waysmith';

export const MAP = { x: 0, y: 0, width: 48, height: 26 };
export const TERRAINS = [
  { name: 'plain' },
  { name: 'wall', blocksMovement: true, blocksSight: true },
  { name: 'swamp', penalty: 30 },
  { name: 'road', penalty: -5 },
];
const GROUP_SIZE = 30;
const MOST_AGENTS = 300;
const FOG_RANGE = 7;

const FIRST_MAP = [
  '                        #                       ',
  '                        #                       ',
  '   ###########          #            #########  ',
  '   #         #    ~~    #   ##   ##  #       #  ',
  '   #         #   ~~~~   #   ##   ##  #       #  ',
  '   #            ~~~~~~               #       #  ',
  '   #            ~~~~~                #       #  ',
  '   #         #   ~~~                 #       #  ',
  '   #         #          #   ##   ##  ###   ###  ',
  '   ####   ####          #   ##   ##      =      ',
  '                        #                =      ',
  '                        #                =      ',
  '        ==========      #         ========      ',
  '        =        =                =             ',
  '        =        ==================             ',
  '        =                                 ~~~   ',
  '        =     ~~~~      #               ~~~~~~  ',
  '  ###   =   ~~~~~~~     #              ~~~~~~~~ ',
  '  ###   =  ~~~~~~~~~    #              ~~~~~~~~ ',
  '        =  ~~~~~~~~~~   #  ###        ~~~~~~~~  ',
  '        =   ~~~~~~~~~   #  ###        ~~~~~~~   ',
  '    =====    ~~~~~~~    #  ###         ~~~~     ',
  '               ~~~                              ',
  '                                                ',
  '                        #         ######        ',
  '                        #                       ',
];

export interface Guard extends View {
  at: Position;
  facing: number;
  range: number;
  angle: number;
}

export class Scene {
  readonly world = World.create({
    width: MAP.width,
    height: MAP.height,
    terrains: TERRAINS,
    cells: Array.from(FIRST_MAP.join(''), (glyph) => ' #~='.indexOf(glyph)),
  });
  readonly ends = { start: { x: 3, y: 21 }, goal: { x: 41, y: 5 } };
  readonly guard: Guard = { at: { x: 35.5, y: 21.5 }, facing: -122, range: 13, angle: 62 };
  agents: (AgentSnapshot & { isSeen: boolean })[] = [];
  arrived = 0;

  readonly #finder = this.world.createFinder();
  readonly #crowd = this.world.createSimulation();
  readonly #fog = this.world.createFog();
  #time = 0;

  close(): void {
    for (const owner of [this.#fog, this.#crowd, this.#finder, this.world]) owner.close();
  }

  path(): Answer {
    return this.#finder.findPath(this.ends.start, this.ends.goal, { smoothing: 'spline' });
  }

  isOpen(cell: Cell): boolean {
    return this.#finder.inspect(cell).region !== 0;
  }

  /** It leaves room for the ends and the guard. */
  paint(from: Cell, to: Cell, terrain: string): void {
    const taken = [this.ends.start, this.ends.goal, this.world.positionToCell(this.guard.at)];
    const isFree = ({ x, y }: Cell): boolean => terrain !== 'wall' || !taken.some((own) => own.x === x && own.y === y);
    this.world.setTerrain(this.world.pattern('line', from, to).filter(isFree), terrain);
  }

  moveEnd(end: 'start' | 'goal', cell: Cell): void {
    const { x, y } = this.ends[end];
    if (!this.isOpen(cell) || (cell.x === x && cell.y === y)) return;
    this.ends[end] = cell;
    if (end === 'goal' && this.agents.length > 0) this.#crowd.goTo(this.agents.map(({ id }) => id), cell);
  }

  sendAgents(): void {
    const { start, goal } = this.ends;
    const distance = ({ x, y }: Cell): number => Math.hypot(x - start.x, y - start.y);
    const cells = this.#finder.range(start, 12).cells.sort((one, other) => distance(one) - distance(other));
    const places = this.world.cellToPosition(cells.slice(0, Math.min(GROUP_SIZE, MOST_AGENTS - this.agents.length)));
    if (places.length === 0) return;
    this.#crowd.goTo(this.#crowd.add(places.map((at) => ({ at, leaves: true }))), goal);
    this.advance(0);
  }

  advance(seconds: number): void {
    this.#crowd.advance(seconds);
    const all = this.#crowd.agents();
    const gone = all.filter(({ state }) => state === 'left');
    if (gone.length > 0) this.#crowd.remove(gone.map(({ id }) => id));
    this.arrived += gone.length;

    const walking = all.filter(({ state }) => state !== 'left');
    const detections = this.world.detect(walking.map(({ at }) => ({ ...this.guard, target: at })));
    this.agents = walking.map((agent, index) => ({ ...agent, isSeen: detections[index]?.hiddenBy === 'nothing' }));

    this.#time += seconds;
    const eyes = [this.world.cellToPosition(this.ends.start), ...walking.map(({ at }) => at)];
    this.#fog.reveal(this.#time, eyes.map((at) => ({ at, range: FOG_RANGE })));
  }

  fogStates(): Uint8Array {
    return this.#fog.getBlock(MAP);
  }

  /** Where the cone is dragged by. It stays on the map. */
  coneTip(): Position {
    const { at, facing, range } = this.guard;
    const [dx, dy] = [Math.cos((facing * Math.PI) / 180), Math.sin((facing * Math.PI) / 180)];
    const room = (from: number, step: number, size: number): number =>
      Math.abs(step) < 1e-6 ? Infinity : Math.max(0, ((step > 0 ? size - 0.5 : 0.5) - from) / step);
    const length = Math.min(range, room(at.x, dx, MAP.width), room(at.y, dy, MAP.height));
    return { x: at.x + dx * length, y: at.y + dy * length };
  }
}
