import { UPGRADES } from "../../../shared/games/snipes/rules/upgrades.ts";
import { type Arena, EventKind, type Prize } from "../../../shared/games/snipes/rules/world.ts";
import type { GameEvent } from "../../../shared/protocol/packing.ts";
import type { Viewpoint } from "../../render/client-game.ts";
import type { RenderFrame } from "../../render/game-source.ts";
import { Colour } from "../../screen/palette.ts";
import type { Viewport } from "../maze/viewport.ts";
import { viewOf } from "./mode-views.ts";
import { PRIZE_SPRITES } from "./sprites.ts";

const RISE = { ms: 900, rows: 3 };

function prizeOf({ kind, seat, detail }: GameEvent, followed: number): string | undefined {
  if (seat !== followed) return undefined;
  if (kind === EventKind.pickedUp) return `${PRIZE_SPRITES[detail as Prize].name}!`;
  if (kind === EventKind.upgraded) return `${UPGRADES[detail]?.name}!`;
  return kind === EventKind.rammed ? "Ram!" : undefined;
}

/** The points and prizes that events gave to the followed seat. */
export function drawGains(
  viewport: Viewport,
  { snapshot, events, now }: RenderFrame<Arena>,
  { followed }: Viewpoint,
): void {
  for (const event of events) {
    const age = now - event.at;
    const gain = age < RISE.ms ? (viewOf(snapshot).pointsFor(event, followed) ?? prizeOf(event, followed)) : undefined;
    const [isFresh, risen] = [age < RISE.ms / 2, Math.floor((age / RISE.ms) * RISE.rows)];
    if (gain)
      viewport.write(event.cell, gain, isFresh ? Colour.white : Colour.grey, 1 - (gain.length >> 1), -2 - risen);
  }
}
