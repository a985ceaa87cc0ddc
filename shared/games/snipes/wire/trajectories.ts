// The encoder and decoder of each moving thing's trajectory.
// A trajectory is sent again only when decoding the old one would no longer match the world.

import { Heading, NONE } from "../../../grid/heading.ts";
import type { Maze } from "../../../grid/maze.ts";
import { REWIND_TICKS } from "../../../protocol/input.ts";
import {
  inBits,
  lowBits,
  NO_TRAJECTORY,
  packTrajectory,
  SEAT_BITS,
  TAG_BITS,
  unpackTrajectory,
} from "../../../protocol/packing.ts";
import type { Side } from "../../../protocol/sides.ts";
import type { TrajectoryCodec } from "../../../protocol/slot-pages.ts";
import { bodyAt, recordHistory } from "../../maze/rewind.ts";
import { bulletAfter, cellsFlown, isSpent, type Shot } from "../rules/bullet.ts";
import { reloadTicksAt } from "../rules/guns.ts";
import { sprintOf } from "../rules/upgrades.ts";
import { walk } from "../rules/walking.ts";
import type { Arena, Body, Bullet, Gun, Player, Sided, Spear } from "../rules/world.ts";

export type MazeAtTick = Pick<Arena, "maze" | "tick">;

export const packSide = ({ side }: Sided): number => (side === undefined ? 0 : side + 1);
export const unpackSide = (bits: number): Side | undefined => (bits === 0 ? undefined : ((bits - 1) as Side));

/** A bullet's tag holds its gun in the high bits, and its owner's seat in the low. */
const GUN_BITS = TAG_BITS - SEAT_BITS;

function unpackShot(slot: number, packed: number, tick: number): Shot {
  const { tag, origin, heading, start } = unpackTrajectory(packed, tick);
  return {
    slot,
    owner: lowBits(tag, SEAT_BITS),
    gun: (tag >> SEAT_BITS) as Gun,
    trajectory: { origin, heading, start },
  };
}

export function readBullet({ maze, tick }: MazeAtTick, slot: number, packed: number): Bullet | undefined {
  const shot = unpackShot(slot, packed, tick);
  return packed === NO_TRAJECTORY || isSpent(shot, tick) ? undefined : bulletAfter(maze, shot, cellsFlown(shot, tick));
}

export const BULLET_CODEC: TrajectoryCodec<MazeAtTick, Bullet> = {
  encode: ({ trajectory, gun, owner }) =>
    packTrajectory(trajectory, (inBits(gun, GUN_BITS) << SEAT_BITS) | inBits(owner, SEAT_BITS)),
  // Clients work out for themselves that a bullet expired, so only a hit is sent.
  isStillValid: ({ tick }, sent, bullet) => !bullet && isSpent(unpackShot(0, sent, tick), tick),
};

export function readSpear({ tick }: MazeAtTick, packed: number): Spear | undefined {
  const { origin, heading, start, tag } = unpackTrajectory(packed, tick);
  return packed === NO_TRAJECTORY ? undefined : { origin, heading, start, side: unpackSide(tag) };
}

export const SPEAR_CODEC: TrajectoryCodec<MazeAtTick, Spear> = {
  encode: (spear) => packTrajectory(spear, packSide(spear)),
  isStillValid: () => false,
};

/** A player's tag is `rowStep + 1`, plus this flag while a move key is held. */
const WALKING = 4;
/** Above those is the rank of Sprint, while it applies. */
const SPRINT_SHIFT = 3;
/** A client replays a trajectory from its start, so a long one is restarted. */
const MAX_TRAJECTORY_TICKS = 64;

const onlyWalls = (): boolean => false;

/** A player's packed trajectory, replayed as far as `tick`. */
interface Cursor {
  packed: number;
  tick: number;
  body: Body;
}

function cursorAtStart(packed: number, now: number): Cursor {
  const { origin, start, tag } = unpackTrajectory(packed, now);
  return { packed, tick: start, body: { cell: origin, rowStep: (tag % WALKING) - 1 } };
}

/** Replays up to a tick. Returns the trajectory's age, or 0 for standing still, which never needs a restart. */
function advance(maze: Maze, cursor: Cursor, tick: number): number {
  const { heading, start, tag } = unpackTrajectory(cursor.packed, cursor.tick);
  if (tag < WALKING) return 0;
  while (cursor.tick < tick)
    cursor.body = walk(maze, cursor.body, heading, tag >> SPRINT_SHIFT, ++cursor.tick, onlyWalls);
  return tick - start;
}

/** Sets the player's body, and fills in the history for the trajectory's ticks and any since the last read. */
export function readPlayerTrajectory(
  { maze, tick }: MazeAtTick,
  player: Player,
  packed: number,
  lastRead = tick,
): void {
  const cursor = cursorAtStart(packed, tick);
  for (let at = Math.max(Math.min(cursor.tick, lastRead + 1), tick - REWIND_TICKS); at <= tick; at++) {
    advance(maze, cursor, at);
    recordHistory(player, at, cursor.body);
  }
  player.body = cursor.body;
}

/** The server keeps its cursors, so that a tick replays one step and not the whole trajectory. */
const cursors = new WeakMap<Player, Cursor>();

function predictsBody(arena: Arena, cursor: Cursor, { cell, rowStep }: Body): boolean {
  const isRecent = cursor.tick >= arena.levelStart && advance(arena.maze, cursor, arena.tick) < MAX_TRAJECTORY_TICKS;
  return isRecent && cursor.body.cell === cell && cursor.body.rowStep === rowStep;
}

export function writePlayerTrajectory(arena: Arena, player: Player, packed: number): number {
  const sent = cursors.get(player);
  if (sent?.packed === packed && predictsBody(arena, sent, player.body)) return packed;
  // Start at the key press if possible: that also covers steps that were rewound, or fell between patches.
  const pressedAt = Math.max(player.input.tick - 1, player.since, arena.tick - REWIND_TICKS);
  const fromKeyPress = pressedAt < arena.tick ? startTrajectory(arena, player, pressedAt) : undefined;
  const cursor =
    fromKeyPress && predictsBody(arena, fromKeyPress, player.body)
      ? fromKeyPress
      : startTrajectory(arena, player, arena.tick);
  cursors.set(player, cursor);
  return cursor.packed;
}

function startTrajectory(arena: Arena, player: Player, start: number): Cursor {
  const move = player.onMaze ? player.input.move : NONE;
  const body = move === NONE ? player.body : bodyAt(arena, player, start);
  const tag = (move === NONE ? 0 : WALKING + (sprintOf(player) << SPRINT_SHIFT)) + body.rowStep + 1;
  return {
    packed: packTrajectory({ origin: body.cell, heading: move === NONE ? Heading.up : move, start }, tag),
    tick: start,
    body,
  };
}

/** Derives `reloadedAt` from the player's latest bullet in flight, so that it need not be sent. */
export function reloadedByBullets({ bullets }: Arena, player: Player): number {
  let reloadedAt = 0;
  for (const bullet of bullets) {
    if (!bullet || bullet.owner !== player.seat) continue;
    reloadedAt = Math.max(reloadedAt, bullet.trajectory.start + reloadTicksAt(player, bullet.trajectory.start));
  }
  return reloadedAt;
}
