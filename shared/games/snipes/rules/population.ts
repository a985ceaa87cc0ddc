// How many hives and snipes a level has, and when they appear. It follows the players who come and go.

import { type Cell, screenDistance, shifted } from "../../../grid/grid.ts";
import { HEADINGS, type Heading } from "../../../grid/heading.ts";
import { minBy } from "../../../min-by.ts";
import type { GameEvent } from "../../../protocol/packing.ts";
import { between, pick } from "../../../random.ts";
import { addHive, nextRelease, release } from "./hive.ts";
import { placeForHive } from "./placement.ts";
import { hasQueen, middleOfHall } from "./queen.ts";
import { queenKindAt, queenToughness } from "./queens.ts";
import { atLevel, DIRECTOR, HIVE, LEVEL, QUEEN, SNIPE, SPREADING, seconds, TEAM } from "./tuning.ts";
import { type Arena, EventKind, type Hive, type World } from "./world.ts";
import { hasFeature, lapOf } from "./zones.ts";

export const hivesAt = (level: number, players = 1): number =>
  Math.round(
    (LEVEL.firstHives + Math.floor((level - 1) / LEVEL.levelsPerExtraHive)) * (1 + TEAM.hiveShare * (players - 1)),
  );

export const snipesPerHiveAt = (level: number): number =>
  LEVEL.firstSnipesPerHive + LEVEL.extraSnipesPerHive * (level - 1);

const hiveToughness = (players: number): number => Math.round(HIVE.hitsToDestroy + TEAM.hiveHits * (players - 1));

export function teamSizeOf({ players }: Arena): number {
  let size = 0;
  for (const { lives, vanishesAt, isEscort } of players)
    if (lives > 0 && vanishesAt === undefined) size += isEscort ? TEAM.escortShare : 1;
  return Math.max(1, size);
}

function addToTotals(world: World, hives: number, snipes: number): void {
  world.hivesTotal += hives;
  world.snipesTotal += snipes;
  world.snipesLeft += snipes;
}

function placeQueen(world: World): void {
  const { maze, level } = world;
  const { guards } = QUEEN;
  addHive(world, {
    cell: middleOfHall(maze),
    isQueen: true,
    queenKind: queenKindAt(level),
    toughness: queenToughness(level, world.teamSize),
    unreleased: guards,
  });
  addToTotals(world, 0, guards);
}

function raiseHive(world: World, cell: Cell, growsAt: number): void {
  world.buriedHives--;
  addHive(world, {
    cell,
    growsAt,
    toughness: hiveToughness(world.teamSize),
    unreleased: snipesPerHiveAt(world.level),
    releasesAt: nextRelease(world),
  });
}

/** A lone player's hives stand from the start. Those for further players rise in waves. */
export function placeHives(world: World): void {
  rescale(world);
  if (hasQueen(world.level)) placeQueen(world);
  for (let hives = 0; hives < hivesAt(world.level); hives++) raiseHive(world, placeForHive(world), 0);
}

/** Lets snipes out round a cell, away from every player. */
function scatter(world: World, hive: Hive, around: Cell, cols: number, snipes: number): void {
  const { maze, random } = world;
  for (let left = snipes, tries = 20 * snipes; left > 0 && tries > 0; tries--) {
    const cell = shifted(maze, around, between(random, -cols, cols), between(random, -cols >> 2, cols >> 2));
    const isClear = world.players.every(
      ({ onMaze, body }) => !onMaze || screenDistance(maze, body.cell, cell) > SNIPE.senseCells,
    );
    // They step at different ticks, which spreads the work and the patches.
    if (isClear && release(world, hive, cell, pick(random, HEADINGS) as Heading, between(random, 1, SNIPE.stepTicks)))
      left--;
  }
}

const shareOf = ({ unreleased }: Hive, share: number): number => Math.round(unreleased * share);

