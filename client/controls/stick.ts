import { bearing, type Direction, NONE } from "../../shared/grid/heading.ts";

const DEAD_ZONE = 0.35;

/** Where a stick points. Each axis runs from -1 to 1. */
export const stickDirection = (x = 0, y = 0): Direction => (Math.hypot(x, y) < DEAD_ZONE ? NONE : bearing(x, y));
