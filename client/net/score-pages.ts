import type { GameName } from "../../shared/games/index.ts";
import type { Period, ScorePage, Start, Table } from "../../shared/protocol/scores.ts";
import type { Platform } from "../platform/platform.ts";

export interface ScoreQuery {
  game: GameName;
  table: Table;
  start: Start;
  period: Period;
  page: number;
  limit: number;
}

const TIMEOUT_MS = 10_000;

/** A page of high scores, or a sentence on why there is none. */
export async function fetchScores(platform: Platform, query: ScoreQuery): Promise<ScorePage | string> {
  const parameters = new URLSearchParams(
    Object.entries(query).map(([name, value]): [string, string] => [name, String(value)]),
  );
  try {
    const response = await fetch(`${platform.server}/api/scores?${parameters}`, {
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const answer = (await response.json()) as ScorePage & { error?: string };
    return response.ok ? answer : String(answer.error);
  } catch {
    return "Cannot reach the server.";
  }
}
