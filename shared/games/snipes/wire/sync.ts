import { distance } from "../../../grid/grid.ts";
import { REWIND_TICKS } from "../../../protocol/input.ts";
import { inBits, lowBits, NO_TRAJECTORY } from "../../../protocol/packing.ts";
import { readSlots, syncSlots } from "../../../protocol/slot-pages.ts";
import { filled } from "../../../protocol/slots.ts";
import { type Fields, syncMap } from "../../../protocol/sync.ts";
import { playerAt } from "../../maze/player.ts";
import { modeOf } from "../modes/index.ts";
import { addHive } from "../rules/hive.ts";
import { emptyLevel } from "../rules/levels.ts";
import { newPlayer } from "../rules/player.ts";
import { snipesPerHiveAt } from "../rules/population.ts";
import { addProp } from "../rules/props.ts";
import { addSnipe } from "../rules/snipe.ts";
import { UPGRADES } from "../rules/upgrades.ts";
import type { Arena, Bullet, Hive, Pickup, Player } from "../rules/world.ts";
import { OFFER_CODEC, PROP_CODEC, readOffer, readProp } from "./scenery.ts";
import { readSnipe, SNIPE_CODEC } from "./snipes.ts";
import { HiveState, PickupState, PlayerState, type SnipesState } from "./state.ts";
import {
  BULLET_CODEC,
  readBullet,
  readPlayerTrajectory,
  readSpear,
  reloadedByBullets,
  SPEAR_CODEC,
  writePlayerTrajectory,
} from "./trajectories.ts";

const seatOf = ({ seat }: Player): number => seat;
const cellOf = ({ cell }: Pickup): number => cell;
const idOf = ({ id }: Hive): number => id;

/** Nobody walks this far between two patches. */
const LONGEST_STRIDE = 50;

const RANK_BITS = 2;

const packRanks = (ranks: readonly number[]): number =>
  ranks.reduceRight((packed, rank) => (packed << RANK_BITS) | inBits(rank, RANK_BITS), 0);

const unpackRanks = (packed: number): number[] =>
  UPGRADES.map((_, upgrade) => lowBits(packed >>> (RANK_BITS * upgrade), RANK_BITS));

export function publish(arena: Arena, state: SnipesState): void {
  state.mazeSeed = arena.maze.seed;
  state.builtFor = arena.builtFor;
  state.level = arena.level;
  state.levelStart = arena.levelStart;
  state.clearedAt = arena.clearedAt;
  state.buriedHives = arena.buriedHives;
  state.hivesTotal = arena.hivesTotal;
  state.snipesTotal = arena.snipesTotal;
  syncMap(state.players, arena.players, seatOf, PlayerState, (player, entry) => playerFields(arena, player, entry));
  syncMap(state.hives, arena.hives, idOf, HiveState, hiveFields);
  syncMap(state.pickups, arena.pickups, cellOf, PickupState, pickupFields);
  syncSlots(arena, arena.props, state.props, PROP_CODEC);
  syncSlots(arena, arena.offers, state.offers, OFFER_CODEC);
  syncSlots(arena, arena.spears, state.spears, SPEAR_CODEC);
  syncSlots(arena, arena.snipes, state.snipes, SNIPE_CODEC);
  syncSlots(arena, arena.bullets, state.bullets, BULLET_CODEC);
}

function playerFields(arena: Arena, player: Player, sent: PlayerState): Fields<PlayerState> {
  const { reloadedAt } = sent;
  const isImplied = reloadedAt < player.reloadedAt && reloadedByBullets(arena, player) === player.reloadedAt;
  return {
    trajectory: writePlayerTrajectory(arena, player, sent.trajectory ?? NO_TRAJECTORY),
    reloadedAt: isImplied ? reloadedAt : player.reloadedAt,
    onMaze: player.onMaze,
    since: player.since,
    hasLeft: player.hasLeft,
    lives: player.lives,
    score: player.score,
    kills: player.kills,
    hives: player.hives,
    playersShot: player.playersShot,
    victims: player.victims,
    gun: player.gun,
    gunUntil: player.gunUntil,
    rapidUntil: player.rapidUntil,
    shieldUntil: player.shieldUntil,
    accuracy: player.accuracy,
    levelKills: player.levelKills,
    upgrades: packRanks(player.upgrades),
    picks: player.picks,
    ramReadyAt: player.ramReadyAt,
    isOnTeleporter: player.isOnTeleporter,
    deaths: player.deaths,
    accidents: player.accidents,
    lagTicks: modeOf(arena).hasRivals ? player.input.lagTicks : 0,
  };
}

