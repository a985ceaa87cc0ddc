// The database sorts by one number, highest first. Its high bits rank wins by speed; its low bits are the points.

import type { Standing } from "../../match/game.ts";
import type { ScoreEntry } from "../../protocol/scores.ts";
import { standingOf } from "../maze/player.ts";
import { isPeaceful } from "../maze/presence.ts";
import { SCORE, TICK_RATE } from "./tuning.ts";
import { type Arena, isCleared, modeOf } from "./world.ts";

/** Saved scores depend on these two, so they must never change. Their product fits in 31 bits. */
const POINTS = 2 ** 16;
const SLOWEST_SECONDS = 2 ** 15 - 1;

export function packScore(points: number, wonInSeconds?: number): number {
  const spare = wonInSeconds === undefined ? 0 : Math.max(1, SLOWEST_SECONDS - wonInSeconds);
  return spare * POINTS + Math.min(points, POINTS - 1);
}

export function unpackScore(earned: number): Partial<ScoreEntry> {
  const spare = Math.floor(earned / POINTS);
  return { score: earned % POINTS, hasWon: spare > 0, ...(spare > 0 && { seconds: SLOWEST_SECONDS - spare }) };
}

export const secondsOf = ({ tick }: Arena): number => Math.round(tick / TICK_RATE);

export function standings(arena: Arena): Standing[] {
  return arena.players.map((player) => {
    const standing = standingOf(player, SCORE.player, !isPeaceful(arena, modeOf(arena)));
    // Someone who only stood by, or came too late to score, shares in no win.
    const hasWon = isCleared(arena) ? standing.score > 0 && modeOf(arena).hasWon(arena, player) : undefined;
    const wonInSeconds = hasWon && standing.earned > 0 ? secondsOf(arena) : undefined;
    return { ...standing, hasWon, earned: packScore(standing.earned, wonInSeconds) };
  });
}
