import { type Cell, cellAt, distance, nearestCellOf, shifted } from "../../../grid/grid.ts";
import { inRoom, isWallBetween, type Maze, type MazePlan, roomOf } from "../../../grid/maze.ts";
import { buildMaze, doubled } from "../../../grid/maze-builder.ts";
import { distanceFieldToRoom } from "../../../grid/route.ts";
import type { GameEvent } from "../../../protocol/packing.ts";
import { BOTH_SIDES, otherSide, type Side, sideOf } from "../../../protocol/sides.ts";
import { rivalsOf } from "../../maze/player.ts";
import { addHive, removeHive } from "../rules/hive.ts";
import { centreOf, spawnAt } from "../rules/player.ts";
import { middleOf, middleOfHall, planVolley } from "../rules/queen.ts";
import { burstSnipe } from "../rules/snipe.ts";
import { avoidCollision, facing, hunt } from "../rules/steering.ts";
import { HIVE_WAR, MAZE, QUEEN } from "../rules/tuning.ts";
import { type Arena, EventKind, type Hive, type Player, type Snipe, spares, type World } from "../rules/world.ts";
import { BATTLE_RULES, battleStanding, noteDeaths, plantHive, runHives, safePlace } from "./battle.ts";
import type { SnipesMode } from "./mode.ts";

/** One side's half of the maze. The Queen's hall is in its corner. */
const HALF: MazePlan = {
  ...MAZE,
  rooms: { width: 7, height: 6 },
  hall: QUEEN.hall,
  avenues: { cols: 7, rows: 6 },
  openness: 0.2,
};
/** The rooms of a side's hives: one below the hall, and one toward the enemy on either hand. */
const HIVE_ROOMS = [
  [1, 4],
  [4, 3],
  [-2, 0],
] as const;
const NEVER_TICK = 2 ** 30;

/** Two sides fight over the hives, which shield the Queens. */
export const hiveWar: SnipesMode = {
  ...BATTLE_RULES,
  name: "Hive War",
  description: "Two teams, two Queens.",
  aim: "Take most hives, then kill their Queen.",
  sides: ["Diamonds", "Clubs"],
  downTicks: HIVE_WAR.downTicks,
  clockTicks: HIVE_WAR.ticks,
  lobby: { needsRival: true, minPlayers: 2, publicPlayers: 4 },
  isHostile: (seat, other) => sideOf(seat) !== sideOf(other),
  mazeAt: (_level, seed) => doubled(buildMaze(HALF, seed)),

  populate(world) {
    const { maze } = world;
    for (const side of BOTH_SIDES) {
      addHive(world, {
        side,
        cell: throneOf(maze, side),
        isQueen: true,
        toughness: HIVE_WAR.queenHits,
        shieldUntil: NEVER_TICK,
      });
      for (const [x, y] of HIVE_ROOMS) {
        // Against the top of its room, since a side cannot shoot its own hives out of the way.
        const cell = inRoom(maze, cellAt(maze.rooms, side * HALF.rooms.width + x, y), (maze.roomSize.cols >> 1) - 1, 1);
        plantHive(world, { side, cell, toughness: hiveToughness(world) });
      }
    }
    for (const player of world.players) hiveWar.enter(world, player);
  },

  enter: (world, player) => spawnAt(world, player, hiveWar.findPlace(world, player)),

  findPlace: (world, player) =>
    safePlace(world, player, rivalsOf(world, hiveWar, player.seat), throneOf(world.maze, sideOf(player.seat))),

  step(world, stepping, events) {
    noteDeaths(world, events);
    for (const { kind, cell, seat } of events) {
      if (kind !== EventKind.hiveDestroyed) continue;
      plantHive(world, {
        cell,
        side: sideOf(seat),
        toughness: hiveToughness(world),
        growsAt: world.tick + HIVE_WAR.growTicks,
      });
    }
    for (const snipe of stepping) if (world.snipes[snipe.slot] === snipe) march(world, snipe, events);
    runHives(world, ({ side }) => HIVE_WAR.snipesPerHive * hivesHeld(world, side as Side), events);
    for (const side of BOTH_SIDES) defend(world, side);
    wither(world, events);
  },

  isOver: (arena: Arena) => BOTH_SIDES.some((side) => !queenOfSide(arena, side)),

  hasWon: (arena: Arena, { seat, hasLeft }) => !hasLeft && leadingSide(arena) === sideOf(seat),

  targetsOf(arena, seat) {
    const enemy = otherSide(sideOf(seat));
    return arena.hives.filter(({ side, isQueen }) => side === enemy && isQueen === isExposed(arena, enemy));
  },

  standingOf: (arena, player) =>
    battleStanding(player, player.hives + player.playersShot, hiveWar.hasWon(arena, player), { Hives: player.hives }),
};