/** Call it once the players are in. A few start within sight of each of them. */
export function scatterSnipes(world: World): void {
  const hives = world.hives.filter(({ isQueen }) => !isQueen);
  const inside = hives.map((hive) => hive.unreleased - shareOf(hive, atLevel(HIVE.outShare, world.level)));
  for (const [index, { body }] of world.players.filter(({ onMaze }) => onMaze).entries())
    scatter(world, hives[index % hives.length] as Hive, body.cell, DIRECTOR.firstNearCols, DIRECTOR.breather);
  for (const [index, hive] of hives.entries())
    scatter(world, hive, hive.cell, HIVE.scatterCols, hive.unreleased - (inside[index] ?? 0));
}

/** Hives that have risen stay, so leaving and coming back adds none. */
function rescale(world: World): void {
  const { level } = world;
  const teamSize = teamSizeOf(world);
  if (teamSize === world.teamSize) return;
  world.teamSize = teamSize;
  const change = Math.max(hivesAt(level, teamSize) - world.plannedHives, -world.buriedHives);
  world.plannedHives += change;
  world.buriedHives += change;
  addToTotals(world, change, change * snipesPerHiveAt(level));
  for (const hive of world.hives.filter(({ growsAt }) => growsAt === 0)) {
    const toughness = hive.isQueen ? queenToughness(level, teamSize) : hiveToughness(teamSize);
    // Rounded down, so that coming and going does no damage and never angers a Queen during her warning.
    if (hive.hits > 0) hive.hits = Math.max(1, Math.floor((hive.hits * toughness) / hive.toughness));
    hive.toughness = toughness;
  }
}

/** A bud dies at one hit until it has grown. Only a hive that nobody has hit puts one out. */
function spread(world: World, events: GameEvent[]): void {
  const lap = lapOf(world.level);
  const everyTicks = Math.max(SPREADING.minEveryTicks, SPREADING.everyTicks - seconds(lap));
  if ((world.tick - world.levelStart) % everyTicks !== 0 || world.buds >= SPREADING.maxBuds + lap) return;
  const parent = pick(
    world.random,
    world.hives.filter(({ isQueen, growsAt, hits }) => !isQueen && growsAt === 0 && hits === 0),
  );
  if (!parent) return;
  const cell = placeForHive(world, parent.cell);
  world.buds++;
  addHive(world, { cell, growsAt: world.tick + SPREADING.growTicks, toughness: 1, unreleased: SPREADING.snipes });
  addToTotals(world, 1, SPREADING.snipes);
  events.push({ kind: EventKind.hiveSprouted, cell, seat: 0, detail: 0 });
}

/** The cell of the person who is farthest from any hive. */
function loneliest({ maze, players, hives }: World): Cell | undefined {
  const cells = players.filter(({ onMaze, isEscort }) => onMaze && !isEscort).map(({ body }) => body.cell);
  return minBy(cells, (cell) => -Math.min(...hives.map((hive) => screenDistance(maze, cell, hive.cell))));
}

export function growHives(world: World, events: GameEvent[]): void {
  const { tick, level } = world;
  if (world.hives.length + world.buriedHives === 0) return;
  rescale(world);
  const wavesLeft = Math.max(0, TEAM.waves - 1 - Math.floor((tick - world.levelStart) / TEAM.waveTicks));
  const teamHives = Math.max(0, world.plannedHives - hivesAt(level));
  const later = Math.ceil((teamHives * wavesLeft) / TEAM.waves);
  // With no hive standing, nobody should have to wait for the next wave.
  if (world.buriedHives > (world.hives.length > 0 ? later : 0)) {
    const cell = placeForHive(world, loneliest(world), TEAM.riseRooms);
    raiseHive(world, cell, tick + HIVE.growTicks);
    events.push({ kind: EventKind.hiveSprouted, cell, seat: 0, detail: 0 });
  }
  if (hasFeature(level, "spreading")) spread(world, events);
  for (const hive of world.hives) {
    if (hive.growsAt !== tick) continue;
    Object.assign(hive, {
      growsAt: 0,
      toughness: Math.max(hive.hits + 1, hiveToughness(world.teamSize)),
      releasesAt: nextRelease(world),
    });
    scatter(world, hive, hive.cell, HIVE.scatterCols, shareOf(hive, HIVE.burstShare));
    events.push({ kind: EventKind.hiveGrown, cell: hive.cell, seat: 0, detail: 0 });
  }
}
