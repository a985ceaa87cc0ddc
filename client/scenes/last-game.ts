// The game that the title's "Continue" leads to.

import { keptMs } from "../../shared/match/match.ts";
import type { Lobby } from "../net/lobby.ts";
import type { AppContext } from "./scene.ts";

/** Notes the game in which the player has a seat, for as long as there is something to go on with. */
export function rememberGame(app: AppContext, { id, state }: Lobby): void {
  if (state.capacity === 1 && state.phase === "results") forgetGame(app, id);
  else app.updateSettings({ lastGame: { id, until: Date.now() + keptMs(state) } });
}

export function forgetGame(app: AppContext, id: string): void {
  if (app.settings.lastGame?.id === id) app.updateSettings({ lastGame: undefined });
}
