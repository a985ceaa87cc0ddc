import { type Keymap, labelOfPad } from "../../controls/keymap.ts";
import { type ClientGame, explainKeys } from "../../render/client-game.ts";
import { Colour } from "../../screen/palette.ts";
import type { Area, Screen } from "../../screen/screen.ts";

export const BRIEFING_MS = 10_000;

/** The aim and the keys, along the bottom. Someone who came by a link has seen neither. */
export function drawBriefing(screen: Screen, area: Area, clientGame: ClientGame, { move, fire }: Keymap): void {
  const verbs = [...new Set(Object.values(clientGame.verbs))].join(" or ").toLowerCase();
  const keys = {
    keyboard: explainKeys(clientGame, labelOfPad(move), labelOfPad(fire)),
    touch: `Drag to ${verbs}${clientGame.controlOptions?.canRun ? ", far to run" : ""}`,
    gamepad: explainKeys(clientGame, "Left stick", "right stick"),
  }[screen.device];
  const line = `${clientGame.aim}  ${keys}.`;
  const lines = line.length <= screen.cols ? [line] : [clientGame.aim, `${keys}.`];
  // Snake gives up its bottom wall on a low screen, and then only the top one can be covered.
  const row = lines.length === 1 && screen.rows < (clientGame.minRows ?? 0) ? area.row : screen.rows - lines.length;
  const cols = Math.max(...lines.map(({ length }) => length)) + 2;
  screen.fill({ col: (screen.cols - cols) >> 1, row, cols, rows: lines.length }, Colour.blue);
  for (const [index, text] of lines.entries()) screen.centre(row + index, text, Colour.yellow, Colour.blue);
}
