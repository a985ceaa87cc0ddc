export const MAX_PLAYERS = 8;
export const HIGHEST_START_LEVEL = 50;
/** Seats from MAX_PLAYERS up have no part in this round, and wait for the next. */
export const isUpNext = (seat: { id: number }): boolean => seat.id >= MAX_PLAYERS;

/** Quick chat. Those that `point` also mark where the speaker is. */
export const PHRASES = [
  { text: "Here!", points: true },
  { text: "Help!", points: true },
  { text: "On my way", points: false },
  { text: "Watch out!", points: false },
  { text: "Nice one!", points: false },
  { text: "Sorry!", points: false },
  { text: "Thanks!", points: false },
  { text: "Good game", points: false },
] as const;

export const SECRET = /^[0-9a-f]{32}$/;
export const INITIALS = /^[A-Z0-9]{2}$/;

/** A replay of a lone run, and the seed of its mazes. */
export interface Race {
  replay: string;
  seed: number;
}

/** Which game to enter, and as what. */
export type Destination =
  | {
      to: "host";
      game: string;
      mode: string;
      level: number;
      capacity: number;
      options?: Record<string, number>;
      race?: Race;
    }
  | { to: "quick"; game: string; mode?: string }
  | { to: "daily" }
  | { to: "join"; id: string }
  | { to: "watch"; id: string };

/** The body of `POST /api/enter`. */
export type EntryRequest = Destination & { release: string; token: string; device: string; initials: string };

/** What a client may ask of a room besides its keys. */
export const COMMANDS = [
  "start",
  "extend",
  "addBot",
  "remove",
  "list",
  "lock",
  "choose",
  "end",
  "handOver",
  "pause",
  "resume",
  "ready",
  "changeSides",
  "shuffle",
  "sit",
  "say",
  "hide",
  "rename",
] as const;
export type Command = (typeof COMMANDS)[number];

export const STRENGTHS = ["easy", "fair", "hard"] as const;

export type Strength = (typeof STRENGTHS)[number];

/** A command's argument: a boolean, a bot's strength or a seat. It is sent as one byte, its index here. */
export const CHOICES = [undefined, false, true, ...STRENGTHS, ...Array(2 * MAX_PLAYERS).keys()];
export type Choice = (typeof CHOICES)[number];

/** "choose" and "rename" carry bytes of their own, and every other command one choice. */
export const bytesOf = (choice: Choice | readonly number[]): readonly number[] =>
  typeof choice === "object" ? choice : [CHOICES.indexOf(choice)];

/** Whether a link to this host works only on the machine that follows it. */
export const isLocalName = (hostname: string): boolean => /^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname);
