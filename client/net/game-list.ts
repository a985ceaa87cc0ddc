import type { ListedGame } from "../../shared/protocol/listing.ts";
import type { Host } from "../platform/platform.ts";

const REFRESH_MS = 2000;
const PATIENCE_MS = 10_000;

/** The public games. It refreshes for as long as it is being looked at. */
export class GameList {
  /** Nothing until the server has answered, or while it cannot be reached. */
  games: ListedGame[] | undefined;
  hasFailed = false;
  private readonly host: Host;
  private staleAt = Number.NEGATIVE_INFINITY;

  constructor(host: Host) {
    this.host = host;
  }

  async refresh(): Promise<void> {
    if (this.host.now() < this.staleAt) return;
    this.staleAt = Number.POSITIVE_INFINITY;
    try {
      const response = await fetch(`${this.host.server}/api/games`, { signal: AbortSignal.timeout(PATIENCE_MS) });
      this.games = ((await response.json()) as { games?: ListedGame[] }).games;
    } catch {
      this.games = undefined;
    }
    this.hasFailed = !this.games;
    this.staleAt = this.host.now() + REFRESH_MS;
  }
}
