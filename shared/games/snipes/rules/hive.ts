import { type Cell, mark, ONE_CELL, overlaps, type Size, shifted } from "../../../grid/grid.ts";
import { dxOf, dyOf, HEADINGS, type Heading } from "../../../grid/heading.ts";
import { type GameEvent, MAX_DETAIL } from "../../../protocol/packing.ts";
import { between, pick } from "../../../random.ts";
import { BREEDS, nextKind } from "./breeds.ts";
import { isAngry, wantsGuard } from "./queen.ts";
import { addSnipe, hasRoomForSnipe } from "./snipe.ts";
import { HIVE, LEVEL, QUEEN, SCORE, SNIPE } from "./tuning.ts";
import { type Arena, EventKind, HIVE_MARK, type Hive, type Player, SnipeKind, type World } from "./world.ts";

/** A hive pays for the snipes it never released, so hitting it early is worth more. */
export const hiveBounty = (unreleased: number, isQueen = false): number =>
  (isQueen ? SCORE.queen : SCORE.hive) + SCORE.snipe * unreleased;

export const hiveFlashMs = (hits: number): number =>
  Math.max(HIVE.fastestFlashMs, HIVE.flashMs * HIVE.flashKeptPerHit ** hits);

export const sizeOf = (hive: Hive): Size => (hive.isQueen ? QUEEN.size : HIVE.size);

export function addHive(arena: Arena, fields: Pick<Hive, "cell"> & Partial<Hive>): void {
  const { cell, hits = 0, unreleased = 0, releasesAt = 0, volleyAt = 0 } = fields;
  const { isQueen = false, toughness = HIVE.hitsToDestroy } = fields;
  const hive = { cell, hits, toughness, unreleased, releasesAt, isQueen, volleyAt };
  arena.hives.push(hive);
  mark(arena.maze, arena.occupants, cell, sizeOf(hive), HIVE_MARK);
}

export function hitHive(arena: Arena, cell: Cell, shooter: Player, damage = 1): GameEvent | undefined {
  const hive = arena.hives.find((hive) => overlaps(arena.maze, hive.cell, sizeOf(hive), cell, ONE_CELL));
  if (!hive) return undefined;
  const wasAngry = isAngry(hive);
  hive.hits += damage;
  // An angry Queen's volley is wider than the one she warned of, so the warning starts again.
  if (hive.isQueen && !wasAngry && isAngry(hive) && hive.volleyAt >= arena.tick) {
    hive.volleyAt = Math.max(hive.volleyAt, arena.tick + QUEEN.warningTicks);
  }
  if (hive.hits < hive.toughness) return { kind: EventKind.hiveHit, cell, seat: shooter.seat, detail: 0 };

  arena.hives.splice(arena.hives.indexOf(hive), 1);
  mark(arena.maze, arena.occupants, hive.cell, sizeOf(hive), 0);
  arena.snipesLeft -= hive.unreleased;
  shooter.score += hiveBounty(hive.unreleased, hive.isQueen);
  shooter.hives++;
  const kind = hive.isQueen ? EventKind.queenDestroyed : EventKind.hiveDestroyed;
  return { kind, cell: hive.cell, seat: shooter.seat, detail: Math.min(hive.unreleased, MAX_DETAIL) };
}

export function nextRelease(world: World): number {
  const speedUp = 1 + LEVEL.hurryPerLevel * (world.level - 1);
  return world.tick + Math.round(between(world.random, HIVE.releaseTicks.min, HIVE.releaseTicks.max) / speedUp);
}

export function releaseSnipes(world: World): void {
  for (const hive of world.hives) {
    if (hive.unreleased === 0 || world.tick < hive.releasesAt) continue;
    if (hive.isQueen) hive.releasesAt = world.tick + QUEEN.guardTicks;
    if (hive.isQueen && !wantsGuard(world, hive)) continue;

    const heading = pick(world.random, HEADINGS) as Heading;
    const beside = (step: number, length: number, own: number) => (step > 0 ? length : step * own);
    const { cols, rows } = sizeOf(hive);
    const dx = beside(dxOf(heading), cols, SNIPE.size.cols);
    const cell = shifted(world.maze, hive.cell, dx, beside(dyOf(heading), rows, SNIPE.size.rows));
    // With that side blocked, it tries another the next time.
    if (!hasRoomForSnipe(world, cell)) continue;

    const kind = hive.isQueen ? SnipeKind.guard : nextKind(world.random, world.level, hive.unreleased);
    addSnipe(world, { kind, cell, heading, stepsAt: world.tick + BREEDS[kind].stepTicks });
    hive.unreleased--;
    if (!hive.isQueen) hive.releasesAt = nextRelease(world);
  }
}
