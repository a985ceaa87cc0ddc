import {
  type Cell,
  cellsOf,
  isInBlast,
  mark,
  markUnder,
  overlaps,
  type Size,
  shifted,
  stepped,
} from "../../../grid/grid.ts";
import { dxOf, type Heading, NONE, reversed } from "../../../grid/heading.ts";
import { clearsWalls } from "../../../grid/maze.ts";
import type { GameEvent } from "../../../protocol/packing.ts";
import { freeSlot } from "../../../protocol/slots.ts";
import { BREEDS } from "./breeds.ts";
import { isShielded, loseLife } from "./player.ts";
import { PLAYER, SNIPE } from "./tuning.ts";
import { ramRechargeTicks, rankOf, Upgrade } from "./upgrades.ts";
import { type Arena, EventKind, isSolid, type Player, type Snipe, SnipeKind, spares } from "./world.ts";

const markOccupant = (arena: Arena, snipe: Snipe) =>
  mark(arena.maze, arena.occupants, snipe.cell, BREEDS[snipe.kind].size, snipe.slot + 1);
const unmark = (arena: Arena, snipe: Snipe) =>
  mark(arena.maze, arena.occupants, snipe.cell, BREEDS[snipe.kind].size, 0);

export const hasRoomForSnipe = (arena: Arena, cell: Cell): boolean =>
  clearsWalls(arena.maze, cell, SNIPE.size) &&
  markUnder(arena.maze, arena.occupants, cell, SNIPE.size) === 0 &&
  !arena.players.some(({ onMaze, body }) => onMaze && overlaps(arena.maze, cell, SNIPE.size, body.cell, PLAYER.size));

export function addSnipe(arena: Arena, fields: Omit<Snipe, "slot">, slot = freeSlot(arena.snipes)): void {
  const { kind, cell, heading, stepsAt, side } = fields;
  const snipe = { slot, kind, cell, heading, stepsAt, side, isWandering: false };
  arena.snipes[slot] = snipe;
  markOccupant(arena, snipe);
}

/** The occupant of a cell, unless it is a snipe on the player's own side. */
export function enemyAt({ occupants, snipes }: Arena, cell: Cell, player: Player): number {
  const occupant = occupants[cell] as number;
  return occupant === 0 || isSolid(occupant) || !spares(snipes[occupant - 1] as Snipe, player) ? occupant : 0;
}

function enemyUnder(arena: Arena, player: Player): number {
  const { maze, occupants } = arena;
  const { cell } = player.body;
  if (markUnder(maze, occupants, cell, PLAYER.size) === 0) return 0;
  return Math.max(...cellsOf(maze, cell, PLAYER.size).map((at) => enemyAt(arena, at, player)));
}

/** Returns where it stood. */
export function removeSnipe(arena: Arena, slot: number): Cell {
  const snipe = arena.snipes[slot] as Snipe;
  unmark(arena, snipe);
  arena.snipes[slot] = undefined;
  arena.snipesLeft--;
  return snipe.cell;
}

export function killSnipe(arena: Arena, snipe: Snipe, killer: Player): GameEvent {
  killer.score += BREEDS[snipe.kind].points;
  killer.kills++;
  return { kind: EventKind.snipeShot, cell: removeSnipe(arena, snipe.slot), seat: killer.seat, detail: snipe.kind };
}

export const burstSnipe = (arena: Arena, { slot }: Snipe): GameEvent => ({
  kind: EventKind.snipeBurst,
  cell: removeSnipe(arena, slot),
  seat: 0,
  detail: 0,
});

export function blastSnipes(arena: Arena, centre: Cell, cols: number, killer: Player, events: GameEvent[]): void {
  for (const snipe of arena.snipes)
    if (snipe && isInBlast(arena.maze, centre, cols, snipe.cell)) events.push(killSnipe(arena, snipe, killer));
}

