import type { Cell } from "../../../grid/grid.ts";
import { type Direction, NONE } from "../../../grid/heading.ts";
import type { Room } from "../../../grid/maze.ts";
import type { Strength } from "../../../protocol/request.ts";
import { type Random, seeded } from "../../../random.ts";
import type { Errand } from "./goal.ts";
import type { Chart } from "./known-map.ts";
import type { Sighting } from "./perception.ts";

/** A key that is down until a tick. */
export interface Press {
  key: Direction;
  until: number;
}

const RELEASED: Press = { key: NONE, until: 0 };

/** What a bot has in its head from one arrival on the maze to the next. */
export interface Life {
  since: number;
  glancesAt: number;
  /** Seen and not yet acted on, oldest first. */
  sightings: Sighting[];
  errand: Errand | undefined;
  room: Room | undefined;
  /** When it entered that room, or last tried another way out. */
  stirredAt: number;
  /** A place to go first, or to wait at, whatever the errand. */
  whim: { cell: Cell; until: number } | undefined;
  move: Press;
  fire: Press;
}

export interface Mind {
  strength: Strength;
  random: Random;
  level: { mazeSeed: number; chart: Chart } | undefined;
  life: Life | undefined;
}

export const wake = (strength: Strength, seed: number): Mind => ({
  strength,
  random: seeded(seed),
  level: undefined,
  life: undefined,
});

export const newLife = (since: number): Life => ({
  since,
  glancesAt: 0,
  sightings: [],
  errand: undefined,
  room: undefined,
  stirredAt: since,
  whim: undefined,
  move: RELEASED,
  fire: RELEASED,
});

export interface Skill {
  /** It looks and decides this often, and holds its keys in between. */
  glanceTicks: number;
  /** What it acts on is at least this old. */
  reactionTicks: number;
  /** The chance that a new aim is one key off, and that a glance overlooks the danger. */
  sloppiness: number;
  /** The chance that it stops to get its bearings on entering a room. */
  dawdling: number;
}

export const SKILLS: Record<Strength, Skill> = {
  easy: { glanceTicks: 7, reactionTicks: 14, sloppiness: 0.35, dawdling: 0.4 },
  fair: { glanceTicks: 5, reactionTicks: 10, sloppiness: 0.12, dawdling: 0.12 },
  hard: { glanceTicks: 3, reactionTicks: 6, sloppiness: 0.02, dawdling: 0 },
};
