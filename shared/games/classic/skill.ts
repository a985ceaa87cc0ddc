import type { GameSettings } from "../../match/game.ts";

/** What a skill code turns on. The letter decides how the enemy fights, and the digit how much of it there is. */
export interface Skill {
  code: string;
  maxSnipes: number;
  hives: number;
  lives: number;
  accuracy: number;
  /** A ghost's blast has a chance of 1 in this many. 0 where there are no ghosts. */
  blastOdds: number;
  bounces: boolean;
  isElectric: boolean;
  hivesResistSpears: boolean;
}

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/** By letter. */
const ACCURACY = "23434434344534343434454455";
/** By letter: the power of two in `blastOdds`. */
const BLAST_BITS = "00066500665500660066556554";

/** By digit. */
const MAX_SNIPES = [10, 20, 30, 40, 60, 80, 100, 120, 150];
const HIVES = [3, 3, 4, 4, 5, 5, 6, 8, 10];
const LIVES = [5, 5, 5, 5, 5, 4, 4, 3, 2];

/** From A1, A2 to Z9. A room's `skill` option is an index into this list. */
export const SKILLS: readonly Skill[] = [...LETTERS].flatMap((letter, row) =>
  MAX_SNIPES.map((maxSnipes, column) => ({
    code: `${letter}${column + 1}`,
    maxSnipes,
    hives: HIVES[column] as number,
    lives: LIVES[column] as number,
    accuracy: Number(ACCURACY[row]),
    blastOdds: BLAST_BITS[row] === "0" ? 0 : 2 ** Number(BLAST_BITS[row]),
    bounces: /[G-LQ-Z]/.test(letter),
    isElectric: letter >= "M",
    hivesResistSpears: letter >= "W",
  })),
);

export const skillOf = ({ options }: Pick<GameSettings, "options">): Skill => SKILLS[options?.skill ?? 0] as Skill;

export const skillIndex = (skill: Skill): number => SKILLS.findIndex(({ code }) => code === skill.code);

/** Reads a code in either case and either order, or says why it is not one. */
export function readSkill(typed: string): Skill | string {
  const text = typed.trim().toUpperCase();
  const skill = SKILLS.find(({ code }) => code === text || code === [...text].reverse().join(""));
  if (skill) return skill;
  if (/^[A-Z]$/.test(text)) return "Now a digit, from 1 to 9.";
  if (/^[1-9]$/.test(text)) return "Now a letter, from A to Z.";
  if (/^[A-Z]?0[A-Z]?$/.test(text)) return "The digit is from 1 to 9, never 0.";
  return "A code is one letter and one digit, such as M5.";
}

/** By the number of players. A hive falls to one shot, so a group needs more hives, and snipes that fight back. */
const SUGGESTED = ["A1", "D7", "D8", "D9", "F9", "K9", "K9", "L9"];

export const suggestedSkill = (players: number): Skill =>
  SKILLS.find(({ code }) => code === SUGGESTED[players - 1]) as Skill;
