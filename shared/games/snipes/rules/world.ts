import type { Flight } from "../../../grid/flight.ts";
import type { Cell } from "../../../grid/grid.ts";
import type { Heading } from "../../../grid/heading.ts";
import type { Trajectory } from "../../../protocol/packing.ts";
import type { Slots } from "../../../protocol/slots.ts";
import type { Random } from "../../../random.ts";
import { coop } from "../../maze/coop.ts";
import type { MazeMode } from "../../maze/mode.ts";
import type { MazeArena, MazePlayer } from "../../maze/player.ts";
import { versus } from "../../maze/versus.ts";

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
}

export const Gun = { plain: 0, spread: 1, piercing: 2, heavy: 3 } as const;
export type Gun = (typeof Gun)[keyof typeof Gun];

export const Prize = { shield: 0, rapid: 1, bomb: 2, life: 3, spread: 4, piercing: 5, heavy: 6 } as const;
export type Prize = (typeof Prize)[keyof typeof Prize];

export interface Pickup {
  cell: Cell;
  prize: Prize;
  vanishesAt: number;
}

export interface Hive {
  cell: Cell;
  hits: number;
  /** The hits that destroy it. */
  toughness: number;
  unreleased: number;
  releasesAt: number;
  isQueen: boolean;
  /** The tick of the Queen's next volley, or her last. */
  volleyAt: number;
}

export const SnipeKind = { a: 0, b: 1, spitter: 2, splitter: 3, ghost: 4, hunter: 5, guard: 6 } as const;
export type SnipeKind = (typeof SnipeKind)[keyof typeof SnipeKind];

export interface Snipe {
  slot: number;
  kind: SnipeKind;
  cell: Cell;
  /** Chosen a whole step ahead, so that a client knows the next step before it is taken. */
  heading: Heading;
  stepsAt: number;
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
}

/** The snapshot: what everyone can see. `move` needs no more, so clients can run it too. */
export interface Arena extends MazeArena<Player> {
  levelStart: number;
  /** The tick at which the level was cleared, or 0. */
  clearedAt: number;

  /** For each cell: a snipe's slot plus one, or HIVE_MARK. */
  occupants: Uint16Array;

  hives: Hive[];
  snipes: Slots<Snipe>;
  bullets: Slots<Bullet>;
  spears: Slots<Trajectory>;
  /** Oldest first. */
  pickups: Pickup[];
  /** Counts those still in their hives. */
  snipesLeft: number;
}

export interface World extends Arena {
  random: Random;
}

export const HIVE_MARK = 0xffff;

export const MODES: Record<string, MazeMode> = { versus, coop };

export const modeOf = ({ mode }: Pick<Arena, "mode">): MazeMode => MODES[mode] as MazeMode;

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
} as const;
