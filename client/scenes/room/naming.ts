// Asking for initials inside a room, of someone who has never given any.

import type { Snapshot } from "../../../shared/match/game.ts";
import type { Lobby } from "../../net/lobby.ts";
import type { Action } from "../../widgets/actions.ts";
import type { Box, ShowBox } from "../../widgets/dialog.ts";
import { INITIALS_PROMPT, InitialsEntry } from "../../widgets/initials-entry.ts";
import type { AppContext } from "../scene.ts";
import { soloEndDialog } from "./results.ts";

function entryFor(app: AppContext, lobby: Lobby, then?: () => void): InitialsEntry {
  return new InitialsEntry((initials) => {
    app.updateSettings({ initials });
    lobby.rename(initials);
    then?.();
  });
}

/** Takes a seat for a spectator. */
export function joinIn(app: AppContext, lobby: Lobby, show: ShowBox): void {
  const sit = () => {
    show();
    lobby.send("sit");
  };
  const entry = entryFor(app, lobby, sit);
  const cancel = { key: "Esc", label: "Cancel", run: () => show() };
  const dialog = () => entry.dialog("Initials", INITIALS_PROMPT, app.initials, cancel, app.platform.now());
  if (app.settings.initials) sit();
  else show({ dialog, press: (key) => entry.press(key) });
}

/** The end of a solo game. The first that scores asks for the initials that name its result. */
export function soloEndBox(app: AppContext, lobby: Lobby, leave: Action): Box {
  const entry = entryFor(app, lobby);
  const snapshot = () => lobby.frame()?.snapshot as Snapshot;
  const asks = () => !app.settings.initials && lobby.game.standings(snapshot()).some(({ earned }) => earned > 0);
  return {
    dialog() {
      const end = soloEndDialog(lobby, snapshot(), leave);
      const lines = [...end.lines.slice(0, 1), "", "Type initials for the high scores."];
      return asks() ? entry.dialog(end.title, lines, app.initials, leave, app.platform.now()) : end;
    },
    press: (key) => asks() && entry.press(key),
  };
}
