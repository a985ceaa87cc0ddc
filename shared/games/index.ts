import type { Game } from "../match/game.ts";
import { classic } from "./classic/game.ts";
import { snake } from "./snake/game.ts";
import { snipes } from "./snipes/game.ts";

/** Every game that a room can run. */
export const GAMES = { snipes, snake, classic } satisfies Record<string, Game>;

export type GameName = keyof typeof GAMES;

export const GAME_NAMES = Object.keys(GAMES) as GameName[];

/** The modes of all games together. */
export const MODE_NAMES = [...new Set(Object.values(GAMES).flatMap(({ setup }) => Object.keys(setup.modes)))];
