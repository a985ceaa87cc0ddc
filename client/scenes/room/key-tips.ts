import type { GameControls } from "../../controls/held-keys.ts";
import { labelOfPad, labelOfShortcut } from "../../controls/keymap.ts";
import type { ClientGame, StatusItem } from "../../render/client-game.ts";
import { Colour } from "../../screen/palette.ts";
import type { AppContext } from "../scene.ts";

const TURN_MS = 4000;

/** What the two sets of keys do, given their names. */
export function explainKeys({ verbs }: GameControls, move: string, fire: string): string {
  const [first, second] = [verbs.move.toLowerCase(), verbs.fire.toLowerCase()];
  return first === second ? `${move} or ${fire} ${first}` : `${move} ${first}, ${fire} ${second}`;
}

/** The keys, for the status bar. Where they do not all fit, they take turns. */
export function keyTips(
  game: ClientGame,
  { platform, settings, keymap }: AppContext,
  isSolo: boolean,
): StatusItem | undefined {
  const { controls, layout, renderer } = game;
  const { shortcuts } = keymap;
  const { reportsReleases } = platform;
  const isNew = !settings.hasPlayed || (isSolo && controls.alwaysShowsTips);
  const tips = [
    isNew && explainKeys(controls, labelOfPad(keymap, "move"), labelOfPad(keymap, "fire")),
    !reportsReleases && !controls.verbs.onlyTurns && ". or 5 stops",
    isNew && controls.canRun && `${labelOfShortcut(shortcuts.run)} ${reportsReleases ? "runs" : "toggles running"}`,
    isNew && layout.grid && `${labelOfShortcut(shortcuts.widen)} ${settings.isWide ? "narrows" : "widens"} the view`,
    isNew && isSolo && renderer.drawMap && `${labelOfShortcut(shortcuts.radar)} radar`,
  ].filter((tip) => typeof tip === "string");
  const short = tips[Math.floor(platform.now() / TURN_MS) % tips.length];
  return short ? { text: tips.join(", "), short, fg: Colour.brightGreen } : undefined;
}
