import { type SchemaType, schema, t } from "@colyseus/schema";

export type Phase = "waiting" | "playing" | "paused" | "results";

/** A seat whose player has left is kept until the next round, so that the results can name them. */
export type Presence = "here" | "away" | "left";
/** A drop-in game is listed too. It has no host, and takes players at any time. */
export type Access = "unlisted" | "listed" | "dropIn";

export const RanksState = schema({ today: t.number(), week: t.number(), all: t.number() }, "Ranks");

export const SeatState = schema(
  {
    id: t.uint8(),
    name: t.string(),
    bot: t.boolean(),
    /** The connection that holds the seat: how a client knows its own. */
    session: t.string(),
    presence: t.string<Presence>(),
    ready: t.boolean(),
    /** Whether a life that is lost to a dead connection would be given back. */
    keepsLives: t.boolean(),
    /** Set once the result is saved. */
    ranks: t.ref(RanksState).optional(),
  },
  "Seat",
);
export type SeatState = SchemaType<typeof SeatState>;

/** What every room syncs. Each game extends it with its own world. */
export const MatchState = schema(
  {
    // The tick changes in every patch, so only its low byte is usually sent.
    tickLow: t.uint8().default(0),
    tickHigh: t.uint32().default(0),
    phase: t.string<Phase>(),
    round: t.uint16(),
    mode: t.string(),
    access: t.string<Access>(),
    isOpen: t.boolean(),
    needsReady: t.boolean(),
    /** The values of the game's own options. */
    options: t.map("number"),
    isDaily: t.boolean(),
    startLevel: t.uint8(),
    capacity: t.uint8(),
    host: t.uint8(),
    secondsLeft: t.uint16(),
    /** The seconds until play goes on after a restart, or 0. */
    resumesIn: t.uint8(),
    spectators: t.uint16(),
    freeSeats: t.uint8(),
    /** The connections of spectators who have a seat in the next round. */
    upNext: t.array("string"),
    seats: t.map(SeatState),
    /** The latest patch's events, packed. */
    events: t.array("uint32"),
  },
  "Match",
);
export type MatchState = SchemaType<typeof MatchState>;

export function writeTick(state: MatchState, tick: number): void {
  state.tickLow = tick & 0xff;
  state.tickHigh = tick >>> 8;
}

export const readTick = (state: MatchState): number => state.tickHigh * 256 + state.tickLow;

export const readGameSettings = ({ mode, startLevel, options }: MatchState) => ({
  mode,
  level: startLevel,
  options: Object.fromEntries(options),
});