const hiveFields = (hive: Hive) => ({
  cell: hive.cell,
  hits: hive.hits,
  growsAt: hive.growsAt,
  toughness: hive.toughness,
  unreleased: hive.unreleased,
  isQueen: hive.isQueen,
  strikesAt: hive.strikesAt,
  queenKind: hive.queenKind,
  heading: hive.heading,
  woundedAt: hive.woundedAt,
  shieldUntil: hive.shieldUntil,
  side: hive.side,
});

const pickupFields = ({ prize, vanishesAt }: Pickup) => ({ prize, vanishesAt });

export function read(state: SnipesState, tick: number, previous?: Arena): Arena {
  const { level, builtFor, mazeSeed, clearedAt, buriedHives, hivesTotal, snipesTotal } = state;
  const sameLevel = previous?.maze.seed === mazeSeed && previous.level === level ? previous : undefined;
  const arena: Arena = {
    ...emptyLevel(
      level,
      state.levelStart,
      sameLevel?.maze ?? modeOf(state).mazeAt(level, mazeSeed, builtFor),
      sameLevel,
    ),
    tick,
    mode: state.mode,
    builtFor,
    clockTicks: modeOf(state).clockTicks ?? 0,
    players: [],
    clearedAt,
    buriedHives,
    hivesTotal,
    snipesTotal,
    pickups: [...state.pickups].map(([cell, entry]) => ({ cell: Number(cell), ...entry.toJSON() })),
    offers: readSlots(state.offers).flatMap((packed) => readOffer(packed) ?? []),
    snipesLeft: buriedHives * snipesPerHiveAt(level),
  };
  for (const [id, entry] of state.hives) {
    addHive(arena, { id: Number(id), ...entry.toJSON() });
    arena.snipesLeft += entry.unreleased;
  }
  for (const [slot, packed] of readSlots(state.props).entries()) {
    const prop = readProp(arena, packed);
    if (prop) addProp(arena, prop, slot);
  }
  for (const [slot, packed] of readSlots(state.spears).entries()) arena.spears[slot] = readSpear(arena, packed);
  for (const [slot, packed] of readSlots(state.snipes).entries()) {
    const snipe = readSnipe(arena, slot, packed);
    if (!snipe) continue;
    addSnipe(arena, snipe, snipe.slot);
    arena.snipesLeft++;
  }
  for (const [slot, packed] of readSlots(state.bullets).entries())
    arena.bullets[slot] = readBullet(arena, slot, packed);
  for (const [seat, entry] of state.players) arena.players.push(readPlayer(arena, Number(seat), entry, previous));
  for (const bullet of filled(arena.bullets)) bullet.lagTicks = lagOf(arena, bullet, previous);
  return arena;
}

/** A bullet's lag is not sent. It is that of its owner when the bullet first appears. */
function lagOf(arena: Arena, { slot, owner, trajectory }: Bullet, previous?: Arena): number {
  const before = previous?.bullets[slot];
  const isSame = before?.owner === owner && before.trajectory.start === trajectory.start;
  return isSame ? before.lagTicks : (playerAt(arena, owner)?.input.lagTicks ?? 0);
}

function readPlayer(arena: Arena, seat: number, entry: PlayerState, previous?: Arena): Player {
  const { trajectory, upgrades, lagTicks, ...fields } = entry.toJSON();
  const before = previous && playerAt(previous, seat);
  const player = Object.assign(newPlayer(seat, modeOf(arena).firingEndsShield), fields, {
    upgrades: unpackRanks(upgrades),
  });
  player.input.lagTicks = lagTicks;
  if (before?.since === player.since) player.history = [...before.history];
  player.reloadedAt = Math.max(player.reloadedAt, reloadedByBullets(arena, player));
  readPlayerTrajectory(arena, player, trajectory, previous?.tick);
  // As on the server, no step from before a teleport is kept.
  if (before && distance(arena.maze, before.body.cell, player.body.cell) > LONGEST_STRIDE) {
    player.history = [];
    readPlayerTrajectory(arena, player, trajectory, arena.tick - REWIND_TICKS - 1);
  }
  return player;
}
