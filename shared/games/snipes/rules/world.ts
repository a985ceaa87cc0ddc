import type { Flight } from "../../../grid/flight.ts";
import type { Cell } from "../../../grid/grid.ts";
import type { Heading } from "../../../grid/heading.ts";
import type { Doorway } from "../../../grid/maze.ts";
import type { Trajectory } from "../../../protocol/packing.ts";
import { type Side, sideOf } from "../../../protocol/sides.ts";
import type { Slots } from "../../../protocol/slots.ts";
import type { Random } from "../../../random.ts";
import type { MazeArena, MazePlayer } from "../../maze/player.ts";
import type { ZoneId } from "./zones.ts";

export interface Body {
  cell: Cell;
  /** The row step just taken (-1, 0 or 1). The same one cannot follow it, which halves vertical speed. */
  rowStep: number;
}

export interface Player extends MazePlayer<Body> {
  /** What was picked up, each with the tick at which it runs out. */
  gun: Gun;
  gunUntil: number;
  rapidUntil: number;
  shieldUntil: number;
  /** In this level: bullets fired, those that hit something, and the kills that came before it. */
  levelStats: { shots: number; hits: number; killsBefore: number };
  /** For the level last cleared. Accuracy is in percent. */
  accuracy: number;
  levelKills: number;
  /** The rank of each upgrade. */
  upgrades: readonly number[];
  /** How many upgrades have been chosen or given. */
  picks: number;
  /** When the present offers were laid out. */
  offeredAt: number;
  ramReadyAt: number;
  /** A teleporter acts when it is stepped onto, not while it is stood on. */
  isOnTeleporter: boolean;
  /** Until this tick, or the first key, snipes keep away. */
  readsUntil: number;
  /** A Quick Play bot, which stays with the people and leaves them the hives. */
  isEscort: boolean;
  /** Whether a shot ends the shield that comes with a spawn. */
  firingEndsShield: boolean;
  // The rest is counted in battles.
  deaths: number;
  /** Deaths that were not by a rival's bullet. */
  accidents: number;
  /** Rivals shot since the last death. */
  streak: number;
  /** The seat that last shot this player, until revenge is had. */
  shotBy: number | undefined;
}

export const Gun = { plain: 0, spread: 1, piercing: 2, heavy: 3, dart: 4 } as const;
export type Gun = (typeof Gun)[keyof typeof Gun];

export const Prize = { shield: 0, rapid: 1, bomb: 2, life: 3, spread: 4, piercing: 5, heavy: 6 } as const;
export type Prize = (typeof Prize)[keyof typeof Prize];

export interface Pickup {
  cell: Cell;
  prize: Prize;
  vanishesAt: number;
}

/** In Hive War, hives and all that comes out of them are on a side. */
export interface Sided {
  side?: Side | undefined;
}

export const spares = ({ side }: Sided, { seat }: Pick<Player, "seat">): boolean => side === sideOf(seat);

export type Spear = Trajectory & Sided;

export interface Hive extends Sided {
  id: number;
  cell: Cell;
  hits: number;
  /** The hits that destroy it. */
  toughness: number;
  unreleased: number;
  releasesAt: number;
  /** While it is still growing, the tick at which it will be ready. Otherwise 0. */
  growsAt: number;
  isQueen: boolean;
  // The rest is for Queens.
  queenKind: QueenKind;
  /** The tick of her next attack, or her last. */
  strikesAt: number;
  /** The way she is aiming or moving. */
  heading: Heading;
  /** The tick of the first hit on her. */
  woundedAt: number;
  shieldUntil: number;
}

export const QueenKind = { brood: 0, huntress: 1, mirror: 2 } as const;
export type QueenKind = (typeof QueenKind)[keyof typeof QueenKind];

export const PropKind = { barrel: 0, wallAcross: 1, wallDown: 2 } as const;
export type PropKind = (typeof PropKind)[keyof typeof PropKind];

/** A barrel or a cracked wall: solid until it is shot. */
export interface Prop {
  readonly kind: PropKind;
  readonly cell: Cell;
  readonly hits: number;
  /** For a barrel that has been hit: when it explodes, and who gets the kills. */
  readonly explodesAt: number;
  readonly seat: number;
}

export interface Gate extends Doorway {
  /** Gates take turns: this many ticks are added to its clock. */
  phase: number;
  periodTicks: number;
  /** Each period ends with these two. */
  warningTicks: number;
  liveTicks: number;
}

/** An upgrade that one player can walk onto. */
export interface Offer {
  seat: number;
  cell: Cell;
  upgrade: number;
}

