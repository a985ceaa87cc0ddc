import type { GameName } from "../../shared/games/index.ts";
import type { ListedGame } from "../../shared/protocol/listing.ts";
import type { Party, Period, ScorePage, Start, Table } from "../../shared/protocol/scores.ts";
import type { Platform } from "../platform/platform.ts";

const REFRESH_MS = 2000;
const TIMEOUT_MS = 10_000;

export function unreachable(): never {
  throw new Error("Cannot reach the server.");
}

/** Rejects with a sentence for the player. */
export async function request({ server }: Pick<Platform, "server">, path: string): Promise<Response> {
  const response = await fetch(server + path, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(unreachable);
  if (response.ok) return response;
  throw new Error(String(((await response.json().catch(unreachable)) as { error?: string }).error));
}

/** The server's answer, or a sentence on why there is none. */
export const get = <Answer>(platform: Platform, path: string): Promise<Answer | string> =>
  request(platform, path)
    .then((response) => response.json().catch(unreachable) as Promise<Answer>)
    .catch((error: Error) => error.message);

/** The public games. Call `refresh` in every update: it asks again only once the list is stale. */
export class GameList {
  /** Undefined until the server has answered, or while it cannot be reached. */
  games: ListedGame[] | undefined;
  hasFailed = false;
  private readonly platform: Platform;
  private staleAt = Number.NEGATIVE_INFINITY;

  constructor(platform: Platform) {
    this.platform = platform;
  }

  async refresh(): Promise<void> {
    if (this.platform.now() < this.staleAt) return;
    this.staleAt = Number.POSITIVE_INFINITY;
    const answer = await get<{ games?: ListedGame[] }>(this.platform, "/api/games");
    this.games = typeof answer === "string" ? undefined : answer?.games;
    this.hasFailed = !this.games;
    this.staleAt = this.platform.now() + REFRESH_MS;
  }
}

export interface ScoreQuery {
  game: GameName;
  table: Table;
  start: Start;
  party: Party;
  period: Period;
  page: number;
  limit: number;
}

export function fetchScores(platform: Platform, query: ScoreQuery): Promise<ScorePage | string> {
  const parameters = new URLSearchParams({ ...query, page: String(query.page), limit: String(query.limit) });
  return get(platform, `/api/scores?${parameters}`);
}
