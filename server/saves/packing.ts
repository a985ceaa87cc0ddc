import { isDeepStrictEqual } from "node:util";
import { deserialize, serialize } from "node:v8";
import { deflateSync, inflateSync } from "node:zlib";
import { GAMES, type GameName } from "../../shared/games/index.ts";
import type { Maze } from "../../shared/grid/maze.ts";
import type { Snapshot } from "../../shared/match/game.ts";
import { isUnderway, type Match } from "../../shared/match/match.ts";
import { playTick } from "../../shared/match/phases.ts";
import { publishMatch } from "../../shared/match/publish.ts";
import { log } from "../common/log.ts";

/** The build sets it to `shapeOf` the shared source. */
declare const SHAPE: string | undefined;
const OWN_SHAPE = typeof SHAPE === "string" ? SHAPE : "unbuilt";
const TRIAL_TICKS = 5;

export interface PackedMatch {
  shape: string;
  data: string;
}

export const pack = (match: Match): PackedMatch => ({
  shape: OWN_SHAPE,
  data: deflateSync(serialize({ ...match, game: undefined }), { level: 1 }).toString("base64"),
});

const wallsOf = (view: Snapshot & { maze?: Maze }): number[] => [...(view.maze?.walls ?? [])];

/** Throws unless this release can show the match and play on with it. */
function tryOut(match: Match): void {
  const game = match.game;
  const state = new game.wire.State();
  publishMatch(match, state, Date.now());
  if (!match.world) return;
  game.wire.publish(match.world, state);
  // A client grows the maze from its seed.
  if (!isDeepStrictEqual(wallsOf(game.wire.read(state)), wallsOf(match.world)))
    throw new Error("Its maze has changed.");
  if (isUnderway(match)) match.phase = "playing";
  for (let tick = 0; tick < TRIAL_TICKS; tick++) playTick(match, Date.now());
}

/** Nothing, if this release cannot read it. */
export function unpack({ shape, data }: PackedMatch): Match | undefined {
  // Typed arrays are views of the bytes that they were read from, so the trial needs bytes of its own.
  const read = (): Match => {
    const match = deserialize(inflateSync(Buffer.from(data, "base64")));
    return { ...match, game: GAMES[match.settings.game as GameName] };
  };
  try {
    if (shape !== OWN_SHAPE) throw new Error("Its types have changed.");
    tryOut(read());
    return read();
  } catch (error) {
    log.warn({ cause: (error as Error).message }, "A saved game cannot be read.");
    return undefined;
  }
}
