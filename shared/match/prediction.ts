import { type Input, isDue } from "../protocol/input.ts";
import type { Snapshot } from "./game.ts";

/** Takes a view forward to a tick, giving it each pending input when the server will. */
export function replayInputs(
  view: Snapshot,
  pending: readonly Input[],
  tick: number,
  apply: (input: Input) => void,
  step: () => void,
): void {
  const waiting = [...pending];
  while (view.tick < tick) {
    while (waiting[0] && isDue(waiting[0], view.tick + 1)) apply(waiting.shift() as Input);
    step();
  }
}
