import type { GameName } from "../../shared/games/index.ts";
import type { Period, ScorePage, Start, Table } from "../../shared/protocol/scores.ts";
import type { Host } from "../platform/platform.ts";

export interface ScoreQuery {
  game: GameName;
  table: Table;
  start: Start;
  period: Period;
  page: number;
  limit: number;
}

const PATIENCE_MS = 10_000;

/** A page of high scores, or a sentence on why there is none. */
export async function fetchScores(host: Host, query: ScoreQuery): Promise<ScorePage | string> {
  const parameters = new URLSearchParams(
    Object.entries(query).map(([name, value]): [string, string] => [name, String(value)]),
  );
  try {
    const response = await fetch(`${host.server}/api/scores?${parameters}`, {
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const answer = (await response.json()) as ScorePage & { error?: string };
    return response.ok ? answer : String(answer.error);
  } catch {
    return "Cannot reach the server.";
  }
}
