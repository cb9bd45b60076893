import { checkObject, int32 } from './codecs.js';
import { required } from './error.js';
import * as c from './generated/calls.js';
import type * as ws from './generated/types.js';
import { Owner } from './handle.js';
import { budgetOf, type InKind, inKind, many, type OneOrMany, only } from './lists.js';

export interface Answer
  extends Omit<ws.AnswerSummary, 'firstCell' | 'cellCount' | 'firstWaypoint' | 'waypointCount'> {
  /** Whether the outcome is 'found'. */
  found: boolean;
  /** A path has both its ends. */
  cells: ws.Cell[];
  /** There are none without `smoothing`. */
  waypoints: ws.Waypoint[];
}

export type QueryOptions = Omit<ws.Query, 'question' | 'start' | 'goal'>;

interface KeptPrice {
  price: ws.Price | undefined;
  fault?: { thrown: unknown };
}

/** Asks a world questions for one profile. A question with no path is no error: see `outcome`. */
export class Finder extends Owner<'finder'> {
  /** By ticket, or 0 for the sliced question. The module calls them after the call that gave them. */
  readonly #prices = new Map<number, KeptPrice>();
  readonly #served: Answer[] = [];

  /** The cheapest path. */
  findPath(start: ws.Cell, goal: ws.Cell, options?: QueryOptions): Answer {
    return this.ask({ ...options, question: 'path', start, goal });
  }

  /** Each cell that costs at most `budget` to reach, by rows. */
  range(start: ws.Cell, budget: number, options?: QueryOptions): Answer {
    return this.ask({ ...options, question: 'range', start, budget: required(budget, 'budget') });
  }

  /** Fills the finder with a flow field for `visit`, which lasts until its next question. */
  flow(goals: OneOrMany<ws.Cell>, options?: QueryOptions): Answer {
    return this.ask({ ...options, question: 'flow', cells: many(goals) });
  }

  /** The next cell and the cost of the whole way, if the last question was a flow field or a range. */
  visit<Given extends OneOrMany<ws.Cell>>(cells: Given): InKind<Given, ws.Visit> {
    return inKind(cells, c.wsAnswerField(this.handle, many<ws.Cell>(cells)));
  }

  /** Any question, or a batch of them. */
  ask<Given extends OneOrMany<ws.Query>>(queries: Given): InKind<Given, Answer> {
    return inKind(queries, this.#answers(c.wsAsk(this.handle, many<ws.Query>(queries))));
  }

  /** Starts a question on the map as it is now, for `resume`. */
  begin(query: ws.Query): void {
    c.wsBegin(this.handle, query);
    this.#prices.set(0, { price: query.price });
  }

  /** Expands at most so many cells. The outcome is 'searching' while there is more to do. */
  resume(expansions: number): Answer {
    return only(this.#answers([c.wsContinue(this.handle, budgetOf(expansions)).answer]));
  }

  /** Puts a query in the queue for `serve`, and returns the ticket that its answer will have. */
  submit(query: ws.Query): number {
    checkObject(query, 'query');
    const { price } = query;
    if (typeof price !== 'function') return c.wsSubmit(this.handle, query);
    // A price that throws must spoil only its own query.
    const queued: KeptPrice = {
      price(x, y) {
        try {
          return int32.toNumber(price(x, y), 'price');
        } catch (thrown) {
          queued.fault ??= { thrown };
          return -1;
        }
      },
    };
    const ticket = c.wsSubmit(this.handle, { ...query, price: queued.price });
    this.#prices.set(ticket, queued);
    return ticket;
  }

  /** Takes a query out of the queue. */
  cancel(ticket: number): void {
    c.wsCancel(this.handle, ticket);
    this.#prices.delete(ticket);
  }

  /**
   * Works on the queue until it has expanded so many cells, or has `limit` answers. If a query's
   * price has thrown, so does this, and the other answers come with the next call.
   */
  serve(expansions: number, limit = 256): { answers: Answer[]; isSearching: boolean } {
    const { answers, isSearching } = c.wsServe(this.handle, budgetOf(expansions), limit);
    this.#served.push(...this.#answers(answers));
    for (const [index, { ticket }] of this.#served.entries()) {
      const fault = this.#prices.get(ticket)?.fault;
      this.#prices.delete(ticket);
      if (fault === undefined) continue;
      this.#served.splice(index, 1);
      throw fault.thrown;
    }
    return { answers: this.#served.splice(0), isSearching };
  }

  /** A cell as the finder's profile meets it. */
  inspect<Given extends OneOrMany<ws.Cell>>(cells: Given): InKind<Given, ws.CellInfo> {
    return inKind(cells, c.wsInspectCells(this.handle, many<ws.Cell>(cells)));
  }

  /** The cells that are seen from the centre of the view's cell, row by row. */
  viewCells(view: ws.View): ws.SeenCell[] {
    return c.wsViewCells(this.handle, view);
  }

  /** A velocity for each body that the game moves itself, which keeps them apart for `seconds`. */
  avoid(bodies: readonly ws.MovingBody[], seconds: number, mindsWalls = true): ws.Position[] {
    return c.wsAvoid(this.handle, bodies, seconds, mindsWalls);
  }

  #answers(summaries: ws.AnswerSummary[]): Answer[] {
    const cells = summaries.some((own) => own.cellCount > 0) ? c.wsAnswerCells(this.handle) : [];
    const waypoints = summaries.some((own) => own.waypointCount > 0) ? c.wsAnswerWaypoints(this.handle) : [];
    return summaries.map((own) => ({
      outcome: own.outcome,
      found: own.outcome === 'found',
      cost: own.cost,
      smoothCost: own.smoothCost,
      end: own.end,
      algorithm: own.algorithm,
      expanded: own.expanded,
      goalIndex: own.goalIndex,
      ticket: own.ticket,
      cells: cells.slice(own.firstCell, own.firstCell + own.cellCount),
      waypoints: waypoints.slice(own.firstWaypoint, own.firstWaypoint + own.waypointCount),
    }));
  }
}

/** In words, such as "the goal is on a blocked cell". */
export function outcomeText(outcome: ws.Outcome): string {
  return c.wsOutcomeText(outcome);
}
