import { buildMaze } from "../grid/maze.ts";
import { NO_COURSE } from "../protocol/course.ts";
import { mirror } from "../protocol/mirror.ts";
import { publishSlots } from "../protocol/slots.ts";
import { readTick, writeTick } from "../protocol/state.ts";
import {
  BULLET_COURSE,
  readBullet,
  readSnipe,
  readWalk,
  reloadedByBullets,
  SNIPE_COURSE,
  writeWalk,
} from "./courses.ts";
import { addHive } from "./hive.ts";
import { newPlayer } from "./player.ts";
import { addSnipe } from "./snipe.ts";
import { HiveState, PlayerState, type SnipesState } from "./state.ts";
import { MAZE } from "./tuning.ts";
import { type Arena, type Player, playerAt } from "./world.ts";

export function publish(arena: Arena, state: SnipesState): void {
  writeTick(state, arena.tick);
  state.mazeSeed = arena.maze.seed;
  state.level = arena.level;
  state.levelStart = arena.levelStart;
  state.clearedAt = arena.clearedAt;
  mirror(
    state.players,
    arena.players,
    (player) => player.seat,
    PlayerState,
    (entry, player) => {
      entry.course = writeWalk(arena, player, entry.course ?? NO_COURSE);
      const isImplied =
        entry.reloadedAt <= player.reloadedAt &&
        (entry.reloadedAt === player.reloadedAt || reloadedByBullets(arena, player.seat) === player.reloadedAt);
      if (!isImplied) entry.reloadedAt = player.reloadedAt;
      entry.onMaze = player.onMaze;
      entry.since = player.since;
      entry.hasLeft = player.hasLeft;
      entry.lives = player.lives;
      entry.score = player.score;
      entry.kills = player.kills;
      entry.hives = player.hives;
      entry.playersShot = player.playersShot;
    },
  );
  mirror(
    state.hives,
    arena.hives,
    (hive) => hive.cell,
    HiveState,
    (entry, hive) => {
      entry.hits = hive.hits;
      entry.unreleased = hive.unreleased;
    },
  );
  publishSlots(arena, arena.snipes, state.snipes, SNIPE_COURSE);
  publishSlots(arena, arena.bullets, state.bullets, BULLET_COURSE);
}

export function read(state: SnipesState, previous?: Arena): Arena {
  const maze = previous?.maze.seed === state.mazeSeed ? previous.maze : buildMaze(MAZE, state.mazeSeed);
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
    snipesLeft: 0,
  };
  for (const [cell, { hits, unreleased }] of state.hives) {
    addHive(arena, { cell: Number(cell), hits, unreleased, releasesAt: 0 });
    arena.snipesLeft += unreleased;
  }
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
  const { onMaze, since, hasLeft, lives, score, kills, hives, playersShot } = entry;
  const reloadedAt = Math.max(entry.reloadedAt, reloadedByBullets(arena, seat));
  const before = previous && playerAt(previous, seat);
  const trail = before?.since === since ? [...before.trail] : [];
  const player = {
    ...newPlayer(seat),
    trail,
    reloadedAt,
    onMaze,
    since,
    hasLeft,
    lives,
    score,
    kills,
    hives,
    playersShot,
  };
  readWalk(arena, player, entry.course);
  return player;
}
