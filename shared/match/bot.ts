import type { Controls } from "../protocol/input.ts";
import type { View } from "./game.ts";

export const STRENGTHS = ["easy", "fair", "hard"] as const;
export type Strength = (typeof STRENGTHS)[number];

/** Plays a seat with the keys that a person has. A mind is plain data, so it is saved and restored with its match. */
export interface Bot<V extends View = View, Mind = unknown> {
  wake(strength: Strength, seed: number): Mind;
  /** The keys to hold for the tick after the view's. It changes the mind and never the view. */
  think(view: V, seat: number, mind: Mind): Controls;
}
