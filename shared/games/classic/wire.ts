import { type SchemaType, schema, t } from "@colyseus/schema";
import { REWIND_TICKS } from "../../protocol/input.ts";
import { readSlots, SlotPage, syncSlots } from "../../protocol/slot-pages.ts";
import { readGameSettings, WorldState } from "../../protocol/state.ts";
import { type Fields, syncMap } from "../../protocol/sync.ts";
import { playerAt, statsOf } from "../maze/player.ts";
import { recordHistory } from "../maze/rewind.ts";
import { addHive, addSnipe, emptyArena, mazeOf } from "./collision.ts";
import { addExplosion } from "./explosion.ts";
import { newPlayer } from "./player.ts";
import { skillOf } from "./skill.ts";
import { EXPLOSION_CODEC, readExplosion, readShot, readSnipe, SHOT_CODEC, SNIPE_CODEC } from "./trajectories.ts";
import type { Arena, Player } from "./world.ts";

const PlayerState = schema(
  {
    cell: t.uint16(),
    steppedAt: t.number(),
    reloadedAt: t.number(),
    since: t.number(),
    onMaze: t.boolean(),
    hasLeft: t.boolean(),
    playersShot: t.number(),
    victims: t.array("number"),
    hives: t.uint8(),
    kills: t.number(),
    score: t.number(),
    lives: t.uint8(),
  },
  "ClassicPlayer",
);
type PlayerState = SchemaType<typeof PlayerState>;

const HiveState = schema({ cell: t.uint16() }, "ClassicHive");

export const ClassicState = WorldState.extend(
  {
    mazeSeed: t.uint32(),
    snipesDestroyed: t.number(),
    ghostsDestroyed: t.number(),
    /** By seat. */
    players: t.map(PlayerState),
    hives: t.map(HiveState),
    /** Packed trajectories, by slot. */
    snipes: t.array(SlotPage),
    shots: t.array(SlotPage),
    explosions: t.array(SlotPage),
  },
  "Classic",
);
export type ClassicState = SchemaType<typeof ClassicState>;

function playerFields(player: Player): Fields<PlayerState> {
  const { body, reloadedAt, since, onMaze, hasLeft, victims } = player;
  return {
    cell: body.cell,
    steppedAt: body.steppedAt,
    reloadedAt,
    since,
    onMaze,
    hasLeft,
    victims,
    ...statsOf(player),
  };
}

export function publish(arena: Arena, state: ClassicState): void {
  state.mazeSeed = arena.maze.seed;
  state.snipesDestroyed = arena.snipesDestroyed;
  state.ghostsDestroyed = arena.ghostsDestroyed;
  syncMap(state.players, arena.players, ({ seat }) => seat, PlayerState, playerFields);
  syncMap(
    state.hives,
    arena.hives,
    ({ cell }) => cell,
    HiveState,
    ({ cell }) => ({ cell }),
  );
  syncSlots(arena, arena.snipes, state.snipes, SNIPE_CODEC);
  syncSlots(arena, arena.shots, state.shots, SHOT_CODEC);
  syncSlots(arena, arena.explosions, state.explosions, EXPLOSION_CODEC);
}

export function read(state: ClassicState, tick: number, previous?: Arena): Arena {
  const { mazeSeed, snipesDestroyed, ghostsDestroyed } = state;
  const maze = previous?.maze.seed === mazeSeed ? previous.maze : mazeOf(mazeSeed);
  const skill = skillOf(readGameSettings(state));
  const arena = { ...emptyArena(maze, skill, state.mode), tick, snipesDestroyed, ghostsDestroyed };
  for (const { cell } of state.hives.values()) addHive(arena, cell);
  for (const [slot, packed] of readSlots(state.shots).entries()) arena.shots[slot] = readShot(arena, packed);
  for (const [slot, packed] of readSlots(state.snipes).entries()) {
    const snipe = readSnipe(arena, slot, packed);
    if (snipe) addSnipe(arena, snipe);
  }
  for (const [slot, packed] of readSlots(state.explosions).entries()) {
    const explosion = readExplosion(arena, packed);
    if (explosion) addExplosion(arena, explosion, slot);
  }
  arena.players = Array.from(state.players, ([seat, entry]) => readPlayer(arena.tick, Number(seat), entry, previous));
  return arena;
}

/** The history is never sent: a client builds it from the snapshots that it has read. */
function readPlayer(tick: number, seat: number, entry: PlayerState, previous?: Arena): Player {
  const { cell, steppedAt, ...fields } = entry.toJSON();
  const player = { ...newPlayer(seat, 0), ...fields, body: { cell, steppedAt } };
  const before = previous && playerAt(previous, seat);
  if (before?.since === player.since) player.history = [...before.history];
  const firstNew = Math.min(steppedAt, (previous?.tick ?? 0) + 1);
  for (let at = Math.max(firstNew, tick - REWIND_TICKS, 0); at <= tick; at++) recordHistory(player, at, player.body);
  return player;
}
