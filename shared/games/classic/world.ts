import type { Flight } from "../../grid/flight.ts";
import type { Cell } from "../../grid/grid.ts";
import type { Slots } from "../../protocol/slots.ts";
import type { Random } from "../../random.ts";
import { coop } from "../maze/coop.ts";
import type { MazeMode } from "../maze/mode.ts";
import type { MazeArena, MazePlayer } from "../maze/player.ts";
import { versus } from "../maze/versus.ts";
import type { Skill } from "./skill.ts";

export interface Body {
  cell: Cell;
  steppedAt: number;
  /** Set when it is blocked at a skill with electric walls. The player dies within the tick. */
  isShocked?: boolean;
}

export type Player = MazePlayer<Body>;

export interface Hive {
  cell: Cell;
  triesAt: number;
}

/** A ghost is what is left of a snipe, and keeps its slot. */
export interface Snipe extends Flight {
  slot: number;
  isGhost: boolean;
  actsAt: number;
  /** 1 if it turns clockwise, and otherwise -1. */
  sense: number;
  /** A ghost that was blocked far from anyone goes straight on. */
  isStraying: boolean;
}

/** A bullet or a spear. */
export interface Shot extends Flight {
  /** A seat, or NOBODY for a spear. */
  owner: number;
  bounces: number;
  /** The tick at which it is at `cell`. One fired by a late input starts in the past, and catches up. */
  at: number;
  /** How many ticks old its owner's view of the other players was. */
  lagTicks: number;
}

export const NOBODY = 8;

export const Victim = { snipe: 0, ghost: 1, hive: 2, player: 3 } as const;
export type Victim = (typeof Victim)[keyof typeof Victim];

export interface Explosion {
  cell: Cell;
  victim: Victim;
  start: number;
}

/** The snapshot: what everyone can see. */
export interface Arena extends MazeArena<Player> {
  skill: Skill;

  /** For each cell: a snipe's slot plus one, HIVE_MARK or EXPLOSION_MARK. */
  occupants: Uint16Array;

  hives: Hive[];
  snipes: Slots<Snipe>;
  shots: Slots<Shot>;
  explosions: Slots<Explosion>;
  snipesDestroyed: number;
  ghostsDestroyed: number;
}

export interface World extends Arena {
  random: Random;
}

export const HIVE_MARK = 0xffff;
export const EXPLOSION_MARK = 0xfffe;

export const MODES: Record<string, MazeMode> = { versus, coop };

export const modeOf = ({ mode }: Pick<Arena, "mode">): MazeMode => MODES[mode] as MazeMode;

/** Where something is destroyed, the detail is the seat that did it, or NOBODY. */
export const EventKind = {
  bounced: 0,
  spearThrown: 1,
  ghostDied: 2,
  snipeDied: 3,
  hiveDied: 4,
  playerShot: 5,
  playerShocked: 6,
  playerBlasted: 7,
} as const;

export const isCleared = ({ hives, snipes }: Arena): boolean => hives.length === 0 && !snipes.some(Boolean);

export const isOver = (arena: Arena): boolean => isCleared(arena) || modeOf(arena).isOver(arena);
