import type { ListedGame } from "../../shared/protocol/listing.ts";
import type { ScorePage, TableQuery } from "../../shared/protocol/scores.ts";
import type { Platform } from "../platform/platform.ts";

const REFRESH_MS = 2000;
const TIMEOUT_MS = 10_000;

/** A failure of the network or of the server, as a sentence for the player. The code is 0 when there was no answer. */
export class RequestError extends Error {
  readonly code: number;

  constructor(sentence: string, code = 0) {
    super(sentence);
    this.code = code;
  }

  /** Whether the same request may succeed if it is retried. */
  get isTemporary(): boolean {
    return this.code === 0 || this.code === 429 || (this.code >= 500 && this.code < 600);
  }
}

/** Node gives a cause, and a browser none. */
export function unreachable({ server }: Pick<Platform, "server">, error?: unknown): RequestError {
  const { code = "", message = "" } =
    (error as { cause?: { code?: string; message?: string } } | undefined)?.cause ?? {};
  const { host } = new URL(server);
  if (code === "ERR_SSL_WRONG_VERSION_NUMBER")
    return new RequestError(`The server at ${host} has no HTTPS. Begin its address with http://.`);
  if (/CERT|SIGNATURE|SSL|TLS/.test(code))
    return new RequestError(`The server at ${host} cannot be trusted: ${message.split("\n")[0]}.`);
  return new RequestError(
    `Cannot reach the server at ${host}${code === "ENOTFOUND" ? ": there is no such name" : ""}.`,
  );
}

/** Rejects with a RequestError. */
export async function request(
  platform: Pick<Platform, "server" | "headers">,
  path: string,
  options: RequestInit = {},
): Promise<Response> {
  const { server, headers } = platform;
  const response = await fetch(server + path, {
    signal: AbortSignal.timeout(TIMEOUT_MS),
    ...options,
    headers: { ...headers, ...options.headers },
  }).catch((error) => Promise.reject(unreachable(platform, error)));
  if (response.ok) return response;
  const { error } = await jsonOf<{ error?: string }>(platform, response);
  throw new RequestError(String(error ?? strangerAt(platform, response)), response.status);
}

/** For an answer that is not ours: a proxy's, or another site's. */
function strangerAt({ server }: Pick<Platform, "server">, { status }: Response): string {
  const { host } = new URL(server);
  if (status === 401) return `The server at ${host} asks for a login.`;
  return status >= 500
    ? `The site at ${host} answers, but NSnipes behind it does not (${status}).`
    : `What answers at ${host} is not NSnipes (${status}).`;
}

export async function jsonOf<Answer>(platform: Pick<Platform, "server">, response: Response): Promise<Answer> {
  const answer = await response
    .json()
    .catch((error) => (error instanceof SyntaxError ? undefined : Promise.reject(unreachable(platform, error))));
  if (typeof answer !== "object" || !answer)
    throw new RequestError(strangerAt(platform, response), response.status < 500 ? 400 : response.status);
  return answer as Answer;
}

/** The server's answer, or a sentence on why there is none. */
export const get = <Answer>(platform: Platform, path: string): Promise<Answer | string> =>
  request(platform, path)
    .then((response) => jsonOf<Answer>(platform, response))
    .catch((error: Error) => error.message);

/** The public games. Call `refresh` in every update: it asks again only once the list is stale. */
export class GameList {
  /** Undefined until the server has answered, or while it cannot be reached. */
  games: ListedGame[] | undefined;
  /** Why not, then. */
  problem: string | undefined;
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
    this.problem = typeof answer === "string" ? answer : undefined;
    this.staleAt = this.platform.now() + REFRESH_MS;
  }
}

export function fetchScores(platform: Platform, query: TableQuery): Promise<ScorePage | string> {
  const parameters = new URLSearchParams({ ...query, page: String(query.page), limit: String(query.limit) });
  return get(platform, `/api/scores?${parameters}`);
}
