import { type SchemaType, schema, t } from "@colyseus/schema";
import type { Strength } from "./request.ts";

export type Phase = "waiting" | "playing" | "paused" | "results";

/** A seat whose player has left is kept until the next round, so that the results can name them. */
export type Presence = "here" | "away" | "left";
/** A drop-in game is listed too. It has no host, and takes players at any time. */
export type Access = "unlisted" | "listed" | "dropIn";

/** A replay is refused when the server has no room for it. */
export type ReplayStatus = "recording" | "stored" | "refused";

export const RanksState = schema({ today: t.number(), week: t.number(), all: t.number() }, "Ranks");

export const SeatState = schema(
  {
    id: t.uint8(),
    name: t.string(),
    /** From 0 to 7, and the same from round to round, as the ID may not be. In a mode with sides: 8 or 9, by side. */
    colour: t.uint8(),
    bot: t.boolean(),
    strength: t.string<Strength>().optional(),
    /** The connection that holds the seat, by which a client knows its own. */
    session: t.string(),
    presence: t.string<Presence>(),
    /** While away, how long the seat is still kept. */
    secondsHeld: t.uint16(),
    ready: t.boolean(),
    /** Whether a life that is lost to a dead connection would be given back. */
    keepsLives: t.boolean(),
    /** On the results. */
    hasWon: t.boolean(),
    isNameRefused: t.boolean(),
    /** False for one who must wait for a turn at a duel. */
    playsNext: t.boolean(),
    /** The last phrase said, and a count that changes with each. It is 0 before the first. */
    phrase: t.uint8(),
    phrasesSaid: t.uint8(),
    /** Set once the result is saved. */
    ranks: t.ref(RanksState).optional(),
  },
  "Seat",
);
export type SeatState = SchemaType<typeof SeatState>;

/** Which game, and how it is set up. */
const SettingsState = schema(
  { game: t.string(), mode: t.string(), startLevel: t.uint8(), options: t.map("number") },
  "Settings",
);
export type SettingsState = SchemaType<typeof SettingsState>;

/** One round. Each game extends it with its own world. */
export const WorldState = SettingsState.extend({}, "World");
export type WorldState = SchemaType<typeof WorldState>;

export const WinsState = schema({ name: t.string(), colour: t.uint8(), wins: t.uint16() }, "Wins");

/** What every room syncs. Its settings are those of the round under way, or else of the next. */
export const MatchState = SettingsState.extend(
  {
    // The tick changes in every patch, so only its low byte is usually sent.
    tickLow: t.uint8().default(0),
    tickHigh: t.uint32().default(0),
    phase: t.string<Phase>(),
    round: t.uint16(),
    /** The round under way, or the one whose results are showing. */
    world: t.ref(WorldState).optional(),
    access: t.string<Access>(),
    isLocked: t.boolean(),
    isOpen: t.boolean(),
    needsReady: t.boolean(),
    /** The UTC day of a daily challenge, or "". */
    day: t.string(),
    /** The replay whose ghost is being raced, or "". */
    ghost: t.string(),
    /** The high scores that this round counts in, or "". */
    table: t.string(),
    isGroup: t.boolean(),
    /** This round's replay, once it can be watched. */
    replay: t.string(),
    isReplayRefused: t.boolean(),
    capacity: t.uint8(),
    maxCapacity: t.uint8(),
    host: t.uint8(),
    secondsLeft: t.uint16(),
    /** Whether the countdown stands still, because the host is elsewhere. */
    awaitsHost: t.boolean(),
    /** Whether it should have started, and waits for a server that is busy. */
    isHeldBack: t.boolean(),
    /** The seconds until play goes on after a restart, or 0. */
    resumesIn: t.uint8(),
    spectators: t.uint16(),
    freeSeats: t.uint8(),
    seats: t.map(SeatState),
    /** The name of the player whom the host has just removed. */
    removed: t.string(),
    /** Everyone who has won a round in this room. */
    tally: t.map(WinsState),
    /** The latest patch's events, packed. */
    events: t.array("int32"),
  },
  "Match",
);
export type MatchState = SchemaType<typeof MatchState>;

export function writeTick(state: MatchState, tick: number): void {
  state.tickLow = tick & 0xff;
  state.tickHigh = tick >>> 8;
}

export const readTick = (state: MatchState): number => state.tickHigh * 256 + state.tickLow;

export const readGameSettings = ({ mode, startLevel, options }: SettingsState) => ({
  mode,
  level: startLevel,
  options: Object.fromEntries(options),
});
