import type { GameName } from "../../shared/games/index.ts";
import type { Art } from "../render/client-game.ts";
import { classicArt } from "./classic/game.ts";
import { snakeArt } from "./snake/game.ts";
import { snipesArt } from "./snipes/game.ts";

export const ARTS: Record<GameName, Art> = { snipes: snipesArt, snake: snakeArt, classic: classicArt };
