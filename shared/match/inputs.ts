import { HOLD_TICKS, IDLE, type Input } from "../protocol/input.ts";
import { isUpNext } from "../protocol/request.ts";
import { nextSeed } from "../random.ts";
import { isDropIn, type Match, NEVER, type Seat } from "./match.ts";

export function takeInput(match: Match, seat: Seat, input: Input, now: number): void {
  if (!match.world) return;
  match.game.rules.applyInput(match.world, seat.id, input);
  seat.keysLapseAt = match.world.tick + HOLD_TICKS;
  seat.activeAt = now;
}

export function releaseKeys(match: Match, seat: Seat): void {
  if (match.world)
    match.game.rules.applyInput(match.world, seat.id, { ...IDLE, tick: match.world.tick + 1, lagTicks: 0 });
  seat.keysLapseAt = NEVER;
}

/** Before a tick: bots choose their keys, and keys that nobody has repeated are let go. */
export function refreshKeys(match: Match): void {
  const { world } = match;
  if (!world) return;
  const game = match.game;
  for (const seat of match.seats) {
    if (isUpNext(seat)) continue;
    if (seat.bot && seat.presence === "here") {
      seat.bot.state ??= game.bot.create(seat.bot.strength, nextSeed(match.random));
      if (isDropIn(match)) game.rules.makeEscort?.(world, seat.id);
      const keys = game.bot.think(world, seat.id, seat.bot.state);
      game.rules.applyInput(world, seat.id, { ...keys, tick: world.tick + 1, lagTicks: 0 });
    } else if (world.tick >= seat.keysLapseAt) {
      releaseKeys(match, seat);
    }
  }
}
