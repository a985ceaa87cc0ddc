import { flyOneCell } from "../../../grid/flight.ts";
import { type Cell, ONE_CELL, overlaps, rowsTo, shifted, stepped } from "../../../grid/grid.ts";
import { dxOf, dyOf, type Heading, NONE, turned } from "../../../grid/heading.ts";
import type { Maze } from "../../../grid/maze.ts";
import { isWall } from "../../../grid/maze.ts";
import type { GameEvent } from "../../../protocol/packing.ts";
import { freeSlot } from "../../../protocol/slots.ts";
import { creditShot, type Hostility, playerAt } from "../../maze/player.ts";
import { bodyAt } from "../../maze/rewind.ts";
import { GUNS, gunAt, reloadTicksAt } from "./guns.ts";
import { hitHive } from "./hive.ts";
import { isShielded, loseLife } from "./player.ts";
import { hitProp } from "./props.ts";
import { blastSnipes, enemyAt, shootSnipe } from "./snipe.ts";
import { tracerOf } from "./tracer.ts";
import { BATTLE, BULLET, PLAYER, SCORE } from "./tuning.ts";
import { type Dart, dartsOf, rankOf, shrapnelCols, Upgrade } from "./upgrades.ts";
import {
  type Arena,
  type Body,
  type Bullet,
  EventKind,
  Gun,
  HIVE_MARK,
  isSolid,
  type Player,
  type PlayerHit,
  type Snipe,
} from "./world.ts";

/** The fields that determine a bullet's whole flight. */
export type Shot = Pick<Bullet, "slot" | "owner" | "gun" | "trajectory">;

export const isSpent = ({ gun, trajectory }: Shot, tick: number): boolean =>
  tick >= trajectory.start + GUNS[gun].lifeTicks;

function flyOn(maze: Maze, bullet: Bullet): void {
  const { heading } = bullet;
  flyOneCell(maze, bullet);
  bullet.flown++;
  bullet.hasBounced ||= bullet.heading !== heading;
}

export const speedOf = ({ gun }: Shot): number => GUNS[gun].cellsPerTick;

/** How many cells a bullet has flown by the end of a tick. */
export const cellsFlown = (shot: Shot, tick: number): number => (tick - shot.trajectory.start + 1) * speedOf(shot);

/** The bullet after it has flown so many cells, with only walls in its way. */
export function bulletAfter(maze: Maze, { slot, owner, gun, trajectory }: Shot, cells: number): Bullet {
  const { origin: cell, heading } = trajectory;
  const bullet = {
    slot,
    owner,
    gun,
    trajectory,
    cell,
    heading,
    flown: 0,
    lagTicks: 0,
    hasHit: false,
    hasBounced: false,
    pointBlankHit: undefined,
  };
  while (bullet.flown < cells) flyOn(maze, bullet);
  return bullet;
}

/** A bullet starts on the sprite's own edge, so that a shot into an adjacent wall bounces like any other. */
export const muzzleOf = (maze: Maze, body: Cell, heading: Heading): Cell =>
  shifted(maze, body, Math.max(dxOf(heading), 0), dyOf(heading) + 1);

export function fireIfReady(arena: Arena, player: Player, from: Cell, tick: number): void {
  const aim = player.input.fire;
  if (aim === NONE || tick < player.reloadedAt) return;
  if (player.firingEndsShield && tick < player.since + BATTLE.holdFireTicks) return;
  const gun = gunAt(player, tick);
  // Only plain bullets count toward the limit, not those that a pick-up fired.
  let inFlight = 0;
  for (const bullet of arena.bullets) {
    if (bullet?.owner !== player.seat || bullet.gun !== Gun.plain) continue;
    if (bullet.trajectory.start >= player.rapidUntil && !isSpent(bullet, tick)) inFlight++;
  }
  const maxInFlight = (BULLET.maxInFlight * BULLET.reloadTicks) / reloadTicksAt(player, tick);
  if (gun === Gun.plain && inFlight >= maxInFlight) return;
  const launch = (gun: Gun, { turn, beside }: Dart) => {
    const heading = turned(aim, turn);
    const muzzle = muzzleOf(arena.maze, from, heading);
    const origin = beside ? stepped(arena.maze, muzzle, turned(heading, beside)) : muzzle;
    if (beside && isWall(arena.maze, origin)) return;
    const slot = freeSlot(arena.bullets);
    const bullet = bulletAfter(
      arena.maze,
      { slot, owner: player.seat, gun, trajectory: { origin, heading, start: tick } },
      0,
    );
    bullet.lagTicks = player.input.lagTicks;
    arena.bullets[slot] = bullet;
  };
  for (const turn of GUNS[gun].fan) launch(gun, { turn });
  if (player.picks > 0) for (const dart of dartsOf(player)) launch(Gun.dart, dart);
  player.levelStats.shots += GUNS[gun].fan.length;
  player.reloadedAt = tick + reloadTicksAt(player, tick);
}

export function removeBullets(arena: Arena, seat: number): void {
  arena.bullets = arena.bullets.map((bullet) => (bullet?.owner === seat ? undefined : bullet));
}

export function flyBullets(arena: Arena, mode: Hostility, targets: readonly Player[], events: GameEvent[]): void {
  for (const bullet of arena.bullets) {
    if (bullet && (isSpent(bullet, arena.tick) || fly(arena, mode, bullet, targets, events)))
      arena.bullets[bullet.slot] = undefined;
  }
}

/** The tick of the bullet's next cell. */
const tickOf = (bullet: Bullet): number => bullet.trajectory.start + Math.floor(bullet.flown / speedOf(bullet));

