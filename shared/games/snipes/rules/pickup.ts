import type { GameEvent } from "../../../protocol/packing.ts";
import { chance, pick } from "../../../random.ts";
import { centreOf, hasTouched } from "./player.ts";
import { blastSnipes } from "./snipe.ts";
import { PICKUP, PLAYER } from "./tuning.ts";
import { type Arena, EventKind, Gun, type Player, Prize, type World } from "./world.ts";

interface PrizeSpec {
  /** Its relative weight in the drop table. */
  weight: number;
  award(arena: Arena, player: Player, events: GameEvent[]): void;
}

const gunPrize = (gun: Gun): PrizeSpec => ({
  weight: 3,
  award(arena, player) {
    player.gun = gun;
    player.gunUntil = arena.tick + PICKUP.gunTicks;
  },
});

const PRIZES: Record<Prize, PrizeSpec> = {
  [Prize.shield]: { weight: 3, award: (arena, player) => (player.shieldUntil = arena.tick + PICKUP.shieldTicks) },
  [Prize.rapid]: { weight: 3, award: (arena, player) => (player.rapidUntil = arena.tick + PICKUP.rapidTicks) },
  [Prize.bomb]: {
    weight: 3,
    award: (arena, player, events) => blastSnipes(arena, centreOf(arena, player), PICKUP.bombCols, player, events),
  },
  [Prize.life]: {
    weight: 1,
    award({ tick }, player) {
      player.lives = Math.min(player.lives + 1, PLAYER.maxLives);
      player.shieldUntil = Math.max(player.shieldUntil, tick + PICKUP.lifeShieldTicks);
    },
  },
  [Prize.spread]: gunPrize(Gun.spread),
  [Prize.piercing]: gunPrize(Gun.piercing),
  [Prize.heavy]: gunPrize(Gun.heavy),
};

const DROP_TABLE = Object.values(Prize).flatMap((prize) => new Array<Prize>(PRIZES[prize].weight).fill(prize));

export function collectPickups(arena: Arena, player: Player, events: GameEvent[]): void {
  for (const pickup of arena.pickups) {
    // Only the server removes expired pick-ups, so a prediction may still hold one.
    if (
      arena.tick > pickup.vanishesAt ||
      !hasTouched(arena, player, pickup.cell, PICKUP.size, pickup.vanishesAt - PICKUP.waitTicks)
    )
      continue;
    arena.pickups = arena.pickups.filter((other) => other !== pickup);
    events.push({ kind: EventKind.pickedUp, cell: pickup.cell, seat: player.seat, detail: pickup.prize });
    PRIZES[pickup.prize].award(arena, player, events);
  }
}

/** Each hive destroyed in this tick leaves one. The Queen's is always a life. */
export function dropPickups(world: World, events: readonly GameEvent[]): void {
  while (world.pickups[0] && world.tick >= world.pickups[0].vanishesAt) world.pickups.shift();
  for (const { kind, cell } of events) {
    if (kind !== EventKind.hiveDestroyed && kind !== EventKind.queenDestroyed) continue;
    // A team has more hives, and should not have more bombs for each snipe.
    if (kind === EventKind.hiveDestroyed && world.teamSize > 1 && !chance(world.random, world.teamSize ** -0.5))
      continue;
    const isMercy = world.level === 1 && world.players.some(({ lives }) => lives > 0 && lives <= PICKUP.mercyLives);
    const prize = kind === EventKind.queenDestroyed || isMercy ? Prize.life : (pick(world.random, DROP_TABLE) as Prize);
    // The wire tells pick-ups apart by their cells.
    world.pickups = world.pickups.filter((other) => other.cell !== cell);
    world.pickups.push({ cell, prize, vanishesAt: world.tick + PICKUP.waitTicks });
  }
}
