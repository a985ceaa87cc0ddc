import { type Cell, mark, ONE_CELL, overlaps, type Size, shifted } from "../../../grid/grid.ts";
import { dxOf, dyOf, HEADINGS, Heading } from "../../../grid/heading.ts";
import { type GameEvent, MAX_DETAIL } from "../../../protocol/packing.ts";
import { filled } from "../../../protocol/slots.ts";
import { between, pick } from "../../../random.ts";
import { BREEDS, nextKind } from "./breeds.ts";
import { wantsGuard, woundQueen } from "./queen.ts";
import { QUEENS } from "./queens.ts";
import { addSnipe, hasRoomForSnipe } from "./snipe.ts";
import { HIVE, LEVEL, QUEEN, SCORE, SNIPE } from "./tuning.ts";
import {
  type Arena,
  EventKind,
  HIVE_MARK,
  type Hive,
  type Player,
  QueenKind,
  SnipeKind,
  spares,
  type World,
} from "./world.ts";

/** A hive pays for the snipes it never released, so hitting it early is worth more. */
export const hiveBounty = (unreleased: number, isQueen = false): number =>
  (isQueen ? SCORE.queen : SCORE.hive) + SCORE.snipe * unreleased;

export const hiveFlashMs = (hits: number): number =>
  Math.max(HIVE.fastestFlashMs, HIVE.flashMs * HIVE.flashKeptPerHit ** hits);

export const sizeOf = (hive: Hive): Size => (hive.isQueen ? QUEEN.size : HIVE.size);

export function addHive(arena: Arena, fields: Pick<Hive, "cell"> & Partial<Hive>): void {
  const {
    cell,
    id = Math.max(0, ...arena.hives.map(({ id }) => id + 1)),
    hits = 0,
    toughness = HIVE.hitsToDestroy,
  } = fields;
  const { unreleased = 0, releasesAt = 0, growsAt = 0, isQueen = false, queenKind = QueenKind.brood } = fields;
  const { strikesAt = 0, heading = Heading.up, woundedAt = 0, shieldUntil = 0, side } = fields;
  const hive = {
    id,
    cell,
    hits,
    toughness,
    unreleased,
    releasesAt,
    growsAt,
    isQueen,
    queenKind,
    strikesAt,
    heading,
    woundedAt,
    shieldUntil,
    side,
  };
  arena.hives.push(hive);
  mark(arena.maze, arena.occupants, cell, sizeOf(hive), HIVE_MARK);
}

/** `isDirect` is for a bullet that has not bounced. */
export function hitHive(
  arena: Arena,
  cell: Cell,
  shooter: Player,
  events: GameEvent[],
  damage = 1,
  isDirect = false,
): void {
  const hive = arena.hives.find((hive) => overlaps(arena.maze, hive.cell, sizeOf(hive), cell, ONE_CELL));
  if (!hive || spares(hive, shooter)) return;
  const { seat } = shooter;
  const isDeflected =
    hive.isQueen && (arena.tick < hive.shieldUntil || (isDirect && QUEENS[hive.queenKind].deflectsDirectShots));
  if (!hive.isQueen) hive.hits += damage;
  else if (!isDeflected && woundQueen(arena, hive, damage))
    events.push({ kind: EventKind.queenShielded, cell: hive.cell, seat, detail: 0 });
  if (hive.hits >= hive.toughness) events.push(destroyHive(arena, hive, shooter));
  else events.push({ kind: isDeflected ? EventKind.deflected : EventKind.hiveHit, cell, seat, detail: 0 });
}

export function removeHive(arena: Arena, hive: Hive): void {
  arena.hives.splice(arena.hives.indexOf(hive), 1);
  mark(arena.maze, arena.occupants, hive.cell, sizeOf(hive), 0);
  arena.snipesLeft -= hive.unreleased;
}

function destroyHive(arena: Arena, hive: Hive, shooter: Player): GameEvent {
  removeHive(arena, hive);
  shooter.score += hiveBounty(hive.unreleased, hive.isQueen);
  shooter.hives++;
  const kind = hive.isQueen ? EventKind.queenDestroyed : EventKind.hiveDestroyed;
  return { kind, cell: hive.cell, seat: shooter.seat, detail: Math.min(hive.unreleased, MAX_DETAIL) };
}

export function nextRelease(world: World): number {
  const speedUp = 1 + LEVEL.hurryPerLevel * (world.level - 1);
  return world.tick + Math.round(between(world.random, HIVE.releaseTicks.min, HIVE.releaseTicks.max) / speedUp);
}

/** Lets the hive's next snipe out at a cell, if there is room for it there and in the maze. */
export function release(
  world: World,
  hive: Hive,
  cell: Cell,
  heading: Heading,
  wait = Number.POSITIVE_INFINITY,
): boolean {
  if (hive.unreleased === 0 || !hasRoomForSnipe(world, cell) || filled(world.snipes).length >= SNIPE.maxOut)
    return false;
  const kind = hive.isQueen ? SnipeKind.guard : nextKind(world.random, world.level, hive.unreleased);
  addSnipe(world, {
    kind,
    cell,
    heading,
    side: hive.side,
    stepsAt: world.tick + Math.min(wait, BREEDS[kind].stepTicks),
  });
  hive.unreleased--;
  return true;
}

export function releaseSnipes(world: World): void {
  for (const hive of world.hives) {
    if (hive.unreleased === 0 || hive.growsAt > 0 || world.tick < hive.releasesAt) continue;
    if (hive.isQueen) hive.releasesAt = world.tick + QUEEN.guardTicks;
    if (hive.isQueen && !wantsGuard(world, hive)) continue;

    const heading = pick(world.random, HEADINGS) as Heading;
    const beside = (step: number, length: number, own: number) => (step > 0 ? length : step * own);
    const { cols, rows } = sizeOf(hive);
    const dx = beside(dxOf(heading), cols, SNIPE.size.cols);
    const cell = shifted(world.maze, hive.cell, dx, beside(dyOf(heading), rows, SNIPE.size.rows));
    // With that side blocked, it tries another the next time.
    if (release(world, hive, cell, heading) && !hive.isQueen) hive.releasesAt = nextRelease(world);
  }
}
