import { NO_TRAJECTORY } from "../../../protocol/packing.ts";
import { syncSlots } from "../../../protocol/slots.ts";
import { readTick, writeTick } from "../../../protocol/state.ts";
import { syncMap } from "../../../protocol/sync.ts";
import { playerAt } from "../../maze/player.ts";
import { addHive } from "../rules/hive.ts";
import { mazeAt } from "../rules/levels.ts";
import { newPlayer } from "../rules/player.ts";
import { addSnipe } from "../rules/snipe.ts";
import type { Arena, Hive, Pickup, Player } from "../rules/world.ts";
import { HiveState, PickupState, PlayerState, type SnipesState } from "./state.ts";
import {
  BULLET_CODEC,
  readBullet,
  readPlayerTrajectory,
  readSnipe,
  readSpear,
  reloadedByBullets,
  SNIPE_CODEC,
  SPEAR_CODEC,
  writePlayerTrajectory,
} from "./trajectories.ts";

const seatOf = ({ seat }: Player): number => seat;
const cellOf = ({ cell }: Hive | Pickup): number => cell;

export function publish(arena: Arena, state: SnipesState): void {
  writeTick(state, arena.tick);
  state.mazeSeed = arena.maze.seed;
  state.level = arena.level;
  state.levelStart = arena.levelStart;
  state.clearedAt = arena.clearedAt;
  syncMap(state.players, arena.players, seatOf, PlayerState, (entry, player) => writePlayer(arena, entry, player));
  syncMap(state.hives, arena.hives, cellOf, HiveState, writeHive);
  syncMap(state.pickups, arena.pickups, cellOf, PickupState, writePickup);
  syncSlots(arena, arena.spears, state.spears, SPEAR_CODEC);
  syncSlots(arena, arena.snipes, state.snipes, SNIPE_CODEC);
  syncSlots(arena, arena.bullets, state.bullets, BULLET_CODEC);
}

function writePlayer(arena: Arena, entry: PlayerState, player: Player): void {
  entry.trajectory = writePlayerTrajectory(arena, player, entry.trajectory ?? NO_TRAJECTORY);
  const isImplied =
    entry.reloadedAt <= player.reloadedAt &&
    (entry.reloadedAt === player.reloadedAt || reloadedByBullets(arena, player) === player.reloadedAt);
  if (!isImplied) entry.reloadedAt = player.reloadedAt;
  entry.onMaze = player.onMaze;
  entry.since = player.since;
  entry.hasLeft = player.hasLeft;
  entry.lives = player.lives;
  entry.score = player.score;
  entry.kills = player.kills;
  entry.hives = player.hives;
  entry.playersShot = player.playersShot;
  entry.gun = player.gun;
  entry.gunUntil = player.gunUntil;
  entry.rapidUntil = player.rapidUntil;
  entry.shieldUntil = player.shieldUntil;
  entry.accuracy = player.accuracy;
  entry.levelKills = player.levelKills;
}

function writeHive(entry: InstanceType<typeof HiveState>, hive: Hive): void {
  entry.hits = hive.hits;
  entry.toughness = hive.toughness;
  entry.unreleased = hive.unreleased;
  entry.isQueen = hive.isQueen;
  entry.volleyAt = hive.volleyAt;
}

function writePickup(entry: InstanceType<typeof PickupState>, pickup: Pickup): void {
  entry.prize = pickup.prize;
  entry.vanishesAt = pickup.vanishesAt;
}

export function read(state: SnipesState, previous?: Arena): Arena {
  const maze = previous?.maze.seed === state.mazeSeed ? previous.maze : mazeAt(state.level, state.mazeSeed);
  const arena: Arena = {
    tick: readTick(state),
    mode: state.mode,
    level: state.level,
    levelStart: state.levelStart,
    clearedAt: state.clearedAt,
    maze,
    occupants: new Uint16Array(maze.walls.length),
    players: [],
    hives: [],
    snipes: [],
    bullets: [],
    spears: [],
    pickups: [...state.pickups].map(([cell, entry]) => ({ cell: Number(cell), ...entry.toJSON() })),
    snipesLeft: 0,
  };
  for (const [cell, entry] of state.hives) {
    addHive(arena, { cell: Number(cell), ...entry.toJSON() });
    arena.snipesLeft += entry.unreleased;
  }
  for (const [slot, packed] of state.spears) arena.spears[Number(slot)] = readSpear(arena, packed);
  for (const [slot, packed] of state.snipes) {
    const snipe = readSnipe(arena, Number(slot), packed);
    if (!snipe) continue;
    addSnipe(arena, snipe, snipe.slot);
    arena.snipesLeft++;
  }
  for (const [slot, packed] of state.bullets) arena.bullets[Number(slot)] = readBullet(arena, Number(slot), packed);
  for (const [seat, entry] of state.players) arena.players.push(readPlayer(arena, Number(seat), entry, previous));
  return arena;
}

function readPlayer(arena: Arena, seat: number, entry: PlayerState, previous?: Arena): Player {
  const { trajectory, ...fields } = entry.toJSON();
  const before = previous && playerAt(previous, seat);
  const player = { ...newPlayer(seat), ...fields };
  if (before?.since === player.since) player.history = [...before.history];
  player.reloadedAt = Math.max(player.reloadedAt, reloadedByBullets(arena, player));
  readPlayerTrajectory(arena, player, trajectory, previous?.tick);
  return player;
}
