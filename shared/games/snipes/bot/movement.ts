import { type Cell, colsTo, overlaps, rowsTo, shifted } from "../../../grid/grid.ts";
import { type Direction, HEADINGS, isDiagonal, NONE } from "../../../grid/heading.ts";
import type { Maze } from "../../../grid/maze.ts";
import { lowest } from "../../../min-by.ts";
import { PLAYER } from "../rules/tuning.ts";
import { stride } from "../rules/walking.ts";
import type { Body } from "../rules/world.ts";
import { expectedAt, type Figure, isWallBetween, span } from "./entity.ts";
import type { Threat } from "./perception.ts";
import { type Lane, ticksToStrike } from "./spear-path.ts";

/** What a walk is judged by. Costs are in ticks of walking. */
export interface Ground {
  maze: Maze;
  tick: number;
  body: Body;
  /** How long until the next decision. */
  glanceTicks: number;
  threats: readonly Threat[];
  lanes: readonly Lane[];
  obstacles: readonly Figure[];
  /** How far a place is from where the bot wants to be. */
  shortfall(cell: Cell): number;
}

/** One key, held for as many ticks as the path has cells. */
export interface Walk {
  move: Direction;
  path: Cell[];
  cost: number;
}

const FORESIGHT_TICKS = 8;
/** Nothing farther off can matter within the foresight. */
const NEARBY_COLS = 26;
/** A spear that is longer than this in coming leaves time for another shot. */
const DODGE_TICKS = 30;
const COST = {
  /** Keeps the keys steady. */
  newKey: 1.5,
  diagonal: 0.4,
  tick: 0.05,
  /** For each tick that a key is up before the next decision, which would make the walk stutter. */
  pause: 0.3,
  /** For touching a threat; it falls to nothing at the edge of the berth. */
  touch: 60,
};
const MOVES = [NONE, ...HEADINGS] as const;

export function chooseWalk(wide: Ground, held: Direction): Walk {
  const ground = closeUp(wide);
  const risk = danger(ground, ground.body.cell) + exposure(ground, ground.body.cell, 0);
  const standing = { move: NONE, path: [], cost: ground.shortfall(ground.body.cell) + 2 * risk } satisfies Walk;
  const onward = held === NONE ? standing : tryWalk(ground, held, risk);
  // Most of the time all is well, and the other eight keys need no thought.
  const isGoingWell = risk === 0 && onward.cost <= Math.max(0, standing.cost - FORESIGHT_TICKS) + 1;
  if (isGoingWell) return onward;

  const walks = MOVES.map((move) => (move === held ? onward : move === NONE ? standing : tryWalk(ground, move, risk)));
  return lowest(walks, ({ move, cost }) => cost + (move === held ? 0 : COST.newKey)) as Walk;
}

/** Only what is near, moved to where it will be halfway through a walk. */
function closeUp(ground: Ground): Ground {
  const { maze, tick, body } = ground;
  const near = <T extends Figure>(figures: readonly T[]): T[] =>
    figures
      .filter(({ cell }) => span(maze, body.cell, cell) <= NEARBY_COLS)
      .map((figure) => ({ ...figure, cell: expectedAt(maze, figure, tick + FORESIGHT_TICKS / 2) }));
  return { ...ground, threats: near(ground.threats), obstacles: near(ground.obstacles) };
}

/** Holds a key in thought, and lets go at the best place on the way. */
function tryWalk(ground: Ground, move: Direction, riskHere: number): Walk {
  const { maze, obstacles } = ground;
  const isTaken = (cell: Cell) => obstacles.some((it) => overlaps(maze, cell, PLAYER.size, it.cell, it.size));
  const path: Cell[] = [];
  let { body } = ground;
  let worst = riskHere;
  let best = { ticks: 0, cost: Number.POSITIVE_INFINITY };
  for (let ticks = 1; ticks <= FORESIGHT_TICKS; ticks++) {
    const before = body;
    body = stride(maze, body, move, isTaken);
    path.push(body.cell);
    if (body.cell === before.cell) {
      if (before.rowStep === 0) break;
      continue;
    }
    const risk = danger(ground, body.cell) + exposure(ground, body.cell, ticks);
    worst = Math.max(worst, risk);
    const timing = ticks * COST.tick + Math.max(0, ground.glanceTicks - ticks) * COST.pause;
    const cost = ground.shortfall(body.cell) + risk + worst + timing;
    if (cost < best.cost) best = { ticks, cost };
  }
  return { move, path: path.slice(0, best.ticks), cost: best.cost + (isDiagonal(move) ? COST.diagonal : 0) };
}

/** The risk from spears of standing at a place, so many ticks from now. */
function exposure({ maze, tick, lanes }: Ground, body: Cell, ticks: number): number {
  let soonest = DODGE_TICKS;
  for (const lane of lanes) soonest = Math.min(soonest, ticksToStrike(maze, lane, body, tick + ticks));
  return COST.touch * (1 - soonest / DODGE_TICKS) ** 2;
}

function danger({ maze, threats }: Ground, body: Cell): number {
  let total = 0;
  for (const { cell, size, berth } of threats) {
    const rows = rowsTo(maze, body, cell);
    const cols = colsTo(maze, body, cell);
    const gap = Math.max(
      0,
      cols - PLAYER.size.cols + 1,
      1 - size.cols - cols,
      rows - PLAYER.size.rows + 1,
      1 - size.rows - rows,
    );
    if (gap >= berth || (gap > 1 && isWallBetween(maze, shifted(maze, body, 0, 1), cell))) continue;
    total += COST.touch * (1 - gap / berth) ** 2;
  }
  return total;
}
