import { schema, t } from "@colyseus/schema";
import { type Direction, NONE } from "../grid/heading.ts";
import { type Input, REWIND_TICKS } from "./input.ts";

export const InputState = schema(
  { tick: t.uint32(), move: t.uint8<Direction>(), fire: t.uint8<Direction>(), lagTicks: t.uint8(), run: t.boolean() },
  "Input",
);

export const INPUT_RANGES = { move: [0, NONE], fire: [0, NONE], lagTicks: [0, REWIND_TICKS] } as const;

/** The size on the wire of each field of InputState, in order. */
export const INPUT_FIELD_BYTES = [4, 1, 1, 1, 1];

// Colyseus queues a clone of each input. Its own is a whole schema with change tracking, which nothing needs.
Object.assign(InputState.prototype, {
  clone(this: Input): Input {
    const { tick, move, fire, lagTicks, run } = this;
    return { tick, move, fire, lagTicks, run };
  },
});
