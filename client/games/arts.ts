import type { GameName } from "../../shared/games.ts";
import type { Art } from "./art.ts";
import { classicArt } from "./classic/art.ts";
import { snakeArt } from "./snake/art.ts";
import { snipesArt } from "./snipes/art.ts";

export const ARTS: Record<GameName, Art> = { snipes: snipesArt, snake: snakeArt, classic: classicArt };
