/** A seeded generator as plain data, so that it is saved and restored with its world. */
export interface Random {
  state: number;
}

export const seeded = (seed: number): Random => ({ state: seed | 0 });

/** MurmurHash3's finaliser: 32 bits that look random, and are always the same for the same number. */
export function hash(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** 32 random bits: the hash of a Weyl sequence. */
export function nextSeed(random: Random): number {
  random.state = (random.state + 0x9e3779b9) | 0;
  return hash(random.state);
}

const fraction = (random: Random): number => nextSeed(random) / 2 ** 32;

export const chance = (random: Random, probability: number): boolean => fraction(random) < probability;

/** A whole number from 0 up to, but not including, `limit`. */
export const below = (random: Random, limit: number): number => Math.floor(fraction(random) * limit);

/** A whole number from `min` to `max`, both included. */
export const between = (random: Random, min: number, max: number): number => min + below(random, max - min + 1);

export const pick = <T>(random: Random, choices: readonly T[]): T | undefined => choices[below(random, choices.length)];
