import { EXPLOSIONS } from "../../../shared/games/classic/explosion.ts";
import {
  type Arena,
  type Explosion,
  NOBODY,
  type Player,
  type Shot,
  type Snipe,
} from "../../../shared/games/classic/world.ts";
import { bodyAt, playerAt } from "../../../shared/games/maze/rewind.ts";
import type { Cell } from "../../../shared/grid/grid.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import type { Lens, Moment } from "../../render/client-game.ts";
import type { Blip } from "../../render/maze-map.ts";
import { Viewport } from "../../render/viewport.ts";
import { Colour } from "../../screen/palette.ts";
import type { Screen } from "../../screen/screen.ts";

const { white, yellow, brightCyan, brightGreen, brightRed, brightMagenta } = Colour;

/** By heading. */
const SNIPES = ["☺↑", "☺→", "☺→", "☺→", "☺↓", "←☺", "←☺", "←☺"];
const SPEARS = "↑/→\\↓/←\\";
const HIVE_INKS = [yellow, brightRed, brightMagenta, brightCyan, brightGreen, white];
const BLINK_TICKS = 8;
const EMBERS = { glyphs: "░▓", ink: brightRed };
const FLAMES = [
  { glyphs: "░▓", ink: white },
  { glyphs: "▓░", ink: brightCyan },
  EMBERS,
  { glyphs: "*☼", ink: brightRed },
  { glyphs: "··", ink: Colour.grey },
];

const inTurn = <T>(looks: readonly T[], beat: number): T => looks[beat % looks.length] as T;

const inkOf = ({ isGhost }: Snipe): Colour => (isGhost ? Colour.magenta : Colour.green);

/** Your own player is where your keys have put it; the others are where they were a moment ago. */
export function whereShown(
  { known, view, seen, seat }: Moment<Arena>,
  shown: number,
): { player: Player; cell: Cell } | undefined {
  const [arena, tick] = shown === seat ? [view, view.tick] : [known, Math.floor(seen)];
  const player = playerAt(arena, shown);
  return player && { player, cell: bodyAt(arena, player, tick).cell };
}

function shownShots({ known, view, seat }: Moment<Arena>): Shot[] {
  const isForeseen = ({ owner }: Shot) => owner === seat || owner === NOBODY;
  return [...filled(view.shots).filter(isForeseen), ...filled(known.shots).filter((shot) => !isForeseen(shot))];
}

function drawFlames(viewport: Viewport, { cell, victim, start }: Explosion, tick: number): void {
  const { size, ticks } = EXPLOSIONS[victim];
  const stage = Math.round(((tick - start) / (ticks - 1)) * (FLAMES.length - 1));
  const { glyphs, ink } = viewport.isCalm ? EMBERS : inTurn(FLAMES, stage);
  for (let row = 0; row < size.rows; row++)
    viewport.draw(cell, glyphs.repeat(2).slice(row, row + size.cols), ink, 0, row);
}

export function drawField(screen: Screen, moment: Moment<Arena>, { area, centre, followed, nameOf }: Lens): void {
  const { view } = moment;
  const beat = screen.isCalm ? 0 : view.tick;
  // A window wider than the maze would show some walls twice.
  const cols = Math.min(area.cols, view.maze.width);
  const viewport = new Viewport(
    screen,
    { ...area, col: area.col + ((area.cols - cols) >> 1), cols },
    view.maze,
    centre,
  );
  viewport.drawWalls();

  for (const { cell } of view.hives) {
    for (const [row, glyphs] of ["┌┐", "└┘"].entries())
      viewport.draw(cell, glyphs, inTurn(HIVE_INKS, beat >> 1), 0, row);
  }
  for (const snipe of filled(view.snipes))
    viewport.draw(snipe.cell, snipe.isGhost ? "☻" : inTurn(SNIPES, snipe.heading), inkOf(snipe));
  for (const { cell, heading, owner } of shownShots(moment)) {
    if (owner === NOBODY) viewport.draw(cell, SPEARS.charAt(heading), brightGreen);
    else viewport.draw(cell, inTurn(["○", "☼"], beat), inTurn([yellow, brightCyan], beat));
  }
  for (const explosion of filled(view.explosions)) drawFlames(viewport, explosion, view.tick);
  for (const { seat } of view.players) {
    const shown = whereShown(moment, seat);
    if (!shown?.player.onMaze) continue;
    const eyes = inTurn(["ôô", "OO"], Math.floor(beat / BLINK_TICKS));
    const [head, ink] = seat === followed ? [eyes, white] : [nameOf(seat), yellow];
    viewport.draw(shown.cell, head, ink);
    viewport.draw(shown.cell, "◄►", ink, 0, 1);
  }
}

/** A player's radar keeps rivals secret, and snipes too until the hives are gone. */
export function blips({ view }: Moment<Arena>, { followed, nameOf }: Lens, isRadar: boolean): Blip[] {
  const snipes = isRadar && view.hives.length > 0 ? [] : filled(view.snipes);
  const isSecret = (seat: number) => isRadar && view.mode === "versus" && seat !== followed;
  return [
    ...snipes.map((snipe) => ({ cell: snipe.cell, glyphs: "·", ink: inkOf(snipe) })),
    ...view.hives.map(({ cell }) => ({ cell, glyphs: "■", ink: brightRed })),
    ...view.players
      .filter(({ onMaze, seat }) => onMaze && !isSecret(seat))
      .map(({ seat, body }) => ({
        cell: body.cell,
        glyphs: isRadar ? "ô" : nameOf(seat),
        ink: seat === followed ? white : yellow,
      })),
  ];
}