export const SnipeKind = { a: 0, b: 1, spitter: 2, splitter: 3, ghost: 4, hunter: 5, guard: 6 } as const;
export type SnipeKind = (typeof SnipeKind)[keyof typeof SnipeKind];

export interface Snipe extends Sided {
  slot: number;
  kind: SnipeKind;
  cell: Cell;
  /** Chosen a whole step ahead, so that a client knows the next step before it is taken. */
  heading: Heading;
  stepsAt: number;
  /** Whether its last heading was its own whim. The wire then expects the next to be. */
  isWandering?: boolean;
}

export interface Bullet extends Flight {
  slot: number;
  owner: number;
  gun: Gun;
  /** How it was fired. */
  trajectory: Trajectory;
  flown: number;
  /** How many ticks old its owner's view of the other players was. */
  lagTicks: number;
  hasHit: boolean;
  hasBounced: boolean;
  /** A hit in its first tick, which has yet to take effect. */
  pointBlankHit: PlayerHit | undefined;
  /** In a replay, which has no trajectory to follow: the cells behind it, nearest first. */
  recordedTrail?: Flight[];
}

/** Where a bullet met a player, and how far it had come. */
export interface PlayerHit extends Pick<Bullet, "flown" | "hasBounced"> {
  seat: number;
  body: Body;
}

/** The snapshot: what everyone can see. `move` needs no more, so clients can run it too. */
export interface Arena extends MazeArena<Player> {
  /** The number of players that a battle's maze was built for. */
  builtFor: number;
  /** The tick at which a battle's clock runs out. */
  clockTicks: number;
  zone: ZoneId;
  /** How far a player sees in the dark. It is 0 on a level that is lit. */
  sightCols: number;
  levelStart: number;
  /** The tick at which the level was cleared, or 0. */
  clearedAt: number;

  /** For each cell: a snipe's slot plus one, PROP_MARK or HIVE_MARK. */
  occupants: Uint16Array;

  hives: Hive[];
  snipes: Slots<Snipe>;
  bullets: Slots<Bullet>;
  spears: Slots<Spear>;
  /** Oldest first. */
  pickups: Pickup[];
  props: Slots<Prop>;
  offers: Offer[];
  /** These two follow from the maze's seed. Teleporters are paired: 0 with 1, 2 with 3, and so on. */
  gates: readonly Gate[];
  teleporters: readonly Cell[];
  /** Hives that have yet to rise. */
  buriedHives: number;
  hivesTotal: number;
  snipesTotal: number;
  /** Counts those still in their hives. */
  snipesLeft: number;
}

export interface World extends Arena {
  /** The game's first seed. */
  seed: number;
  random: Random;
  /** The number of players that the level is now scaled for, and the hives that this has come to. */
  teamSize: number;
  plannedHives: number;
  /** The hives that have spread from others. */
  buds: number;
  /** By a snipe's slot, the seat that it has been sent toward. */
  sentTo: (number | undefined)[];
}

export const HIVE_MARK = 0xffff;
export const PROP_MARK = 0xfffe;

export const isSolid = (occupant: number): boolean => occupant >= PROP_MARK;

export const EventKind = {
  /** The detail is its kind. */
  snipeShot: 0,
  snipeBurst: 1,
  hiveHit: 2,
  /** The detail is the number of snipes still inside. */
  hiveDestroyed: 3,
  playerBitten: 4,
  /** The detail is the shooter's seat. */
  playerShot: 5,
  playerSpeared: 6,
  spearThrown: 7,
  /** The detail is the prize. */
  pickedUp: 8,
  volley: 9,
  /** The detail is the number of guards still inside. */
  queenDestroyed: 10,
  levelCleared: 11,
  /** The last part of the path of a bullet that hit a player. The detail is a packed ray. */
  tracer: 12,
  wallHit: 13,
  /** A cracked wall fell, or the Huntress flattened a barrel. The detail is the prop's kind. */
  wallBroken: 14,
  barrelExploded: 15,
  playerShocked: 16,
  /** The cell is where the player arrived. */
  teleported: 17,
  hiveSprouted: 18,
  hiveGrown: 19,
  /** A bullet struck a Queen and did no harm. */
  deflected: 20,
  queenShielded: 21,
  charge: 22,
  playerCrushed: 23,
  /** The detail is the upgrade. */
  upgraded: 24,
  rammed: 25,
  /** The detail is its reach in columns. */
  shrapnel: 26,
  /** The last hive is gone. The detail is the number of far snipes that died with it. */
  withered: 27,
  /** These three are the shooter's, and follow a `playerShot`. */
  bankShot: 28,
  /** The detail is its length. */
  streak: 29,
  /** The detail is the victim's seat. */
  revenge: 30,
} as const;
