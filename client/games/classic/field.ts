import { EXPLOSIONS } from "../../../shared/games/classic/explosion.ts";
import { type Arena, type Explosion, NOBODY, type Shot, type Snipe } from "../../../shared/games/classic/world.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import type { Viewpoint } from "../../render/client-game.ts";
import type { RenderFrame } from "../../render/game-source.ts";
import { Colour } from "../../screen/palette.ts";
import type { Screen } from "../../screen/screen.ts";
import { centredIn } from "../../screen/screen.ts";
import { shownPlayer } from "../maze/camera.ts";
import type { Blip } from "../maze/map.ts";
import { Viewport } from "../maze/viewport.ts";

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

const inTurn = <T>(frames: readonly T[], index: number): T => frames[index % frames.length] as T;

const colourOf = ({ isGhost }: Snipe): Colour => (isGhost ? Colour.magenta : Colour.green);

function shownShots({ snapshot, predicted, seat }: RenderFrame<Arena>): Shot[] {
  const isPredicted = ({ owner }: Shot) => owner === seat || owner === NOBODY;
  return [
    ...filled(predicted.shots).filter(isPredicted),
    ...filled(snapshot.shots).filter((shot) => !isPredicted(shot)),
  ];
}

function drawFlames(viewport: Viewport, { cell, victim, start }: Explosion, tick: number): void {
  const { size, ticks } = EXPLOSIONS[victim];
  const phase = Math.round(((tick - start) / (ticks - 1)) * (FLAMES.length - 1));
  const { glyphs, fg } = viewport.isCalm ? EMBERS : inTurn(FLAMES, phase);
  for (let row = 0; row < size.rows; row++)
    viewport.draw(cell, glyphs.repeat(2).slice(row, row + size.cols), fg, 0, row);
}

export function drawField(
  screen: Screen,
  frame: RenderFrame<Arena>,
  { area, centre, followed, nameOf }: Viewpoint,
): void {
  const { predicted } = frame;
  const blinkTick = screen.isCalm ? 0 : predicted.tick;
  // A window wider than the maze would show some walls twice.
  const cols = Math.min(area.cols, predicted.maze.width);
  const viewport = new Viewport(screen, centredIn(area, cols, area.rows), predicted.maze, centre);
  viewport.drawWalls();

  for (const { cell } of predicted.hives) viewport.drawRows(cell, ["┌┐", "└┘"], inTurn(HIVE_COLOURS, blinkTick >> 1));
  for (const snipe of filled(predicted.snipes))
    viewport.draw(snipe.cell, snipe.isGhost ? "☻" : inTurn(SNIPES, snipe.heading), colourOf(snipe));
  for (const { cell, heading, owner } of shownShots(frame)) {
    if (owner === NOBODY) viewport.draw(cell, SPEARS.charAt(heading), brightGreen);
    else viewport.draw(cell, inTurn(["○", "☼"], blinkTick), inTurn([yellow, brightCyan], blinkTick));
  }
  for (const explosion of filled(predicted.explosions)) drawFlames(viewport, explosion, predicted.tick);
  for (const { seat } of predicted.players) {
    const shown = shownPlayer(frame, seat);
    if (!shown?.player.onMaze) continue;
    const eyes = inTurn(["ôô", "OO"], Math.floor(blinkTick / BLINK_TICKS));
    const [head, fg] = seat === followed ? [eyes, white] : [nameOf(seat), yellow];
    viewport.drawRows(shown.cell, [head, "◄►"], fg);
  }
}

/** The radar shows snipes only once the hives are gone. */
export const enemyBlips = ({ snipes, hives }: Arena, isRadar: boolean): Blip[] => [
  ...filled(isRadar && hives.length > 0 ? [] : snipes).map((snipe) => ({
    cell: snipe.cell,
    glyphs: "·",
    fg: colourOf(snipe),
  })),
  ...hives.map(({ cell }) => ({ cell, glyphs: "■", fg: brightRed })),
];
