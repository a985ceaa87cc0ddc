// Pacing, after Left 4 Dead's director: snipes are sent toward each player, many at a peak and few in a breather.

import { type Cell, colsTo, rowsTo } from "../../../grid/grid.ts";
import { type Maze, roomOf } from "../../../grid/maze.ts";
import { distanceFieldTo } from "../../../grid/route.ts";
import { type GameEvent, MAX_DETAIL } from "../../../protocol/packing.ts";
import { filled } from "../../../protocol/slots.ts";
import { centreOf } from "./player.ts";
import { removeSnipe } from "./snipe.ts";
import { atLevel, DIRECTOR, TICK_RATE } from "./tuning.ts";
import { EventKind, SnipeKind, type World } from "./world.ts";
import { hasFeature } from "./zones.ts";

function pressure({ tick, levelStart, level }: World): number {
  const { cycleTicks, peakTicks, breather, peak } = DIRECTOR;
  const isPeak = (tick - levelStart) % cycleTicks >= cycleTicks - peakTicks;
  return isPeak ? atLevel(peak, level) : breather;
}

/** In columns, with rows weighted so that equal values lie on the edge of a screen's shape. */
const reach = (maze: Maze, from: Cell, to: Cell): number =>
  Math.max(Math.abs(colsTo(maze, from, to)), 4 * Math.abs(rowsTo(maze, from, to)));

/** Once a second, the snipes nearest to each player are sent for, unless they are near already. */
export function sendSnipes(world: World): void {
  const { maze, tick } = world;
  if (tick % TICK_RATE !== 1) return;
  // The more players, the less each may draw: they stand together, and face what is sent to the others too.
  const supply = (filled(world.snipes).length * DIRECTOR.maxShare) / world.teamSize ** 1.5;
  const wanted = Math.max(DIRECTOR.breather, Math.min(pressure(world), Math.floor(supply)));
  const nearCols = hasFeature(world.level, "darkness")
    ? DIRECTOR.nearColsInDark
    : world.level === 1
      ? DIRECTOR.firstNearCols
      : DIRECTOR.nearCols;
  const slots = world.snipes.length;
  world.sentTo = [];
  for (const { onMaze, body, seat } of world.players) {
    if (!onMaze) continue;
    const far: number[] = [];
    let near = 0;
    for (const snipe of world.snipes) {
      if (!snipe || snipe.kind === SnipeKind.guard) continue;
      const cols = reach(maze, body.cell, snipe.cell);
      if (cols <= nearCols) near++;
      else if (world.sentTo[snipe.slot] === undefined) far.push(cols * slots + snipe.slot);
    }
    const isCrowded = near > 2 * wanted;
    const sent = isCrowded ? 0 : Math.max(0, wanted - near) + DIRECTOR.onTheWay;
    // Each is a distance and a slot in one number, which sorts several times faster.
    for (const key of new Int32Array(far).sort().subarray(0, sent)) world.sentTo[key % slots] = seat;
  }
}

/** A level ends in a fight with the snipes that are near, not in a wait for those that are far. */
export function witherSnipes(world: World, events: GameEvent[]): void {
  const { maze } = world;
  const prey = world.players.filter(({ onMaze }) => onMaze).map((player) => centreOf(world, player));
  if (prey.length === 0) return;
  const distances = distanceFieldTo(maze, prey);
  const far = filled(world.snipes).filter(
    ({ cell }) => (distances[roomOf(maze, cell)] ?? 0) * maze.roomSize.cols > DIRECTOR.witherCols,
  );
  for (const { slot } of far) removeSnipe(world, slot);
  if (far.length > 0)
    events.push({ kind: EventKind.withered, cell: 0, seat: 0, detail: Math.min(far.length, MAX_DETAIL) });
}
