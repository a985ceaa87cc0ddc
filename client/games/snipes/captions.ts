import { playerAt } from "../../../shared/games/maze/player.ts";
import { newBreedAt } from "../../../shared/games/snipes/rules/breeds.ts";
import { secondsToClear, timeBonus } from "../../../shared/games/snipes/rules/levels.ts";
import { queenOf } from "../../../shared/games/snipes/rules/queen.ts";
import { QUEENS } from "../../../shared/games/snipes/rules/queens.ts";
import { PLAYER, QUEEN } from "../../../shared/games/snipes/rules/tuning.ts";
import type { Arena, Hive } from "../../../shared/games/snipes/rules/world.ts";
import { distance } from "../../../shared/grid/grid.ts";
import type { Viewpoint } from "../../render/client-game.ts";
import type { RenderFrame } from "../../render/game-source.ts";
import { drawCaption, drawWipe } from "../../render/wipe.ts";
import type { Screen } from "../../screen/screen.ts";
import { minutesAndSeconds, wrapped } from "../../screen/text.ts";
import { snipeEntry } from "./legend.ts";
import { rankedName } from "./offers.ts";
import { hiveColour, SHIELD_COLOUR } from "./sprites.ts";
import { nameOfZone } from "./zones.ts";

/** How long a caption stays after its wipe, as a multiple of the wipe's time. */
const READING_WIPES = 0.4;
/** Added once, for a caption of more than one line. */
const EXTRA_READING_WIPES = 1.5;
const HEALTH_BAR_COLS = 20;

function levelLines(arena: Arena): string[] {
  const { level } = arena;
  const queen = queenOf(arena);
  const debut = newBreedAt(level);
  const newcomer = debut === undefined ? undefined : snipeEntry(debut);
  return [
    `Level ${level}: ${nameOfZone(arena)}`,
    ...(newcomer ? [`${newcomer.glyphs} ${newcomer.meaning}`] : []),
    ...(queen ? [`${QUEENS[queen.queenKind].name} is here`] : []),
  ];
}

/** At the top, clear of the offers round the player. */
export function drawCleared(screen: Screen, arena: Arena, { area, followed }: Viewpoint): void {
  const player = playerAt(arena, followed);
  if (arena.clearedAt === 0 || !player) return;
  const held = player.upgrades.flatMap((rank, upgrade) => (rank > 0 ? rankedName(upgrade, rank) : []));
  const isChoosing = arena.offers.some(({ seat }) => seat === followed);
  drawCaption(screen, { ...area, rows: 0 }, [
    `Level ${arena.level} cleared!`,
    `Time ${minutesAndSeconds(secondsToClear(arena))}   Bonus ${timeBonus(arena)}`,
    `Accuracy ${player.accuracy}%   Kills ${player.levelKills}`,
    ...(isChoosing
      ? ["Walk onto one upgrade"]
      : held.length > 0
        ? wrapped(`You have ${held.join(", ")}`, area.cols - 4)
        : []),
  ]);
}

/** The wipe and the words with which a level, or a life, begins. */
export function drawEntrance(
  screen: Screen,
  { snapshot, interpolatedTick, seat }: RenderFrame<Arena>,
  { area }: Viewpoint,
): void {
  if (snapshot.clearedAt > 0) return;
  const own = seat === undefined ? undefined : playerAt(snapshot, seat);
  const isReturn = own?.onMaze === true && own.since > snapshot.levelStart;
  const lines = isReturn ? [`${own.lives} ${own.lives === 1 ? "Life" : "Lives"} Left`] : levelLines(snapshot);
  const progress = (interpolatedTick - (isReturn ? own.since : snapshot.levelStart)) / PLAYER.wipeTicks;
  drawWipe(screen, area, progress);
  if (progress < 1 + READING_WIPES + (lines.length > 1 ? EXTRA_READING_WIPES : 0)) drawCaption(screen, area, lines);
}

export function drawQueenHealth(screen: Screen, { maze, tick }: Arena, queen: Hive, { area, centre }: Viewpoint): void {
  if (distance(maze, centre, queen.cell) > 2 * QUEEN.wakeCells) return;
  const left = Math.ceil((1 - queen.hits / queen.toughness) * HEALTH_BAR_COLS);
  const bar = "█".repeat(left).padEnd(HEALTH_BAR_COLS, "░");
  const isShielded = tick < queen.shieldUntil;
  const name = QUEENS[queen.queenKind].name.replace("The ", "");
  screen.centre(
    area.row,
    isShielded ? ` ${name} (${bar}) ` : ` ${name}  ${bar}  `,
    isShielded ? SHIELD_COLOUR : hiveColour(queen, 0),
  );
}
