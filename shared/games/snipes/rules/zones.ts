import type { MazePlan } from "../../../grid/maze.ts";
import { DARKNESS, MAZE } from "./tuning.ts";

/** What changes how a level is played: barrels come with cracked walls, and gates with teleporters. */
export type Feature = "barrels" | "gates" | "darkness" | "spreading";

interface ZoneSpec {
  id: string;
  name: string;
  plan: MazePlan;
  feature?: Feature;
}

/** Every maze is larger than the largest screen, and has fewer than 32,767 cells. */
export const ZONES = [
  { id: "halls", name: "The Halls", plan: MAZE },
  {
    id: "foundry",
    name: "The Foundry",
    feature: "barrels",
    plan: { rooms: { width: 13, height: 11 }, roomSize: { cols: 24, rows: 9 }, openness: 0.1, posts: "pillars" },
  },
  {
    id: "grid",
    name: "The Grid",
    feature: "gates",
    plan: { rooms: { width: 18, height: 12 }, roomSize: { cols: 16, rows: 7 }, avenues: { cols: 4, rows: 3 } },
  },
  {
    id: "catacombs",
    name: "The Catacombs",
    feature: "darkness",
    plan: { rooms: { width: 19, height: 12 }, roomSize: { cols: 12, rows: 6 }, isWinding: true, openness: 0.2 },
  },
  {
    id: "nest",
    name: "The Nest",
    feature: "spreading",
    plan: { rooms: { width: 16, height: 11 }, roomSize: { cols: 18, rows: 8 }, openness: 0.55, posts: "boulders" },
  },
] as const satisfies readonly ZoneSpec[];

export type ZoneId = (typeof ZONES)[number]["id"];

const zone = (index: number): ZoneSpec & { id: ZoneId } => ZONES[index % ZONES.length] as (typeof ZONES)[number];

/** How many times all the zones have been played before this level. Features sharpen with it. */
export const lapOf = (level: number): number => Math.floor((level - 1) / ZONES.length);

/** Each lap starts one zone later, so that each Queen has a different home. */
export const zoneAt = (level: number) => zone(level - 1 + lapOf(level));

/** Darkness is not among them: it would hide whatever it was mixed with, on every third level. */
const BORROWED: readonly Feature[] = ["spreading", "barrels", "gates"];

/** After the first lap, a level also has the feature of another zone. */
export function hasFeature(level: number, feature: Feature): boolean {
  const own = zoneAt(level).feature;
  if (own === feature || lapOf(level) === 0) return own === feature;
  const first = BORROWED[level % BORROWED.length];
  return feature === (first === own ? BORROWED[(level + 1) % BORROWED.length] : first);
}

export const sightColsAt = (level: number): number =>
  Math.max(DARKNESS.minSightCols, DARKNESS.sightCols - DARKNESS.stepCols * lapOf(level));
