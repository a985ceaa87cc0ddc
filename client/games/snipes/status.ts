import { playerAt } from "../../../shared/games/maze/player.ts";
import { TICK_RATE } from "../../../shared/games/snipes/rules/tuning.ts";
import { rankOf, UPGRADES } from "../../../shared/games/snipes/rules/upgrades.ts";
import { type Arena, EventKind, Gun, type Player, Prize } from "../../../shared/games/snipes/rules/world.ts";
import type { GameEvent } from "../../../shared/protocol/packing.ts";
import type { StatusItem, Viewpoint } from "../../render/client-game.ts";
import type { RenderFrame } from "../../render/game-source.ts";
import { Colour } from "../../screen/palette.ts";
import { viewOf } from "./mode-views.ts";
import { PRIZE_SPRITES, UPGRADE_GLYPHS } from "./sprites.ts";

export function hints({ snapshot, predicted }: RenderFrame<Arena>, viewpoint: Viewpoint): StatusItem[] {
  const player = playerAt(predicted, viewpoint.followed);
  return [
    ...viewOf(snapshot).hints(snapshot, viewpoint),
    ...(player ? [...powerUps(player, predicted.tick), ...upgradeItems(player, predicted.tick)] : []),
  ];
}

const PRIZE_OF_GUN = { [Gun.spread]: Prize.spread, [Gun.piercing]: Prize.piercing, [Gun.heavy]: Prize.heavy };

function powerUps({ shieldUntil, rapidUntil, gun, gunUntil }: Player, tick: number): StatusItem[] {
  const held: [Prize, number][] = [
    [Prize.shield, shieldUntil],
    [Prize.rapid, rapidUntil],
  ];
  if (gun !== Gun.plain && gun !== Gun.dart) held.push([PRIZE_OF_GUN[gun], gunUntil]);
  return held
    .filter(([, until]) => until > tick)
    .map(([prize, until]) => {
      const { name, glyph } = PRIZE_SPRITES[prize];
      const seconds = Math.ceil((until - tick) / TICK_RATE);
      return { text: `${name} ${seconds}s`, short: `${glyph}${seconds}`, fg: Colour.yellow };
    });
}

function upgradeItems(player: Player, tick: number): StatusItem[] {
  const glyphs = UPGRADES.map(({ id }, upgrade) => (rankOf(player, upgrade) > 0 ? UPGRADE_GLYPHS[id] : "")).join("");
  const ramSeconds = Math.ceil((player.ramReadyAt - tick) / TICK_RATE);
  return [
    ...(glyphs ? [{ text: `{${glyphs}}`, fg: Colour.yellow }] : []),
    ...(ramSeconds > 0
      ? [{ text: `Ram in ${ramSeconds}s`, short: `${UPGRADE_GLYPHS.ram}${ramSeconds}`, fg: Colour.grey }]
      : []),
  ];
}

export function announce({ kind, seat, detail }: GameEvent, nameOf: Viewpoint["nameOf"]): string | undefined {
  if (kind === EventKind.hiveDestroyed) return `${nameOf(seat)} destroyed a hive`;
  if (kind === EventKind.queenDestroyed) return `${nameOf(seat)} killed the Queen!`;
  if (kind === EventKind.playerBitten) return `A snipe got ${nameOf(seat)}`;
  if (kind === EventKind.playerSpeared) return `A spear got ${nameOf(seat)}`;
  if (kind === EventKind.playerShocked) return `A gate got ${nameOf(seat)}`;
  if (kind === EventKind.playerCrushed) return `The Queen ran ${nameOf(seat)} down`;
  if (kind === EventKind.bankShot) return `A bank shot by ${nameOf(seat)}!`;
  if (kind === EventKind.streak) return `${nameOf(seat)} has shot ${detail} in a row!`;
  if (kind === EventKind.revenge) return `${nameOf(seat)} got revenge on ${nameOf(detail)}!`;
  if (kind === EventKind.upgraded) return `${nameOf(seat)} took ${UPGRADES[detail]?.name}`;
  return kind === EventKind.playerShot ? `${nameOf(detail)} shot ${nameOf(seat)}` : undefined;
}
