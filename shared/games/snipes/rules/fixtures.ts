// Gates and teleporters. They follow from the maze's seed and the tick, so nothing about them is sent.

import { type Cell, cellAt, overlaps, type Size, shifted } from "../../../grid/grid.ts";
import { allSides, doorwayOf, inRoom, isOpen, isWall, type Maze } from "../../../grid/maze.ts";
import type { GameEvent } from "../../../protocol/packing.ts";
import { below, chance, seeded } from "../../../random.ts";
import { centreOf, hasTouched, isBlocked, isShielded, loseLife } from "./player.ts";
import { blastSnipes, crushSnipes } from "./snipe.ts";
import { GATE, PLAYER, seconds, TELEPORTER } from "./tuning.ts";
import { type Arena, EventKind, type Gate, type Player } from "./world.ts";
import { hasFeature, lapOf } from "./zones.ts";

type Fixtures = Pick<Arena, "gates" | "teleporters">;

export function fixturesOf(level: number, maze: Maze): Fixtures {
  if (!hasFeature(level, "gates")) return { gates: [], teleporters: [] };
  const random = seeded(maze.seed + 1);
  const { warningTicks, liveTicks } = GATE;
  const periodTicks = Math.max(GATE.minPeriodTicks, GATE.periodTicks - seconds(0.5) * lapOf(level));
  const gates = allSides(maze).flatMap(([room, side]) => {
    const { cell, size } = doorwayOf(maze, room, side);
    const ends = [
      inRoom(maze, room, 0, 0),
      shifted(maze, cell, size.rows > 1 ? 0 : size.cols, size.rows > 1 ? size.rows : 0),
    ];
    const isBetweenWalls = isOpen(maze, room, side) && ends.every((end) => isWall(maze, end));
    return isBetweenWalls && chance(random, GATE.share)
      ? [{ cell, size, phase: below(random, GATE.periodTicks), periodTicks, warningTicks, liveTicks }]
      : [];
  });
  const { width, height } = maze.rooms;
  const teleporters = Array.from({ length: TELEPORTER.pairs }, (_, pair) => {
    // Each pair has columns of its own, half the maze apart.
    const room = cellAt(maze.rooms, Math.floor((pair * (width >> 1)) / TELEPORTER.pairs), below(random, height));
    // In a corner, so that walking through the room's middle misses it.
    return [room, shifted(maze.rooms, room, width >> 1, height >> 1)].map((at) => inRoom(maze, at, 2, 2));
  }).flat();
  return { gates, teleporters };
}

export type GateState = "off" | "warning" | "live";

/** The ticks until it next goes live, which is 0 or less while it is. */
const untilLive = ({ tick }: Arena, { phase, periodTicks, liveTicks }: Gate): number =>
  periodTicks - liveTicks - ((tick + phase) % periodTicks);

/** Once the level is cleared, they are all off. */
export function gateState(arena: Arena, gate: Gate): GateState {
  if (arena.clearedAt > 0) return "off";
  const ticks = untilLive(arena, gate);
  return ticks <= 0 ? "live" : ticks <= gate.warningTicks ? "warning" : "off";
}

export const isOnFixture = ({ maze, gates, teleporters }: Arena, cell: Cell, size: Size = PLAYER.size): boolean =>
  gates.some((gate) => overlaps(maze, cell, size, gate.cell, gate.size)) ||
  teleporters.some((pad) => overlaps(maze, cell, size, pad, TELEPORTER.size));

/** A live gate costs a player a life. As it goes live, it also kills the snipes that are in it. */
export function runGates(arena: Arena, players: readonly Player[], events: GameEvent[]): void {
  for (const gate of arena.clearedAt > 0 ? [] : arena.gates) {
    const ticks = untilLive(arena, gate);
    if (ticks > 0) continue;
    if (ticks === 0) crushSnipes(arena, gate.cell, gate.size, events);
    for (const player of players) {
      const isInIt = player.onMaze && overlaps(arena.maze, player.body.cell, PLAYER.size, gate.cell, gate.size);
      if (isInIt && !isShielded(player, arena.tick)) events.push(loseLife(arena, player, EventKind.playerShocked, 0));
    }
  }
}

/** The arrival kills the snipes round the far end, which the player could not see. */
export function teleport(arena: Arena, player: Player, events: GameEvent[]): void {
  const { maze, teleporters } = arena;
  // The steps that a late input can still change count too, or it could skip a pad, or step back onto the one just left.
  const index = teleporters.findIndex((pad) => hasTouched(arena, player, pad, TELEPORTER.size, player.since));
  const wasOn = player.isOnTeleporter;
  player.isOnTeleporter = index >= 0;
  if (index < 0 || wasOn) return;
  const cell = shifted(maze, teleporters[index ^ 1] as Cell, 1, 0);
  if (isBlocked(arena, player, cell)) return;
  player.body = { cell, rowStep: 0 };
  // Or a late input would walk on from the old place.
  player.history = player.history.map(() => player.body);
  events.push({ kind: EventKind.teleported, cell, seat: player.seat, detail: index });
  blastSnipes(arena, centreOf(arena, player), TELEPORTER.clearCols, player, events);
}
