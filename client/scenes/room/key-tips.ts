import { labelOfPad, labelOfShortcut } from "../../controls/keymap.ts";
import { type ClientGame, explainKeys, type StatusItem } from "../../render/client-game.ts";
import { Colour } from "../../screen/palette.ts";
import type { AppContext } from "../scene.ts";

const TURN_MS = 4000;

/** The keys, for the status bar. Where they do not all fit, they take turns. */
export function keyTips(
  clientGame: ClientGame,
  { platform, settings }: AppContext,
  isSolo: boolean,
): StatusItem | undefined {
  const { move, fire, shortcuts } = settings.keymap;
  const { reportsReleases } = platform;
  const isNew = !settings.hasPlayed || (isSolo && clientGame.grid);
  const tips = [
    isNew && explainKeys(clientGame, labelOfPad(move), labelOfPad(fire)),
    !reportsReleases && !clientGame.onlyTurns && ". or 5 stops",
    isNew &&
      clientGame.controlOptions?.canRun &&
      `${labelOfShortcut(shortcuts.run)} ${reportsReleases ? "runs" : "toggles running"}`,
    isNew &&
      clientGame.grid &&
      `${labelOfShortcut(shortcuts.widen)} ${settings.isWide ? "narrows" : "widens"} the view`,
    isNew && isSolo && clientGame.drawMap && `${labelOfShortcut(shortcuts.radar)} radar`,
  ].filter((tip) => typeof tip === "string");
  const short = tips[Math.floor(platform.now() / TURN_MS) % tips.length];
  return short ? { text: tips.join(", "), short, fg: Colour.brightGreen } : undefined;
}
