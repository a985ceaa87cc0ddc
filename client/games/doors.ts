import type { GameName } from "../../shared/games.ts";
import type { Scene, Stage } from "../scenes/scene.ts";
import { classicDoor } from "./classic/door.ts";
import { snakeDoor } from "./snake/door.ts";

/** The ways into a game that is not on the title's own menu. */
export interface Door {
  game: GameName;
  /** Its letter under More Games. */
  key: string;
  blurb: string;
  menu(stage: Stage): Scene;
  /** For the address `/play/NAME`. */
  play(stage: Stage, query: URLSearchParams): void;
}

export const DOORS: Door[] = [snakeDoor, classicDoor];
