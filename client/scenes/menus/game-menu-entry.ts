import type { GameName } from "../../../shared/games/index.ts";
import type { Scene, Stage } from "../scene.ts";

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
