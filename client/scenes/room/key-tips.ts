import { labelOfPad, labelOfShortcut } from "../../controls/keymap.ts";
import { type Art, explainKeys, type Gauge } from "../../render/client-game.ts";
import { Colour } from "../../screen/palette.ts";
import type { Stage } from "../scene.ts";

const TURN_MS = 4000;

/** The keys, for the status bar. Where they do not all fit, they take turns. */
export function keyTips(art: Art, { host, settings }: Stage, isSolo: boolean): Gauge | undefined {
  const { move, fire, shortcuts } = settings.keymap;
  const { reportsReleases } = host;
  const isNew = !settings.hasPlayed || (isSolo && art.grid);
  const tips = [
    isNew && explainKeys(art, labelOfPad(move), labelOfPad(fire)),
    !reportsReleases && !art.onlyTurns && ". or 5 stops",
    isNew &&
      art.handling?.canRun &&
      `${labelOfShortcut(shortcuts.run)} ${reportsReleases ? "runs" : "toggles running"}`,
    isNew && art.grid && `${labelOfShortcut(shortcuts.widen)} ${settings.isWide ? "narrows" : "widens"} the view`,
    isNew && isSolo && art.drawMap && `${labelOfShortcut(shortcuts.radar)} radar`,
  ].filter((tip) => typeof tip === "string");
  const short = tips[Math.floor(host.now() / TURN_MS) % tips.length];
  return short ? { text: tips.join(", "), short, ink: Colour.brightGreen } : undefined;
}
