import type { Cell } from "../../../grid/grid.ts";
import { type Direction, NONE } from "../../../grid/heading.ts";
import type { Room } from "../../../grid/maze.ts";
import type { Strength } from "../../../protocol/request.ts";
import { type Random, seeded } from "../../../random.ts";
import type { Goal } from "./goal.ts";
import type { KnownMap } from "./known-map.ts";
import type { Perception } from "./perception.ts";

/** A key that is down until a tick. */
export interface KeyPress {
  key: Direction;
  until: number;
}

const RELEASED: KeyPress = { key: NONE, until: 0 };

/** The part of a bot's state that is reset at each spawn. */
export interface LifeState {
  since: number;
  thinksAt: number;
  /** Seen and not yet acted on, oldest first. */
  perceptions: Perception[];
  goal: Goal | undefined;
  room: Room | undefined;
  /** When it entered that room, or last tried another way out. */
  progressAt: number;
  /** A cell to walk to or wait at, which overrides the goal for a short time. */
  detour: { cell: Cell; until: number } | undefined;
  move: KeyPress;
  fire: KeyPress;
}

export interface BotState {
  strength: Strength;
  random: Random;
  memory: { mazeSeed: number; knownMap: KnownMap } | undefined;
  life: LifeState | undefined;
}

export const createBotState = (strength: Strength, seed: number): BotState => ({
  strength,
  random: seeded(seed),
  memory: undefined,
  life: undefined,
});

export const newLife = (since: number): LifeState => ({
  since,
  thinksAt: 0,
  perceptions: [],
  goal: undefined,
  room: undefined,
  progressAt: since,
  detour: undefined,
  move: RELEASED,
  fire: RELEASED,
});

export interface BotProfile {
  /** It perceives and decides this often, and holds its keys in between. */
  thinkTicks: number;
  /** What it acts on is at least this old. */
  reactionTicks: number;
  /** The chance that a new aim is 45° off, and that a decision ignores all threats. */
  errorChance: number;
  /** The chance that it stops to get its bearings on entering a room. */
  pauseChance: number;
}

export const PROFILES: Record<Strength, BotProfile> = {
  easy: { thinkTicks: 7, reactionTicks: 14, errorChance: 0.35, pauseChance: 0.4 },
  fair: { thinkTicks: 5, reactionTicks: 10, errorChance: 0.12, pauseChance: 0.12 },
  hard: { thinkTicks: 3, reactionTicks: 6, errorChance: 0.02, pauseChance: 0 },
};