const hiveToughness = ({ builtFor }: Arena): number =>
  HIVE_WAR.hiveHits.first + HIVE_WAR.hiveHits.perPlayer * Math.max(0, Math.ceil(builtFor / 2) - 1);

const throneOf = (maze: Maze, side: Side): Cell => shifted(maze, middleOfHall(maze), side * (maze.width >> 1), 0);

export const queenOfSide = ({ hives }: Arena, side: Side): Hive | undefined =>
  hives.find((hive) => hive.isQueen && hive.side === side);

export const hivesHeld = ({ hives }: Arena, side: Side): number =>
  hives.filter((hive) => !hive.isQueen && hive.side === side).length;

/** Whether a side's Queen can be hurt. */
export const isExposed = (arena: Arena, side: Side): boolean =>
  hivesHeld(arena, otherSide(side)) > hivesHeld(arena, side);

/** From 0 to 1. */
export function healthOf(arena: Arena, side: Side): number {
  const queen = queenOfSide(arena, side);
  return queen ? 1 - queen.hits / queen.toughness : 0;
}

/** The side that would win if nothing changed: that with the healthier Queen, or else with more hives. */
export function leadingSide(arena: Arena): Side | undefined {
  const lead = healthOf(arena, 0) - healthOf(arena, 1) || hivesHeld(arena, 0) - hivesHeld(arena, 1);
  return lead === 0 ? undefined : lead > 0 ? 0 : 1;
}

/** A Queen is shielded while her side holds half the hives, and throws spears while an enemy is near. */
function defend(world: World, side: Side): void {
  const queen = queenOfSide(world, side);
  if (!queen) return;
  if (!isExposed(world, side)) queen.shieldUntil = NEVER_TICK;
  else if (queen.shieldUntil === NEVER_TICK) queen.shieldUntil = world.tick;
  const isNear = ({ body }: Player) => distance(world.maze, body.cell, queen.cell) <= QUEEN.wakeCells;
  if (rivalsOf(world, hiveWar, side).some(isNear)) planVolley(world, queen);
}

/** Both Queens lose the same, so the weaker dies first. */
function wither(world: World, events: GameEvent[]): void {
  const ticks = world.tick - world.clockTicks;
  if (ticks <= 0) return;
  for (const queen of world.hives.filter(({ isQueen }) => isQueen)) {
    const lostBy = (ticks: number) => Math.floor((queen.toughness * ticks) / HIVE_WAR.witherTicks);
    queen.hits += lostBy(ticks) - lostBy(ticks - 1);
    if (queen.hits < queen.toughness) continue;
    removeHive(world, queen);
    // A seat of the other side stands for it.
    events.push({ kind: EventKind.queenDestroyed, cell: queen.cell, seat: otherSide(queen.side as Side), detail: 0 });
  }
}

/** A snipe heads for the enemy's Queen, and fights whatever enemy it meets. It wounds her, but only a player can kill her. */
function march(world: World, snipe: Snipe, events: GameEvent[]): void {
  const { maze } = world;
  const enemy = otherSide(snipe.side as Side);
  const queen = queenOfSide(world, enemy);
  if (!queen) return;
  const isWithin = (cells: number, cell: Cell) => distance(maze, snipe.cell, cell) <= cells;
  const foe = world.snipes.find((other) => other?.side === enemy && isWithin(HIVE_WAR.clashCells + 1, other.cell));
  const isAtQueen = isWithin(HIVE_WAR.clashCells, nearestCellOf(maze, queen.cell, QUEEN.size, snipe.cell));
  if (foe || isAtQueen) {
    events.push(burstSnipe(world, snipe));
    if (foe) events.push(burstSnipe(world, foe));
    else if (world.tick >= queen.shieldUntil) queen.hits = Math.min(queen.toughness - 1, queen.hits + 1);
    return;
  }
  const prey = world.players
    .filter((player) => player.onMaze && !spares(snipe, player))
    .map((player) => centreOf(world, player))
    .find((cell) => isWithin(HIVE_WAR.chaseCells, cell) && !isWallBetween(maze, snipe.cell, cell));
  const goal = middleOf(maze, queen);
  snipe.heading =
    prey === undefined
      ? hunt(world, snipe, [goal], distanceFieldToRoom(maze, roomOf(maze, goal)))
      : facing(world, snipe, prey);
  avoidCollision(world, snipe, true);
}
