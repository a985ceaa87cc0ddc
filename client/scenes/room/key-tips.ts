import { labelOfPad, labelOfShortcut } from "../../controls/keymap.ts";
import { type Art, explainKeys, type Gauge } from "../../games/art.ts";
import { Colour } from "../../screen/palette.ts";
import type { Stage } from "../scene.ts";

const TURN_MS = 4000;

/** The keys of a game with a small screen of its own. There they take turns, since they do not all fit. */
export function keyTips(art: Art, { host, settings }: Stage): Gauge {
  const { move, fire, shortcuts } = settings.keymap;
  const tips = [
    explainKeys(art, labelOfPad(move), labelOfPad(fire)),
    ...(host.reportsReleases ? [] : [". or 5 stops"]),
    ...(art.handling?.canRun
      ? [`${labelOfShortcut(shortcuts.run)} ${host.reportsReleases ? "runs" : "toggles running"}`]
      : []),
    `${labelOfShortcut(shortcuts.widen)} ${settings.isWide ? "narrows" : "widens"} the view`,
  ];
  const short = tips[Math.floor(host.now() / TURN_MS) % tips.length];
  return { text: tips.join(", "), short, ink: Colour.brightGreen };
}
