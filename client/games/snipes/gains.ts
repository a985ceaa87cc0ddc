import { BREEDS } from "../../../shared/games/snipes/rules/breeds.ts";
import { hiveBounty } from "../../../shared/games/snipes/rules/hive.ts";
import { SCORE } from "../../../shared/games/snipes/rules/tuning.ts";
import { UPGRADES } from "../../../shared/games/snipes/rules/upgrades.ts";
import { type Arena, EventKind, type Prize, type SnipeKind } from "../../../shared/games/snipes/rules/world.ts";
import type { GameEvent } from "../../../shared/protocol/packing.ts";
import type { Viewpoint } from "../../render/client-game.ts";
import type { RenderFrame } from "../../render/game-source.ts";
import { Colour } from "../../screen/palette.ts";
import type { Viewport } from "../maze/viewport.ts";
import { PRIZE_SPRITES } from "./sprites.ts";

const RISE = { ms: 900, rows: 3 };

/** The points or the prize that an event gave to the followed seat. */
function gainOf({ kind, seat, detail }: GameEvent, followed: number): string | undefined {
  if (kind === EventKind.playerShot) return detail === followed ? `+${SCORE.player}` : undefined;
  if (seat !== followed) return undefined;
  if (kind === EventKind.snipeShot) return `+${BREEDS[detail as SnipeKind].points}`;
  if (kind === EventKind.pickedUp) return `${PRIZE_SPRITES[detail as Prize].name}!`;
  if (kind === EventKind.upgraded) return `${UPGRADES[detail]?.name}!`;
  if (kind === EventKind.rammed) return "Ram!";
  const isQueen = kind === EventKind.queenDestroyed;
  return isQueen || kind === EventKind.hiveDestroyed ? `+${hiveBounty(detail, isQueen)}` : undefined;
}

export function drawGains(viewport: Viewport, { events, now }: RenderFrame<Arena>, { followed }: Viewpoint): void {
  for (const event of events) {
    const age = now - event.at;
    const gain = age < RISE.ms ? gainOf(event, followed) : undefined;
    const [isFresh, risen] = [age < RISE.ms / 2, Math.floor((age / RISE.ms) * RISE.rows)];
    if (gain)
      viewport.write(event.cell, gain, isFresh ? Colour.white : Colour.grey, 1 - (gain.length >> 1), -2 - risen);
  }
}
