import type { PadState } from "../controls/gamepad.ts";

let hasConnected = false;
addEventListener("gamepadconnected", () => (hasConnected = true));

/** Asks only once a pad has shown itself: over plain HTTP, or in a frame, asking can throw. */
export const readGamepads = (): PadState[] =>
  hasConnected ? navigator.getGamepads().filter((pad) => pad !== null) : [];
