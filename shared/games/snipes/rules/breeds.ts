import type { Size } from "../../../grid/grid.ts";
import { chance, type Random } from "../../../random.ts";
import { SCORE, SNIPE } from "./tuning.ts";
import { SnipeKind } from "./world.ts";

interface Breed {
  name: string;
  size: Size;
  stepTicks: number;
  points: number;
  /** Within this distance it is drawn to a player. */
  senseCells: number;
  /** For breeds that hives release: the first level, and the share of snipes there. The share grows by level. */
  debut?: { level: number; share: number };
}

const PLAIN = { size: SNIPE.size, stepTicks: SNIPE.stepTicks, points: SCORE.snipe, senseCells: SNIPE.senseCells };

export const BREEDS: Record<SnipeKind, Breed> = {
  [SnipeKind.a]: { ...PLAIN, name: "Snipe" },
  [SnipeKind.b]: { ...PLAIN, name: "Snipe" },
  [SnipeKind.spitter]: { ...PLAIN, name: "Spitter", points: 50, debut: { level: 2, share: 0.08 } },
  [SnipeKind.splitter]: { ...PLAIN, name: "Splitter", points: 50, debut: { level: 4, share: 0.06 } },
  [SnipeKind.ghost]: { name: "Ghost", size: { cols: 1, rows: 1 }, stepTicks: 2, points: 75, senseCells: 60 },
  [SnipeKind.hunter]: { ...PLAIN, name: "Hunter", stepTicks: 3, points: 100, debut: { level: 7, share: 0.14 } },
  [SnipeKind.guard]: { ...PLAIN, name: "Guard", stepTicks: 4, points: 100, senseCells: 30 },
};

const SHARE_GROWTH_PER_LEVEL = 0.02;
const LARGEST_SHARE = 0.5;

const DEBUTS = Object.values(SnipeKind).flatMap((kind) => {
  const { debut } = BREEDS[kind];
  return debut ? [{ kind, ...debut }] : [];
});

export const newBreedAt = (level: number): SnipeKind | undefined => DEBUTS.find((debut) => debut.level === level)?.kind;

/** The kind of a hive's next snipe. Plain ones alternate between the two types. */
export function nextKind(random: Random, level: number, unreleased: number): SnipeKind {
  for (const debut of DEBUTS) {
    const share = Math.min(LARGEST_SHARE, debut.share + SHARE_GROWTH_PER_LEVEL * (level - debut.level));
    if (level >= debut.level && chance(random, share)) return debut.kind;
  }
  return unreleased % 2 === 0 ? SnipeKind.a : SnipeKind.b;
}
