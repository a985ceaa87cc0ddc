// The page is built with this in place of msgpackr, which is 11 kB of the first load. The Colyseus SDK needs that only
// for messages with a packed payload, and this game has none: its commands are bytes, and all else is schema state.

export class Packr {}

export const RESERVE_START_SPACE = 0;

export function unpack(): never {
  throw new Error("The server sent a packed message, which this client cannot read.");
}
