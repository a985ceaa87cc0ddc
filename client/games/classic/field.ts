import { EXPLOSIONS } from "../../../shared/games/classic/explosion.ts";
import {
  type Arena,
  type Explosion,
  NOBODY,
  type Player,
  type Shot,
  type Snipe,
} from "../../../shared/games/classic/world.ts";
import { playerAt } from "../../../shared/games/maze/player.ts";
import { bodyAt } from "../../../shared/games/maze/rewind.ts";
import type { Cell } from "../../../shared/grid/grid.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import type { RenderFrame, Viewpoint } from "../../render/client-game.ts";
import type { Blip } from "../../render/maze-map.ts";
import { Viewport } from "../../render/viewport.ts";
import { Colour } from "../../screen/palette.ts";
import type { Screen } from "../../screen/screen.ts";

const { white, yellow, brightCyan, brightGreen, brightRed, brightMagenta } = Colour;

/** By heading. */
const SNIPES = ["☺↑", "☺→", "☺→", "☺→", "☺↓", "←☺", "←☺", "←☺"];
const SPEARS = "↑/→\\↓/←\\";
const HIVE_COLOURS = [yellow, brightRed, brightMagenta, brightCyan, brightGreen, white];
const BLINK_TICKS = 8;
const EMBERS = { glyphs: "░▓", fg: brightRed };
const FLAMES = [
  { glyphs: "░▓", fg: white },
  { glyphs: "▓░", fg: brightCyan },
  EMBERS,
  { glyphs: "*☼", fg: brightRed },
  { glyphs: "··", fg: Colour.grey },
];

const inTurn = <T>(looks: readonly T[], beat: number): T => looks[beat % looks.length] as T;

const colourOf = ({ isGhost }: Snipe): Colour => (isGhost ? Colour.magenta : Colour.green);

/** Your own player is where your keys have put it; the others are where they were a moment ago. */
export function whereShown(
  { snapshot, predicted, interpolatedTick, seat }: RenderFrame<Arena>,
  shown: number,
): { player: Player; cell: Cell } | undefined {
  const [arena, tick] = shown === seat ? [predicted, predicted.tick] : [snapshot, Math.floor(interpolatedTick)];
  const player = playerAt(arena, shown);
  return player && { player, cell: bodyAt(arena, player, tick).cell };
}

function shownShots({ snapshot, predicted, seat }: RenderFrame<Arena>): Shot[] {
  const isPredicted = ({ owner }: Shot) => owner === seat || owner === NOBODY;
  return [
    ...filled(predicted.shots).filter(isPredicted),
    ...filled(snapshot.shots).filter((shot) => !isPredicted(shot)),
  ];
}

function drawFlames(viewport: Viewport, { cell, victim, start }: Explosion, tick: number): void {
  const { size, ticks } = EXPLOSIONS[victim];
  const stage = Math.round(((tick - start) / (ticks - 1)) * (FLAMES.length - 1));
  const { glyphs, fg } = viewport.isCalm ? EMBERS : inTurn(FLAMES, stage);
  for (let row = 0; row < size.rows; row++)
    viewport.draw(cell, glyphs.repeat(2).slice(row, row + size.cols), fg, 0, row);
}

export function drawField(
  screen: Screen,
  frame: RenderFrame<Arena>,
  { area, centre, followed, nameOf }: Viewpoint,
): void {
  const { predicted } = frame;
  const beat = screen.isCalm ? 0 : predicted.tick;
  // A window wider than the maze would show some walls twice.
  const cols = Math.min(area.cols, predicted.maze.width);
  const viewport = new Viewport(
    screen,
    { ...area, col: area.col + ((area.cols - cols) >> 1), cols },
    predicted.maze,
    centre,
  );
  viewport.drawWalls();

  for (const { cell } of predicted.hives) {
    for (const [row, glyphs] of ["┌┐", "└┘"].entries())
      viewport.draw(cell, glyphs, inTurn(HIVE_COLOURS, beat >> 1), 0, row);
  }
  for (const snipe of filled(predicted.snipes))
    viewport.draw(snipe.cell, snipe.isGhost ? "☻" : inTurn(SNIPES, snipe.heading), colourOf(snipe));
  for (const { cell, heading, owner } of shownShots(frame)) {
    if (owner === NOBODY) viewport.draw(cell, SPEARS.charAt(heading), brightGreen);
    else viewport.draw(cell, inTurn(["○", "☼"], beat), inTurn([yellow, brightCyan], beat));
  }
  for (const explosion of filled(predicted.explosions)) drawFlames(viewport, explosion, predicted.tick);
  for (const { seat } of predicted.players) {
    const shown = whereShown(frame, seat);
    if (!shown?.player.onMaze) continue;
    const eyes = inTurn(["ôô", "OO"], Math.floor(beat / BLINK_TICKS));
    const [head, fg] = seat === followed ? [eyes, white] : [nameOf(seat), yellow];
    viewport.draw(shown.cell, head, fg);
    viewport.draw(shown.cell, "◄►", fg, 0, 1);
  }
}

/** A player's radar keeps rivals secret, and snipes too until the hives are gone. */
export function blips({ predicted }: RenderFrame<Arena>, { followed, nameOf }: Viewpoint, isRadar: boolean): Blip[] {
  const snipes = isRadar && predicted.hives.length > 0 ? [] : filled(predicted.snipes);
  const isSecret = (seat: number) => isRadar && predicted.mode === "versus" && seat !== followed;
  return [
    ...snipes.map((snipe) => ({ cell: snipe.cell, glyphs: "·", fg: colourOf(snipe) })),
    ...predicted.hives.map(({ cell }) => ({ cell, glyphs: "■", fg: brightRed })),
    ...predicted.players
      .filter(({ onMaze, seat }) => onMaze && !isSecret(seat))
      .map(({ seat, body }) => ({
        cell: body.cell,
        glyphs: isRadar ? "ô" : nameOf(seat),
        fg: seat === followed ? white : yellow,
      })),
  ];
}
