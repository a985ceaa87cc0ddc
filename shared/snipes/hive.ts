import { type Cell, mark, ONE_CELL, overlaps, shifted } from "../grid/grid.ts";
import { dxOf, dyOf, HEADINGS, type Heading } from "../grid/heading.ts";
import type { GameEvent } from "../protocol/event.ts";
import { between, pick } from "../random.ts";
import { addSnipe, hasRoomForSnipe } from "./snipe.ts";
import { HIVE, LEVEL, SCORE, SNIPE } from "./tuning.ts";
import { type Arena, Happening, HIVE_MARK, type Hive, type Player, SnipeKind, type World } from "./world.ts";

/** A hive pays for the snipes it never released, so hitting it early is worth more. */
export const hiveBounty = (unreleased: number): number => SCORE.hive + SCORE.snipe * unreleased;

export const hiveFlashMs = (hits: number): number =>
  Math.max(HIVE.fastestFlashMs, HIVE.flashMs * HIVE.flashKeptPerHit ** hits);

export function addHive(arena: Arena, hive: Hive): void {
  arena.hives.push(hive);
  mark(arena.maze, arena.occupants, hive.cell, HIVE.size, HIVE_MARK);
}

export function hitHive(arena: Arena, cell: Cell, shooter: Player): GameEvent | undefined {
  const hive = arena.hives.find((hive) => overlaps(arena.maze, hive.cell, HIVE.size, cell, ONE_CELL));
  if (!hive) return undefined;
  hive.hits++;
  if (hive.hits < HIVE.hitsToDestroy) return { kind: Happening.hiveHit, cell, seat: shooter.seat, detail: 0 };

  arena.hives.splice(arena.hives.indexOf(hive), 1);
  mark(arena.maze, arena.occupants, hive.cell, HIVE.size, 0);
  arena.snipesLeft -= hive.unreleased;
  shooter.score += hiveBounty(hive.unreleased);
  shooter.hives++;
  return { kind: Happening.hiveDestroyed, cell: hive.cell, seat: shooter.seat, detail: Math.min(hive.unreleased, 255) };
}

export function nextRelease(world: World): number {
  const hurry = 1 + LEVEL.hurryPerLevel * (world.level - 1);
  return world.tick + Math.round(between(world.random, HIVE.releaseTicks.least, HIVE.releaseTicks.most) / hurry);
}

export function releaseSnipes(world: World): void {
  for (const hive of world.hives) {
    if (hive.unreleased === 0 || world.tick < hive.releasesAt) continue;
    const heading = pick(world.random, HEADINGS) as Heading;
    const rows = dyOf(heading) > 0 ? HIVE.size.rows : dyOf(heading);
    const cell = shifted(world.maze, hive.cell, dxOf(heading) * HIVE.size.cols, rows);
    // With that side blocked, it tries another on the next tick.
    if (!hasRoomForSnipe(world, cell)) continue;

    const kind = hive.unreleased % 2 === 0 ? SnipeKind.a : SnipeKind.b;
    addSnipe(world, { kind, cell, heading, stepsAt: world.tick + SNIPE.stepTicks });
    hive.unreleased--;
    hive.releasesAt = nextRelease(world);
  }
}
