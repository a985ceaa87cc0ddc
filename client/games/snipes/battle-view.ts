// What Deathmatch and Hive War show alike.

import { playerAt, rivalsOf } from "../../../shared/games/maze/player.ts";
import { modeOf } from "../../../shared/games/snipes/modes/index.ts";
import { PLAYER, TICK_RATE } from "../../../shared/games/snipes/rules/tuning.ts";
import type { Arena, Player } from "../../../shared/games/snipes/rules/world.ts";
import { type Cell, screenDistance } from "../../../shared/grid/grid.ts";
import type { StatusItem } from "../../render/client-game.ts";
import { drawCaption, drawWipe } from "../../render/wipe.ts";
import { Colour } from "../../screen/palette.ts";
import { minutesAndSeconds } from "../../screen/text.ts";
import type { ModeView } from "./mode-view.ts";

const LAST_SECONDS = 10;
/** The opening words stay for this many wipes. */
const READING_WIPES = 2.5;
/** A return's wipe is this much quicker, since the fight is near. */
const RETURN_SPEED = 3;
/** Two players this near are in a fight. */
const FIGHT_COLS = 40;

/** It counts down, and then says `after`. */
export function clockItem({ tick, clockTicks }: Arena, after: string): StatusItem {
  const seconds = Math.ceil((clockTicks - tick) / TICK_RATE);
  return {
    text: seconds > 0 ? minutesAndSeconds(seconds) : after,
    fg: seconds <= LAST_SECONDS ? Colour.yellow : undefined,
  };
}

/** `wordsFor` gives the lines with which the round opens, for a player or a spectator. */
export const entrance =
  (wordsFor: (seat: number | undefined) => string[]): ModeView["drawEntrance"] =>
  (screen, { snapshot, interpolatedTick, seat }, { area }) => {
    const own = seat === undefined ? undefined : playerAt(snapshot, seat);
    const wipes = (interpolatedTick - (own?.since ?? 0)) / PLAYER.wipeTicks;
    if (own?.onMaze === false) return;
    const isReturn = own !== undefined && own.deaths > 0;
    drawWipe(screen, area, isReturn ? RETURN_SPEED * wipes : wipes);
    if (!isReturn && wipes < READING_WIPES) drawCaption(screen, area, wordsFor(seat));
  };

export const isNear = ({ maze }: Arena, player: Player, cell: Cell): boolean =>
  screenDistance(maze, player.body.cell, cell) <= FIGHT_COLS;

export const isInFight = (arena: Arena, player: Player): boolean =>
  rivalsOf(arena, modeOf(arena), player.seat).some(({ body }) => isNear(arena, player, body.cell));
