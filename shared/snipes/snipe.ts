import { type Cell, mark, markUnder, overlaps, stepped } from "../grid/grid.ts";
import { type Heading, reversed } from "../grid/heading.ts";
import { clearsWalls } from "../grid/maze.ts";
import type { GameEvent } from "../protocol/event.ts";
import { isShielded, loseLife } from "./player.ts";
import { PLAYER, SNIPE } from "./tuning.ts";
import { type Arena, freeSlot, Happening, HIVE_MARK, type Player, type Snipe } from "./world.ts";

const occupy = (arena: Arena, snipe: Snipe) =>
  mark(arena.maze, arena.occupants, snipe.cell, SNIPE.size, snipe.slot + 1);
const vacate = (arena: Arena, snipe: Snipe) => mark(arena.maze, arena.occupants, snipe.cell, SNIPE.size, 0);

export const hasRoomForSnipe = (arena: Arena, cell: Cell): boolean =>
  clearsWalls(arena.maze, cell, SNIPE.size) &&
  markUnder(arena.maze, arena.occupants, cell, SNIPE.size) === 0 &&
  !arena.players.some(({ onMaze, body }) => onMaze && overlaps(arena.maze, cell, SNIPE.size, body.cell, PLAYER.size));

export function addSnipe(arena: Arena, born: Omit<Snipe, "slot">, slot = freeSlot(arena.snipes)): void {
  const snipe = { slot, kind: born.kind, cell: born.cell, heading: born.heading, stepsAt: born.stepsAt };
  arena.snipes[slot] = snipe;
  occupy(arena, snipe);
}

/** Returns where it stood. */
export function removeSnipe(arena: Arena, slot: number): Cell {
  const snipe = arena.snipes[slot] as Snipe;
  vacate(arena, snipe);
  arena.snipes[slot] = undefined;
  arena.snipesLeft--;
  return snipe.cell;
}

/** What a snipe would walk into: something solid, another snipe, or nothing. */
export function ahead(arena: Arena, snipe: Snipe, heading: Heading): "solid" | Snipe | undefined {
  const cell = stepped(arena.maze, snipe.cell, heading);
  if (!clearsWalls(arena.maze, cell, SNIPE.size)) return "solid";
  const occupant = markUnder(arena.maze, arena.occupants, cell, SNIPE.size, snipe.slot + 1);
  if (occupant === HIVE_MARK) return "solid";
  return occupant === 0 ? undefined : arena.snipes[occupant - 1];
}

/** Hunters all want the same cells, so they go round one another: reversing would jam them for good. */
export const isHunt = (arena: Arena): boolean => arena.hives.length === 0;

/** Both reverse, unless one only follows the other: those two would turn back and forth for ever. */
export function meet(snipe: Snipe, other: Snipe): void {
  if (snipe.heading === other.heading) return;
  snipe.heading = reversed(snipe.heading);
  other.heading = reversed(other.heading);
}

/** Takes the steps that are due. What each snipe does next is left to steering, which only the server can do. */
export function stepSnipes(arena: Arena): void {
  for (const snipe of arena.snipes) {
    if (snipe?.stepsAt !== arena.tick) continue;
    const obstacle = ahead(arena, snipe, snipe.heading);
    if (obstacle === undefined) {
      vacate(arena, snipe);
      snipe.cell = stepped(arena.maze, snipe.cell, snipe.heading);
      occupy(arena, snipe);
    } else if (obstacle !== "solid" && !isHunt(arena)) {
      meet(snipe, obstacle);
    }
  }
}

/** Snipes that touch a player explode. The first costs a life, unless a shield is up. */
export function touchSnipes(arena: Arena, player: Player, events: GameEvent[]): void {
  while (player.onMaze) {
    const occupant = markUnder(arena.maze, arena.occupants, player.body.cell, PLAYER.size);
    if (occupant === 0 || occupant === HIVE_MARK) return;
    events.push({ kind: Happening.snipeBurst, cell: removeSnipe(arena, occupant - 1), seat: player.seat, detail: 0 });
    if (!isShielded(player, arena.tick)) events.push(loseLife(arena, player, Happening.playerBitten, 0));
  }
}
