import type { Game } from "../match/game.ts";
import { classic } from "./classic/game.ts";
import { snake } from "./snake/game.ts";
import { snipes } from "./snipes/game.ts";

/** Every game that a room can run. */
export const GAMES = { snipes, snake, classic } satisfies Record<string, Game>;

export type GameName = keyof typeof GAMES;
