import {
  type Cell,
  colsTo,
  mark,
  markUnder,
  overlaps,
  ROW_COLS,
  rowsTo,
  screenDistance,
  shifted,
} from "../../../grid/grid.ts";
import { directionOf, dxOf, dyOf, isDiagonal, NONE, turned } from "../../../grid/heading.ts";
import { clearsWalls, isWallBetween, roomOf } from "../../../grid/maze.ts";
import { type DistanceField, distanceFieldTo, waypoint } from "../../../grid/route.ts";
import type { GameEvent } from "../../../protocol/packing.ts";
import { isShielded, loseLife } from "./player.ts";
import { crushProps } from "./props.ts";
import { headingTo, isAngry, isAwake, lanesToward, middleOf, preyOf, type QueenSpec } from "./queen.ts";
import { crushSnipes } from "./snipe.ts";
import { PLAYER, QUEEN, seconds } from "./tuning.ts";
import { type Arena, EventKind, HIVE_MARK, type Hive, type Player } from "./world.ts";

const STEP_TICKS = 2;
export const CHARGE_TICKS = 24;
const CHARGE_COLS = 30;
/** Left alone, she sets out this long after the level starts. */
const WAKE_TICKS = seconds(25);

const isCharging = ({ strikesAt }: Hive, tick: number): boolean =>
  strikesAt > 0 && tick >= strikesAt && tick < strikesAt + CHARGE_TICKS;

/** She does not roam during the warning, the charge, or as long again after it. */
const isBusy = (queen: Hive, tick: number): boolean => queen.strikesAt > 0 && tick < queen.strikesAt + 2 * CHARGE_TICKS;

const isRoaming = (arena: Arena, queen: Hive): boolean =>
  arena.tick >= arena.levelStart + WAKE_TICKS || isAwake(arena, queen);

/** Snipes and props are crushed. Hives stop her. So do players, and lose a life if she is charging. */
function shift(
  arena: Arena,
  queen: Hive,
  dx: number,
  dy: number,
  victims: readonly Player[],
  events: GameEvent[],
): void {
  const { maze, occupants, tick } = arena;
  const cell = shifted(maze, queen.cell, dx, dy);
  if (cell === queen.cell || !clearsWalls(maze, cell, QUEEN.size)) return;
  const isInWay = ({ onMaze, body }: Player) => onMaze && overlaps(maze, cell, QUEEN.size, body.cell, PLAYER.size);
  mark(maze, occupants, queen.cell, QUEEN.size, 0);
  if (markUnder(maze, occupants, cell, QUEEN.size) !== HIVE_MARK) {
    for (const victim of victims)
      if (isInWay(victim) && !isShielded(victim, tick))
        events.push(loseLife(arena, victim, EventKind.playerCrushed, 0));
    if (!arena.players.some(isInWay)) {
      crushSnipes(arena, cell, QUEEN.size, events);
      crushProps(arena, cell, QUEEN.size, events);
      queen.cell = cell;
    }
  }
  mark(maze, occupants, queen.cell, QUEEN.size, HIVE_MARK);
}

/** She is too big to get past a hive, so she goes round its room. */
function routeTo({ maze, hives }: Arena, prey: Cell): DistanceField {
  const barred = hives.filter(({ isQueen }) => !isQueen).map(({ cell }) => roomOf(maze, cell));
  return distanceFieldTo(maze, [prey], barred);
}

/** She roams the maze after the players, and charges at one that she sees. */
export const huntress: QueenSpec = {
  name: "The Huntress",
  hint: "Sidestep her charge, then shoot",
  health: 0.9,
  // A diagonal charge sweeps as much as its two sides do.
  lanes: (maze, queen) =>
    (isDiagonal(queen.heading) ? [-1, 1] : [0])
      .flatMap((turn) => lanesToward(maze, queen, turned(queen.heading, turn)))
      .map(({ cell }) => ({ cell, heading: queen.heading })),
  isStriking: isCharging,

  plan(world, queen) {
    const { maze, tick } = world;
    const prey = isBusy(queen, tick) || !isRoaming(world, queen) ? undefined : preyOf(world, queen);
    if (prey === undefined) return;
    const middle = middleOf(maze, queen);
    const canCharge = screenDistance(maze, middle, prey) <= CHARGE_COLS && !isWallBetween(maze, middle, prey);
    const next = canCharge ? undefined : waypoint(maze, routeTo(world, prey), middle);
    const onward = next === undefined ? NONE : directionOf(colsTo(maze, middle, next), rowsTo(maze, middle, next));
    queen.heading = onward === NONE ? headingTo(maze, queen, prey) : onward;
    const restTicks = isAngry(queen) ? 2 * CHARGE_TICKS : 3 * CHARGE_TICKS;
    if (canCharge && tick >= queen.strikesAt + restTicks) queen.strikesAt = tick + QUEEN.warningTicks;
  },

  act(arena, queen, players, events) {
    const { tick } = arena;
    const charges = isCharging(queen, tick);
    if (tick === queen.strikesAt) events.push({ kind: EventKind.charge, cell: queen.cell, seat: 0, detail: 0 });
    if (!charges && (isBusy(queen, tick) || tick % STEP_TICKS !== 0 || !isRoaming(arena, queen))) return;
    // Each axis is tried alone, so she slides along a wall. A charge does not, or it would leave its lanes.
    const [dx, dy] = [dxOf(queen.heading), dyOf(queen.heading)];
    if (charges) return shift(arena, queen, dx, dy, players, events);
    shift(arena, queen, dx, 0, [], events);
    if (tick % (ROW_COLS * STEP_TICKS) === 0) shift(arena, queen, 0, dy, [], events);
  },
};
