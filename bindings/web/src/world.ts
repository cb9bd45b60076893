import { bool, checkObject } from './codecs.js';
import { refusal, required } from './error.js';
import { Finder } from './finder.js';
import { Fog } from './fog.js';
import * as c from './generated/calls.js';
import type * as ws from './generated/types.js';
import { type Handle, handleOf, Owner } from './handle.js';
import { budgetOf, type InKind, inKind, many, namesIn, type OneOrMany, takeBytes } from './lists.js';
import { bytesOf } from './load.js';
import { Loot } from './loot.js';
import { Recorder, recordToSink } from './recorder.js';
import { Sight } from './sight.js';
import { Simulation } from './simulation.js';
import { Volume } from './volume.js';

/** Keys of a `.wslevel` file, with their values. */
export type LevelJson = Record<string, unknown>;

export type Obstacle = Pick<
  ws.Edit,
  'form' | 'facing' | 'radius' | 'length' | 'width' | 'height' | 'corners' | 'allowsMovement' | 'allowsSight' | 'layer'
> & { position: ws.Position };

function textOf(level: string | LevelJson): string {
  if (typeof level === 'string') return level;
  // JSON would turn NaN into null.
  return JSON.stringify(required(level, 'level'), (key, value: unknown) => {
    const isOdd = typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value));
    if (isOdd) throw refusal(key, 'a finite number', value);
    return value;
  });
}

function bakedHandle(baked: World | undefined): Handle<'navigation'> | undefined {
  return baked === undefined ? undefined : handleOf(baked, 'baked', 'navigation');
}

/** A running world: its cells, doors and obstacles. All that is made from it follows its edits. */
export class World extends Owner<'navigation'> {
  /** From the game's own cells. Without `terrains`, 0 is plain and 1 is wall. */
  static create(setup: ws.WorldSetup & { width: number; height: number }): World {
    return new World(c.wsNewWorld(setup));
  }

  /** From the bytes of a baked `.wsnav` file. */
  static open(bytes: ArrayBuffer | ArrayBufferView): World {
    return new World(c.wsOpenCopy(bytesOf(bytes)));
  }

  /** From a `.wslevel` file, as text or parsed. */
  static fromLevel(level: string | LevelJson): World {
    return new World(c.wsParseLevel(textOf(level)));
  }

  /** From `save`. With the `baked` world that it came from, no speed-up need be built again. */
  static load(bytes: ArrayBuffer | ArrayBufferView, baked?: World): World {
    return new World(c.wsLoad(bytesOf(bytes), bakedHandle(baked)));
  }

  /** From `Simulation.save`. It goes on as it would have, in a new world. */
  static loadSimulation(bytes: ArrayBuffer | ArrayBufferView, baked?: World): { world: World; simulation: Simulation } {
    const loaded = c.wsLoadSimulation(bytesOf(bytes), bakedHandle(baked));
    return { world: new World(loaded.navigation), simulation: new Simulation(loaded.simulation) };
  }

  /** All of the world, with the ids of its obstacles. */
  save(): Uint8Array<ArrayBuffer> {
    return takeBytes(c.wsSave(this.handle));
  }

  /** As the text of a `.wslevel` file, which the editor opens. */
  toLevel(): string {
    return new TextDecoder().decode(takeBytes(c.wsSaveLevel(this.handle)));
  }

  /** As a `.wsnav` file. If `progress` returns false, it ends with an error. */
  bake(progress?: ws.Progress): Uint8Array<ArrayBuffer> {
    return takeBytes(c.wsBake(this.handle, progress));
  }

  // Recording.

  /** Hands `sink` each next piece of a `.wscapture`, until it returns false or the recorder is closed. */
  recordToSink(sink: ws.Sink): Recorder {
    return recordToSink(this.handle, sink);
  }

  /** Keeps the latest part in so many bytes, or in 32 MB, for `Recorder.bytes`. */
  recordInRing(bytes = 0): Recorder {
    return new Recorder(c.wsRecordInRing(this.handle, bytes));
  }

  /** Ends a frame of a capture's timeline. Call it once a frame in a game that may be recorded. */
  endFrame(): void {
    c.wsEndFrame(this.handle);
  }

  // What stands on a world.

  /** Asks for paths, ranges and flow fields. Keep it, as it owns the memory of its searches. */
  createFinder(profile?: string): Finder {
    return new Finder(c.wsNewFinder(this.handle, profile));
  }

  /** The level's units become the first agents, and then its spawn points fill. */
  createSimulation(): Simulation {
    return new Simulation(c.wsNewSimulation(this.handle));
  }

  /** Follows what each of the level's units sees. */
  createSight(): Sight {
    return new Sight(c.wsNewSight(this.handle));
  }

