import { playerAt } from "../../../shared/games/maze/player.ts";
import { debutAt } from "../../../shared/games/snipes/rules/breeds.ts";
import { secondsToClear, timeBonus } from "../../../shared/games/snipes/rules/levels.ts";
import { hasQueen, queenOf } from "../../../shared/games/snipes/rules/queen.ts";
import { PLAYER, QUEEN } from "../../../shared/games/snipes/rules/tuning.ts";
import type { Arena } from "../../../shared/games/snipes/rules/world.ts";
import { distance } from "../../../shared/grid/grid.ts";
import type { Viewpoint } from "../../render/client-game.ts";
import type { RenderFrame } from "../../render/game-source.ts";
import { drawCaption, drawWipe } from "../../render/wipe.ts";
import { Colour } from "../../screen/palette.ts";
import type { Screen } from "../../screen/screen.ts";
import { minutesAndSeconds } from "../../screen/text.ts";
import { snipeEntry } from "./legend.ts";
import { hiveColour } from "./sprites.ts";

/** How long a caption stays after its wipe, as a multiple of the wipe's time. */
const READING_WIPES = 0.4;
/** Added once, for a caption of more than one line. */
const EXTRA_READING_WIPES = 1.5;
const HEALTH_BAR_COLS = 24;

function levelLines(level: number): string[] {
  const debut = debutAt(level);
  const newcomer = debut === undefined ? undefined : snipeEntry(debut);
  return [
    `Level ${level}`,
    ...(newcomer ? [`${newcomer.glyphs} ${newcomer.meaning}`] : []),
    ...(hasQueen(level) ? ["The Queen is here"] : []),
  ];
}

function clearedLines(arena: Arena, seat: number): string[] {
  const { accuracy = 0, levelKills = 0 } = playerAt(arena, seat) ?? {};
  return [
    `Level ${arena.level} cleared!`,
    `Time ${minutesAndSeconds(secondsToClear(arena))}   Bonus ${timeBonus(arena)}`,
    `Accuracy ${accuracy}%   Kills ${levelKills}`,
  ];
}

export function drawTransition(
  screen: Screen,
  { snapshot, interpolatedTick, seat }: RenderFrame<Arena>,
  { area, followed }: Viewpoint,
): void {
  if (snapshot.clearedAt > 0) {
    drawCaption(screen, area, clearedLines(snapshot, followed));
    return;
  }
  const own = seat === undefined ? undefined : playerAt(snapshot, seat);
  const isReturn = own?.onMaze === true && own.since > snapshot.levelStart;
  const lines = isReturn ? [`${own.lives} ${own.lives === 1 ? "Life" : "Lives"} Left`] : levelLines(snapshot.level);
  const progress = (interpolatedTick - (isReturn ? own.since : snapshot.levelStart)) / PLAYER.wipeTicks;
  drawWipe(screen, area, progress);
  if (progress < 1 + READING_WIPES + (lines.length > 1 ? EXTRA_READING_WIPES : 0)) drawCaption(screen, area, lines);
}

export function drawQueenHealth(
  screen: Screen,
  { predicted, now }: RenderFrame<Arena>,
  { area, centre }: Viewpoint,
): void {
  const queen = queenOf(predicted);
  if (!queen || distance(predicted.maze, centre, queen.cell) > 2 * QUEEN.wakeCells) return;
  const left = Math.ceil((1 - queen.hits / queen.toughness) * HEALTH_BAR_COLS);
  const bar = ` Queen ${"█".repeat(left).padEnd(HEALTH_BAR_COLS, "░")} `;
  screen.centre(area.row, bar, hiveColour(queen, now), Colour.black);
}
