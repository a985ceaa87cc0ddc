import type { GameName } from "../../shared/games/index.ts";
import type { ClientGame } from "../render/client-game.ts";
import { classicClient } from "./classic/game.ts";
import { snakeClient } from "./snake/game.ts";
import { snipesClient } from "./snipes/game.ts";

export const CLIENT_GAMES: Record<GameName, ClientGame> = {
  snipes: snipesClient,
  snake: snakeClient,
  classic: classicClient,
};