  /** A fog that the game keeps up itself. It is all unknown, unless there are bytes from `Fog.save`. */
  createFog(saved?: ArrayBuffer | ArrayBufferView): Fog {
    return new Fog(c.wsNewFog(this.handle, saved === undefined ? [] : bytesOf(saved)));
  }

  /** The world's own space for flights. */
  createVolume(): Volume {
    return new Volume(c.wsWorldVolume(this.handle));
  }

  /** Draws from one of the level's tables. Streams of one seed are unrelated. */
  createLoot(table: string, seed: bigint | number, stream: bigint | number = 0): Loot {
    return new Loot(c.wsNewLoot(this.handle, table, seed, stream));
  }

  // Editing.

  /** Makes all of them in order, or none. Each gives the id of the obstacle that it added, or 0. */
  edit<Given extends OneOrMany<ws.Edit>>(edits: Given): InKind<Given, number> {
    return inKind(edits, c.wsEdit(this.handle, many<ws.Edit>(edits)));
  }

  /** The terrain is a name or an index. */
  setTerrain(cells: OneOrMany<ws.Cell>, terrain: string | number): void {
    const value = this.#indexIn('terrains', required(terrain, 'terrain'));
    this.edit(many(cells).map((at): ws.Edit => ({ kind: 'setTerrain', at, value })));
  }

  /** Sets a layer of a block from a byte a cell, row by row, at the cost of the cells that differ. */
  setBlock(layer: ws.Layer, block: ws.Rect, values: ArrayLike<number>): void {
    c.wsSetBlock(this.handle, layer, block, values);
  }

  /** A door's id, or a name for every door that has it. */
  setDoor(door: string | number, isOpen: boolean): void {
    if (typeof door === 'string') c.wsSetDoor(this.handle, door, isOpen);
    else this.edit({ kind: 'setDoor', object: required(door, 'door'), value: bool.toNumber(isOpen, 'isOpen') });
  }

  /** A circle, unless it has a `form`. Returns its id. */
  addObstacle(obstacle: Obstacle): number {
    checkObject(obstacle, 'obstacle');
    return this.edit({ ...obstacle, kind: 'addObstacle', position: obstacle.position });
  }

  removeObstacle(id: number): void {
    this.edit({ kind: 'removeObstacle', object: required(id, 'id') });
  }

  /**
   * Gives the level more, such as `{ profiles: [{ name: 'cart', radius: 0.8 }] }`. An entry
   * replaces the one of its name, or in `objects` that of its id. Settings that are left out stay.
   */
  describe(more: string | LevelJson): void {
    c.wsDescribe(this.handle, textOf(more));
  }

