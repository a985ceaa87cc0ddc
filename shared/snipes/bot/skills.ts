import type { Strength } from "../../match/bot.ts";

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
