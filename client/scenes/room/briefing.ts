import { type Keymap, labelOfPad } from "../../controls/keymap.ts";
import type { Lobby } from "../../net/lobby.ts";
import type { ClientGame } from "../../render/client-game.ts";
import { Colour } from "../../screen/palette.ts";
import type { Area, Screen } from "../../screen/screen.ts";
import { explainKeys } from "./key-tips.ts";
import { modeInPlay } from "./party.ts";

export const BRIEFING_MS = 10_000;

function drawBriefing(screen: Screen, area: Area, game: ClientGame, keymap: Keymap, aims: readonly string[]): void {
  const { controls, layout } = game;
  const { verbs } = controls;
  const keys = {
    keyboard: explainKeys(controls, labelOfPad(keymap, "move"), labelOfPad(keymap, "fire")),
    touch: verbs.onlyTurns
      ? "Swipe to turn"
      : `Drag to ${`${verbs.move} or ${verbs.fire}`.toLowerCase()}${controls.canRun ? ", far to run" : ""}`,
    gamepad: explainKeys(controls, "Left stick", "right stick"),
  }[screen.device];
  const parts = [...aims, `${keys}.`];
  const lines = parts.join("  ").length <= screen.cols ? [parts.join("  ")] : parts;
  // A low screen cuts off Snake's bottom wall, so the line goes over the top wall instead.
  const row = lines.length === 1 && screen.rows < (layout.minRows ?? 0) ? area.row : screen.rows - lines.length;
  const cols = Math.max(...lines.map(({ length }) => length)) + 2;
  screen.fill({ col: (screen.cols - cols) >> 1, row, cols, rows: lines.length }, Colour.blue);
  for (const [index, text] of lines.entries()) screen.centre(row + index, text, Colour.yellow, Colour.blue);
}

/** The aim and the keys, along the bottom, once for each game and mode. Someone who came by a link has seen neither. */
export class Briefing {
  private readonly lobby: Lobby;
  private subject = "";
  private since = Number.NEGATIVE_INFINITY;

  constructor(lobby: Lobby) {
    this.lobby = lobby;
  }

  /** Call it while the player is steering. */
  update(now: number): void {
    const { game, mode } = this.lobby.state;
    const subject = `${game} ${mode}`;
    if (subject !== this.subject) this.since = now;
    this.subject = subject;
  }

  draw(screen: Screen, area: Area, clientGame: ClientGame, keymap: Keymap, now: number): void {
    const { aim = clientGame.info.aim, briefing } = modeInPlay(this.lobby) ?? {};
    const aims = briefing && this.lobby.state.capacity > 1 ? [aim, briefing] : [aim];
    if (now - this.since < BRIEFING_MS) drawBriefing(screen, area, clientGame, keymap, aims);
  }
}