  /** The entry is a name or an index. Terrains, profiles and floors stay. */
  removeEntry(list: ws.List, entry: string | number): void {
    c.wsRemoveEntry(this.handle, list, this.#indexIn(list, entry));
  }

  /** Takes an event of a door, the weather or the daylight. */
  apply(event: ws.SightEvent): void {
    c.wsApplyToWorld(this.handle, event);
  }

  /** Puts the doors and the weather back as the level has them, and removes the added obstacles. */
  reset(): void {
    c.wsReset(this.handle);
  }

  /** Gives a profile the speed-up that a bake would. It takes as long too. */
  buildSpeedUp(profile?: string, progress?: ws.Progress): void {
    c.wsBuildSpeedUp(this.handle, profile, progress);
  }

  /**
   * Works on the speed-ups for about as long as A* takes to expand so many cells, and returns
   * whether they are done. From the first call on, questions leave that work to this one.
   */
  repairSpeedUps(expansions: number): boolean {
    return !c.wsRepairSpeedUps(this.handle, budgetOf(expansions));
  }

  // Reading.

  /** The shape of the map, and its place in the game's world. */
  info(): ws.WorldInfo {
    return c.wsWorldInfo(this.handle);
  }

  /** A layer of a block, with a byte a cell, row by row. */
  getBlock(layer: ws.Layer, block: ws.Rect): Uint8Array<ArrayBuffer> {
    return c.wsGetBlock(this.handle, layer, block);
  }

  names(list: ws.List): string[] {
    return namesIn(c.wsNames(this.handle, list));
  }

  /** Throws if the list has no entry of that name in any letter case. */
  indexOf(list: ws.List, name: string): number {
    return c.wsFindEntry(this.handle, list, name);
  }

  marker(name: string): ws.Cell {
    return c.wsMarker(this.handle, name);
  }

  /** The level without its rows of cells, as a file has it. */
  description(): LevelJson {
    return JSON.parse(c.wsDescription(this.handle)) as LevelJson;
  }

  /** The level's own, and then the obstacles that were added. */
  objects(): ws.LevelObject[] {
    return c.wsObjects(this.handle);
  }

  /** The corners of a prop, an area, a mover or a shut door, to draw it by. */
  objectOutline(id: number): ws.Position[] {
    return c.wsObjectOutline(this.handle, id);
  }

  /** The names of the areas that hold a position. */
  areasAt(position: ws.Position): string[] {
    return namesIn(c.wsAreasAt(this.handle, position));
  }

  /** Throws if no area has that name in any letter case. */
  isInArea(name: string, position: ws.Position): boolean {
    return c.wsIsInArea(this.handle, name, position);
  }

  /** The links, barriers and joins, as the edits that would add them, without `profiles`. */
  connections(): ws.Edit[] {
    return c.wsConnections(this.handle);
  }

  /** The daylight and the visibility, as events have left them. */
  conditions(): { daylight: number; visibility: number } {
    const { light, visibility } = c.wsConditions(this.handle);
    return { daylight: light, visibility };
  }

  /** The names of a table's entries. The table is a name or an index. */
  lootNames(table: string | number): string[] {
    return namesIn(c.wsLootNames(this.handle, this.#indexIn('tables', table)));
  }

  // Places.

  /** A cell's 4 or 6 corners, clockwise on the screen. */
  cellCorners(cell: ws.Cell): ws.Position[] {
    return c.wsCellCorners(this.handle, cell);
  }

  /** The neighbours of `from`, the ring round it through `to`, or the line between them. */
  pattern(pattern: ws.Pattern, from: ws.Cell, to: ws.Cell = from): ws.Cell[] {
    return c.wsPatternCells(this.handle, pattern, from, to);
  }

  /** The cell's centre. */
  cellToPosition<Given extends OneOrMany<ws.Cell>>(cells: Given): InKind<Given, ws.Position> {
    return inKind(cells, c.wsCellsToPositions(this.handle, many<ws.Cell>(cells)));
  }

  /** One that is off the map gives -1,-1. */
  positionToCell<Given extends OneOrMany<ws.Position>>(positions: Given): InKind<Given, ws.Cell> {
    return inKind(positions, c.wsPositionsToCells(this.handle, many<ws.Position>(positions)));
  }

  /** The cell's centre, on its surface. */
  cellToWorld<Given extends OneOrMany<ws.Cell>>(cells: Given): InKind<Given, Required<ws.Point>> {
    return inKind(cells, c.wsCellsToWorld(this.handle, many<ws.Cell>(cells)));
  }

  /** One that is off the map gives -1,-1. */
  worldToCell<Given extends OneOrMany<ws.Point>>(places: Given): InKind<Given, ws.Cell> {
    return inKind(places, c.wsWorldToCells(this.handle, many<ws.Point>(places)));
  }

  positionToWorld<Given extends OneOrMany<ws.Position>>(positions: Given): InKind<Given, Required<ws.Point>> {
    return inKind(positions, c.wsPositionsToWorld(this.handle, many<ws.Position>(positions)));
  }

  worldToPosition<Given extends OneOrMany<ws.Point>>(places: Given): InKind<Given, ws.Position> {
    return inKind(places, c.wsWorldToPositions(this.handle, many<ws.Point>(places)));
  }

  /** For a velocity, or for the way that something looks. */
  worldToHeading<Given extends OneOrMany<ws.Point>>(directions: Given): InKind<Given, ws.Heading> {
    return inKind(directions, c.wsWorldToHeadings(this.handle, many<ws.Point>(directions)));
  }

  /** The cell straight above or below. On floor 0, a cell is its own x and y. */
  toFloor<Given extends OneOrMany<ws.Cell>>(cells: Given, floor: number): InKind<Given, ws.Cell> {
    return inKind(cells, c.wsCellsToFloor(this.handle, many<ws.Cell>(cells), floor).moved);
  }

  floorOf<Given extends OneOrMany<ws.Cell>>(cells: Given): InKind<Given, number> {
    return inKind(cells, c.wsCellsToFloor(this.handle, many<ws.Cell>(cells), 0).floors);
  }

  // Sight and skills.

  /** What a line of sight meets. */
  look<Given extends OneOrMany<ws.Look>>(looks: Given): InKind<Given, ws.Sightline> {
    return inKind(looks, c.wsLook(this.handle, many<ws.Look>(looks)));
  }

  /** Whether a watcher notices a target, by the rule that guards use. */
  detect<Given extends OneOrMany<ws.Watch>>(watches: Given): InKind<Given, ws.Detection> {
    return inKind(watches, c.wsDetect(this.handle, many<ws.Watch>(watches)));
  }

  /** The polygon that a level gaze covers, to draw a cone by. */
  viewOutline(view: ws.View): ws.Position[] {
    return c.wsViewOutline(this.handle, view);
  }

  /** Whom a skill would hit among the game's own targets. */
  selectTargets(aim: ws.Aim, targets: readonly ws.Target[]): ws.Targeted[] {
    return c.wsSelectTargets(this.handle, aim, targets);
  }

  #indexIn(list: ws.List, entry: string | number): number {
    return typeof entry === 'string' ? this.indexOf(list, entry) : entry;
  }
}
