// Asking for initials inside a room, of someone who has never given any.

import type { Lobby } from "../../net/lobby.ts";
import type { ShowBox } from "../../widgets/dialog.ts";
import { INITIALS_PROMPT, InitialsEntry } from "../../widgets/initials-entry.ts";
import type { AppContext } from "../scene.ts";

export function entryFor(app: AppContext, lobby: Lobby, then?: () => void): InitialsEntry {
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