/**
 * Lag compensation: a target is judged where the shooter's screen showed it, this many ticks before.
 * It never goes past the target's own lag, so a slow link costs its owner. A bot has no lag, and nothing to be spared.
 */
export const rewindTicks = (shooterLag: number, targetLag: number): number =>
  targetLag === 0 ? shooterLag : Math.min(shooterLag, targetLag);

/** Returns whether something stopped it. */
function fly(arena: Arena, mode: Hostility, bullet: Bullet, targets: readonly Player[], events: GameEvent[]): boolean {
  const owner = playerAt(arena, bullet.owner);
  if (!owner) return true;

  if (bullet.pointBlankHit) return shootPlayer(arena, bullet, owner, bullet.pointBlankHit, events);
  const reach = cellsFlown(bullet, arena.tick);
  const rivals = mode.hasRivals ? rivalsNear(arena, mode, bullet, targets, reach - bullet.flown) : undefined;
  const isNew = bullet.flown === 0;
  // Its current cell is tested first, since a snipe or a player may have stepped onto it.
  for (let at = tickOf(bullet); ; ) {
    const occupant = enemyAt(arena, bullet.cell, owner);
    if (occupant && strikeOccupant(arena, bullet, owner, occupant, events)) return true;
    const hit = !occupant && rivals && hitOnPlayer(arena, bullet, rivals, at);
    if (hit && !isNew) return shootPlayer(arena, bullet, owner, hit, events);
    if (hit) {
      // It takes effect in the next tick, so that the victim is shown the shot before falling.
      bullet.pointBlankHit = hit;
      while (bullet.flown < reach) flyOn(arena.maze, bullet);
    }
    if (bullet.flown >= reach) return false;
    at = tickOf(bullet);
    flyOn(arena.maze, bullet);
  }
}

/** Darts count neither for accuracy nor against it. */
function countHit(bullet: Bullet, owner: Player): void {
  if (!bullet.hasHit && bullet.gun !== Gun.dart) owner.levelStats.hits++;
  bullet.hasHit = true;
}

/** Returns whether that stops the bullet. */
function strikeOccupant(arena: Arena, bullet: Bullet, owner: Player, occupant: number, events: GameEvent[]): boolean {
  const { cell, gun, hasBounced } = bullet;
  countHit(bullet, owner);
  const bank = hasBounced ? rankOf(owner, Upgrade.bank) : 0;
  if (isSolid(occupant)) {
    const damage = GUNS[gun].damage + Math.max(0, bank - 1) + (gun === Gun.dart ? 0 : rankOf(owner, Upgrade.breaker));
    if (occupant === HIVE_MARK) hitHive(arena, cell, owner, events, damage, !hasBounced);
    else hitProp(arena, cell, owner, damage, events);
    return true;
  }
  const shrapnel = rankOf(owner, Upgrade.shrapnel);
  events.push(shootSnipe(arena, arena.snipes[occupant - 1] as Snipe, cell, owner));
  if (shrapnel > 0) {
    events.push({ kind: EventKind.shrapnel, cell, seat: owner.seat, detail: shrapnelCols(shrapnel) });
    blastSnipes(arena, cell, shrapnelCols(shrapnel), owner, events);
  }
  return !GUNS[gun].pierces && bank === 0;
}

const bodyJudged = (arena: Arena, bullet: Bullet, target: Player, tick: number): Body =>
  bodyAt(arena, target, tick - rewindTicks(bullet.lagTicks, target.input.lagTicks));

/** Those whom a bullet could hit within so many cells.  Most bullets are near nobody, which saves testing each cell. */
function rivalsNear(
  arena: Arena,
  mode: Hostility,
  bullet: Bullet,
  targets: readonly Player[],
  cells: number,
): Player[] {
  // One that came with a late input has several ticks to catch up on, and its targets move meanwhile.
  const isLate = tickOf(bullet) < arena.tick;
  const isNear = (target: Player) =>
    isLate ||
    Math.abs(rowsTo(arena.maze, bullet.cell, bodyJudged(arena, bullet, target, arena.tick).cell)) <=
      cells + PLAYER.size.rows;
  return targets.filter((target) => isNear(target) && mode.isHostile(bullet.owner, target.seat));
}

function hitOnPlayer(arena: Arena, bullet: Bullet, targets: readonly Player[], tick: number): PlayerHit | undefined {
  for (const target of targets) {
    if (!target.onMaze || isShielded(target, arena.tick)) continue;
    const body = bodyJudged(arena, bullet, target, tick);
    if (overlaps(arena.maze, body.cell, PLAYER.size, bullet.cell, ONE_CELL))
      return { seat: target.seat, body, flown: bullet.flown, hasBounced: bullet.hasBounced };
  }
  return undefined;
}

/** The bullet ends here, even if something else has got its victim first. */
function shootPlayer(arena: Arena, bullet: Bullet, owner: Player, hit: PlayerHit, events: GameEvent[]): true {
  const victim = playerAt(arena, hit.seat);
  if (!victim?.onMaze) return true;
  // The victim dies where the bullet hit, however far they have run since.
  victim.body = hit.body;
  countHit(bullet, owner);
  creditShot(owner, victim, SCORE.player);
  events.push(
    loseLife(arena, victim, EventKind.playerShot, owner.seat),
    tracerOf(arena.maze, { ...bullet, flown: hit.flown }, hit.seat),
  );
  if (hit.hasBounced) events.push({ kind: EventKind.bankShot, cell: hit.body.cell, seat: owner.seat, detail: 0 });
  return true;
}
