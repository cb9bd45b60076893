import { Fog } from './fog.js';
import * as c from './generated/calls.js';
import type * as ws from './generated/types.js';
import { Owner } from './handle.js';
import { type InKind, inKind, many, namesIn, type OneOrMany, takeBytes } from './lists.js';

/** An agent's id. None is given out twice. */
export type AgentId = bigint;

export interface Ticks extends Omit<ws.TickReport, 'eventCount'> {
  /** What happened to agents in these ticks. */
  events: ws.AgentEvent[];
}

/** Agents on a world, at 30 ticks a second. The same calls give the same ticks on every platform. */
export class Simulation extends Owner<'simulation'> {
  add<Given extends OneOrMany<ws.AgentSetup & { at: ws.Position }>>(setups: Given): InKind<Given, AgentId> {
    return inKind(setups, c.wsAddAgents(this.handle, many<ws.AgentSetup>(setups)));
  }

  /** Their ids are refused from then on. */
  remove(agents: OneOrMany<AgentId>): void {
    this.order(agents, { kind: 'remove' });
  }

  /** Sends them as a group. */
  goTo(agents: OneOrMany<AgentId>, goal: ws.Cell, options?: Pick<ws.Order, 'formation' | 'priority'>): void {
    this.order(agents, { ...options, kind: 'go', goal });
  }

  /** Gives one order to all of them. */
  order(agents: OneOrMany<AgentId>, order: ws.Order & { kind: ws.OrderKind }): void {
    c.wsOrder(this.handle, order, many(agents));
  }

  /** Runs so many ticks. */
  tick(ticks = 1): Ticks {
    return this.#withEvents(c.wsTick(this.handle, ticks));
  }

  /** Runs the ticks that are due after a frame of that length. Each `place` is then between two ticks. */
  advance(seconds: number): Ticks {
    return this.#withEvents(c.wsAdvance(this.handle, seconds));
  }

  /** Limits each tick by the clock, so that runs no longer repeat. 0 ends that. */
  setTimeBudget(seconds: number): void {
    c.wsSetTimeBudget(this.handle, seconds);
  }

  /** All but those that were removed, as they are now. */
  agents(): ws.AgentSnapshot[] {
    return c.wsAgents(this.handle);
  }

  agent<Given extends OneOrMany<AgentId>>(ids: Given): InKind<Given, ws.AgentSnapshot> {
    return inKind(ids, c.wsFindAgents(this.handle, many<AgentId>(ids)));
  }

  /** An agent's name, team or profile. */
  labelOf(agent: AgentId, label: ws.Label): string {
    return c.wsAgentLabel(this.handle, agent, label);
  }

  /** What is left of an agent's way, from where it stands. */
  pathOf(agent: AgentId): ws.Waypoint[] {
    return c.wsAgentPath(this.handle, agent);
  }

  /** The keys that a player has picked up. */
  keysOf(agent: AgentId): string[] {
    return namesIn(c.wsAgentKeys(this.handle, agent));
  }

  /** The unit that a guard saw at its last look, and goes after. */
  quarryOf(guard: AgentId): AgentId | undefined {
    return c.wsAgentQuarry(this.handle, guard)[0];
  }

  /** Where agents first got nowhere for three seconds, the oldest first. */
  stuckMarks(): ws.StuckMark[] {
    return c.wsStuckMarks(this.handle);
  }

  /** As `World.objects`, but with movers where they are now, and chests open once opened. */
  objects(): ws.LevelObject[] {
    return c.wsSimulationObjects(this.handle);
  }

  /** The fog of a team which has a scout. */
  scoutedFog(team: string): Fog {
    return new Fog(c.wsScoutedFog(this.handle, team));
  }

  /** Whom a skill would hit. */
  aim(aim: ws.Aim): ws.Targeted[] {
    return c.wsCast(this.handle, aim, false);
  }

  /** Likewise, and deals its damage. */
  cast(aim: ws.Aim): ws.Targeted[] {
    return c.wsCast(this.handle, aim, true);
  }

  /** What chests and spawn points have drawn, the oldest first, without the first `skipped`. */
  drops(skipped = 0): ws.Drop[] {
    return c.wsDrops(this.handle, skipped);
  }

  /** With its world and the searches that are under way, for `World.loadSimulation`. */
  save(): Uint8Array<ArrayBuffer> {
    return takeBytes(c.wsSaveSimulation(this.handle));
  }

  #withEvents({ eventCount, ...report }: ws.TickReport): Ticks {
    return { ...report, events: eventCount > 0 ? c.wsAgentEvents(this.handle) : [] };
  }
}
