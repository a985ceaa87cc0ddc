import { type Cell, cellAt, distance, wrap } from "../../../grid/grid.ts";
import { NONE } from "../../../grid/heading.ts";
import { inRoom, type Maze, roomOf } from "../../../grid/maze.ts";
import { buildMaze } from "../../../grid/maze-builder.ts";
import { filled } from "../../../protocol/slots.ts";
import { rivalsOf } from "../../maze/player.ts";
import { placeForHive } from "../rules/placement.ts";
import { spawnAt } from "../rules/player.ts";
import { steerSnipes } from "../rules/steering.ts";
import { DEATHMATCH, MAZE, PICKUP, TICK_RATE } from "../rules/tuning.ts";
import { type Arena, type Player, Prize, type World } from "../rules/world.ts";
import { BATTLE_RULES, battleStanding, noteDeaths, plantHive, runHives, safePlace } from "./battle.ts";
import type { SnipesMode } from "./mode.ts";

/** Everyone against everyone, for three minutes. */
export const deathmatch: SnipesMode = {
  ...BATTLE_RULES,
  name: "Deathmatch",
  description: "Shoot the most in three minutes.",
  aim: "Shoot the others. Snipes cost a point.",
  downTicks: DEATHMATCH.downTicks,
  clockTicks: DEATHMATCH.ticks,
  lobby: { needsRival: true, minPlayers: 2, publicPlayers: 4 },
  isHostile: (seat, other) => seat !== other,

  mazeAt(_level, seed, players) {
    const rooms = { width: 6 + (players >> 1), height: 5 + (players >> 2) };
    // Winding passages put a rival on screen well before either can shoot.
    return buildMaze({ ...MAZE, rooms, isWinding: true }, seed);
  },

  populate(world) {
    for (let hives = 0; hives < DEATHMATCH.hives; hives++) plantOffPads(world, 0);
    for (const player of world.players) deathmatch.enter(world, player);
  },

  enter: (world, player) => spawnAt(world, player, deathmatch.findPlace(world, player)),

  findPlace: (world, player) => safePlace(world, player, rivalsOf(world, deathmatch, player.seat)),

  step(world, stepping, events) {
    noteDeaths(world, events);
    if (world.tick % TICK_RATE === 0) huntCampers(world);
    steerSnipes(world, stepping, events);
    if (world.hives.length < DEATHMATCH.hives) plantOffPads(world, world.tick + DEATHMATCH.growTicks);
    runHives(world, () => DEATHMATCH.baseSnipes + DEATHMATCH.snipesPerPlayer * world.builtFor, events);
    for (const pad of padsOf(world.maze)) if (ticksToGun(pad, world.tick) === 0) layGun(world, pad);
  },

  /** After the three minutes, a tie goes on until one player leads. */
  isOver: (arena: Arena) => arena.tick >= arena.clockTicks && leadersOf(arena).length <= 1,

  hasWon: (arena: Arena, player: Player) => leaderOf(arena) === player,

  targetsOf: (arena, seat) => rivalsOf(arena, deathmatch, seat).map(({ body }) => body),

  standingOf: (arena, player) => battleStanding(player, pointsOf(player), deathmatch.hasWon(arena, player)),
};

export const pointsOf = ({ playersShot, accidents }: Player): number => playersShot - accidents;

export function leadersOf({ players }: Arena): Player[] {
  const present = players.filter(({ hasLeft }) => !hasLeft);
  const best = Math.max(...present.map(pointsOf));
  return present.filter((player) => pointsOf(player) === best);
}

/** Nobody, while there is a tie. */
export function leaderOf(arena: Arena): Player | undefined {
  const leaders = leadersOf(arena);
  return leaders.length === 1 ? leaders[0] : undefined;
}

/** A place where the same gun appears at regular times. */
export interface Pad {
  cell: Cell;
  prize: Prize;
  /** The tick of its first gun. */
  firstAt: number;
}

const PAD_PRIZES = [Prize.spread, Prize.rapid];

/** They lie half the maze apart, and take turns. */
export const padsOf = (maze: Maze): Pad[] =>
  PAD_PRIZES.map((prize, index) => {
    const room = cellAt(maze.rooms, 1 + index * (maze.rooms.width >> 1), 1 + index * (maze.rooms.height >> 1));
    const cell = inRoom(maze, room, (maze.roomSize.cols >> 1) - 1, (maze.roomSize.rows >> 1) + 1);
    return { cell, prize, firstAt: ((index + 1) * PICKUP.waitTicks) / PAD_PRIZES.length };
  });

export const ticksToGun = ({ firstAt }: Pad, tick: number): number => wrap(firstAt - tick, PICKUP.waitTicks);

/** One that nobody took lies there until the next replaces it. */
function layGun(world: World, { cell, prize }: Pad): void {
  world.pickups = [
    ...world.pickups.filter((other) => other.cell !== cell),
    { cell, prize, vanishesAt: world.tick + PICKUP.waitTicks },
  ];
}

function plantOffPads(world: World, growsAt: number): void {
  const { maze } = world;
  const cell = placeForHive(world);
  if (padsOf(maze).some((pad) => roomOf(maze, pad.cell) === roomOf(maze, cell))) plantOffPads(world, growsAt);
  else plantHive(world, { cell, growsAt, toughness: DEATHMATCH.hiveHits });
}

function huntCampers(world: World): void {
  world.sentTo = [];
  for (const { onMaze, input, body, seat } of world.players) {
    if (!onMaze || input.move !== NONE) continue;
    const nearest = filled(world.snipes)
      .filter(({ slot }) => world.sentTo[slot] === undefined)
      .sort((a, b) => distance(world.maze, body.cell, a.cell) - distance(world.maze, body.cell, b.cell));
    for (const { slot } of nearest.slice(0, DEATHMATCH.snipesPerCamper)) world.sentTo[slot] = seat;
  }
}
