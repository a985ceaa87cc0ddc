export const MAX_PLAYERS = 8;
export const HIGHEST_START_LEVEL = 50;
export const SECRET = /^[0-9a-f]{32}$/;
export const INITIALS = /^[A-Z0-9]{2}$/;

/** Which game to enter, and as what. */
export type Destination =
  | { to: "host"; game: string; mode: string; level: number; capacity: number; options?: Record<string, number> }
  | { to: "quick"; game: string }
  | { to: "daily" }
  | { to: "join"; id: string }
  | { to: "watch"; id: string };

/** The body of `POST /api/enter`. */
export type EntryRequest = Destination & { release: string; token: string; device: string; initials: string };

/** What a client may ask of a room besides its keys. */
export const COMMANDS = ["start", "extend", "addBot", "remove", "list", "pause", "resume", "ready", "sit"] as const;
export type Command = (typeof COMMANDS)[number];

export const STRENGTHS = ["easy", "fair", "hard"] as const;

export type Strength = (typeof STRENGTHS)[number];

/** A command's argument: a boolean, a bot's strength or a seat. It is sent as one byte, its index here. */
export const CHOICES = [undefined, false, true, ...STRENGTHS, ...Array(MAX_PLAYERS).keys()];
export type Choice = (typeof CHOICES)[number];
