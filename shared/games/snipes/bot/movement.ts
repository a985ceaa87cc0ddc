import { type Cell, colsTo, nearestCellOf, overlaps, rowsTo, screenDistance, shifted } from "../../../grid/grid.ts";
import { type Direction, HEADINGS, isDiagonal, NONE } from "../../../grid/heading.ts";
import type { Maze } from "../../../grid/maze.ts";
import { isWallBetween } from "../../../grid/maze.ts";
import { minBy } from "../../../min-by.ts";
import { PLAYER } from "../rules/tuning.ts";
import { walk } from "../rules/walking.ts";
import type { Body } from "../rules/world.ts";
import { extrapolate, type PerceivedEntity } from "./entity.ts";
import type { Threat } from "./perception.ts";
import { type SpearPath, ticksToStrike } from "./spear-path.ts";

/** What a move is scored against. Costs are in ticks of walking. */
export interface MoveContext {
  maze: Maze;
  tick: number;
  body: Body;
  /** How long until the next decision. */
  thinkTicks: number;
  sprint: number;
  threats: readonly Threat[];
  spearPaths: readonly SpearPath[];
  obstacles: readonly PerceivedEntity[];
  /** How far a place is from where the bot wants to be. */
  distanceToGoal(cell: Cell): number;
}

/** One key, held for as many ticks as the path has cells. */
export interface MovePlan {
  move: Direction;
  path: Cell[];
  cost: number;
}

const LOOKAHEAD_TICKS = 8;
/** Nothing farther away can matter within the lookahead. */
const NEARBY_COLS = 26;
/** A spear that will take longer than this to arrive is no risk yet. */
const DODGE_TICKS = 30;
const COST = {
  /** For changing keys, which prevents jitter. */
  newKey: 1.5,
  diagonal: 0.4,
  tick: 0.05,
  /** For each idle tick before the next decision, which would make the bot stutter. */
  pause: 0.3,
  /** For touching a threat. It falls to zero at the threat's clearance. */
  touch: 60,
};
const MOVES = [NONE, ...HEADINGS] as const;

export function planMove(unfiltered: MoveContext, held: Direction): MovePlan {
  const context = nearbyOnly(unfiltered);
  const risk = contactRisk(context, context.body.cell) + spearRisk(context, context.body.cell, 0);
  const standing = {
    move: NONE,
    path: [],
    cost: context.distanceToGoal(context.body.cell) + 2 * risk,
  } satisfies MovePlan;
  const continuing = held === NONE ? standing : simulateMove(context, held, risk);
  // Usually the held key is safe and makes full progress, so the other eight need no simulation.
  const isGoingWell = risk === 0 && continuing.cost <= Math.max(0, standing.cost - LOOKAHEAD_TICKS) + 1;
  if (isGoingWell) return continuing;

  const plans = MOVES.map((move) =>
    move === held ? continuing : move === NONE ? standing : simulateMove(context, move, risk),
  );
  return minBy(plans, ({ move, cost }) => cost + (move === held ? 0 : COST.newKey)) as MovePlan;
}

/** Keeps only nearby entities, extrapolated to the middle of the lookahead. */
function nearbyOnly(context: MoveContext): MoveContext {
  const { maze, tick, body } = context;
  const near = <T extends PerceivedEntity>(entities: readonly T[]): T[] =>
    entities
      .filter(
        ({ cell, size }) => screenDistance(maze, body.cell, nearestCellOf(maze, cell, size, body.cell)) <= NEARBY_COLS,
      )
      .map((entity) => ({ ...entity, cell: extrapolate(maze, entity, tick + LOOKAHEAD_TICKS / 2) }));
  return { ...context, threats: near(context.threats), obstacles: near(context.obstacles) };
}

/** Simulates holding one direction, and returns the path up to the best tick at which to release it. */
function simulateMove(context: MoveContext, move: Direction, riskHere: number): MovePlan {
  const { maze, obstacles } = context;
  const isTaken = (cell: Cell) => obstacles.some((it) => overlaps(maze, cell, PLAYER.size, it.cell, it.size));
  const path: Cell[] = [];
  let { body } = context;
  let worst = riskHere;
  let best = { ticks: 0, cost: Number.POSITIVE_INFINITY };
  for (let ticks = 1; ticks <= LOOKAHEAD_TICKS; ticks++) {
    const before = body;
    body = walk(maze, body, move, context.sprint, context.tick + ticks, isTaken);
    path.push(body.cell);
    if (body.cell === before.cell) {
      if (before.rowStep === 0) break;
      continue;
    }
    const risk = contactRisk(context, body.cell) + spearRisk(context, body.cell, ticks);
    worst = Math.max(worst, risk);
    const timing = ticks * COST.tick + Math.max(0, context.thinkTicks - ticks) * COST.pause;
    const cost = context.distanceToGoal(body.cell) + risk + worst + timing;
    if (cost < best.cost) best = { ticks, cost };
  }
  return { move, path: path.slice(0, best.ticks), cost: best.cost + (isDiagonal(move) ? COST.diagonal : 0) };
}

/** The risk from spears of standing at `body`, `ticks` from now. */
function spearRisk({ maze, tick, spearPaths }: MoveContext, body: Cell, ticks: number): number {
  let soonest = DODGE_TICKS;
  for (const spearPath of spearPaths) soonest = Math.min(soonest, ticksToStrike(maze, spearPath, body, tick + ticks));
  return COST.touch * (1 - soonest / DODGE_TICKS) ** 2;
}

function contactRisk({ maze, threats }: MoveContext, body: Cell): number {
  let total = 0;
  for (const { cell, size, clearance } of threats) {
    const rows = rowsTo(maze, body, cell);
    const cols = colsTo(maze, body, cell);
    const gap = Math.max(
      0,
      cols - PLAYER.size.cols + 1,
      1 - size.cols - cols,
      rows - PLAYER.size.rows + 1,
      1 - size.rows - rows,
    );
    if (gap >= clearance || (gap > 1 && isWallBetween(maze, shifted(maze, body, 0, 1), cell))) continue;
    total += COST.touch * (1 - gap / clearance) ** 2;
  }
  return total;
}