/** Kills the snipes in an area, for no points. */
export function crushSnipes(arena: Arena, cell: Cell, size: Size, events: GameEvent[]): void {
  for (const snipe of arena.snipes) {
    if (snipe && overlaps(arena.maze, cell, size, snipe.cell, BREEDS[snipe.kind].size))
      events.push(burstSnipe(arena, snipe));
  }
}

/** A splitter that is hit on its arrow leaves its face behind as a ghost. */
export function shootSnipe(arena: Arena, snipe: Snipe, hit: Cell, shooter: Player): GameEvent {
  const face = shifted(arena.maze, snipe.cell, dxOf(snipe.heading) < 0 ? 1 : 0, 0);
  const event = killSnipe(arena, snipe, shooter);
  if (snipe.kind === SnipeKind.splitter && hit !== face) {
    const kind = SnipeKind.ghost;
    addSnipe(
      arena,
      { kind, cell: face, heading: snipe.heading, stepsAt: arena.tick + BREEDS[kind].stepTicks },
      snipe.slot,
    );
    arena.snipesLeft++;
  }
  return event;
}

/** What a snipe would walk into: something solid, another snipe, or nothing. */
export function obstacleAhead(arena: Arena, snipe: Snipe, heading: Heading): "solid" | Snipe | undefined {
  const cell = stepped(arena.maze, snipe.cell, heading);
  const { size } = BREEDS[snipe.kind];
  if (!clearsWalls(arena.maze, cell, size)) return "solid";
  const occupant = markUnder(arena.maze, arena.occupants, cell, size, snipe.slot + 1);
  if (isSolid(occupant)) return "solid";
  return occupant === 0 ? undefined : arena.snipes[occupant - 1];
}

/** Hunting snipes all head for the same cells, so they go round one another: reversing would deadlock them. */
export const isHunting = (arena: Arena, snipe: Snipe): boolean =>
  arena.hives.length + arena.buriedHives === 0 || snipe.kind === SnipeKind.hunter || snipe.side !== undefined;

/** Both reverse, unless one only follows the other: those two would turn back and forth for ever. */
export function meet(snipe: Snipe, other: Snipe): void {
  if (snipe.heading === other.heading) return;
  snipe.heading = reversed(snipe.heading);
  other.heading = reversed(other.heading);
}

/** Moves the snipes that are due a step, and returns them. Only the server steers; a prediction goes straight on. */
export function stepSnipes(arena: Arena): Snipe[] {
  const stepping: Snipe[] = [];
  for (const snipe of arena.snipes) {
    if (snipe?.stepsAt !== arena.tick) continue;
    stepping.push(snipe);
    snipe.stepsAt += BREEDS[snipe.kind].stepTicks;
    const obstacle = obstacleAhead(arena, snipe, snipe.heading);
    if (obstacle === undefined) {
      unmark(arena, snipe);
      snipe.cell = stepped(arena.maze, snipe.cell, snipe.heading);
      markOccupant(arena, snipe);
    } else if (obstacle !== "solid" && !isHunting(arena, snipe)) {
      meet(snipe, obstacle);
    }
  }
  return stepping;
}

/** Snipes that touch a player explode. The first costs a life, unless a shield is up. */
export function touchSnipes(arena: Arena, player: Player, events: GameEvent[]): void {
  while (player.onMaze) {
    const occupant = enemyUnder(arena, player);
    if (occupant === 0 || isSolid(occupant)) return;
    const ram = player.input.move === NONE || arena.tick < player.ramReadyAt ? 0 : rankOf(player, Upgrade.ram);
    if (ram > 0 && !isShielded(player, arena.tick)) {
      player.ramReadyAt = arena.tick + ramRechargeTicks(ram);
      events.push({ kind: EventKind.rammed, cell: player.body.cell, seat: player.seat, detail: 0 });
      events.push(killSnipe(arena, arena.snipes[occupant - 1] as Snipe, player));
      continue;
    }
    events.push({ kind: EventKind.snipeBurst, cell: removeSnipe(arena, occupant - 1), seat: player.seat, detail: 0 });
    if (!isShielded(player, arena.tick)) events.push(loseLife(arena, player, EventKind.playerBitten, 0));
  }
}
