import type { GameControls } from "../../controls/held-keys.ts";
import { type Keymap, labelOfPad, labelOfShortcut } from "../../controls/keymap.ts";
import type { ClientGame, StatusItem } from "../../render/client-game.ts";
import { Colour } from "../../screen/palette.ts";
import type { Area, Screen } from "../../screen/screen.ts";
import type { AppContext } from "../scene.ts";

const TURN_MS = 4000;

/** What the two sets of keys do, given their names. */
function explainKeys({ verbs }: GameControls, move: string, fire: string): string {
  const [first, second] = [verbs.move.toLowerCase(), verbs.fire.toLowerCase()];
  return first === second ? `${move} or ${fire} ${first}` : `${move} ${first}, ${fire} ${second}`;
}

/** The keys, for the status bar. Where they do not all fit, they take turns. */
export function keyTips(game: ClientGame, { platform, settings }: AppContext, isSolo: boolean): StatusItem | undefined {
  const { controls, layout, renderer } = game;
  const { move, fire, shortcuts } = settings.keymap;
  const { reportsReleases } = platform;
  const isNew = !settings.hasPlayed || (isSolo && controls.alwaysShowsTips);
  const tips = [
    isNew && explainKeys(controls, labelOfPad(move), labelOfPad(fire)),
    !reportsReleases && !controls.onlyTurns && ". or 5 stops",
    isNew && controls.canRun && `${labelOfShortcut(shortcuts.run)} ${reportsReleases ? "runs" : "toggles running"}`,
    isNew && layout.grid && `${labelOfShortcut(shortcuts.widen)} ${settings.isWide ? "narrows" : "widens"} the view`,
    isNew && isSolo && renderer.drawMap && `${labelOfShortcut(shortcuts.radar)} radar`,
  ].filter((tip) => typeof tip === "string");
  const short = tips[Math.floor(platform.now() / TURN_MS) % tips.length];
  return short ? { text: tips.join(", "), short, fg: Colour.brightGreen } : undefined;
}

export const BRIEFING_MS = 10_000;

/** The aim and the keys, along the bottom. Someone who came by a link has seen neither. */
export function drawBriefing(screen: Screen, area: Area, game: ClientGame, { move, fire }: Keymap, warning = ""): void {
  const { info, controls, layout } = game;
  const verbs = [...new Set(Object.values(controls.verbs))].join(" or ").toLowerCase();
  const keys = {
    keyboard: explainKeys(controls, labelOfPad(move), labelOfPad(fire)),
    touch: `Drag to ${verbs}${controls.canRun ? ", far to run" : ""}`,
    gamepad: explainKeys(controls, "Left stick", "right stick"),
  }[screen.device];
  const parts = [info.aim, warning, `${keys}.`].filter(Boolean);
  const lines = parts.join("  ").length <= screen.cols ? [parts.join("  ")] : parts;
  // A low screen cuts off Snake's bottom wall, so the line goes over the top wall instead.
  const row = lines.length === 1 && screen.rows < (layout.minRows ?? 0) ? area.row : screen.rows - lines.length;
  const cols = Math.max(...lines.map(({ length }) => length)) + 2;
  screen.fill({ col: (screen.cols - cols) >> 1, row, cols, rows: lines.length }, Colour.blue);
  for (const [index, text] of lines.entries()) screen.centre(row + index, text, Colour.yellow, Colour.blue);
}
