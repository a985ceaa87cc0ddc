/** Why someone is turned away. The code is the HTTP status, or the error code on a socket. */
export const REFUSALS = {
  unknown: { code: 404, message: "There is no game with that ID." },
  full: { code: 409, message: "That game is full." },
  locked: { code: 423, message: "The host has locked that game." },
  removed: { code: 403, message: "The host removed you from that game." },
  crowded: { code: 406, message: "That game has all the spectators it can hold." },
  unreadable: { code: 410, message: "That saved game cannot be read. Its scores are recorded." },
  noReplay: { code: 404, message: "There is no replay at that link." },
  replaysFull: { code: 507, message: "The server has no room for more replays." },
  replaysAway: { code: 503, message: "The replays are out of reach. Try again soon." },
  initials: { code: 422, message: "Those initials are not allowed on this server." },
  outdated: { code: 426, message: "The server runs another version of NSnipes." },
  requests: { code: 429, message: "Too many requests from your network. Try again in a minute." },
  guesses: { code: 429, message: "Too many wrong game IDs from your network. Try again in a minute." },
  games: { code: 429, message: "Your network has too many games open. Join one, or try again later." },
  connections: { code: 429, message: "Your network has too many connections open. Close one and try again." },
  busy: { code: 503, message: "The server is full. Try again in a few minutes." },
  unavailable: { code: 503, message: "The server cannot start or find games just now. Try again in a minute." },
  stopping: { code: 503, message: "The server is shutting down. Try again in a minute." },
} as const;
export type Refusal = keyof typeof REFUSALS;

/** Closes the sockets of a game that is saved, and will go on in the next process. */
export const RESTARTING = 4104;

/** Closes a socket that reached a process other than its game's. */
export const ELSEWHERE = 4105;

/** Why the server closes a socket for good. */
export const CLOSE_REASONS = {
  ended: { code: 4100, message: "Nobody is playing any more, so that game is over." },
  stored: { code: 4106, message: "Nobody is playing, so that game is put away. Its link opens it again." },
  crashed: { code: 4101, message: "That game ended because of an error on the server." },
  removed: { code: 4102, message: "The host removed you from the game." },
  replaced: { code: 4103, message: "Your seat is now open in another window." },
  shutdown: { code: 4001, message: "The server is shutting down." },
} as const;
export type CloseReason = keyof typeof CLOSE_REASONS;
