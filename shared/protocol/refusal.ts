/** Why someone is turned away. The code is the HTTP status, or the error code on a socket. */
export const REFUSALS = {
  unknown: { code: 404, sentence: "There is no game with that ID." },
  full: { code: 409, sentence: "That game is full." },
  started: { code: 423, sentence: "That game has already started." },
  removed: { code: 403, sentence: "The host removed you from that game." },
  crowded: { code: 406, sentence: "That game has all the spectators it can hold." },
  outdated: { code: 426, sentence: "The server runs another version of NSnipes." },
} as const;
export type Refusal = keyof typeof REFUSALS;

/** Why the server closes a socket for good. */
export const FAREWELLS = {
  ended: { code: 4100, sentence: "The players have left, so that game is over." },
  crashed: { code: 4101, sentence: "That game ended because of an error on the server." },
  removed: { code: 4102, sentence: "The host removed you from the game." },
  replaced: { code: 4103, sentence: "Your seat is now open in another window." },
  shutdown: { code: 4001, sentence: "The server is shutting down." },
} as const;
export type Farewell = keyof typeof FAREWELLS;
