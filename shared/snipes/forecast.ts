import type { Forecast, Intent } from "../match/game.ts";
import { playAhead } from "../match/play-ahead.ts";
import { playerAt } from "../match/walker.ts";
import type { GameEvent } from "../protocol/event.ts";
import { ownerOf } from "./bullet.ts";
import { holdKeys } from "./keys.ts";
import { move } from "./step.ts";
import type { Arena } from "./world.ts";

/** Runs the server's own rules ahead for one player. Other players stand still, and their bullets are left out. */
export function foresee(known: Arena, { seat, taken, pending }: Intent, tick: number): Forecast<Arena> {
  const view: Arena = {
    ...known,
    occupants: known.occupants.slice(),
    players: known.players.map((player) => ({ ...player, trail: [...player.trail], effort: { ...player.effort } })),
    spears: [...known.spears],
    hives: known.hives.map((hive) => ({ ...hive })),
    snipes: Array.from(known.snipes, (snipe) => snipe && { ...snipe }),
    bullets: Array.from(known.bullets, (bullet) => (bullet && ownerOf(bullet) === seat ? { ...bullet } : undefined)),
  };
  const own = playerAt(view, seat);
  if (own) own.input = taken;

  const events: GameEvent[] = [];
  playAhead(
    view,
    pending,
    tick,
    (input) => holdKeys(view, seat, input),
    () => move(view, own ? [own] : [], events),
  );
  return { view, events };
}
