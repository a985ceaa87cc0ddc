import type { GameName } from "../../../shared/games/index.ts";
import type { AppContext, Scene } from "../scene.ts";

/** The ways into a game that is not on the title's own menu. */
export interface GameMenuEntry {
  game: GameName;
  /** Its letter under More Games. */
  key: string;
  blurb: string;
  menu(app: AppContext): Scene;
  /** For the address `/play/NAME`. */
  play(app: AppContext, query: URLSearchParams): void;
}
