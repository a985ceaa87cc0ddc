import type { ListedGame } from "../../shared/protocol/listing.ts";
import type { Platform } from "../platform/platform.ts";

const REFRESH_MS = 2000;
const TIMEOUT_MS = 10_000;

/** The public games. It refreshes for as long as it is being looked at. */
export class GameList {
  /** Nothing until the server has answered, or while it cannot be reached. */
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
    try {
      const response = await fetch(`${this.platform.server}/api/games`, { signal: AbortSignal.timeout(TIMEOUT_MS) });
      this.games = ((await response.json()) as { games?: ListedGame[] }).games;
    } catch {
      this.games = undefined;
    }
    this.hasFailed = !this.games;
    this.staleAt = this.platform.now() + REFRESH_MS;
  }
}
