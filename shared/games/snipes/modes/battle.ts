// What Deathmatch and Hive War share: a clock, endless lives, and a spawn that nobody can be waiting for.

import { flyOneCell } from "../../../grid/flight.ts";
import { type Cell, cellsOf } from "../../../grid/grid.ts";
import { HEADINGS } from "../../../grid/heading.ts";
import { roomOf } from "../../../grid/maze.ts";
import { distanceFieldTo } from "../../../grid/route.ts";
import type { Standing } from "../../../match/game.ts";
import { minBy } from "../../../min-by.ts";
import { type GameEvent, MAX_DETAIL } from "../../../protocol/packing.ts";
import { filled } from "../../../protocol/slots.ts";
import { playerAt } from "../../maze/player.ts";
import { muzzleOf, removeBullets } from "../rules/bullet.ts";
import { addHive, nextRelease, releaseSnipes } from "../rules/hive.ts";
import { clearance, freePlaces } from "../rules/placement.ts";
import { BATTLE, PLAYER } from "../rules/tuning.ts";
import { type Arena, EventKind, type Hive, type Player, spares, type World } from "../rules/world.ts";
import type { SnipesMode } from "./mode.ts";

export const BATTLE_RULES = {
  isContest: true,
  hasRivals: true,
  firingEndsShield: true,
  spawnsBeside: () => undefined,
  onDeath(victim: Player): void {
    victim.deaths++;
    victim.streak = 0;
    victim.gunUntil = 0;
    victim.rapidUntil = 0;
  },
} satisfies Partial<SnipesMode>;

/** Friends could farm these points, so none go to the high scores. */
export function battleStanding(
  player: Player,
  score: number,
  hasWon: boolean,
  stats: Standing["stats"] = {},
): Standing {
  const { seat, hasLeft, playersShot, deaths, victims } = player;
  return {
    seat,
    score,
    earned: 0,
    out: hasLeft,
    hasWon,
    stats: { ...stats, Shot: playersShot, Died: deaths },
    victims,
  };
}

/** For this tick's deaths: takes the victims' bullets away, counts accidents, and tells of streaks and revenge. */
export function noteDeaths(world: World, events: GameEvent[]): void {
  for (const victim of world.players.filter(({ diedAt }) => diedAt === world.tick)) {
    removeBullets(world, victim.seat);
    const shot = events.find(({ kind, seat }) => kind === EventKind.playerShot && seat === victim.seat);
    const shooter = shot && playerAt(world, shot.detail);
    if (!shooter) {
      victim.accidents++;
      continue;
    }
    const feat = { cell: shot.cell, seat: shooter.seat };
    // Between two players, every other shot would be revenge.
    if (shooter.shotBy === victim.seat && world.players.length > 2)
      events.push({ ...feat, kind: EventKind.revenge, detail: victim.seat });
    if (shooter.shotBy === victim.seat) shooter.shotBy = undefined;
    victim.shotBy = shooter.seat;
    if (shooter.onMaze && ++shooter.streak >= BATTLE.streak)
      events.push({ ...feat, kind: EventKind.streak, detail: Math.min(shooter.streak, MAX_DETAIL) });
  }
}

/** A hive that is ready once it has grown. */
export function plantHive(world: World, fields: Pick<Hive, "cell"> & Partial<Hive>): void {
  addHive(world, { unreleased: BATTLE.snipesPerHive, releasesAt: nextRelease(world), ...fields });
  world.snipesLeft += BATTLE.snipesPerHive;
}

/** Hives grow, and release snipes while their side has fewer out than it may. */
export function runHives(world: World, mayBeOut: (hive: Hive) => number, events: GameEvent[]): void {
  for (const hive of world.hives) {
    if (hive.growsAt === world.tick) {
      hive.growsAt = 0;
      events.push({ kind: EventKind.hiveGrown, cell: hive.cell, seat: 0, detail: 0 });
    }
    const isDue = hive.unreleased > 0 && hive.releasesAt <= world.tick;
    if (isDue && filled(world.snipes).filter(({ side }) => side === hive.side).length >= mayBeOut(hive))
      hive.releasesAt = nextRelease(world);
  }
  releaseSnipes(world);
}

/** Every cell that a bullet in flight will cross, or that a rival's next shot could. */
export function linesOfFire({ maze, bullets }: Arena, rivals: readonly Player[]): Set<Cell> {
  const shots = rivals.flatMap(({ body }) =>
    HEADINGS.map((heading) => ({ cell: muzzleOf(maze, body.cell, heading), heading })),
  );
  const cells = new Set<Cell>();
  for (const { cell, heading } of [...shots, ...filled(bullets)]) {
    const flight = { cell, heading };
    for (let flown = 0; flown < BATTLE.lineOfFireCells; flown++) {
      flyOneCell(maze, flight);
      cells.add(flight.cell);
    }
  }
  return cells;
}

/** A free place out of every line of fire: within sight of the fight but a walk away from it, and near `home` if there is one. */
export function safePlace(world: World, player: Player, rivals: readonly Player[], home?: Cell): Cell {
  const { maze } = world;
  const underFire = linesOfFire(world, rivals);
  const isCovered = (cell: Cell) => !cellsOf(maze, cell, PLAYER.size).some((at) => underFire.has(at));
  const places = [...freePlaces(world, player, home)];
  const covered = places.filter(isCovered);
  const snipes = filled(world.snipes)
    .filter((snipe) => !spares(snipe, player))
    .map(({ cell }) => cell);
  const cells = rivals.map(({ body }) => body.cell);
  const route = distanceFieldTo(maze, cells);
  const shortOf = (wanted: number, actual: number) => Math.max(0, wanted - actual);
  const cost = (cell: Cell) =>
    shortOf(BATTLE.spawnRooms, route[roomOf(maze, cell)] ?? 0) * maze.roomSize.cols +
    shortOf(BATTLE.spawnSnipeCells, clearance(world, cell, snipes)) +
    (cells.length > 0 ? clearance(world, cell, cells) / 4 : 0);
  return minBy(covered.length > 0 ? covered : places, cost) as Cell;
}
